"""Sent inside the transaction that stores the change. A receiver only writes rows."""

from django.dispatch import Signal

rematch_began = Signal()
"""With the new `match`, and the `old_id`."""
