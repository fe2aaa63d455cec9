"""The true chances in the Game of Goose."""
