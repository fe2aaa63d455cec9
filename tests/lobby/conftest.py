import threading

import pytest
from aiosmtpd.controller import Controller
from allauth.account.models import EmailAddress

from tests.support.notifications import Mailbox, PushService
from tests.support.sockets import client_for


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
