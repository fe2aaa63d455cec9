import pytest

from accounts import ratelimits
from live import presence
from live.cache import RedisOrMemoryCache


def test_rate_limits_and_presence_go_on_while_redis_is_down(settings, tmp_path, monkeypatch):
    monkeypatch.setattr(RedisOrMemoryCache, "retry_at", 0)
    settings.CACHES = {"default": {"BACKEND": "live.cache.RedisOrMemoryCache", "LOCATION": f"unix://{tmp_path}/none"}}
    settings.RATES = {"chat": (1, 10**9)}
    ratelimits.consume("chat", tmp_path)
    with pytest.raises(ratelimits.RateLimited):
        ratelimits.consume("chat", tmp_path)
    presence.mark([(7, "")])
    assert presence.online([7, 8]) == {7}
