"""Signals about matches. Those that announce a change are sent inside the transaction that stores it."""

from django.dispatch import Signal

turn_began = Signal()
"""With `match`, and `seats` as `games.sql.seats_with_preferences` returns them."""
move_undone = Signal()
"""With `match`."""
match_finished = Signal()
"""With `match` and `seats`."""
time_is_short = Signal()
"""With `match` and `seats`."""
seat_moved = Signal()
"""With `match`, and the `user` whose seat went to another browser."""
clock_went_back = Signal()
"""With `now`, and `by` how much the machine's clock was put back."""
time_given_back = Signal()
"""With `by`, the time that was added to deadlines because the site was down."""
report_made = Signal()
"""With the abuse `report`, before it is saved. A receiver may add to `report.said`."""
watcher_asked = Signal()
"""With `match_id` and `people`. A receiver returns True if any of those users is in the match's room."""
screen_asked = Signal()
"""With `match_id` and a `session`. A receiver returns True if that is a television of the match's room."""
