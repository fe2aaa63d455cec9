"""Prometheus metrics. Until `serve` is called they cost nothing, and nothing listens."""

from collections.abc import Callable, Mapping
from typing import Any

_moves: Any = None
_seconds: Any = None


def serve(host: str, port: int, gauges: Mapping[tuple[str, str], Callable[[], float]]) -> None:
    """Starts the metrics server. `gauges` maps a name and a description to the function that reads the value."""
    import prometheus_client as prometheus

    global _moves, _seconds
    _moves = prometheus.Counter("thinnai_moves", "Actions stored.")
    buckets = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5)
    _seconds = prometheus.Histogram(
        "thinnai_move_seconds", "From taking a match's lock to the commit.", buckets=buckets
    )
    for (name, description), read in gauges.items():
        prometheus.Gauge(f"thinnai_{name}", description).set_function(read)
    prometheus.start_http_server(port, host)


def count_moves(actions: int, seconds: float) -> None:
    if _moves and actions:
        _moves.inc(actions)
        _seconds.observe(seconds)
