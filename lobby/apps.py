from importlib import import_module

from django.apps import AppConfig


class LobbyConfig(AppConfig):
    name = "lobby"

    def ready(self) -> None:
        for feature in ("challenges", "family_rules", "notifications", "rooms"):
            import_module(f"lobby.{feature}.receivers")
