from typing import Any

from django.dispatch import receiver

from accounts import signals
from accounts.models import User
from games.models import Match


@receiver(signals.account_closed)
def erase_family_rules(user: User, is_deleted: bool, **kwargs: Any) -> None:
    """Their names are taken off the user's matches too, because such a name often holds the person's own."""
    if is_deleted and (names := list(user.family_rules.values_list("rules_name", flat=True))):
        Match.objects.filter(seats__user=user, rules_name__in=names).update(rules_name="")
        user.challenges.filter(rules_name__in=names).update(rules_name="")
        user.family_rules.all().delete()
