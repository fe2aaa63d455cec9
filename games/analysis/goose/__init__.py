"""Odds and reviews for the Game of Goose."""
