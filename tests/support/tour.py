"""One of every kind of page, with something on it."""

from lobby import challenges

from .matches import barakatta, new_match, play_on


def pages_to_see(asha, ben, chitra, dev):
    """The paths for each viewer. None is a visitor."""
    link = challenges.create(asha, [], 3, game="goose")
    things = [
        link,
        challenges.create(ben, [asha], 2, game="barakatta"),
        challenges.cancel(challenges.create(asha, [dev], 2, game="goose").pk, asha),
        new_match(asha, ben, chitra, dev),
        barakatta(asha, ben, near=[10, 18], far=[0, 0], thrown=[12, 3]),
        play_on(new_match(asha, ben)),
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
            *(thing.get_absolute_url() for thing in things),
            *(f"/accounts/{name}/" for name in accounts),
        ],
        None: [
            *["/", "/rules/goose/", "/rules/barakatta/", "/offline/", "/nowhere/", link.get_absolute_url()],
            *(f"/accounts/{name}/" for name in entrance),
        ],
    }
