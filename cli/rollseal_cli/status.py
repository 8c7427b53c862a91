"""Promotion, demotion, appeals, stepping down and disobedience."""

import click

from rollseal_cli.base.commands import Parameter, forward
from rollseal_cli.base.parameters import CHARACTER, WHY, choice, number, switch, text
from rollseal_cli.honor import standing_text


def _amount(name: str, help: str, required: bool = False) -> Parameter:
    return click.option(name, type=float, metavar="X.X", required=required, help=help)


def _verb(verb: str, help: str, *options: Parameter, example: str) -> None:
    forward(
        f"status {verb}",
        f"POST characters/{{character}}/status/{verb}",
        standing_text,
        help,
        CHARACTER,
        *options,
        text("--superior", "The superior, if they have a sheet."),
        _amount("--superior-status", "Or the Status of one who has none."),
        WHY,
        example=f"Hana {example}",
    )


TO = _amount("--to", "The new Status.", required=True)

_verb(
    "grant",
    "Promote a character on a superior's word, with the Glory that it brings.",
    TO,
    example='--to 3 --superior-status 6 --why "Made a magistrate"',
)
_verb(
    "demote",
    "Demote a character on a superior's word, to no less than 0.5.",
    TO,
    example='--to 1 --superior Taro --why "Lost the seal"',
)
_verb(
    "appeal",
    "Settle an appeal, heard by someone above the demoter. Whoever loses it loses Honor.",
    choice("--verdict", "unjust just", "What the demotion is found to be.", required=True),
    number("--entry", "The demotion; by default the latest not yet appealed."),
    example='--verdict unjust --superior-status 8 --why "The seal was stolen"',
)
_verb(
    "step-down",
    "Settle a request for lower Status, which costs as much Honor and Glory.",
    TO,
    switch("--denied", "The superior refuses, so Status stays."),
    switch("--honorable", "Asked for honorable reasons: a denial then costs nothing."),
    example='--to 1 --superior-status 6 --why "Weary of office"',
)
_verb(
    "disobey",
    "Take Honor for disobeying a superior.",
    _amount("--honor", "The Honor lost, from 0.1 to 1.0.", required=True),
    _amount("--obeyed-status", "The Status of a superior who was obeyed instead."),
    example='--honor 0.3 --superior-status 6 --why "Left her post"',
)
