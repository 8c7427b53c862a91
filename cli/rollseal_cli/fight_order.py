"""Initiative and turns."""

import click

from rollseal_cli.base.parameters import CHARACTER, choice, number, switch, text
from rollseal_cli.rolls import DECLARATION, RINGS, VOID_USES
from rollseal_cli.skirmishes import TACTICS, fight_verb

SPEED = switch("--speed", "3rd edition: two Void points for +1k1.")
RING = choice("--ring", RINGS, "5th edition: the ring, which becomes the stance.")


fight_verb(
    "initiative",
    "Choose how initiative is thrown, before the start.",
    "1 Hana --speed",
    CHARACTER,
    SPEED,
    RING,
)
fight_verb("start", "Throw initiative, and begin the first turn.", "1")
fight_verb(
    "next",
    "End the turn. A GM may end anyone's.",
    "1",
    text("--character", "Whose turn to end, so that no other's is by mistake."),
)
fight_verb(
    "join",
    "Bring another character into a fight.",
    "1 Taro --side 1",
    CHARACTER,
    number("--side", "A side's number, or the next for a new side.", required=True),
    switch("--off-guard", "They must notice the ambush, or be surprised."),
    SPEED,
    RING,
)
fight_verb(
    "swap",
    "Offer to exchange initiative for Void, or agree to.",
    "1 Hana Taro",
    CHARACTER,
    click.argument("other"),
)
fight_verb("hasten", "Spend a Void point for +10 initiative (4th edition).", "1 Hana", CHARACTER)
fight_verb("delay", "Hold the turn back until later in the round.", "1 Hana", CHARACTER)
fight_verb("resume", "Take a delayed turn.", "1 Hana", CHARACTER)
fight_verb(
    "interrupt",
    "While delaying, try to act ahead of a foe (3rd edition).",
    "1 Hana",
    CHARACTER,
    choice("--void", VOID_USES, "Spend a Void point on the roll."),
    TACTICS,
    DECLARATION,
)
fight_verb(
    "tides",
    "Turn this round's Tides of Battle against a foe, or keep them.",
    "1 Hana Bandit",
    CHARACTER,
    click.argument("target", required=False),
)
