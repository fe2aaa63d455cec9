from django.core.cache import cache

from live.cache import drop_expired


def test_what_has_expired_leaves_memory_without_being_asked_for():
    memory = getattr(cache, "stand_in", cache)
    memory.clear()
    memory.set("gone", 1, -1)
    memory.set("kept", 2, 60)
    assert len(memory._cache) == 2
    drop_expired()
    assert (len(memory._cache), memory.get("kept")) == (1, 2)
