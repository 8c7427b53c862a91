"""Cutting or cancelling a roll that waits."""

from collections.abc import Iterator
from typing import Any

import click

from rollseal_cli.base.commands import forward
from rollseal_cli.base.parameters import FORMAT, ROLL, WHY, paste_line
from rollseal_cli.rolls import roll_text


def _cut_text(roll: dict[str, Any]) -> Iterator[str]:
    yield from roll_text(roll)
    yield from ("", "Post your cut in the thread:", paste_line(roll["cut"]))


forward(
    "cut",
    "POST rolls/{roll}/cut",
    _cut_text,
    "Give the line that a roll waits for: 20 or more letters of your own. This throws its dice.",
    ROLL,
    click.argument("line"),
    FORMAT,
    example='12 "YOUR OWN WORDS"',
)
forward(
    "cancel",
    "POST rolls/{roll}/cancel",
    roll_text,
    "Close a roll that waits for its cut, and give back what it cost.",
    ROLL,
    WHY,
    FORMAT,
    example='12 --why "The duel is off"',
)
