import secrets

from django.db import models


def new_token() -> str:
    return secrets.token_hex(4)


class TrustedTime(models.Model):
    """One row. See config.ops.trusted_time."""

    trusted = models.DateTimeField()
    seen = models.DateTimeField(help_text="The last reading of the machine's clock.")
    jumped = models.DateTimeField(null=True, blank=True, help_text="The first reading after the last jump or stop.")
    on_trial = models.DateTimeField(help_text="The time that is trusted next, if the clock keeps to it.")
    trial_lasted = models.DurationField()

    def __str__(self) -> str:
        return str(self.trusted)


class Installation(models.Model):
    """This copy of the site. A restore, or a database at another address, begins a new one."""

    database = models.CharField(primary_key=True, max_length=16, help_text="A digest of the database's address.")
    token = models.CharField(max_length=8, default=new_token)
    began = models.DateTimeField()
    safety_copies = models.JSONField(default=dict, help_text="By name, the Unix time at which each was first seen.")

    def __str__(self) -> str:
        return self.token
