"""5th edition's Challenge, its clash, the Strike, and resisting a critical strike."""

import click

from rollseal_cli.base.commands import Parameter, forward, noun, together
from rollseal_cli.base.output import Render
from rollseal_cli.base.parameters import CHARACTER, FORMAT, choice, switch, text
from rollseal_cli.checks import check_text
from rollseal_cli.skirmishes import SKIRMISH, fight_text

RING = choice(
    "--ring", "air earth fire water void", "It becomes the stance. The present stance unless given."
)
WEAPON = text("--weapon", "The sheet's first, unless given.")
CHECK = together(
    choice("--void", "seize", "A Void point: one more ring die, and one more kept."),
    click.option("--assist", multiple=True, help="A character who helps. Repeat for more."),
    text("--distinction", "A distinction from the sheet, to reroll up to two dice."),
    text("--adversity", "An adversity from the sheet: two successes are rerolled."),
    text("--note", "What the check is for."),
    FORMAT,
)


def _verb(
    verb: str, help: str, *more: Parameter, example: str = "1 Ren", render: Render = fight_text
) -> None:
    route = f"POST skirmishes/{{skirmish}}/challenge/{verb}"
    forward(f"challenge {verb}", route, render, help, SKIRMISH, CHARACTER, *more, example=example)


noun("challenge", "5th edition: call a foe in a skirmish to single combat.")
_verb(
    "issue",
    "Stake 10 honor and 5 glory on a Command check. Against a foe in an ally's clash, cut in.",
    click.argument("target"),
    RING,
    CHECK,
    example="1 Sano Ren --ring earth",
    render=check_text,
)
_verb("accept", "Stake as much, and clash at the end of the round.")
_verb("decline", "Refuse, at a cost in glory.")
_verb(
    "bid",
    "Bid strife, up to Focus, for initiative in the clash. It is sealed until both bids are in.",
    click.argument("strife", type=int),
    example="1 Ren 2",
)
_verb(
    "finish",
    "Try a finishing blow on a rival who has just become compromised.",
    WEAPON,
    RING,
    CHECK,
    render=check_text,
)
_verb("pass", "Let a finishing blow go, or end a turn in the clash without a Strike.")
_verb("extend", "Offer another round of an inconclusive clash.")
_verb("withdraw", "Leave an inconclusive clash, with no dishonor.")
_verb(
    "meddle",
    "Interrupt a clash without cutting in, for 10 honor.",
    text("--helps", "The one who is helped, and so loses their staked honor."),
    example="1 Taka --helps Ren",
)
_verb("forfeit", "As a GM, take the stake of a fighter who has sabotaged the clash.")
_verb(
    "result",
    "As a GM, rule that this character wins their clash.",
    switch("--inconclusive", "End their Challenge with no winner."),
)
forward(
    "skirmish resist",
    "POST skirmishes/{skirmish}/resist",
    check_text,
    "5th edition: lessen a critical strike with a Fitness check.",
    SKIRMISH,
    CHARACTER,
    CHECK,
    example="1 Ren",
)
forward(
    "skirmish strike",
    "POST skirmishes/{skirmish}/strike",
    check_text,
    "5th edition: attack, with every choice that a check allows.",
    SKIRMISH,
    CHARACTER,
    click.argument("target"),
    WEAPON,
    RING,
    CHECK,
    example="1 Sano Ren --ring fire --void seize",
)
