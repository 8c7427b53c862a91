"""Surprise before a fight, and grapples in one."""

import click

from rollseal_cli.base.commands import forward, together
from rollseal_cli.base.parameters import CHARACTER, choice, switch, text
from rollseal_cli.rolls import DECLARATION, VOID_USES
from rollseal_cli.skirmishes import SKIRMISH, TACTICS, fight_text

CHOICES = together(
    choice("--void", VOID_USES, "Spend a Void point; dice is +1k1.", multiple=True),
    TACTICS,
    DECLARATION,
)

forward(
    "skirmish surprise",
    "POST skirmishes/{skirmish}/surprise",
    fight_text,
    "Try for surprise before the fight starts. Every other fighter rolls against the result.",
    SKIRMISH,
    CHARACTER,
    choice("--by", "stealth deceit", "From hiding, unless given, or by concealing an intention."),
    switch("--with-allies", "The fighter's side is in on it, and need not roll."),
    CHOICES,
    example="1 Bandit --by deceit",
)
forward(
    "skirmish ambush",
    "POST skirmishes/{skirmish}/ambush",
    fight_text,
    "Declare fighters surprised without a roll, before the fight starts.",
    SKIRMISH,
    click.argument("characters", nargs=-1, required=True),
    example="1 Hana Taro",
)
forward(
    "skirmish grapple",
    "POST skirmishes/{skirmish}/grapple",
    fight_text,
    "In control of a grapple, deal damage or hold on. The options are for the roll to keep control.",
    SKIRMISH,
    CHARACTER,
    click.argument("move", type=click.Choice(["damage", "hold"])),
    text("--target", "Whom to damage, where several foes are held."),
    CHOICES,
    example="1 Taro damage",
)
forward(
    "skirmish let-go",
    "POST skirmishes/{skirmish}/let-go",
    fight_text,
    "In control of a grapple, end it.",
    SKIRMISH,
    CHARACTER,
    example="1 Taro",
)
