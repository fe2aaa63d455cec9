"""Why a move or a command can be refused."""

from django.utils.translation import gettext_lazy as _

REASONS = {
    "seat": _("That seat is not yours."),
    "over": _("The match is over."),
    "left": _("You have left this match."),
    "turn": _("It is not your turn."),
    "stale": _("The board had already changed, so your move was not played. This is the board now."),
    "illegal": _("That is not one of the choices."),
    "championship": _("A championship match cannot be cancelled."),
    "begun": _("Everyone has thrown, so the match can no longer be cancelled."),
    "early": _("You can end the match as the winner only when the other player has been away for 14 days."),
    "rated": _("The computer cannot play for you in a rated match."),
    "barred": _("The computer cannot play for you in a championship."),
    "alone": _("The computer cannot play for you, because you are the last person in this match."),
    "away": _("The computer is playing for you. Tap “Let me play again” first."),
    "no undo": _("There is no move that you can take back now."),
    "undone": _("You took this move back, so it is not played for you again."),
    "paused": _("The match is paused."),
    "no clock": _("This match has no time limit, so it needs no pause."),
    "no more pauses": _("You have used all your pauses in this match."),
    "salt": _("The salt must be at most 32 hex digits."),
}


class Refused(Exception):
    """A move was refused, and nothing was changed. `code` is a key of REASONS."""

    def __init__(self, code: str) -> None:
        super().__init__(code)
        self.code = code
        self.reason = REASONS[code]
