"""Revealing secret rolls and hidden TNs."""

from collections.abc import Iterator

import click

from rollseal_cli.base.commands import forward, noun
from rollseal_cli.base.output import Json, labelled
from rollseal_cli.base.parameters import FORMAT, ROLL
from rollseal_cli.calls import CALL, call_text
from rollseal_cli.rolls import roll_text

noun("reveal", "Open secret rolls and hidden TNs to everyone. This cannot be undone.", default="roll")


def _opened_text(opened: Json) -> Iterator[str]:
    yield from labelled(
        ("Calls revealed", ", ".join(map(str, opened["calls"]))),
        ("Rolls revealed", ", ".join(map(str, opened["rolls"]))),
    )


forward(
    "reveal roll",
    "POST rolls/{roll}/reveal",
    roll_text,
    "Open a secret roll and its rerolls.",
    ROLL,
    FORMAT,
    example="12",
)
forward(
    "reveal call",
    "POST calls/{call}/reveal",
    call_text,
    "Open a call's hidden TN, and the verdicts of its answers.",
    CALL,
    FORMAT,
    example="3",
)
forward(
    "reveal chapter",
    "POST chapters/{chapter}/reveal",
    _opened_text,
    "Open every secret roll and hidden TN of a chapter.",
    click.argument("chapter", type=int),
    example="2",
)
