"""Ashta Chamma's name, presets and diagrams."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.rules.ashta_chamma import FIVE, AshtaChamma

from .cowrie import house_rules
from .cowrie.board import CowrieBoard
from .values import Diagram, Offer


class AshtaChammaBoard(CowrieBoard):
    title = gettext_lazy("Ashta Chamma")
    blurb = gettext_lazy("Also called Chowka Bara. Four shells, a small board and many kills.")
    colour = "#27456f"
    house_rules = house_rules.of_game(AshtaChamma)
    presets = {"standard": gettext_lazy("Standard"), "gatti": gettext_lazy("Gatti")}
    offers = {
        "standard": Offer(gettext_lazy("A fast game. Anyone can still win until the end."), 11, 25),
        "gatti": Offer(gettext_lazy("Two coins can join as a double, which no single coin can pass."), 10, 25),
    }
    other_names = (
        ("Ashta Chemma", gettext_lazy("Telugu")),
        ("Chowka Bara, Katte Mane, Chakaara", gettext_lazy("Kannada")),
        ("Daayam, Thaayam", gettext_lazy("Tamil")),
        ("Pakidakali, Kavidi Kali", gettext_lazy("Malayalam")),
        ("Challas Aath, Champool", gettext_lazy("Marathi")),
        ("Atthu, Kanna Kauri", gettext_lazy("Hindi")),
        ("Chomal Ishto", gettext_lazy("Gujarati")),
    )

    def diagrams(self) -> dict[str, Diagram]:
        view, route = self.picture, FIVE.route
        return {
            "cover": Diagram(view([3, 12, 18], [2, 7], [5], [4, 10], killed=True), _("A match with four players.")),
            "path": Diagram(
                view([], []), _("Your path: round the outside, through the gate, and then to the goal."), route(0, 24)
            ),
            "kill": Diagram(
                view([3], [12, 14]), _("A 3 kills the coin on box 6. The coin on box 4 is on a safe box."), route(3, 6)
            ),
            "gate": Diagram(
                view([14], [3], killed=True),
                _("After a kill your gate is open, and a 3 takes this coin inside."),
                route(14, 17),
            ),
        }
