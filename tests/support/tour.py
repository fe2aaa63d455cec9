"""One of every kind of page, with something on it."""

import json

from accounts import friends, login_links
from accounts.models import Kind, User
from games import chat
from games.engine import reviews
from games.history import throws
from games.history.playback import Playback
from games.models import Upload
from games.rules import GAMES, rules_for
from games.services import Entrant, seat_handover, start_match
from lobby.challenges import services as challenges
from lobby.family_rules import services as family_rules
from lobby.rooms import handover, keeper_merges, manage, membership, room_chat, room_matches, televisions
from lobby.rooms.championships import services as championships

from .matches import append, barakatta, new_match, play_on
from .rooms import added, beats, championship_of, evening_of, play_out, room_of
from .rooms import guest as new_guest


def room_pages(asha, ben):
    """Those for its keeper, and those for a visitor."""
    places = keeper, other, paati, *_ = room_of(asha, ben, "Paati", "பாட்டி", "W" * 30, name="The Iyers of Mylapore")
    room = keeper.room
    manage.update(keeper, call_url="https://call.example/iyers")
    play_on(room_matches.create_match([paati, keeper], game="ashta_chamma", options={"coins": 2}))
    beats(paati, keeper, other)
    over = play_out(championship_of(places[:3], "knockout", name="Pongal cup"), [paati])
    current = championship_of(places, clock=120)
    pairing = championships.calls_for(paati.user).first() or championships.calls_for(ben).get()
    for entry in pairing.sides:
        championships.be_ready(entry.resident, current.pk)
    waiting = room_matches.create_match([paati, keeper], game="goose", start={"squares": [0, 0], "turn": 0})
    for place, words in [(paati, "Who is playing tonight?"), (keeper, "After dinner!")]:
        room_chat.say(place, words)
    handover.approve(keeper, handover.ask(room.pk, room.token, new_guest("Paati"), "Paati").code)
    handover.ask(room.pk, room.token, new_guest("Thatha"), "Thatha")
    twins = [membership.join(room.pk, room.token, new_guest("Ravi")) for _ in range(3)]
    membership.leave(twins[0])
    keeper_merges.merge_guests(keeper, twins[1].pk, twins[2].pk)
    (alone,) = room_of(asha, name="W" * 60)
    championships.announce(alone, system="knockout", game="goose")
    televisions.offer_code(keeper)
    room.televisions.create(resident=paati, code="", number=12, is_confirmed=True)
    evening_of(other, is_weekly=True)
    more = [
        "",
        "add/",
        "televisions/",
        "screen/",
        "evenings/",
        "play/",
        "invite/",
        "chat/",
        "matches/",
        "people/",
        "scores/",
        "settings/",
        "championships/new/",
    ]
    more += [f"people/{other.pk}/", f"people/{twins[2].pk}/", f"matches/{waiting.pk}/nudge/"]
    things = [waiting, over, current, alone.room, alone.room.championships.get()]
    address = room.get_absolute_url()
    inside = [*(address + each for each in more), *(thing.get_absolute_url() for thing in things), "/rooms/new/"]
    inside.append(f"{alone.room.get_absolute_url()}screen/")
    return inside, [address, f"{address}back/", waiting.get_absolute_url(), f"{waiting.get_absolute_url()}seat/"]


def shared_phone_pages(user):
    places = keeper, *_ = room_of(user, "Amma", "Appa", name="The Raos")
    places += added(keeper, "Kutti", "W" * 30)
    match = room_matches.create_match([places[3], keeper, places[1]], game="goose")
    cup = championships.announce(keeper, system="round_robin", game="barakatta", options={"teams": "pairs"})
    championships.enter(keeper, cup.pk, places[:4])
    # So that the tour's language is the one that the browser asks for.
    User.objects.update(language="")
    return ["/who/", "/who/password/", *(thing.get_absolute_url() for thing in (keeper.room, match, cup))]


def pages_to_see(asha, ben, chitra, dev):
    """The paths for each viewer. None is a visitor."""
    for one, other in [(asha, ben), (ben, asha), (chitra, asha)]:
        friends.befriend(one, other)
    User.objects.filter(pk=chitra.pk).update(is_staff=True)
    friends.mute_or_block(asha, dev, is_block=False)
    table = new_match(asha, ben, chitra, dev, clock=86_400, is_public=True)
    chat.say(table.seats.get(number=1), "Good luck!")
    link = challenges.create(asha, [], 3, game="goose", is_public=True)
    pairs = challenges.create(asha, [], 4, game="ashta_chamma", options={"teams": "pairs"})
    finished = play_on(new_match(asha, ben, game="barakatta", options={"coins": 2}, is_rated=True))
    throws.count_finished_matches()
    blunder = append(barakatta(asha, ben, near=[0, 4], far=[0, 19], thrown=[3]), "move 3 from 0", "resign 0")
    for playback in map(Playback.of, (blunder, finished)):
        reviews.review_of(playback)
        reviews.make_next()
    upload = Upload.objects.create(record=json.dumps(playback.record.as_json()))
    things = [
        link,
        challenges.create(ben, [asha], 2, game="barakatta"),
        challenges.cancel(challenges.create(asha, [dev], 2, game="goose").pk, asha),
        table,
        barakatta(asha, ben, near=[10, 18], far=[0, 0], thrown=[12, 3]),
        finished,
        play_on(new_match(asha, ben, chitra, dev, game="barakatta", options={"teams": "pairs"}), 60),
        play_on(new_match(ben, asha, chitra, game="ashta_chamma"), 30),
        pairs,
        upload,
    ]
    guest = User.objects.create_user("guest~1", kind=Kind.GUEST, nickname="W" * 30)
    with_guest = start_match([Entrant.of(asha), Entrant.of(guest)], game="goose")
    seat_handover.ask(with_guest.pk, 1, chitra)
    challenges.decline(challenges.create(asha, [ben], 2, game="goose").pk, ben)
    longest = User.objects.create_user("M" * 30)
    friends.befriend(longest, asha)
    friends.befriend(asha, longest)
    things += [with_guest, append(new_match(asha, longest, game="barakatta", is_rated=True), "resign 1")]
    ours = family_rules.keep(asha, None, "Paati’s rules", rules_for("barakatta", {"dice": "long", "doubles": "bound"}))
    things += [ours, play_on(new_match(asha, ben, game="barakatta", options=GAMES["barakatta"].presets["thayam"]), 30)]
    questions = ["", "?game=barakatta", "?game=barakatta&ask=entry", "?game=goose&traps=miss&ask=done"]
    accounts = ["password/change", "email", "logout"]
    entrance = [
        "login",
        "signup",
        "password/reset",
        "password/reset/done",
        "password/reset/key/1-old",
        "confirm-email/old",
    ]
    inside, outside = room_pages(asha, ben)
    return {
        asha: [
            *inside,
            *["/", "/challenges/new/", "/settings/", "/players/asha/", "/players/dev/"],
            *[
                "/friends/?q=d",
                "/players/ben/report/",
                "/settings/name/",
                "/settings/delete/",
                "/settings/notifications/",
            ],
            *(f"{playback.address}{more}" for more in ("?at=9", "report/", "dice/", "odds/")),
            *(f"{blunder.get_absolute_url()}{more}" for more in ("report/", "mistakes/1/", "mistakes/1/?answer")),
            *["/leaderboard/?friends", "/play/computer/", "/records/new/", "/continue/", longest.get_absolute_url()],
            *(thing.get_absolute_url() for thing in things),
            *["/family-rules/", *(f"/family-rules/new/{each}" for each in questions)],
            *(f"/accounts/{name}/" for name in accounts),
        ],
        ben: shared_phone_pages(ben),
        chitra: [f"/matches/{with_guest.pk}/seat/", "/host/"],
        None: [
            *outside,
            f"/matches/{with_guest.pk}/seat/",
            f"/continue/{login_links.token_for(guest)}/",
            f"/continue/{login_links.token_for(longest, login_links.FROM_ADMIN)}/",
            *[
                "/",
                "/rules/goose/",
                "/rules/barakatta/",
                "/rules/ashta_chamma/",
                pairs.get_absolute_url(),
                "/play/",
                "/learn/goose/",
                "/learn/barakatta/?step=4&did=throw",
                "/learn/ashta_chamma/?step=9",
                "/learn/gatti/?step=3&did=throw",
                f"{link.get_absolute_url()}rules/",
                "/tables/",
                "/tv/",
                "/play/here/",
                "/offline/",
                "/nowhere/",
                link.get_absolute_url(),
            ],
            *(f"/accounts/{name}/" for name in entrance),
        ],
    }
