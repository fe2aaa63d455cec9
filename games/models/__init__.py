from .handover import Handover, SeatRequest
from .history import Accuracy, Rating, RatingChange, Review, Throws, Upload
from .matches import (
    Action,
    Audience,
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
    "Accuracy",
    "Action",
    "Audience",
    "Clock",
    "Handover",
    "Match",
    "Message",
    "Rating",
    "RatingChange",
    "Result",
    "Review",
    "Seat",
    "SeatRequest",
    "Source",
    "Terms",
    "Throws",
    "Upload",
    "Uptime",
    "new_token",
    "stored_rules",
]
