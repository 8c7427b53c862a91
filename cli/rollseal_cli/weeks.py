"""The game's weeks."""

from collections.abc import Iterator

from rollseal_cli.base.commands import forward, noun
from rollseal_cli.base.output import Json, columns
from rollseal_cli.base.parameters import OPTIONAL_WHY, WHY, number

SECTIONS = {
    "idleness": "Glory that faded",
    "due": "Would fade if this week ended now",
    "anniversaries": "A year old, to award again if the work is still enjoyed",
}


def _week_text(week: Json) -> Iterator[str]:
    yield f"Week {week['week']} · month {week['month']} · year {week['year']}"
    for name, title in SECTIONS.items():
        if week[name]:
            rows = columns((line["character"], f"{line['change']:+}", line["why"]) for line in week[name])
            yield from ("", title, *(f"  {row}" for row in rows))


noun("week", "Move the game's week, by which Glory is limited and fades.")
forward("week show", "GET week", _week_text, "Show the week, and what its end would cost.", example="")
forward(
    "week next",
    "POST weeks",
    _week_text,
    "End the week, which costs every character in play some Glory, and begin the next.",
    number("--weeks", "How many weeks pass; one unless given."),
    OPTIONAL_WHY,
    example="",
)
forward(
    "week withdraw",
    "POST weeks/withdraw",
    _week_text,
    "Go back to the week before, and give back the Glory that its end took.",
    WHY,
    example='--why "A slip"',
)
