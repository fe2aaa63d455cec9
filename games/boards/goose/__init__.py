"""How the Game of Goose is drawn and described."""
