"""Stances, and the actions of a turn other than attacks."""

import click

from rollseal_cli.base.commands import forward, together
from rollseal_cli.base.parameters import CHARACTER, choice, number, text
from rollseal_cli.rolls import DECLARATION, VOID_USES
from rollseal_cli.skirmishes import SKIRMISH, TACTICS, fight_text

_FOR_A_ROLL = together(
    choice("--void", VOID_USES, "Spend a Void point on the roll; dice is +1k1."),
    TACTICS,
    DECLARATION,
)

forward(
    "skirmish stance",
    "POST skirmishes/{skirmish}/stance",
    fight_text,
    "Take a stance at the start of a turn.\n\n"
    "3e: attack, full-attack, full-defense or dueling. "
    "4e and Tales of Honor: attack, full-attack, defense, full-defense or center. 5e: a ring.",
    SKIRMISH,
    CHARACTER,
    click.argument("stance"),
    text("--against", "3e: a foe whom Full Defense covers. Repeat for more.", multiple=True),
    _FOR_A_ROLL,
    example="1 Hana full-attack",
)
forward(
    "skirmish act",
    "POST skirmishes/{skirmish}/act",
    fight_text,
    "Move, run, stand up, drop prone, Focus, or take a simple or a complex action.",
    SKIRMISH,
    CHARACTER,
    click.argument(
        "kind",
        type=click.Choice(
            ["move", "run", "stand", "drop", "focus", "simple", "complex"], case_sensitive=False
        ),
    ),
    text("--target", "Whom to Focus on."),
    text("--test", "What a complex action rolls."),
    number("--tn", "The TN of that test."),
    _FOR_A_ROLL,
    example="1 Hana complex --test Agility/Athletics --tn 20",
)
