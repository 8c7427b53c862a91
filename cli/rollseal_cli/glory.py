"""Glory and infamy."""

from collections.abc import Iterator

import click

from rollseal_cli.base.commands import forward
from rollseal_cli.base.output import Json, columns, dotted, labelled
from rollseal_cli.base.parameters import CHARACTER, WHY, number, switch, text
from rollseal_cli.honor import standing_text


def _deeds_text(deeds: Json) -> Iterator[str]:
    yield "glory award:"
    for deed in deeds["gains"]:
        needs = [f"--{name}" for name in deed["needs"]] + [f"[--{name}]" for name in deed["circumstances"]]
        yield f"  {deed['name']} {' '.join(needs).replace('_', '-')}".rstrip()
        yield "      " + dotted(deed["title"], deed["rank_of"] and f"rank: {deed['rank_of']}", deed["limit"])
    yield "glory lose:"
    yield from (f"  {row}" for row in columns(deeds["losses"].items()))


def _glory_text(glory: Json) -> Iterator[str]:
    kinds = {f"lose {name}": lines for name, lines in glory["forfeitable"].items()}
    yield from labelled(
        ("Ignored", "yes" if glory["ignored"] else "no"),
        *(
            (f"{verb} --entry {line['entry']}", dotted(f"{line['change']:+}", line["why"]))
            for verb, lines in (kinds | {"restore": glory["restorable"]}).items()
            for line in lines
        ),
    )


forward("glory deeds", "GET glory/deeds", _deeds_text, "List the ways to gain and lose Glory.", example="")
forward(
    "glory entries",
    "GET characters/{character}/glory",
    _glory_text,
    "List the gains that can be taken back, and the losses that can be made good.",
    CHARACTER,
    example="Hana",
)
forward(
    "glory award",
    "POST characters/{character}/glory/awards",
    standing_text,
    "Give the Glory for a deed, within its limit. `rollseal glory deeds` lists them.",
    CHARACTER,
    click.argument("deed", type=str.lower),
    click.option("--rank", type=float, metavar="N", help="The other party's Glory or Status."),
    switch("--infamous", "The deed was criminal or dishonorable: it brings infamy."),
    switch("--duty", "quest: for their own lord, or within their duties."),
    text("--skill", "craft: the skill."),
    number("--raises", "craft: the raises made."),
    switch("--honored", "craft: a particularly honored one."),
    switch("--lower-insight", "duel: the opponent had a lower Insight Rank."),
    switch("--killed", "duel: the opponent was killed."),
    click.option("--spouse-glory", type=float, metavar="N", help="marriage: the spouse's Glory before it."),
    switch("--dangerous", "skirmish: a particularly dangerous one."),
    switch("--won", "battle: their army won."),
    switch("--instrumental", "battle: they were unexpectedly instrumental in the victory."),
    WHY,
    example='Hana quest --rank 5 --why "Brought back the scroll"',
)
forward(
    "glory lose",
    "POST characters/{character}/glory/losses",
    standing_text,
    "Take Glory. LOSS is defeat, family-dishonor, lie or shrine-fallen.",
    CHARACTER,
    click.argument("loss", type=str.lower),
    number("--entry", "lie: the ledger's entry for the false claim."),
    WHY,
    example='Hana lie --entry 4 --why "Taro slew the oni"',
)
forward(
    "glory restore",
    "POST characters/{character}/glory/restorations",
    standing_text,
    "Give back a loss: the character is cleared of a lie, or their relative is redeemed.",
    CHARACTER,
    number("--entry", "The ledger's entry for the loss, if there are several."),
    text("--accuser", "Who called it a lie, and now pays as a liar would."),
    WHY,
    example='Hana --accuser Taro --why "A witness came forward"',
)
forward(
    "glory ignore",
    "POST characters/{character}/glory/ignore",
    standing_text,
    "Have society ignore a character: gains are a point smaller, losses two points larger.",
    CHARACTER,
    WHY,
    example='Hana --why "Insulted her host"',
)
forward(
    "glory heed",
    "POST characters/{character}/glory/heed",
    standing_text,
    "Have society stop ignoring a character.",
    CHARACTER,
    WHY,
    example='Hana --why "Made amends"',
)
