"""The cache: this process's memory, or Redis with that standing in while Redis is away."""

import time
from collections.abc import Callable
from typing import Any, ClassVar

from django.core.cache import cache
from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache, RedisCacheClient
from redis import RedisError

REST = 2
"""Seconds for which a Redis that has failed is left alone."""


def _forgiving(name: str) -> Callable[..., Any]:
    def method(self: "ForgivingRedisCache", *args: Any, **kwargs: Any) -> Any:
        if time.monotonic() >= ForgivingRedisCache.resting_until:
            try:
                return getattr(RedisCache, name)(self, *args, **kwargs)
            except RedisError:
                ForgivingRedisCache.resting_until = time.monotonic() + REST
        return getattr(self.stand_in, name)(*args, **kwargs)

    return method


class ForgivingRedisCache(RedisCache):
    resting_until: ClassVar[float] = 0
    stand_in = LocMemCache("stand-in", {"OPTIONS": {"MAX_ENTRIES": 50_000}})
    _clients: ClassVar[dict[str, RedisCacheClient]] = {}

    def __init__(self, server: str, params: dict[str, Any]) -> None:
        super().__init__(server, params)
        # Django makes a cache object for each request, and each would open connections of its own.
        self._cache = self._clients.setdefault(server, RedisCacheClient([server], **params.get("OPTIONS", {})))

    add = _forgiving("add")
    clear = _forgiving("clear")
    delete = _forgiving("delete")
    get = _forgiving("get")
    get_many = _forgiving("get_many")
    incr = _forgiving("incr")
    set = _forgiving("set")
    set_many = _forgiving("set_many")
    touch = _forgiving("touch")


def drop_expired() -> None:
    """The cache in memory would keep what nobody asks for again until it was full."""
    memory: Any = getattr(cache, "stand_in", cache)
    with memory._lock:
        for key in list(filter(memory._has_expired, memory._cache)):
            memory._delete(key)
