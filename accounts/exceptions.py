"""What a service raises when it refuses a request."""


class NotPossible(Exception):
    """A request is refused. The message is translated, and the view shows it to the user."""
