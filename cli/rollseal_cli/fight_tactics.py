"""Tactics Pools and initiative actions."""

import click

from rollseal_cli.base.parameters import CHARACTER, choice, number, switch, text
from rollseal_cli.rolls import DECLARATION, VOID_USES
from rollseal_cli.skirmishes import TACTICS, fight_verb

VOID = choice("--void", VOID_USES, "Spend a Void point; dice is +1k1.", multiple=True)
ROLLED = (VOID, TACTICS, DECLARATION)


fight_verb("survey", "Before initiative: test Battle to fill the Tactics Pool.", "1 Hana", CHARACTER, *ROLLED)
fight_verb(
    "assess",
    "Before initiative: earn facts about another fighter.",
    "1 Hana Taro",
    CHARACTER,
    click.argument("target"),
    text("--skill", "A weapon skill; the best unless given."),
    *ROLLED,
)
fight_verb(
    "learn",
    "Choose assessed facts: earth, void-points, insight-rank, a trait or a weapon skill.",
    "1 Hana earth kenjutsu",
    CHARACTER,
    click.argument("facts", nargs=-1, required=True),
)
fight_verb("rush", "Before initiative: +0k1 on it, for -5 Armor TN.", "1 Hana", CHARACTER)
fight_verb(
    "tactics",
    "Battlefield Tactics: a complex action to fill the Tactics Pool.",
    "1 Hana --density 1",
    CHARACTER,
    number("--density", "How often to call Information Density, at 2 raises each."),
    *ROLLED,
)
fight_verb(
    "test",
    "Make any other test with a free raise from the Tactics Pool.",
    "1 Hana Agility/Kenjutsu --tn 20",
    CHARACTER,
    click.argument("test"),
    number("--tn", "The base TN."),
    VOID,
    DECLARATION,
)
fight_verb(
    "pool-order",
    "Take a pool raise in the next contest that is thrown for you.",
    "1 Hana",
    CHARACTER,
    switch("--cancel", "Take the order back."),
)
fight_verb(
    "pool",
    "Enlarge a side's Tactics Pool.",
    "1 --side 1 --bonus 2",
    number("--side", "The side's number.", required=True),
    number("--bonus", "Places beyond one for each fighter on the side.", required=True),
)
