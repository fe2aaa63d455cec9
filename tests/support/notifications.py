"""A real SMTP server and a real push endpoint, both on loopback."""

import base64
import email.policy
import json
import os
from http.server import BaseHTTPRequestHandler, HTTPServer

import http_ece
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat


class Mailbox(list):
    answer = "250 OK"

    async def handle_DATA(self, server, session, envelope):
        if self.answer.startswith("2"):
            self.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
        return self.answer

    def subjects(self):
        return [message["Subject"] for message in self]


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
