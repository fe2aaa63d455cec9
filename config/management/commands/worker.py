import asyncio
import signal
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from config.ops import worker
from live.hub import hub
from live.scheduler import Scheduler


class Command(BaseCommand):
    help = "Run clocks, bots, reviews and notifications apart from the servers."

    def handle(self, *args: Any, **options: Any) -> None:
        if not settings.REDIS_URL:
            raise CommandError(
                "A worker needs REDIS_URL, to reach the servers. Without it, `thinnai serve` does this work."
            )
        if not settings.SITE_URL:
            self.stderr.write("THINNAI_URL is not set, so links in emails will not work.")
        with worker.running_site(worker.JOBS, self.stdout.write) as scheduler:
            asyncio.run(self.relay_until_stopped(scheduler))

    async def relay_until_stopped(self, scheduler: Scheduler) -> None:
        stopping, loop = asyncio.Event(), asyncio.get_running_loop()
        for number in (signal.SIGINT, signal.SIGTERM):
            # Windows' loop has no add_signal_handler.
            signal.signal(number, lambda *_: loop.is_closed() or loop.call_soon_threadsafe(stopping.set))
        hub.start()
        scheduler.start()
        self.stdout.write("The worker is running. Ctrl+C stops it.")
        self.stdout.flush()
        await stopping.wait()
        await asyncio.to_thread(scheduler.stop)
        await hub.flushed()
