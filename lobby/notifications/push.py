"""Web Push. The server calls an address that a browser gave it, so only known push services are taken."""

import base64
import hashlib
import json
import re
from email.utils import parseaddr
from urllib.parse import urlsplit

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.conf import settings
from django.http.request import validate_host
from django.utils.translation import get_language

from lobby.models import PushKeys, Subscription

from .notes import Expired, Note, Undeliverable

ENDPOINT = re.compile(r"(?P<origin>(?P<scheme>https?)://(?P<host>[a-z0-9.-]+)(?P<port>:\d+)?)/[!-\[\]-~]*")
KEPT_FOR = 24 * 60 * 60


def _encode(raw: bytes) -> str:
    return base64.urlsafe_b64encode(raw).decode().rstrip("=")


def _decode(text: str) -> bytes:
    return base64.urlsafe_b64decode(text + "==")


def keys() -> PushKeys:
    """Returns the site's key pair, and makes it on first use. It is in the database, so all servers share it."""
    if found := PushKeys.objects.first():
        return found
    key = ec.generate_private_key(ec.SECP256R1())
    private = _encode(key.private_numbers().private_value.to_bytes(32))
    public = _encode(key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint))
    return PushKeys.objects.get_or_create(pk=1, defaults={"private": private, "public": public})[0]


def is_known_service(endpoint: str) -> bool:
    """Checks an endpoint against THINNAI_PUSH_SERVICES, where an entry is a host, a .suffix or a whole origin."""
    parts = ENDPOINT.fullmatch(endpoint)
    if parts is None:
        return False
    is_plain_https = parts["scheme"] == "https" and not parts["port"]
    return parts["origin"] in settings.PUSH_SERVICES or (
        is_plain_https and validate_host(parts["host"], settings.PUSH_SERVICES)
    )


def are_sound(public_key: str, secret: str) -> bool:
    try:
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), _decode(public_key))
        return len(_decode(secret)) == 16
    except ValueError:
        return False


def contact() -> str:
    """Returns the site's contact for push services. Apple refuses `localhost`, and py_vapid an address with a port."""
    public = urlsplit(settings.PUBLIC_URL)
    if public.scheme == "https" and "." in (public.hostname or ""):
        return f"https://{public.hostname}"
    return f"mailto:{parseaddr(settings.DEFAULT_FROM_EMAIL)[1]}"


def _topic(note: Note) -> str:
    """Returns the Topic header, by which a newer push for a match replaces one that waits. It hides the address."""
    return _encode(hashlib.sha256(note.path.encode()).digest())[:32]


def _expire(subscription: Subscription) -> Expired:
    """Marks the subscription as expired. The row stays, so that its browser subscribes again at its next visit."""
    Subscription.objects.filter(pk=subscription.pk).update(has_expired=True)
    return Expired("the push service no longer knows this browser")


def send(subscription: Subscription, note: Note, is_urgent: bool = False) -> None:
    """Raises OSError, which is Undeliverable if another try cannot help. An urgent push wakes a sleeping phone."""
    # These take 20 MB, which a site that sends no push need not spend.
    import requests
    from py_vapid import Vapid, VapidException
    from pywebpush import WebPushException, webpush

    if subscription.has_expired or not is_known_service(subscription.endpoint):
        raise _expire(subscription)
    with requests.Session() as session:
        session.max_redirects = 0
        try:
            webpush(
                {
                    "endpoint": subscription.endpoint,
                    "keys": {"p256dh": subscription.public_key, "auth": subscription.secret},
                },
                json.dumps({"text": note.text, "path": note.path, "language": get_language()}),
                Vapid.from_string(keys().private),
                {"sub": contact()},
                headers={"Topic": _topic(note), "Urgency": "high" if is_urgent else "normal"},
                timeout=10,
                ttl=KEPT_FOR,
                requests_session=session,
            )
        except WebPushException as error:
            status = getattr(error.response, "status_code", 0)
            if status not in (404, 410):
                is_final = 400 <= status < 500 and status not in (408, 429)
                raise (Undeliverable if is_final else OSError)(f"the push service answered {status}") from None
            raise _expire(subscription) from None
        except VapidException as error:
            raise Undeliverable(f"the contact {contact()} cannot be used: {error}") from None
        except requests.RequestException as error:
            # Its own message has the endpoint, which is a secret.
            raise OSError(f"the push service could not be reached ({type(error).__name__})") from None
