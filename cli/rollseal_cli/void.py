"""Void given to a comrade, spent outside a roll, or recovered."""

import click

from rollseal_cli.base.commands import forward, noun
from rollseal_cli.base.parameters import CHARACTER, choice, number
from rollseal_cli.characters import character_text
from rollseal_cli.rolls import CHOICES, roll_text

noun("void", "Give, spend or recover Void points.")
forward(
    "void encourage",
    "POST characters/{character}/encourage",
    character_text,
    "Spend two Void points to give a comrade one for their next roll.",
    CHARACTER,
    click.argument("comrade"),
    number("--thread", "The thread in which it happens."),
    example="Hana Taro",
)
forward(
    "void spend",
    "POST characters/{character}/spend",
    character_text,
    "Spend a Void point outside a roll: on the wounds just logged, Armor TN, Initiative, or to swap it.",
    CHARACTER,
    click.argument("use", type=click.Choice(["wounds", "armor", "initiative", "swap"], case_sensitive=False)),
    number("--thread", "The thread in which it happens."),
    example="Hana wounds",
)
forward(
    "void recover",
    "POST characters/{character}/recover",
    roll_text,
    "Roll Meditation or Tea Ceremony to regain Void.",
    CHARACTER,
    choice("--by", "meditation tea", "Which of the two; meditation unless given."),
    CHOICES,
    example="Hana --by tea",
)
