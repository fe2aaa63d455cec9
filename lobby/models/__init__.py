from .challenges import Challenge, ChallengeSeat, Decline, Queue, State
from .championships import Championship, Entry, Pairing
from .notifications import Notification, PushKeys, Subscription
from .rooms import Merge, OldLink, PlaceHandover, PlaceRequest, Resident, Room, RoomMatch, RoomMessage, Score

__all__ = [
    "Challenge",
    "ChallengeSeat",
    "Championship",
    "Decline",
    "Entry",
    "Merge",
    "Notification",
    "OldLink",
    "Pairing",
    "PlaceHandover",
    "PlaceRequest",
    "PushKeys",
    "Queue",
    "Resident",
    "Room",
    "RoomMatch",
    "RoomMessage",
    "Score",
    "State",
    "Subscription",
]
