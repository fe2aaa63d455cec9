"""The mail server's password, against a real SMTP server that would take it unencrypted."""

import smtplib
import ssl
import subprocess
from contextlib import contextmanager

import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult
from django.core.mail import send_mail

from config import environment
from tests.support.notifications import Mailbox

ELSEWHERE = "127.1"
"""The site takes it for another machine's name, and it leads to loopback."""
pytestmark = pytest.mark.filterwarnings("ignore:Session.login_data is deprecated")


@pytest.fixture
def mail_server(settings, monkeypatch, free_port):
    """Gives each password that it is sent, with whether that was encrypted."""

    @contextmanager
    def mail_server(host, **options):
        def note(server, session, envelope, mechanism, data):
            logins.append((data.password, bool(session.ssl)))
            return AuthResult(success=True)

        monkeypatch.setenv("THINNAI_EMAIL_URL", f"smtp://asha:secret@{host}:{free_port}")
        for name, value in environment.email("THINNAI_EMAIL_URL").items():
            setattr(settings, name, value)
        logins, options = [], {"authenticator": note, "auth_require_tls": False, **options}
        controller = Controller(Mailbox(), hostname="127.0.0.1", port=free_port, server_hostname="localhost", **options)
        controller.start()
        try:
            yield logins
        finally:
            controller.stop()

    return mail_server


def send():
    return send_mail("Hello", "A test", "site@example.org", ["asha@example.org"])


def test_a_password_goes_to_another_machine_over_tls(mail_server, monkeypatch, tmp_path):
    make = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key -out cert -subj /CN=mail"
    name = f"subjectAltName=DNS:{ELSEWHERE}"
    subprocess.run([*make.split(), "-addext", name], cwd=tmp_path, check=True, capture_output=True)
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "cert"))
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(tmp_path / "cert", tmp_path / "key")
    with mail_server(ELSEWHERE, tls_context=context) as logins:
        assert (send(), logins) == (1, [(b"secret", True)])


def test_another_machine_with_no_tls_is_not_sent_the_password(mail_server):
    with mail_server(ELSEWHERE) as logins, pytest.raises(smtplib.SMTPNotSupportedError):
        send()
    assert logins == []


def test_this_machine_needs_no_tls(mail_server):
    with mail_server("127.0.0.1") as logins:
        assert (send(), logins) == (1, [(b"secret", False)])


@pytest.mark.parametrize(
    ("address", "ways"),
    [
        ("smtp://a:b@mail.example.org:465", ["EMAIL_USE_SSL"]),
        ("smtp+ssl://a:b@mail.example.org:2465", ["EMAIL_USE_SSL"]),
        ("smtp+tls://a:b@mail.example.org?EMAIL_USE_TLS=0", ["EMAIL_USE_TLS"]),
        ("smtp://mail.example.org", []),
    ],
)
def test_the_kind_of_tls_follows_the_address(monkeypatch, address, ways):
    monkeypatch.setenv("THINNAI_EMAIL_URL", address)
    assert [
        name for name, value in environment.email("THINNAI_EMAIL_URL").items() if "USE" in name.split("_") and value
    ] == ways
