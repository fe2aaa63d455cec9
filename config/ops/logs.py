import logging
import re

SECRETS = re.compile(r"\b[0-9a-f]{64}\b|(?:(?<=/key/)|(?<=/confirm-email/)|(?<=/unsubscribe/)|(?<=/continue/))[^/\s]+")


class RedactingFormatter(logging.Formatter):
    """An error may quote a row, and so a seed, or the address of a link that is a secret."""

    def format(self, record: logging.LogRecord) -> str:
        return SECRETS.sub("[hidden]", super().format(record))
