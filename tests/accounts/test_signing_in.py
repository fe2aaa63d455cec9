import re
import subprocess

import pytest
from allauth.account.models import EmailAddress
from django.contrib.auth import get_user
from django.core import mail

from accounts.models import User
from tests.conftest import PASSWORD
from tests.support.pages import text
from tests.support.server import THINNAI, environment
from tests.support.sockets import client_for

pytestmark = pytest.mark.django_db


def sign_up(client, name, **more):
    return client.post("/accounts/signup/", {"username": name, "password1": PASSWORD, **more}, follow=True)


def log_in(client, name, password=PASSWORD, **extra):
    return client.post("/accounts/login/", {"login": name, "password": password}, follow=True, **extra)


@pytest.mark.parametrize("name", ["Meena", "பாட்டி", "Ёжик", "李", "anu.k-2"])
def test_signing_up_needs_only_a_name_and_a_password(client, name):
    assert f"Hello, {name}" in text(sign_up(client, f" {name} "))
    assert name in text(client.get(f"/players/{name}/"), "h1")


@pytest.mark.parametrize(
    ("first", "second"), [("Asha", " aSHA "), ("Élodie", "éLODIE"), ("Straße", "STRASSE"), ("ben", "ｂｅｎ")]
)
@pytest.mark.both_databases
def test_spellings_of_one_name_are_one_name(client, first, second):
    sign_up(client_for(None), first)
    assert "already has that name" in text(sign_up(client, second))
    assert f"Hello, {first}" in text(log_in(client, second))
    assert text(client.get(f"/players/{second}/"), "h1") == first


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("a b", "no spaces"),
        ("a,b", "no spaces"),
        ("<b>", "no spaces"),
        ("a/b", "no spaces"),
        ("..", "begins with"),
        ("x" * 31, "at most 30"),
    ],
)
def test_a_name_that_could_not_be_typed_in_a_list_or_an_address_is_refused(client, name, cause):
    assert cause in text(sign_up(client, name), ".errorlist")
    assert not User.objects.exists()


def test_logging_out(asha):
    client = client_for(asha)
    client.post("/accounts/logout/")
    assert not get_user(client).is_authenticated


@pytest.mark.both_databases
def test_wrong_passwords_are_limited_whatever_the_spelling_or_address(client, asha):
    for number, name in enumerate(["asha", "ASHA", " Asha", "ａｓｈａ", "asHa"]):
        assert "password is wrong" in text(log_in(client, name, "wrong", HTTP_HOST=f"localhost:{8000 + number}"))
    assert "Too many wrong passwords" in text(log_in(client, "asha"))


def test_the_admin_has_no_login_form_that_escapes_the_limit(client):
    assert client.get("/admin/login/").url.startswith("/accounts/login/")


def test_changing_a_password(asha):
    form = {"oldpassword": PASSWORD, "password1": "a new secret", "password2": "a new secret"}
    client_for(asha).post("/accounts/password/change/", form)
    assert "Hello" in text(log_in(client_for(None), "asha", "a new secret"))


def test_a_password_is_reset_by_email_and_that_lifts_the_limit(client):
    sign_up(client_for(None), "meena", email="Meena@example.org")
    EmailAddress.objects.update(verified=True)
    for _ in range(5):
        log_in(client, "meena", "wrong")
    client.post("/accounts/password/reset/", {"email": " meena@EXAMPLE.org "})
    form = client.get(re.search(r"http\S+/reset/key/\S+", mail.outbox[-1].body)[0]).url
    client.post(form, {"password1": "a new secret", "password2": "a new secret"})
    assert "Hello, meena" in text(log_in(client, "meena", "a new secret"))


def test_a_family_can_share_one_address(client):
    for name in ("kavi", "mani"):
        assert "Hello" in text(sign_up(client_for(None), name, email="amma@example.org"))
    EmailAddress.objects.update(verified=True)
    mail.outbox.clear()
    client.post("/accounts/password/reset/", {"email": "amma@example.org"})
    assert sorted(re.search(r"username is (\w+)", each.body)[1] for each in mail.outbox) == ["kavi", "mani"]


def test_a_dead_mail_server_does_not_stop_a_sign_up(client, settings, free_port):
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", free_port
    page = text(sign_up(client, "meena", email="meena@example.org"))
    assert "Hello, meena" in page
    assert "could not be sent" in page


@pytest.mark.django_db(transaction=True)
@pytest.mark.slow
def test_the_host_makes_an_admin_and_resets_a_password_as_the_readme_says(asha):
    def thinnai(*arguments, typed="", **variables):
        run = {"input": typed, "text": True, "capture_output": True, "start_new_session": True}
        subprocess.run([*THINNAI, *arguments], env=environment(**variables), check=True, **run)

    thinnai(
        "createsuperuser",
        "--no-input",
        "--username",
        "Amma",
        "--email",
        "a@example.org",
        DJANGO_SUPERUSER_PASSWORD=PASSWORD,
    )
    thinnai("changepassword", "ASHA", typed="a new secret\na new secret\n")

    admin = client_for(None)
    log_in(admin, "amma")
    assert "asha" in text(admin.get("/admin/accounts/user/"))
    assert "Hello" in text(log_in(client_for(None), "asha", "a new secret"))
