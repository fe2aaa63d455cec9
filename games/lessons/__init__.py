"""Lessons that are played: set positions and throws, on the real rules and the real board."""
