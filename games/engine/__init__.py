"""Calls into games.analysis, made in child processes, because a thread would hold the GIL."""
