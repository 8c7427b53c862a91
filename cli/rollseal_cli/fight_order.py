"""Initiative and turns."""

import click

from rollseal_cli.base.commands import Parameter, forward
from rollseal_cli.base.parameters import CHARACTER, choice, number, switch, text
from rollseal_cli.skirmishes import SKIRMISH, fight_text

SPEED = switch("--speed", "3rd edition: two Void points for +1k1.")
RING = choice("--ring", "air earth fire water void", "5th edition: the ring, which becomes the stance.")


def _verb(verb: str, help: str, example: str, *parameters: Parameter) -> None:
    path = f"POST skirmishes/{{skirmish}}/{verb}"
    forward(f"skirmish {verb}", path, fight_text, help, SKIRMISH, *parameters, example=example)


_verb(
    "initiative",
    "Choose how initiative is thrown, before the start.",
    "1 Hana --speed",
    CHARACTER,
    SPEED,
    RING,
)
_verb("start", "Throw initiative, and begin the first turn.", "1")
_verb(
    "next",
    "End the turn. A GM may end anyone's.",
    "1",
    text("--character", "Whose turn to end, so that no other's is by mistake."),
)
_verb(
    "join",
    "Bring another character into a fight.",
    "1 Taro --side 1",
    CHARACTER,
    number("--side", "A side's number, or the next for a new side.", required=True),
    switch("--off-guard", "They must notice the ambush, or be surprised."),
    SPEED,
    RING,
)
_verb(
    "swap",
    "Offer to exchange initiative for Void, or agree to.",
    "1 Hana Taro",
    CHARACTER,
    click.argument("other"),
)
_verb("hasten", "Spend a Void point for +10 initiative (4th edition).", "1 Hana", CHARACTER)
_verb("delay", "Hold the turn back until later in the round.", "1 Hana", CHARACTER)
_verb("resume", "Take a delayed turn.", "1 Hana", CHARACTER)
_verb(
    "interrupt",
    "While delaying, try to act ahead of a foe (3rd edition).",
    "1 Hana",
    CHARACTER,
    choice("--void", "dice raise rank persistence", "Spend a Void point on the roll."),
)
_verb(
    "tides",
    "Turn this round's Tides of Battle against a foe, or keep them.",
    "1 Hana Bandit",
    CHARACTER,
    click.argument("target", required=False),
)
