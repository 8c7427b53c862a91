"""Attacking, guarding, and picking a weapon up."""

from collections.abc import Iterator

import click

from rollseal_cli.base.commands import forward
from rollseal_cli.base.output import Json
from rollseal_cli.base.parameters import CHARACTER, FORMAT, choice, paste_line, switch, text
from rollseal_cli.rolls import DECLARATION, RINGS, VOID_USES, roll_text
from rollseal_cli.skirmishes import SKIRMISH, TACTICS, fight_text


def _attack_text(attack: Json) -> Iterator[str]:
    yield from roll_text(attack)
    yield from map(paste_line, attack.get("followed", []))


forward(
    "skirmish attack",
    "POST skirmishes/{skirmish}/attack",
    _attack_text,
    "Attack. A hit rolls its damage, and the wounds apply at once.",
    SKIRMISH,
    CHARACTER,
    click.argument("target"),
    text("--weapon", "One from the sheet, or unarmed; the sheet's first unless given."),
    click.option(
        "--maneuver",
        "maneuvers",
        multiple=True,
        metavar="NAME[=RAISES]",
        help="As knockdown or increased-damage=2. Its raises are called for you. Repeat for more.",
    ),
    choice("--void", f"{VOID_USES} seize", "Spend a Void point; dice is +1k1.", multiple=True),
    switch("--damage-void", "4e: on a hit, spend a Void point on a katana's damage."),
    switch("--stand-up", "3e: rise from prone with the attack, for 2 raises."),
    text("--ally", "3e: whom the Guard maneuver protects."),
    TACTICS,
    choice("--ring", RINGS, "5e: the stance to strike in."),
    click.option("--assist", multiple=True, help="5e: a character who helps. Repeat for more."),
    text("--distinction", "5e: a distinction from the sheet, to reroll up to two dice."),
    text("--adversity", "5e: an adversity from the sheet, to reroll two successes."),
    DECLARATION,
    FORMAT,
    example="1 Hana Bandit --maneuver increased-damage=2 --void dice",
)
forward(
    "skirmish guard",
    "POST skirmishes/{skirmish}/guard",
    fight_text,
    "Protect an ally until the guard's next turn.",
    SKIRMISH,
    CHARACTER,
    click.argument("ally"),
    text("--against", "3e: the foe who must attack the guard instead."),
    example="1 Taro Hana --against Bandit",
)
forward(
    "skirmish rearm",
    "POST skirmishes/{skirmish}/rearm",
    fight_text,
    "Pick up a dropped weapon.",
    SKIRMISH,
    CHARACTER,
    text("--weapon", "Which one; the first that was dropped unless given."),
    example="1 Hana",
)
