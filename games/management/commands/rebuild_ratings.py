from typing import Any

from django.core.management import BaseCommand

from games.history import ratings


class Command(BaseCommand):
    help = "Work out every rating again from the rated matches."

    def handle(self, *args: Any, **options: Any) -> None:
        self.stdout.write(f"Rebuilt the ratings from {ratings.rebuild()} matches.")
