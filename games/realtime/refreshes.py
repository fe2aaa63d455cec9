"""Spreads out the requests of match pages that may have missed news.

Such a page fetches its header and its chat again, which costs about as much as ten moves. After a restart, all pages
need to do that.
"""

import time

PAGES_A_SECOND = 8
LONG_WAIT, SOCKETS_FIRST = 2, 15
"""Seconds. A long wait shows that many pages are connecting. It is made longer, so that all their sockets go first."""
_last_at = float("-inf")


def seconds_to_wait(open_sockets: int) -> float:
    """Gives a page the next free time.

    The queue is never longer than all the open pages would need, even if one client keeps reconnecting.
    """
    global _last_at
    now = time.monotonic()
    _last_at = min(max(_last_at + 1 / PAGES_A_SECOND, now), now + open_sockets / PAGES_A_SECOND)
    wait = round(_last_at - now, 1)
    return wait + SOCKETS_FIRST if wait > LONG_WAIT else wait
