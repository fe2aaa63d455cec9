"""Thinking about positions. Plain Python, with no Django."""
