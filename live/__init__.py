"""What keeps open pages up to date: sockets, and the news that reaches them. It knows no game."""
