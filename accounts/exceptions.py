"""What a service raises when it refuses a request."""


class NotPossible(Exception):
    """The message is for the user."""
