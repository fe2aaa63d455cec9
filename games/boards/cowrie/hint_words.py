"""The sentence for each reason that games.analysis.cowrie.hint_reasons gives."""

from django.utils.translation import gettext_lazy as _

REASONS = {
    "throw": _("Then you see all your throws before you move."),
    "win": _("That wins the match."),
    "first_kill": _("A kill opens your gate."),
    "kill": _("A kill gives an extra throw."),
    "goal": _("Reaching the goal gives an extra throw."),
    "order": _("Then you can still use all your throws."),
    "safe": _("No coin can be killed on a safe box."),
    "escape": _("That gets the coin out of danger."),
    "inside": _("That takes the coin through the gate."),
    "chase": _("That puts the coin behind an opponent’s coin."),
    "advance": _("That is the best move."),
    "lost": _("Whatever you choose, you cannot use all your throws."),
    "forfeit": _("Using this throw would be worse."),
}
