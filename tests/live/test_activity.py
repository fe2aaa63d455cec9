"""What a server leaves undone while nobody uses it."""

import multiprocessing
import queue

import pytest

from games.engine.processes import EngineProcess
from games.rules import rules_for
from live import activity
from live.scheduler import Job, Scheduler
from tests.support.services import PATIENCE, wait_until


def test_jobs_rest_on_an_idle_server_and_go_on_when_someone_comes(monkeypatch):
    monkeypatch.setattr(activity, "IDLE_AFTER", -1)
    monkeypatch.setattr(activity, "LONGEST_REST", 10 * PATIENCE)
    runs = queue.Queue()
    scheduler = Scheduler({"jobs": [Job(lambda: runs.put(None), 0.001)]})
    activity.check()
    scheduler.start()
    try:
        with pytest.raises(queue.Empty):
            runs.get(timeout=0.1)
        activity.note()
        runs.get(timeout=PATIENCE)
    finally:
        scheduler.stop()


@pytest.mark.slow
def test_an_unused_engine_is_stopped_and_starts_again():
    engine, rules, others = EngineProcess(), rules_for("goose"), set(multiprocessing.active_children())

    def is_stopped_after(seconds):
        engine.stop_if_unused(seconds)
        return set(multiprocessing.active_children()) <= others

    for _ in range(2):
        assert engine.ask("bots.choose", rules, rules.initial(2, 0)).result() == "roll"
        assert not is_stopped_after(60)
        wait_until(lambda: is_stopped_after(0))
