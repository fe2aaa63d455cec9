"""Match records: reading, writing, replaying, and the dice that anyone can check."""

from .reading import read_record
from .record import FORMAT, BadRecord, Dice, Record
from .replaying import Step, final_position, replay
from .stream import read_records
from .verifying import verify
