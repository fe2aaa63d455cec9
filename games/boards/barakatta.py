"""Barakatta's name, presets and diagrams."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.rules.barakatta import SEVEN, Barakatta

from .cowrie import house_rules
from .cowrie.board import CowrieBoard
from .values import Diagram, Offer


class BarakattaBoard(CowrieBoard):
    title = gettext_lazy("Barakatta")
    blurb = gettext_lazy("A South Indian race with shells. You need luck and a good plan.")
    colour = "#8f3320"
    house_rules = house_rules.of_game(Barakatta)
    presets = {
        "standard": gettext_lazy("Standard"),
        "open": gettext_lazy("Open corners"),
        "short": gettext_lazy("Short"),
        "thayam": gettext_lazy("Thayam"),
        "quick": gettext_lazy("Quick"),
    }
    offers = {
        "standard": Offer(
            gettext_lazy("The traditional game. It is slow, and the player who kills first often wins."), 15, 70
        ),
        "open": Offer(
            gettext_lazy("The corners are not safe. There are many kills, and anyone can win until the end."), 25, 75
        ),
        "short": Offer(gettext_lazy("Three coins each, and simpler rules. Best for beginners."), 8, 30),
        "thayam": Offer(gettext_lazy("As in Tamil Nadu: two long dice, four coins, and a 1 to begin."), 9, 30),
    }
    other_names = (("Chowka Bara, Chowka Bhara", gettext_lazy("the name for all games of this kind")),)

    def diagrams(self) -> dict[str, Diagram]:
        view, route = self.picture, SEVEN.route
        return {
            "cover": Diagram(view([0, 0, 4, 17, 30], [0, 2, 8, 15], killed=True), _("The board during a match.")),
            "path": Diagram(
                view([0], []),
                _("Your path: round the outside, through the gate, and then to the goal."),
                route(0, SEVEN.goal),
            ),
            "kill": Diagram(
                view([4], [18, 19]), _("A 3 kills the coin on box 7. The coin on box 6 is on a safe box."), route(4, 7)
            ),
            "gate": Diagram(
                view([22], [5], killed=True),
                _("After a kill your gate is open, and a 4 takes this coin inside."),
                route(22, 26),
            ),
            "table": Diagram(
                view([0, 6], [0, 0, 4], [0, 18, 20], [0, 12]), _("Four players. All four have a coin on one safe box.")
            ),
        }
