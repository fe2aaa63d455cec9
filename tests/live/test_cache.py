import tracemalloc

import pytest
from django.core.cache import cache

from live.cache import drop_expired

pytestmark = pytest.mark.both_databases


def test_what_has_expired_leaves_memory_without_being_asked_for():
    memory = getattr(cache, "stand_in", cache)
    memory.set("kept", 2, 60)
    tracemalloc.start()
    memory.set("gone", bytes(5_000_000), -1)
    before = tracemalloc.get_traced_memory()[0]
    drop_expired()
    freed = before - tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert (freed > 4_000_000, memory.get("kept")) == (True, 2)
