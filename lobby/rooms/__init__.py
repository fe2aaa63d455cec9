"""Rooms: their people, matches, chat, score book and championships. Each change is made in `room_locks.locked_room`."""
