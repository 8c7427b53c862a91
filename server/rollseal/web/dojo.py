"""The list of dojo, which a GM edits in place."""

from typing import Any

from flask import request

from rollseal.perform import ask
from rollseal.views.queries import Look
from rollseal.web.forms import form_reader
from rollseal.web.pages import Page, game_page
from rollseal.web.sheet_form import listed


@game_page("dojo")
def dojo_page(look: Look) -> Page:
    return "dojo/list.html", {"list": ask(look, "dojo")}


@form_reader("dojo set")
def read_lists() -> dict[str, Any]:
    lists = ("schools", "ranks", "requires", "advantages", "disadvantages")
    return {name: listed(request.form.get(name, "")) for name in lists}
