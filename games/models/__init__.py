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
