"""The cast, and a character's page."""

from typing import Annotated, Any

from flask import request
from pydantic import Field

from rollseal.perform import ask, parse
from rollseal.rules.sheets import RINGS
from rollseal.values import Value
from rollseal.views.queries import Look
from rollseal.web.checks import plays_fifth
from rollseal.web.forms import form_reader, posted_data
from rollseal.web.ledger import ledger_context
from rollseal.web.pages import Page, game_page

LATEST_ROLLS = 10


def _members(look: Look) -> object:
    return ask(look, "members") if look.game.actor.is_gm else None


@game_page("characters")
def cast_page(look: Look) -> Page:
    return "characters/cast.html", {"cast": ask(look, "characters"), "fifth": plays_fifth(look)}


@game_page("characters/<int:n>")
def character_page(look: Look, n: int) -> Page:
    return "characters/character.html", ledger_context(look, n) | {
        "character": ask(look, "character", {"character": n}),
        "log": ask(look, "log", {"character": n, "limit": LATEST_ROLLS}),
        "cast": ask(look, "characters") if look.runs(n) else None,
        "members": _members(look),
        "rules": ask(look, "rules"),
        "rings": RINGS,
        "fifth": plays_fifth(look),
    }


Tally = Annotated[int, Field(ge=0, le=1_000)]


class Tallies(Value):
    """A phone's number pad has no minus sign, so each direction has its own box."""

    taken: Tally = 0
    healed: Tally = 0
    spent: Tally = 0
    regained: Tally = 0
    strife_gained: Tally = 0
    strife_removed: Tally = 0
    fatigue_gained: Tally = 0
    fatigue_removed: Tally = 0


@form_reader("character adjust")
def read_tallies() -> dict[str, Any]:
    if not request.form.keys() & Tallies.model_fields.keys():
        return {}
    typed = parse(Tallies, posted_data("", Tallies))
    assert isinstance(typed, Tallies)
    return {
        "wounds": typed.taken - typed.healed,
        "void": typed.regained - typed.spent,
        "strife": typed.strife_gained - typed.strife_removed,
        "fatigue": typed.fatigue_gained - typed.fatigue_removed,
    }
