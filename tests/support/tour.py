"""One of every kind of page, with something on it."""

import json

from accounts import friends
from games import chat
from games.history import throws
from games.history.stories import Story
from games.models import Upload
from games.thinking import reviews
from lobby import challenges

from .matches import barakatta, new_match, play_on


def pages_to_see(asha, ben, chitra, dev):
    """The paths for each viewer. None is a visitor."""
    for one, other in [(asha, ben), (ben, asha), (chitra, asha)]:
        friends.befriend(one, other)
    friends.shun(asha, dev, is_block=False)
    table = new_match(asha, ben, chitra, dev, clock=86_400, is_public=True)
    chat.say(table.seats.get(number=1), "Good luck!")
    link = challenges.create(asha, [], 3, game="goose", is_public=True)
    finished = play_on(new_match(asha, ben, game="barakatta", options={"coins": 2}, is_rated=True))
    throws.count_finished_matches()
    reviews.review_of(story := Story.of(finished))
    reviews.make_next()
    upload = Upload.objects.create(record=json.dumps(story.record.as_json()))
    things = [
        link,
        challenges.create(ben, [asha], 2, game="barakatta"),
        challenges.cancel(challenges.create(asha, [dev], 2, game="goose").pk, asha),
        table,
        barakatta(asha, ben, near=[10, 18], far=[0, 0], thrown=[12, 3]),
        finished,
        upload,
    ]
    accounts = ["password/change", "email", "logout"]
    entrance = [
        "login",
        "signup",
        "password/reset",
        "password/reset/done",
        "password/reset/key/1-old",
        "confirm-email/old",
    ]
    return {
        asha: [
            *["/", "/challenges/new/", "/settings/", "/players/asha/", "/players/dev/"],
            *[
                "/friends/?q=d",
                "/players/ben/report/",
                "/settings/name/",
                "/settings/delete/",
                "/settings/notifications/",
            ],
            *(f"{story.address}{more}" for more in ("?at=9", "report/", "dice/", "odds/")),
            *["/leaderboard/?friends", "/play/computer/", "/records/new/"],
            *(thing.get_absolute_url() for thing in things),
            *(f"/accounts/{name}/" for name in accounts),
        ],
        None: [
            *[
                "/",
                "/rules/goose/",
                "/rules/barakatta/",
                "/tables/",
                "/play/here/",
                "/offline/",
                "/nowhere/",
                link.get_absolute_url(),
            ],
            *(f"/accounts/{name}/" for name in entrance),
        ],
    }
