"""Sent inside the transaction that stores the change. A receiver only writes rows."""

from django.dispatch import Signal

turn_began = Signal()
"""With `match`, and `seats` as `storing.seats_with_preferences` gives them."""
match_finished = Signal()
"""With `match` and `seats`."""
time_is_short = Signal()
"""With `match` and `seats`."""
seat_moved = Signal()
"""With `match`, and the `user` whose seat went to another browser."""
clock_went_back = Signal()
"""With `now`, and `by` how much the machine's clock was put back."""
time_given_back = Signal()
"""With `by` how much deadlines are put off, because the site was down."""
report_made = Signal()
"""With the `report`, before it is stored. A receiver may add to what was `said`."""
watcher_asked = Signal()
"""A question, with `match_id` and `user_id`. A receiver returns True if the user may see this match of a room."""
