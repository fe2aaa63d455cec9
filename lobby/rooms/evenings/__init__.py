"""Evenings: times at which a room's people agree to play."""
