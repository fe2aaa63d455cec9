from typing import Any

from daphne.management.commands import runserver
from django.conf import settings

from config.ops import worker


class Command(runserver.Command):
    help = "Serve the whole site for development, and start again when its code changes."

    def inner_run(self, *args: Any, **options: Any) -> None:
        settings.SITE_URL = settings.SITE_URL or f"http://{self.addr}:{self.port}"
        jobs = worker.JOBS if settings.RUNS_WORKER else {}
        with worker.running_site(jobs, self.stdout.write, serves=True) as scheduler:
            scheduler.start()
            super().inner_run(*args, **options)
