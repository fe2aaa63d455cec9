"""All timed work, by lane, with the seconds between runs."""

from games.history import throws
from games.services import clocks
from games.thinking import bots, reviews
from live.chores import Chore
from lobby import tidying
from lobby.notifications import sending

SERVER = {"uptime": [Chore(clocks.note_uptime, 1)]}
"""Only where pages are served: while no server is up, nobody can move."""
WORKER = {
    "clocks": [Chore(clocks.enforce_deadlines, 0.5), Chore(clocks.send_reminders, 30)],
    "bots": [Chore(bots.take_turns, 0.1)],
    "reviews": [Chore(reviews.make_next, 0.5)],
    "email": [Chore(sending.send_emails, 2)],
    "push": [Chore(sending.send_pushes, 2)],
    "tidying": [Chore(tidying.expire_challenges, 20), Chore(throws.count_finished_matches, 5)],
}
