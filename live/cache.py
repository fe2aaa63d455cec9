"""A Redis cache that falls back to this process's memory, so that rate limits still apply while Redis is down."""

import time
from collections.abc import Callable
from typing import Any, ClassVar

from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache
from redis import ConnectionPool, RedisError

RETRY_AFTER = 2
"""Seconds for which Redis is not tried again after a failure."""
_pools: dict[str, ConnectionPool] = {}


class SharedPool(ConnectionPool):
    """One pool for each URL. Under ASGI, Django makes a cache object, and so a new pool, for each request."""

    @classmethod
    def from_url(cls, url: str, **options: Any) -> Any:
        return _pools.get(url) or _pools.setdefault(url, super().from_url(url, **options))


def _with_fallback(name: str) -> Callable[..., Any]:
    def method(self: "RedisOrMemoryCache", *args: Any, **kwargs: Any) -> Any:
        if time.monotonic() >= RedisOrMemoryCache.retry_at:
            try:
                return getattr(RedisCache, name)(self, *args, **kwargs)
            except RedisError:
                RedisOrMemoryCache.retry_at = time.monotonic() + RETRY_AFTER
        return getattr(self.fallback, name)(*args, **kwargs)

    return method


class RedisOrMemoryCache(RedisCache):
    """Django's own RedisCache raises when Redis is down, which would fail every page that uses the cache."""

    retry_at: ClassVar[float] = 0
    fallback = LocMemCache("fallback", {"OPTIONS": {"MAX_ENTRIES": 50_000}})

    add = _with_fallback("add")
    clear = _with_fallback("clear")
    delete = _with_fallback("delete")
    get = _with_fallback("get")
    get_many = _with_fallback("get_many")
    incr = _with_fallback("incr")
    set = _with_fallback("set")
    set_many = _with_fallback("set_many")
    touch = _with_fallback("touch")
