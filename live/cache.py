"""The cache: this process's memory, or Redis with that standing in while Redis is away."""

import time
from collections.abc import Callable
from typing import Any, ClassVar

from django.core.cache import cache
from django.core.cache.backends.base import DEFAULT_TIMEOUT
from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache
from redis import ConnectionPool, RedisError

REST = 2
"""Seconds for which a Redis that has failed is left alone."""
_stored: set[tuple[str, int | None]] = set()
_pools: dict[str, ConnectionPool] = {}


class MemoryCache(LocMemCache):
    """It notes its keys, for `drop_expired`."""

    def add(self, key: str, value: Any, timeout: Any = DEFAULT_TIMEOUT, version: int | None = None) -> bool:
        _stored.add((key, version))
        return super().add(key, value, timeout, version)

    def set(self, key: str, value: Any, timeout: Any = DEFAULT_TIMEOUT, version: int | None = None) -> None:
        _stored.add((key, version))
        super().set(key, value, timeout, version)


class SharedPool(ConnectionPool):
    """Under ASGI, Django makes a cache object for each request, and each would open connections of its own."""

    @classmethod
    def from_url(cls, url: str, **options: Any) -> Any:
        return _pools.get(url) or _pools.setdefault(url, super().from_url(url, **options))


def _forgiving(name: str) -> Callable[..., Any]:
    def method(self: "RedisOrMemoryCache", *args: Any, **kwargs: Any) -> Any:
        if time.monotonic() >= RedisOrMemoryCache.resting_until:
            try:
                return getattr(RedisCache, name)(self, *args, **kwargs)
            except RedisError:
                RedisOrMemoryCache.resting_until = time.monotonic() + REST
        return getattr(self.stand_in, name)(*args, **kwargs)

    return method


class RedisOrMemoryCache(RedisCache):
    resting_until: ClassVar[float] = 0
    stand_in = MemoryCache("stand-in", {"OPTIONS": {"MAX_ENTRIES": 50_000}})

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
    """The cache in memory would keep what nobody asks for again until it was full. Asking for it drops it."""
    memory = getattr(cache, "stand_in", cache)
    for key, version in _stored.copy():
        if not memory.has_key(key, version):
            _stored.discard((key, version))
