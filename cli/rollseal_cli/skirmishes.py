"""Setting up, reading and mending fights. What fighters do has modules of its own."""

from collections.abc import Iterator
from typing import Any

import click

from rollseal_cli.base.commands import Parameter, command, forward, noun
from rollseal_cli.base.output import Json, columns, dotted, tell
from rollseal_cli.base.parameters import FORMAT, WHY, number, paste_line, switch, text
from rollseal_cli.base.session import Session

SKIRMISH = click.argument("skirmish", type=click.IntRange(min=1))
TACTICS = switch("--tactics", "Take a free raise from the Tactics Pool.")


def _heading(fight: Json) -> tuple[str, ...]:
    when = (
        "ended" if fight["phase"] == "ended" else f"round {fight['round']}" if fight["round"] else "not begun"
    )
    return (
        f"Skirmish {fight['number']}",
        fight["title"],
        when,
        f"{fight['turn']}'s turn" if fight["turn"] else "",
    )


def fight_text(fight: Json, steps: int = 1) -> Iterator[str]:
    """The fight as it stands, after its latest `steps`."""
    for step in fight["steps"][-steps:]:
        yield from (roll["summary"] for roll in step["rolls"])
        yield dotted(
            f"Step {step['number']}", " ".join(step["said"]), step["why"], step["annulled"] and "annulled"
        )
    yield from ("", dotted(*_heading(fight)), *fight["notes"])
    yield from columns(
        (
            "" if each["initiative"] is None else str(each["initiative"]),
            each["character"],
            dotted(f"side {each['side']}", each["stance"], *each["notes"]),
        )
        for each in fight["order"]
    )
    for each in fight["order"]:
        if any(offer["main"] for offer in each["offers"]):
            actions = dict.fromkeys(offer["action"] for offer in each["offers"])
            yield f"{each['character']} can: {', '.join(actions)}"
    yield fight["link"]


def _fights_text(found: Json) -> Iterator[str]:
    yield from columns(map(_heading, found["skirmishes"]))
    if not found["skirmishes"]:
        tell("No fights.")


def fight_verb(verb: str, help: str, example: str, *parameters: Parameter) -> None:
    path = f"POST skirmishes/{{skirmish}}/{verb}"
    forward(f"skirmish {verb}", path, fight_text, help, SKIRMISH, *parameters, example=example)


noun("skirmish", "Run a fight, a turn at a time.")


@command("skirmish new", 'skirmish new "The Bridge" --side Hana,Taro --side Bandit')
@click.argument("title")
@click.option("--side", "sides", multiple=True, required=True, help="One side, with commas. Repeat for each.")
@number("--thread", "The thread that the fight belongs to.")
def new(session: Session, sides: tuple[str, ...], **given: Any) -> None:
    """Set up a fight. Players may declare their initiative choices until it starts."""
    named = [names.split(",") for names in sides]
    session.show(session.send("POST skirmishes", sides=named, **given), fight_text)


forward("skirmish list", "GET skirmishes", _fights_text, "List the latest fights.", example="")
forward(
    "skirmish show",
    "GET skirmishes/{skirmish}",
    lambda fight: fight_text(fight, steps=len(fight["steps"])),
    "Show the order, the latest steps and what is legal now.",
    SKIRMISH,
    example="1",
)
forward(
    "skirmish summary",
    "GET skirmishes/{skirmish}/summary",
    lambda summary: paste_line(summary).splitlines(),
    "Print a round, ready to post.",
    SKIRMISH,
    number("--round", "Which round; the latest unless given."),
    FORMAT,
    example="1",
)
forward("skirmish end", "POST skirmishes/{skirmish}/end", fight_text, "End a fight.", SKIRMISH, example="1")
forward(
    "skirmish annul",
    "POST skirmishes/{skirmish}/annul",
    fight_text,
    "Undo a step, with its rolls and wounds.",
    SKIRMISH,
    number("--step", "Which step; the latest unless given."),
    WHY,
    example='1 --why "The wrong target"',
)


@command("skirmish correct", 'skirmish correct 1 initiative 24 --character Hana --why "A technique"')
@SKIRMISH
@click.argument("mark")
@click.argument("value", required=False)
@text("--character", "Whose value it is; the fight's own unless given.")
@WHY
def correct(session: Session, value: str | None, **given: Any) -> None:
    """Change or take away a value that the fight holds. `skirmish show --json` lists them as marks."""
    typed = int(value) if value and value.removeprefix("-").isdecimal() else value
    session.show(session.send("POST skirmishes/{skirmish}/correct", value=typed, **given), fight_text)
