from django.db.models import QuerySet

from accounts.models import User

from .models import Challenge, State


def _open(user: User, is_taken: bool) -> QuerySet[Challenge]:
    challenges = Challenge.objects.filter(state=State.OPEN, places__user=user, places__is_taken=is_taken)
    return challenges.select_related("host").order_by("-created")


def invitations(user: User) -> QuerySet[Challenge]:
    """Challenges that wait for the user's answer."""
    return _open(user, is_taken=False)


def waiting(user: User) -> QuerySet[Challenge]:
    """Challenges in which the user waits for others."""
    return _open(user, is_taken=True).prefetch_related("places__user")
