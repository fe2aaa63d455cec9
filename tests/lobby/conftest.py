"""A real SMTP server and a real push endpoint, both on loopback."""

import base64
import email.policy
import json
import os
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import http_ece
import pytest
from aiosmtpd.controller import Controller
from allauth.account.models import EmailAddress
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from tests.support.sockets import client_for


class Mailbox(list):
    answer = "250 OK"

    async def handle_DATA(self, server, session, envelope):
        if self.answer.startswith("2"):
            self.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
        return self.answer

    def subjects(self):
        return [message["Subject"] for message in self]


@pytest.fixture
def mailbox(settings, free_port, asha):
    """asha's. She has asked for email."""
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT, settings.SITE_URL = "127.0.0.1", free_port, "http://testserver"
    EmailAddress.objects.create(user=asha, email="asha@example.org", verified=True, primary=True)
    client_for(asha).post("/settings/notifications/", {"notify_by_email": "on"})
    asha.refresh_from_db()
    controller = Controller(box := Mailbox(), hostname="127.0.0.1", port=free_port, server_hostname="localhost")
    controller.start()
    yield box
    controller.stop()


class PushService(HTTPServer):
    """It also plays the browser, which holds the keys."""

    status = 201

    def __init__(self):
        super().__init__(("127.0.0.1", 0), PushHandler)
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.key, self.secret, self.received = ec.generate_private_key(ec.SECP256R1()), os.urandom(16), []

    def subscription(self):
        public = self.key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        keys = {"p256dh": public, "auth": self.secret}
        return {
            "endpoint": f"{self.origin}/box",
            **{name: base64.urlsafe_b64encode(raw).decode() for name, raw in keys.items()},
        }


class PushHandler(BaseHTTPRequestHandler):
    def do_POST(self):
        body, service = self.rfile.read(int(self.headers["Content-Length"])), self.server
        note = json.loads(http_ece.decrypt(body, private_key=service.key, auth_secret=service.secret))
        service.received.append({**note, "to": self.path, "signed": self.headers["Authorization"]})
        service.received[-1] |= {"topic": self.headers["Topic"], "urgency": self.headers["Urgency"]}
        self.send_response(service.status)
        self.send_header("Location", "/elsewhere")
        self.end_headers()


@pytest.fixture
def phone(settings, asha):
    with PushService() as service:
        threading.Thread(target=service.serve_forever, args=[0.01]).start()
        settings.PUSH_SERVICES = [service.origin]
        service.browser = client_for(asha)
        service.browser.post("/settings/notifications/push/", service.subscription())
        asha.refresh_from_db()
        yield service
        service.shutdown()
