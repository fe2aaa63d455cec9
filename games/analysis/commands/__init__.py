"""The `thinnai` commands for odds, bots and training. They need no database and no settings."""
