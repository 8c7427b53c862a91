"""What the pages of a 5th-edition game need besides those of any other."""

from typing import Any

from flask import request

from rollseal.refusal import Refusal
from rollseal.rules.fifth.edition import FifthEdition
from rollseal.views.queries import Look
from rollseal.web.forms import form_reader


def plays_fifth(look: Look) -> bool:
    return isinstance(look.game.edition, FifthEdition)


@form_reader("roll", "preview")
def read_ring_and_skill() -> dict[str, Any]:
    """The form's ring and skill stand in for a line that was not typed."""
    form = request.form
    if "by_skill" not in form or form.get("test", "").strip():
        return {}
    if not form.get("by_ring") or not form["by_skill"]:
        raise Refusal("invalid", "Choose a ring and a skill, or type the check.", "test")
    return {"test": f"{form['by_ring']}/{form['by_skill']}"}
