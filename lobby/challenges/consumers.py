from games.realtime.consumers import PlayerConsumer

from .services import TABLES


class TablesConsumer(PlayerConsumer):
    """For the list of open tables, which anyone may see."""

    async def is_allowed(self) -> bool:
        return True

    async def subscribe(self) -> None:
        self.join(TABLES)
        await super().subscribe()
