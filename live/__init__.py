"""WebSockets, the hub that sends news to them, and the scheduler. Nothing here knows about games."""
