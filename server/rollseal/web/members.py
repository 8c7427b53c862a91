"""The game's members, and their links and tokens."""

from rollseal.perform import ask
from rollseal.views.queries import Look
from rollseal.web.pages import Page, game_page


@game_page("members")
def members_page(look: Look) -> Page:
    return "members/members.html", {"members": ask(look, "members")}
