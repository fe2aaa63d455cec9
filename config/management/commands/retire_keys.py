import secrets
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.contrib.sessions.models import Session
from django.core.management import BaseCommand
from django.db import transaction

from config import environment
from config.http.sessions import SessionStore, with_current_hash
from config.ops import database, secret_keys
from live.digests import digest


class Command(BaseCommand):
    help = "Stop accepting every earlier secret key. Logins go on under a new one. The site must be stopped."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--log-out", action="store_true", help="end every login too, as after a leaked backup")

    def handle(self, *args: Any, log_out: bool, **options: Any) -> None:
        is_given = bool(environment.text("THINNAI_SECRET_KEY"))
        with database.stopped():
            if not is_given:
                self.make_a_new_key()
            if log_out:
                Session.objects.all().delete()
            self.sign_logins_again()
            secret_keys.retire(settings.DATA_DIR, map(digest, settings.SECRET_KEY_FALLBACKS))
        self.stdout.write(f"Keys retired: {len(settings.SECRET_KEY_FALLBACKS)}. Links in old emails no longer work.")
        if is_given:
            self.stdout.write("THINNAI_SECRET_KEY stays in use. If it has leaked, set a new one and run this again.")

    def make_a_new_key(self) -> None:
        """Switches to a new key. The old one is accepted until the end, so no session is lost if this is killed."""
        secret_keys.remember(settings.DATA_DIR, [settings.SECRET_KEY])
        settings.SECRET_KEY = secrets.token_urlsafe(50)
        secret_keys.use(settings.DATA_DIR, settings.SECRET_KEY)
        settings.SECRET_KEY_FALLBACKS = secret_keys.fallbacks(settings.DATA_DIR, settings.SECRET_KEY)

    @transaction.atomic
    def sign_logins_again(self) -> None:
        for row in Session.objects.all():
            row.session_data = SessionStore().encode(with_current_hash(row.get_decoded()))
            row.save(update_fields=["session_data"])
