"""What a service raises when it refuses a request."""


class NotPossible(Exception):
    """A request is refused. The message is translated, and the view shows it to the user."""


class PasswordNeeded(Exception):
    """On a shared phone, only the account's owner may do this. The middleware asks for their password."""
