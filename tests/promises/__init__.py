"""What a release promises: its names keep working, and what it stored still opens."""
