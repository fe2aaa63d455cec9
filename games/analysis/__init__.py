"""Odds, bots and reviews. This package is plain Python, with no Django."""
