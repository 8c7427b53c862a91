"""A day's report."""

from rollseal.perform import ask
from rollseal.views.queries import Look
from rollseal.web.pages import Page, game_page


@game_page("days/<day>")
def day_page(look: Look, day: str) -> Page:
    return "days/report.html", {"report": ask(look, "day report", {"day": day})}
