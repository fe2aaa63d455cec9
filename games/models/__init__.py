from .history import Rating, RatingChange, Review, Throws, Upload
from .matches import (
    Action,
    Clock,
    Match,
    Message,
    Result,
    Seat,
    Source,
    Terms,
    Uptime,
    new_token,
    stored_rules,
)

__all__ = [
    "Action",
    "Clock",
    "Match",
    "Message",
    "Rating",
    "RatingChange",
    "Result",
    "Review",
    "Seat",
    "Source",
    "Terms",
    "Throws",
    "Upload",
    "Uptime",
    "new_token",
    "stored_rules",
]
