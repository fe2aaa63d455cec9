from datetime import UTC, datetime

import pytest
import time_machine


@pytest.fixture
def clock():
    """The machine's. It stands still until a test moves it."""
    with time_machine.travel(datetime(2030, 1, 1, 12, tzinfo=UTC), tick=False) as clock:
        yield clock
