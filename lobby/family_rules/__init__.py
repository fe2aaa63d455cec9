"""A family's own rules: the questions that find them, and keeping them under a name."""
