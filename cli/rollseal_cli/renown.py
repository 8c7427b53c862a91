"""Recognising others, trading on one's name, and bragging."""

from collections.abc import Iterator

import click

from rollseal_cli.base.commands import Parameter, forward, noun
from rollseal_cli.base.output import Json, columns, dotted, labelled
from rollseal_cli.base.parameters import CHARACTER, OPTIONAL_WHY, WHY, choice, number, switch, text
from rollseal_cli.rolls import CHOICES, CUTTER, MANNER, roll_text

OTHER = click.argument("other")


def _circumstances(help: str) -> Parameter:
    names = click.Choice(["mon", "resident", "retinue", "native", "hero", "ruler"], case_sensitive=False)
    return click.option("--with", "circumstances", type=names, multiple=True, help=f"{help} Repeat for more.")


def _renown_text(found: Json) -> Iterator[str]:
    rank = f"{'Infamy' if found['infamous'] else 'Glory'} Rank {found['rank']}"
    figures = () if found["tn"] is None else (rank, f"recognised at TN {found['tn']}")
    yield dotted(found["character"], *figures)
    yield from labelled(
        ("With", ", ".join(each["name"] for each in found["circumstances"] if each["holds"])),
        ("Knows", ", ".join(each["name"] for each in found["knows"])),
        ("Known to", ", ".join(each["name"] for each in found["known_to"])),
    )
    if found["boasts"]:
        yield from ("", "Gains to brag of:")
        yield from columns(
            (f"#{each['gain']}", each["cause"], each["why"], f"until week {each['last_week']}")
            for each in found["boasts"]
        )


noun("renown", "Recognise others, use Glory on them, and brag.")
forward(
    "renown show",
    "GET characters/{character}/renown",
    _renown_text,
    "Show whom a character knows, who knows them, and what they may brag of.",
    CHARACTER,
    example="Hana",
)
forward(
    "renown recognise",
    "POST characters/{character}/renown/recognise",
    roll_text,
    "Roll Heraldry for CHARACTER to recognise OTHER.",
    CHARACTER,
    OTHER,
    _circumstances("A circumstance of the other that no GM has set."),
    switch("--introduced", "The other introduces themselves: TN -10."),
    CUTTER,
    CHOICES,
    example="Hana Taro --with retinue --introduced",
)
forward(
    "renown introduce",
    "POST characters/{character}/renown/introduce",
    _renown_text,
    "Record that CHARACTER knows OTHER without a roll.",
    CHARACTER,
    OTHER,
    choice("--by", "introduction proof", "How; a mutual acquaintance's introduction unless given."),
    switch("--mutual", "Each comes to know the other."),
    OPTIONAL_WHY,
    example="Hana Taro --mutual",
)
forward(
    "renown withdraw",
    "POST characters/{character}/renown/withdraw",
    _renown_text,
    "Withdraw the introduction or proof by which CHARACTER knows OTHER.",
    CHARACTER,
    OTHER,
    WHY,
    example='Hana Taro --why "They have not met"',
)
forward(
    "renown circumstances",
    "POST characters/{character}/renown/circumstances",
    _renown_text,
    "Set all the circumstances that add to a character's Glory. With none, clear them.",
    CHARACTER,
    _circumstances("A circumstance that holds from now on."),
    OPTIONAL_WHY,
    example="Taro --with mon --with resident",
)
forward(
    "renown sway",
    "POST characters/{character}/renown/sway",
    roll_text,
    "Make a social or intimidating roll that its skill does not mark as one, with any Glory that is due.",
    CHARACTER,
    click.argument("toward"),
    click.argument("test", metavar="[LINE]", required=False),
    choice("--approach", "social intimidation", "Intimidation covers coercion too.", required=True),
    number("--call", "Answer this call, which fixes the test and the TN."),
    number("--tn", "The base TN, before raises and penalties."),
    MANNER,
    CHOICES,
    example="Hana Taro Deceit --approach intimidation --tn 20",
)
forward(
    "renown brag",
    "POST characters/{character}/renown/brag",
    roll_text,
    "Roll Storytelling to win one more point for a gain of Glory.",
    CHARACTER,
    number("--gain", "Its number in `renown show`; the latest open one unless given."),
    text("--of", "Brag on behalf of this character."),
    CUTTER,
    CHOICES,
    example="Hana --of Taro",
)
