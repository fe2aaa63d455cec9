"""The house rules of Goose in words, in the order in which a family is asked about them."""

from django.utils.translation import gettext_lazy as _

from games.boards.values import PLACES, HouseRule

HOUSE_RULES = {
    "last_goose": HouseRule(_("The last goose"), {56: _("on 56"), 59: _("on 59")}, _("Where is the last goose?")),
    "maze_to": HouseRule(
        _("The Maze"),
        {39: _("back to 39"), 37: _("back to 37"), 30: _("back to 30")},
        _("Where does the Maze send you?"),
    ),
    "death_to": HouseRule(_("Death"), {1: _("back to 1"), 0: _("back to the start")}, _("Where does Death send you?")),
    "hotel_turns": HouseRule(
        _("The Hotel"),
        {1: _("miss one turn"), 2: _("miss two turns"), 3: _("miss three turns")},
        _("How long do you wait at the Hotel?"),
    ),
    "occupied": HouseRule(
        _("Landing on another piece"),
        {"share": _("share the square"), "return": _("stay where you were"), "swap": _("swap squares")},
        _("You land on another piece. What happens?"),
        {
            "share": _("Pieces can share a square."),
            "return": _("If another piece is on the square, you stay where you were."),
            "swap": _("If another piece is on the square, it goes to the square that you came from."),
        },
    ),
    "traps": HouseRule(
        _("The Well and the Prison"),
        {"hold": _("you are stuck until another piece lands there"), "miss": _("you miss two turns")},
        _("What happens in the Well and the Prison?"),
    ),
    "deadlock": HouseRule(
        _("When everyone is stuck"),
        {"draw": _("it is a draw"), "release": _("the next player goes free")},
        _("Everyone is stuck. What happens?"),
    ),
    "finish": HouseRule(
        _("To win"), {"exact": _("land exactly on 63"), "reach": _("reach or pass 63")}, _("How do you win?")
    ),
    "places": PLACES,
}
