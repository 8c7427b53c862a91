"""The list of fights, and a fight's own page."""

from typing import Any

from flask import request

from rollseal.perform import ask
from rollseal.views.queries import Look
from rollseal.views.skirmishes import SkirmishView
from rollseal.web.forms import form_reader
from rollseal.web.pages import Page, game_page, link_page


@form_reader("skirmish new")
def _sides() -> dict[str, Any]:
    return {"sides": [request.form.getlist(side) for side in ("first", "second")]}


@game_page("skirmishes")
def skirmishes_page(look: Look) -> Page:
    choices = {"cast": ask(look, "characters"), "threads": ask(look, "threads", {"playable": True})}
    return "skirmishes/list.html", {"found": ask(look, "skirmishes"), **choices}


@link_page("skirmish")
def skirmish_page(look: Look, fight: SkirmishView) -> Page:
    summary = ask(look, "skirmish summary", {"skirmish": fight.number})
    return "skirmishes/skirmish.html", {"fight": fight, "summary": summary}
