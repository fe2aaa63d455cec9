"""Signals about challenges. They are sent inside the transaction that stores the change."""

from django.dispatch import Signal

rematch_began = Signal()
"""With the new `match`, and the `old_id`."""
