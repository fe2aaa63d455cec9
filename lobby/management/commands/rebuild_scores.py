from typing import Any

from django.core.management import BaseCommand
from tqdm import tqdm

from lobby.models import RoomMatch
from lobby.rooms import scoring


class Command(BaseCommand):
    help = "Work out every room's score book again from the logs."

    def handle(self, *args: Any, **options: Any) -> None:
        matches = list(RoomMatch.objects.filter(match__finished__isnull=False).values_list("pk", flat=True))
        for match_id in tqdm(matches, unit=" matches", delay=1, disable=None):
            scoring.score(match_id)
        self.stdout.write(f"Rebuilt the score books from {len(matches)} matches.")
