import pytest
from django.contrib.admin.models import LogEntry

from accounts import lifecycle
from accounts.models import Kind, User
from tests.conftest import PASSWORD
from tests.support.matches import fresh, log, new_match
from tests.support.pages import press, text
from tests.support.sockets import client_for


def test_a_suspended_player_is_told_but_a_guesser_is_not(client, asha):
    own = client_for(asha)
    lifecycle.suspend(asha)
    assert "is suspended" in text(own.get("/"), ".messages")
    for password, said in [(PASSWORD, "is suspended"), ("wrong", "password is wrong")]:
        assert said in text(client.post("/accounts/login/", {"login": "Asha", "password": password}), ".errorlist")


def test_an_opponent_is_told_and_need_not_wait(client, asha, ben):
    match, opponent = new_match(asha, ben), client_for(asha)
    lifecycle.suspend(ben)
    assert fresh(match).revision > match.revision
    page = opponent.get(match.get_absolute_url())
    assert "ben is suspended" in text(page, "#notices")
    assert "suspended" not in text(client.get(match.get_absolute_url()))
    press(opponent, page, "#notices button")
    assert (log(match), fresh(match).winner) == (["timeout 1"], 0)


def test_nothing_can_be_claimed_once_the_suspension_is_lifted(asha, ben):
    match, opponent = new_match(asha, ben), client_for(asha)
    lifecycle.suspend(ben)
    page = opponent.get(match.get_absolute_url())
    lifecycle.reinstate(ben)
    assert text(press(opponent, page, "#notices button"), "#notices") == ""
    assert log(match) == []


@pytest.mark.parametrize(
    ("action", "was_active", "said", "logged"),
    [
        ("suspend", True, "Suspended: Paati (guest).", "Paati (guest)"),
        ("reinstate", False, "No longer suspended: Paati (guest).", "Paati (guest)"),
        ("erase", False, "Deleted: Paati (guest).", "Deleted player"),
    ],
)
def test_the_admin_is_asked_and_answered_and_it_is_logged(admin_client, admin_user, action, was_active, said, logged):
    guest = User.objects.create_user("guest~1", kind=Kind.GUEST, nickname="Paati", is_active=was_active)
    before = list(User.objects.values())
    asked = admin_client.post(
        "/admin/accounts/user/", {"action": action, "_selected_action": [guest.pk, admin_user.pk]}
    )
    assert (text(asked, "#content li"), list(User.objects.values())) == ("Paati (guest)", before)
    fields = {"action": action, "_selected_action": [guest.pk, admin_user.pk], "confirmed": "yes"}
    done = admin_client.post("/admin/accounts/user/", fields, follow=True)
    assert (text(done, ".messagelist .success"), text(done, ".messagelist .warning")[-6:]) == (said, "admin.")
    assert list(LogEntry.objects.values_list("object_repr", flat=True)) == [logged]
    assert "guest~" not in text(done) + text(admin_client.get(f"/admin/accounts/user/{guest.pk}/change/"))
