"""Void and Medicine against wounds."""

import click

from rollseal_cli.base.commands import forward
from rollseal_cli.base.parameters import CHARACTER
from rollseal_cli.rolls import CHOICES, roll_text
from rollseal_cli.skirmishes import SKIRMISH, TACTICS, fight_text

SPENDS = {
    "reduce-wounds": "Spend a Void point to take 10 wounds off a blow, before your next action.",
    "raise-tn": "Spend a Void point for +10 to the TN to hit you.",
    "gain-action": "Spend two Void points for one more action, which cannot be an attack.",
    "final-strike": "Spend 3 Void points, or 5 if killed, for one last action at a further +30 TN.",
}

for verb, summary in SPENDS.items():
    address = f"POST skirmishes/{{skirmish}}/{verb}"
    forward(f"skirmish {verb}", address, fight_text, summary, SKIRMISH, CHARACTER, example="1 Hana")
forward(
    "skirmish standing-order",
    "POST skirmishes/{skirmish}/standing-order",
    # A secret order adds no step that is shown, and the one before it would pass for its result.
    lambda _: ["The standing order is set."],
    "Say in secret when Void is to reduce wounds: falling is Down or worse, heavy is 10 wounds or more.",
    SKIRMISH,
    CHARACTER,
    click.argument("when", type=click.Choice(["never", "falling", "heavy", "always"], case_sensitive=False)),
    example="1 Hana heavy",
)
forward(
    "skirmish treat",
    "POST skirmishes/{skirmish}/treat",
    fight_text,
    "Spend your action on a Medicine roll for a fighter's wounds.",
    SKIRMISH,
    CHARACTER,
    click.argument("patient"),
    CHOICES,
    TACTICS,
    example="1 Hana Taro",
)
forward(
    "character treat",
    "POST characters/{character}/treat",
    roll_text,
    "Roll Medicine to heal a patient's wounds, once a day for each.",
    CHARACTER,
    click.argument("patient"),
    CHOICES,
    example="Hana Taro --raises 1",
)
