from django.apps import AppConfig


class LobbyConfig(AppConfig):
    name = "lobby"

    def ready(self) -> None:
        from .challenges import receivers  # noqa: F401
        from .rooms import receivers as room_receivers  # noqa: F401
