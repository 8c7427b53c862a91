"""The form on which a roll is declared, alone or in answer to a call."""

from typing import Any

from flask import request

from rollseal.perform import ask
from rollseal.play.actions import MEMBERS
from rollseal.views.characters import CharactersView
from rollseal.views.queries import Look
from rollseal.web.forms import previewed
from rollseal.web.pages import Page, game_page


def declaring(look: Look, call: int | None = None, among: list[str] | None = None) -> dict[str, Any]:
    """The context of rolls/form.html, for the character that the address names or else the viewer's first."""
    cast = ask(look, "characters")
    assert isinstance(cast, CharactersView)
    yours = [each for each in cast.characters if each.yours and each.life == "active"]
    wanted = request.form.get("character") or request.args.get("character")
    yours = [each for each in yours if among is None or each.name in among]
    chosen = next((each for each in yours if str(each.number) == wanted), yours[0] if yours else None)
    return {
        "yours": yours,
        "choices": ask(look, "choices", {"character": chosen.number, "call": call}) if chosen else None,
        "preview": previewed(look, "preview"),
    }


@game_page("roll")
def roll_page(look: Look) -> Page:
    MEMBERS.check(look.game.actor)
    return "rolls/new.html", declaring(look)
