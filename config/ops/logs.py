import logging
import re

SECRETS = re.compile(r"\b[0-9a-f]{64}\b|(?:(?<=/key/)|(?<=/confirm-email/)|(?<=/unsubscribe/)|(?<=/continue/))[^/\s]+")


class RedactingFormatter(logging.Formatter):
    """Hides seeds and the tokens of secret links. An error message may quote a row or a URL."""

    def format(self, record: logging.LogRecord) -> str:
        return SECRETS.sub("[hidden]", super().format(record))
