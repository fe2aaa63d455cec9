from .challenges import Challenge, ChallengeSeat, Decline, Queue, State
from .championships import Championship, Entry, Pairing
from .evenings import Answer, Evening
from .family_rules import FamilyRules
from .notifications import Notification, PushKeys, Subscription
from .rooms import Merge, OldLink, PlaceHandover, PlaceRequest, Resident, Room, RoomMatch, RoomMessage, Score
from .televisions import Television
