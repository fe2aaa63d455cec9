"""An agreed time."""

from datetime import UTC, datetime, timedelta

import icalendar
import pytest

from accounts.models import User
from lobby.models import Evening, Notification
from lobby.notifications.notes import note_for
from lobby.rooms import keeper_merges
from lobby.rooms.championships import services as championships
from tests.support.pages import press, text
from tests.support.rooms import added, again, evening_of, in_play, room_of, terms, work
from tests.support.sockets import client_for

NOW = datetime(2027, 3, 15, 12, tzinfo=UTC)
SUNDAY = {"day": "2027-03-21", "time": "15:00", "zone": "Europe/Amsterdam"}


@pytest.fixture
def family(asha, ben, time_machine):
    time_machine.move_to(NOW)
    User.objects.filter(pk=asha.pk).update(time_zone="Europe/Amsterdam")
    User.objects.filter(pk=ben.pk).update(time_zone="Asia/Kolkata")
    return room_of(again(asha), again(ben), "Paati")


def propose(place, **fields):
    return client_for(place.user).post(f"{place.room.get_absolute_url()}evenings/", SUNDAY | fields, follow=True)


def test_the_proposer_sees_everyones_time_before_anything_is_stored(family):
    times = text(propose(family[0], do="preview"), "#times")
    assert times.index("15:00") < times.index("asha") < times.index("19:30") < times.index("ben") < times.index("Paati")
    assert not Evening.objects.exists()


def test_each_sees_their_own_time_and_answers_with_one_tap(family):
    propose(family[0])
    phone, evening = client_for(family[1].user), Evening.objects.get()
    page = press(phone, phone.get(family[0].room.get_absolute_url()), f"#yes-{evening.pk}")
    assert ("19:30" in text(page, ".evening h2"), text(page, ".evening h2 + p")) == (True, "Coming: asha and ben")
    assert "Cannot come: ben" in text(press(phone, page, f"#no-{evening.pk}"))


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"day": "2027-03-14"}, "already passed"),
        ({"day": "9999-12-31"}, "next twelve months"),
        ({"day": "2027-03-28", "time": "02:30"}, "that time does not exist"),
        ({"time": "soon"}, "such as 19:30"),
        ({"zone": "../etc/passwd"}, "valid choice"),
    ],
)
def test_an_impossible_time_is_refused_with_its_reason(family, fields, reason):
    assert (reason in text(propose(family[0], **fields)), Evening.objects.count()) == (True, 0)


def test_a_weekly_evening_keeps_the_proposers_time_across_daylight_saving(family, time_machine):
    propose(family[0], is_weekly="on")
    assert Evening.objects.get().starts == datetime(2027, 3, 21, 14, tzinfo=UTC)
    time_machine.move_to(datetime(2027, 3, 22, tzinfo=UTC))
    work()
    evening = Evening.objects.get()
    assert (evening.starts, evening.answers.count()) == (datetime(2027, 3, 28, 13, tzinfo=UTC), 0)


def test_the_calendar_file_repeats_in_the_proposers_zone_and_has_no_link_to_the_room(asha, time_machine):
    time_machine.move_to(NOW)
    (keeper,) = room_of(asha, name="Iyers; and, friends")
    propose(keeper, is_weekly="on")
    file = client_for(asha).get(f"{keeper.room.get_absolute_url()}evenings/{Evening.objects.get().pk}/evening.ics")
    calendar = icalendar.Calendar.from_ical(file.content)
    (event,) = calendar.events
    assert (event["summary"], event["rrule"]["freq"]) == ("Game evening: Iyers; and, friends", ["WEEKLY"])
    assert (event.start.isoformat(), calendar.timezones[0].tz_name) == ("2027-03-21T15:00:00+01:00", "Europe/Amsterdam")
    assert keeper.room.token not in file.content.decode().replace("\r\n ", "")


def test_a_phone_gets_one_reminder_however_many_play_on_it(asha, ben, phone, time_machine):
    keeper, other = room_of(asha, ben)
    added(keeper, "Kutti")
    evening = evening_of(other)
    assert Notification.objects.all().delete()[0] == 1
    time_machine.move_to(evening.starts - timedelta(minutes=61))
    work()
    assert not Notification.objects.exists()
    time_machine.shift(timedelta(minutes=2))
    work()
    work()
    assert "The Iyers" in str(note_for(Notification.objects.get()))
    time_machine.shift(timedelta(hours=5))
    work()
    assert not Evening.objects.exists()


@pytest.mark.both_databases
def test_a_championship_begins_by_itself_at_the_evening(family, time_machine):
    evening = evening_of(family[1])
    cup = championships.announce(family[0], system="knockout", clock=86_400, evening=evening, **terms())
    championships.enter(family[0], cup.pk, family)
    work()
    assert again(cup).began is None
    time_machine.move_to(evening.starts)
    work()
    assert len(in_play(cup)) == 1


def test_a_proposer_can_still_cancel_after_their_two_places_are_merged(asha):
    keeper, old, new = room_of(asha, "Paati", "Pati")
    evening_of(old)
    keeper_merges.merge_guests(keeper, old.pk, new.pk)
    phone = client_for(new.user)
    press(phone, phone.get(f"{keeper.room.get_absolute_url()}evenings/"), "button[value=cancel]")
    assert not Evening.objects.exists()
