"""What a release promises: its routes, flags and settings keep working, and what it stored still opens."""
