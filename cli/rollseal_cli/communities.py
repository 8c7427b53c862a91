"""Communities: their attributes, roles, months and seasons."""

from collections.abc import Iterator

import click

from rollseal_cli.base.commands import Parameter, forward, noun
from rollseal_cli.base.output import Json, columns, dotted, labelled, tell
from rollseal_cli.base.parameters import (
    CHARACTER,
    FORMAT,
    OPTIONAL_WHY,
    ROLL,
    TEXT_FILE,
    choice,
    number,
    paste_line,
    switch,
    text,
)
from rollseal_cli.rolls import DECLARATION, VOID_USES, roll_text


def _one_of(name: str, words: str) -> Parameter:
    return click.argument(name, type=click.Choice(words.split(), case_sensitive=False))


COMMUNITY = click.argument("community")
ATTRIBUTE = _one_of("attribute", "fortune milieu security resilience virtue")
KIND = _one_of("kind", "threat prospect")
NAME = click.argument("name")
CHANGE = click.argument("change", type=int)
PROSPECT_COST = number("--cost", "The Prospect that it costs.")
FOR_PROSPECT = "How many bonus successes become Prospect. The rest avert Threat."


def _heading(community: Json) -> tuple[str, ...]:
    when = f"season {community['season']}, month {community['month']} of 3"
    return f"Community {community['number']}", community["name"], when


def _duty_text(duty: Json) -> str:
    if not duty["success"]:
        return f"{duty['character']} {'has yet to finish' if duty['success'] is None else 'failed'}"
    return f"{duty['character']} averts {duty['averted']} and gains {duty['prospect']} Prospect"


def _particulars(attribute: Json) -> Iterator[tuple[str, str]]:
    yield from (("Feature", name) for name in attribute["features"])
    yield from (("Peril", name) for name in attribute["perils"])
    yield from ((f"found {each['kind'].title()}", each["text"]) for each in attribute["found"])
    for each in attribute["hidden"]:
        yield f"hidden {each['kind'].title()}", f"{each['text']} (change {each['change']})"
    for duty in attribute["rolls"]:
        yield f"roll {duty['roll']}", f"month {duty['month']}: {_duty_text(duty)}"


def _community_text(community: Json) -> Iterator[str]:
    attributes = community["attributes"].values()
    rows = (
        (
            each["name"],
            each["condition"],
            each["tn" if community["checks"] else "roll_tn"],
            each["threat"],
            each["forecast"],
            each["prospect"],
            dotted(
                each["keeper"] or (each["npc"]["name"] if each["npc"] else "vacant"),
                each["deficient"] and "deficient",
            ),
        )
        for each in attributes
    )
    yield dotted(*_heading(community))
    yield from columns([("", "Condition", "TN", "Threat", "At season's end", "Prospect", "Role"), *rows])
    yield ""
    yield from labelled(
        *((f"{each['name']} {label}", told) for each in attributes for label, told in _particulars(each)),
        ("Link", community["link"]),
    )


def _changes_text(community: Json) -> Iterator[str]:
    return columns(
        (
            each["number"],
            f"season {each['season']}, month {each['month']}",
            dotted(each["summary"], each["why"], each["withdrawn"] and "withdrawn"),
        )
        for each in community["changes"]
    )


def _changed_text(community: Json) -> Iterator[str]:
    latest = community["changes"][-1]
    yield from (f"Change {latest['number']}. {latest['summary']}.", "", *_community_text(community))


def _communities_text(found: Json) -> Iterator[str]:
    yield from columns(map(_heading, found["communities"]))
    if not found["communities"]:
        tell("No communities.")


def _report_text(report: Json) -> list[str]:
    return paste_line(report).split("\n")


def _change(verb: str, path: str, help: str, *parameters: Parameter, example: str = "") -> None:
    route, example = f"POST communities/{{community}}/{path}", f"Golden {example}"
    forward(f"community {verb}", route, _changed_text, help, COMMUNITY, *parameters, example=example)


noun("community", "Keep a community's Threat and Prospect, month by month and season by season.")
forward(
    "community new",
    "POST communities",
    _community_text,
    "Found a community from a TOML file.",
    click.argument("text", type=TEXT_FILE, metavar="FILE"),
    example="village.toml",
)
forward("community list", "GET communities", _communities_text, "List the communities.", example="")
forward(
    "community show",
    "GET communities/{community}",
    _community_text,
    "Show the five attributes. COMMUNITY is a number or a part of the name.",
    COMMUNITY,
    example="Golden",
)
forward(
    "community changes",
    "GET communities/{community}",
    _changes_text,
    "List every change with its number and reason.",
    COMMUNITY,
    example="Golden",
)
forward(
    "community roll",
    "POST communities/{community}/rolls",
    roll_text,
    "Take responsibility for an attribute this month. The attribute fixes the test and the TN.",
    COMMUNITY,
    ATTRIBUTE,
    CHARACTER,
    text("--skill", "Another skill, which a GM has allowed."),
    number("--prospect", FOR_PROSPECT),
    choice("--void", f"{VOID_USES} seize", "Spend a Void point: dice is +1k1; in 5e, seize.", multiple=True),
    DECLARATION,
    click.option("--assist", multiple=True, help="5e: a character who helps. Repeat for more."),
    text("--distinction", "5e: a distinction from the sheet, to reroll up to two dice."),
    text("--adversity", "5e: an adversity from the sheet, to reroll two successes."),
    number("--thread", "The thread that the roll belongs to."),
    FORMAT,
    example='Golden virtue Sano --note "She tends the shrine"',
)
_change(
    "split",
    "split",
    "Share a roll's bonus successes between Threat and Prospect, until the season closes.",
    ROLL,
    number("--prospect", FOR_PROSPECT, required=True),
    example="12 --prospect 1",
)
_change(
    "search",
    "search",
    "Spend a check's opportunities to look for a hidden Threat or Prospect (5e).",
    ROLL,
    KIND,
    number("--opportunities", "How many; 1 unless given. They are spent even if nothing is found."),
    example="12 threat",
)
_change("month", "month", "Go on to the season's next month.", OPTIONAL_WHY)
forward(
    "community season",
    "POST communities/{community}/season",
    _report_text,
    "Close the season, and print its report to post. NPCs serve the months that are left.",
    COMMUNITY,
    OPTIONAL_WHY,
    FORMAT,
    example="Golden",
)
forward(
    "community report",
    "GET communities/{community}/report",
    _report_text,
    "Print a season's report, ready to post.",
    COMMUNITY,
    number("--season", "Which; the last that closed unless given."),
    FORMAT,
    example="Golden --format markdown",
)
_change(
    "set",
    "set",
    "Change an attribute's condition, TN, Threat a season, skill or number of holders.",
    ATTRIBUTE,
    text("--condition", "Its condition, in a word."),
    number("--tn", "The TN of a 5e check, 1 to 10. Over 2 it hinders an NPC, in any edition."),
    number("--roll-tn", "The TN of a roll-and-keep roll."),
    number("--threat-per-season", "The Threat that comes each season."),
    text("--skill", "The skill that is rolled, as Games or Intelligence/Battle."),
    number("--holders", "How many characters may take responsibility in one month."),
    OPTIONAL_WHY,
    example="security --condition Poor --tn 4",
)
_change(
    "role",
    "role",
    "Give a role to an NPC or a character from this month on. With neither, it falls vacant.",
    ATTRIBUTE,
    text("--npc", "The NPC's name."),
    number("--averts", "The Threat that the NPC averts in a season."),
    number("--months", "How long an NPC on loan stays, this month included."),
    text("--character", "Or a character who settles into the role."),
    choice("--remedy", "order influence wealth marriage loan settling prospect", "How it came to be filled."),
    PROSPECT_COST,
    OPTIONAL_WHY,
    example='security --npc "Hida Goro" --averts 4 --remedy wealth',
)
_change(
    "feature",
    "features",
    "Give an attribute a Feature.",
    ATTRIBUTE,
    NAME,
    PROSPECT_COST,
    OPTIONAL_WHY,
    example="security Watchtower --cost 3",
)
_change(
    "peril",
    "perils",
    "Spend Threat on a Peril.",
    ATTRIBUTE,
    NAME,
    number("--cost", "The Threat that it costs."),
    number("--tn", "What it adds to the TN until it is addressed."),
    number("--roll-tn", "What it adds to the TN of roll-and-keep rolls."),
    switch("--removes-npc", "It takes the NPC from the role."),
    OPTIONAL_WHY,
    example="security Bandits --cost 4 --tn 1",
)
_change(
    "end",
    "end",
    "Record that a Peril has been addressed, or a Feature lost.",
    ATTRIBUTE,
    NAME,
    OPTIONAL_WHY,
    example="security Bandits",
)
_change(
    "spend",
    "spend",
    "Spend Prospect on a benefit that is neither a Feature nor a role.",
    ATTRIBUTE,
    NAME,
    PROSPECT_COST,
    OPTIONAL_WHY,
    example='fortune "Harvest fair" --cost 2',
)
_change(
    "allow",
    "allow",
    "Let a character take responsibility with another skill.",
    ATTRIBUTE,
    CHARACTER,
    click.argument("skill"),
    OPTIONAL_WHY,
    example="milieu Sano Medicine",
)
_change(
    "hide",
    "hidden",
    "Seal a hidden Threat or Prospect, which only GMs see until it is found.",
    ATTRIBUTE,
    KIND,
    click.argument("text"),
    number("--cost", "The opportunities that find it; 1 unless given."),
    OPTIONAL_WHY,
    example='resilience threat "The levee is rotten"',
)
_change("reveal", "reveal", "Make a hidden Threat or Prospect known.", CHANGE, OPTIONAL_WHY, example="3")
_change(
    "adjust",
    "adjust",
    "Add to an attribute's Threat or Prospect, or take from it.",
    ATTRIBUTE,
    number("--threat", "The change in Threat."),
    number("--prospect", "The change in Prospect."),
    OPTIONAL_WHY,
    example='virtue --threat=-2 --why "The festival went well"',
)
forward(
    "community withdraw",
    "POST communities/{community}/withdraw",
    _community_text,
    "Take back a change from `community changes`.",
    COMMUNITY,
    CHANGE,
    OPTIONAL_WHY,
    example='Golden 3 --why "Wrong attribute"',
)
