"""Casting spells, and the day's slots."""

from collections.abc import Iterator

import click

from rollseal_cli.base.commands import forward, noun
from rollseal_cli.base.output import Json, columns, dotted
from rollseal_cli.base.parameters import CHARACTER, number, text
from rollseal_cli.rolls import CHOICES, MANNER, roll_text


def _slots_text(spells: Json) -> Iterator[str]:
    yield dotted(spells["character"], f"Day {spells['day']}", not spells["slots"] and "no school rank")
    yield from columns(
        (name.title(), f"{slot['left']} of {slot['slots']} left", slot["pool"] or "")
        for name, slot in spells["slots"].items()
    )


noun("spell", "Cast spells, and see the day's slots.")
forward(
    "spell cast",
    "POST characters/{character}/spells",
    roll_text,
    "Roll to cast a spell, and spend a slot.",
    CHARACTER,
    click.argument(
        "element", type=click.Choice(["air", "earth", "fire", "water", "void"], case_sensitive=False)
    ),
    number("--mastery", "The spell's Mastery Level, which sets the TN.", required=True),
    text("--name", "The spell's name."),
    MANNER,
    CHOICES,
    example='Rei fire --mastery 2 --name "Tail of the Fire Dragon" --raises 1',
)
forward(
    "spell slots",
    "GET characters/{character}/spells",
    _slots_text,
    "Show the spell slots that a character has left today.",
    CHARACTER,
    example="Rei",
)
