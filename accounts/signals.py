"""Signals about accounts, for the apps above this one. A receiver must not do anything slow, such as send email.

`renamed` and `account_closed` are sent once the account's own row is stored, so that a receiver can work in small
steps, and `account_closed` may be sent again. The others are sent inside the transaction that stores the change.
"""

from django.dispatch import Signal

guest_joined = Signal()
"""With `guest` and `user`, before the guest's row is deleted."""
renamed = Signal()
"""With `user` and `old_name`."""
account_closed = Signal()
"""With `user`, and `is_deleted`, which is false for a suspension. A receiver returns True to be called again."""
reinstated = Signal()
"""With `user`, whose suspension is lifted."""
phone_changed = Signal()
"""With `user`, an added person who now plays on another phone."""
blocked = Signal()
"""With `user` and `other`."""
session_key_changed = Signal()
"""With `old_key` and `new_key`, when a login goes on under a new key, as it does after a change of password."""
