from typing import Any

from django.core.management import BaseCommand, CommandError
from tqdm import tqdm

from games.auditing import faults_in
from games.models import Match


class Command(BaseCommand):
    help = "Replay every match and check its dice, and report any that differ from what is stored."
    requires_system_checks = ()

    def handle(self, *args: Any, **options: Any) -> None:
        ids, differing = list(Match.objects.order_by("created").values_list("pk", flat=True)), 0
        for match_id in tqdm(ids, unit=" matches", desc="Auditing", delay=1):
            if faults := list(faults_in(Match.objects.get(pk=match_id))):
                differing += 1
                self.stdout.write(f"{match_id}: {'; '.join(faults)}")
        if differing:
            raise CommandError(f"{differing:,} of {len(ids):,} matches differ.")
        self.stdout.write(f"All {len(ids):,} matches replay to what is stored, and their dice verify.")
