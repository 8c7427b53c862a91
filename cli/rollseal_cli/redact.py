"""Erasing typed text, and changing names."""

import click

from rollseal_cli.base.commands import forward, noun
from rollseal_cli.base.output import Json
from rollseal_cli.base.parameters import ROLL, WHY

noun("redact", "Erase a roll's typed text, or a name, for good. The log still verifies.", default="roll")
forward(
    "redact roll",
    "POST rolls/{roll}/redact",
    lambda roll: [f"The text typed on roll {roll['number']} and its rerolls is erased.", roll["link"]],
    "Erase the text typed on a roll and its rerolls. The dice and the numbers stay.",
    ROLL,
    WHY,
    example='12 --why "A real address in the note"',
)


def _naming(kind: str, example: str) -> None:
    def renamed(whom: Json) -> list[str]:
        return [f"{kind.title()} {whom['number']} is now called {whom['name']}."]

    route, arguments = f"POST {kind}s/{{{kind}}}", (click.argument(kind), click.argument("name"))
    forward(
        f"{kind} rename",
        f"{route}/rename",
        renamed,
        f"Give a {kind} another name. The old one stays in the log.",
        *arguments,
        example=example,
    )
    forward(
        f"redact {kind}",
        f"{route}/redact",
        lambda whom: [*renamed(whom), "Every earlier name is erased."],
        f"Give a {kind} another name, and erase every earlier one.",
        *arguments,
        WHY,
        example=f'{example} --why "Asked for by the player"',
    )


_naming("character", 'Hana "Doji Haruko"')
_naming("member", "alice willow")
