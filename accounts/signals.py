"""Sent inside the transaction that stores the change. A receiver only writes rows."""

from django.dispatch import Signal

guest_joined = Signal()
"""With `guest` and `user`, before the guest's row is deleted."""
renamed = Signal()
"""With `user` and `old_name`."""
account_closed = Signal()
"""With `user`, and `is_deleted`, which is false for a suspension."""
reinstated = Signal()
"""With `user`, whose suspension is lifted."""
blocked = Signal()
"""With `user` and `other`."""
