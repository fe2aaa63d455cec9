from typing import Any

from django import template
from django.http import HttpRequest

from accounts.http import user_of
from lobby.notifications import push, subscriptions

register = template.Library()


@register.inclusion_tag("notifications/push_renewal.html")
def push_renewal(request: HttpRequest) -> dict[str, Any]:
    user = user_of(request) if request else None
    renewal = user and subscriptions.renewal_for(user.account, request.session.session_key or "")
    return {"renewal": renewal, "key": renewal and push.keys().public}
