import secrets

from django.db import models


def new_token() -> str:
    return secrets.token_hex(4)


class TrustedTime(models.Model):
    """The state of config.ops.trusted_time. There is one row."""

    trusted = models.DateTimeField()
    seen = models.DateTimeField(help_text="The last reading of the machine's clock.")
    jumped = models.DateTimeField(null=True, blank=True, help_text="The first reading after the last jump or stop.")
    on_trial = models.DateTimeField(help_text="The time that is trusted next, if the clock keeps to it.")
    trial_lasted = models.DurationField()


class Installation(models.Model):
    """Identifies this copy of the site in the names of backups.

    A restore, or a move of the database, makes a new row.
    """

    database = models.CharField(primary_key=True, max_length=16, help_text="A digest of the database's address.")
    token = models.CharField(max_length=8, default=new_token)
    began = models.DateTimeField()
    safety_copies = models.JSONField(default=dict, help_text="By name, the Unix time at which each was first seen.")
