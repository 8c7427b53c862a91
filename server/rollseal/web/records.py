"""The pages that links open: a roll's record, and any other entry."""

from rollseal.perform import ask
from rollseal.views.games import EntryView
from rollseal.views.keep_rolls import KeepRollView
from rollseal.views.queries import Look
from rollseal.views.rolls import ListedRoll, RollView, UnthrownView
from rollseal.web.belonging import belongs_to
from rollseal.web.pages import Page, link_page


@link_page("roll")
def record_page(look: Look, roll: ListedRoll) -> Page:
    if not isinstance(roll, RollView):
        return "rolls/sealed.html", {"roll": roll}
    asked, runs = {"roll": roll.number}, look.runs(roll.character_number)
    frame = {"roll": roll, "runs": runs, "neighbours": ask(look, "neighbours", asked)}
    frame["belongs_to"] = list(belongs_to(look, roll))
    if isinstance(roll, UnthrownView):
        return "rolls/unthrown.html", frame
    if isinstance(roll, KeepRollView):
        return "rolls/record.html", frame | {"rerolls": ask(look, "reroll options", asked) if runs else None}
    return "checks/record.html", frame | {"cast": ask(look, "characters")}


@link_page("entry")
def entry_page(look: Look, entry: EntryView) -> Page:
    return "site/entry.html", {"entry": entry}
