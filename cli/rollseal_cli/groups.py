"""Rolls that several characters make against or with each other."""

from collections.abc import Iterator

import click

from rollseal_cli.base.commands import Parameter, forward, noun, together
from rollseal_cli.base.output import Json, columns, dotted, labelled, tell
from rollseal_cli.base.parameters import (
    CHARACTER,
    FORMAT,
    OPTIONAL_WHY,
    choice,
    number,
    paste_line,
    switch,
    text,
)
from rollseal_cli.rolls import DECLARATION, OWN_CHECK_CHOICES, VOID_USES, roll_rows

GROUP = click.argument("group", type=int)
TERMS = together(
    click.argument("test"),
    click.argument("leader"),
    click.argument("others", metavar="OTHER...", nargs=-1, required=True),
    number("--tn", "The base TN."),
    number("--raises", "The leader's raises."),
    number("--thread", "The thread that the rolls belong to."),
    text("--note", "What the roll is for."),
    FORMAT,
)


def _by_character(flag: str, name: str, shape: str, help: str) -> Parameter:
    def read(_: click.Context, __: click.Parameter, typed: tuple[str, ...]) -> dict[str, str] | None:
        found: dict[str, str] = {}
        for pair in typed:
            character, _equals, value = map(str.strip, pair.partition("="))
            if not character or not value:
                raise click.BadParameter(f"write “{pair}” as {shape}.")
            if found.setdefault(character, value) != value:
                raise click.BadParameter(f"{character} is named twice.")
        return found or None

    return click.option(flag, name, metavar=shape, multiple=True, callback=read, help=help)


def _heading(group: Json) -> tuple[str, ...]:
    tn = "" if group["tn"] is None else f"TN {group['tn']}"
    return f"Group {group['number']}", group["kind"], group["test"], tn, group["status"]


def _part(member: Json) -> str:
    waiting = (
        "declared" if member["declared"] else "to declare again" if member["lapsed"] else "yet to declare"
    )
    return dotted(
        member["test"],
        member["helps"] and f"helps {member['helps']}",
        member["round"] > 1 and f"round {member['round']}",
        f"roll {member['roll']}" if member["roll"] else waiting,
        member["score"] is not None and f"counts as {member['score']}",
    )


def _group_text(group: Json) -> Iterator[str]:
    yield dotted(*_heading(group))
    yield from labelled(
        ("Note", group["note"]),
        ("Procedure", group["procedure"]),
        *((member["character"], _part(member)) for member in group["members"]),
        ("Total", group["total"]),
        ("Winner", group["winner"]),
        ("Tied", ", ".join(group["tied"])),
        ("Result", {True: "success", False: "failure"}.get(group["success"])),
        ("Cancelled", group["why"]),
        *(("Notice", notice) for notice in group["notices"]),
        ("Link", group["link"]),
    )
    if group["rolls"]:
        yield from ("", *roll_rows(group["rolls"]))
    if group["may_roll_off"]:
        yield f"To break the tie: rollseal group roll-off {group['number']}"
    if group["may_continue"]:
        yield f"For another round: rollseal group continue {group['number']}"
    yield from ("", *paste_line(group).split("\n"))


def _groups_text(found: Json) -> Iterator[str]:
    yield from columns((*_heading(group), group["link"]) for group in found["groups"])
    if not found["groups"]:
        tell("No group rolls.")
    if found["older"]:
        tell(f"For earlier group rolls, add --before {found['older']}.")


def _verb(verb: str, help: str, *parameters: Parameter, example: str = "1") -> None:
    route = f"POST groups/{{group}}/{verb}"
    forward(f"group {verb}", route, _group_text, help, GROUP, *parameters, example=example)


noun("group", "Roll against or with other characters.")
forward(
    "group contested",
    "POST groups/contested",
    _group_text,
    "Start a contest. Declarations stay sealed until the last is in.",
    TERMS,
    _by_character("--test", "tests", "NAME=TEST", "Another test for one side. Repeat for more."),
    example='"Awareness/Courtier" Hana Taro --test Taro=Willpower',
)
forward(
    "group cooperative",
    "POST groups/cooperative",
    _group_text,
    "Start a roll that several characters make together.",
    TERMS,
    switch("--shared-risk", "4e: everyone rolls, and adds the best skill rank among them."),
    example='"Strength/Athletics" Taro Hana --tn 20',
)
forward(
    "group cumulative",
    "POST groups/cumulative",
    _group_text,
    "Start a roll in which each character's success adds to the whole.",
    TERMS,
    _by_character("--helps", "helps", "HELPER=HELPED", "3e: one who helps a helper. Repeat for more."),
    number("--minimum", "4e: the least total that counts."),
    example='"Awareness/Courtier" Hana Taro Rei --tn 25 --helps Rei=Taro',
)
_verb(
    "join",
    "Declare a character's part. The dice fall once all that they depend on is in.",
    CHARACTER,
    choice("--void", f"{VOID_USES} seize", "Spend a Void point; rank counts as skilled.", multiple=True),
    DECLARATION,
    OWN_CHECK_CHOICES,
    FORMAT,
    example="1 Taro --raises 1 --void dice",
)
_verb("leave", "Take a character out before their dice fall.", CHARACTER, example="1 Taro")
_verb("roll", "Throw whatever is still unthrown. A GM stands in for the absent.", FORMAT)
_verb("roll-off", "Have those who tied a contest roll again.", FORMAT)
_verb("continue", "4e: open another round of a cumulative roll.", FORMAT)
_verb("cancel", "Call off a group roll.", OPTIONAL_WHY, example='1 --why "They made peace"')
forward("group show", "GET groups/{group}", _group_text, "Show a group roll.", GROUP, FORMAT, example="1")
forward(
    "group list",
    "GET groups",
    _groups_text,
    "List the latest group rolls, newest first.",
    switch("--open", "Only those that are not over."),
    number("--thread", "Only in this thread."),
    number("--before", "Only those with a lower number."),
    example="--open",
)
