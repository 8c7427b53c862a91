"""Honor, and the ledger that it shares with Glory and Status."""

from collections.abc import Iterator
from typing import Any

import click

from rollseal_cli.base.commands import Parameter, forward, noun, together
from rollseal_cli.base.parameters import CHARACTER, OPTIONAL_WHY, WHY, number, text

SCALES = ("honor", "glory", "status")
LATEST = 5
ENTRY = click.argument("entry", type=int)


def _amounts(amounts: dict[str, float], sign: str = "") -> str:
    return ", ".join(f"{scale.title()} {amount:{sign}g}" for scale, amount in amounts.items())


def _lines(standing: dict[str, Any], latest: int) -> Iterator[str]:
    known = {scale: standing[scale] for scale in SCALES if standing[scale] is not None}
    yield f"{standing['name']}: {_amounts(known) or 'only their player and the GMs see this'}"
    for line in standing["ledger"][-latest:]:
        parts = (
            f"Day {line['day']}",
            line["entry"] and f"Entry {line['entry']}{' (withdrawn)' * line['withdrawn']}",
            _amounts(line["changes"], "+") or "No change",
            line["cause"],
            line["why"],
        )
        yield "  " + " · ".join(filter(None, parts))
    for stake in standing["stakes"]:
        yield f"At stake in entry {stake['entry']}: {_amounts(stake['amounts'])} · {stake['why']}"


def standing_text(standing: dict[str, Any]) -> Iterator[str]:
    return _lines(standing, LATEST)


def ledger_text(standing: dict[str, Any]) -> Iterator[str]:
    return _lines(standing, len(standing["ledger"]))


noun("honor", "Award and take Honor, and read its ledger.")
noun("glory", "Award and take Glory, and read its ledger.")
noun("status", "Grant and take Status, and read its ledger.")

for scale in SCALES:
    forward(
        f"{scale} adjust",
        f"POST characters/{{character}}/{scale}/adjust",
        standing_text,
        f"Change {scale.title()} by a plain amount.",
        CHARACTER,
        click.option("--by", type=float, required=True, help="As -0.3, or -3 in 5th edition."),
        WHY,
        example='Hana --by=-0.3 --why "Lied to a magistrate"',
    )
    forward(
        f"{scale} ledger",
        "GET characters/{character}/standing",
        ledger_text,
        "Show every change to a character's Honor, Glory and Status.",
        CHARACTER,
        example="Hana",
    )


def _one_of(name: str, words: str) -> Parameter:
    return click.argument(name, type=click.Choice(words.split(), case_sensitive=False))


def _one_virtue(context: click.Context, option: click.Parameter, virtues: tuple[str, ...]) -> str | None:
    if virtues[1:]:
        raise click.BadParameter("a deed counts once, so choose one virtue")
    return virtues[0] if virtues else None


JUDGED = together(
    text("--virtue", "The one virtue concerned, as courage or yu.", multiple=True, callback=_one_virtue),
    click.option("--lower-to", type=float, help="The Honor to which the player first chooses to fall."),
    WHY,
)
forward(
    "honor gain",
    "POST characters/{character}/honor/gain",
    standing_text,
    "Award Honor for a deed, by the Honor held before it.",
    CHARACTER,
    _one_of("deed", "expected commendable admirable exemplary"),
    JUDGED,
    example='Hana admirable --virtue courage --why "Held the bridge"',
)
forward(
    "honor lose",
    "POST characters/{character}/honor/lose",
    standing_text,
    "Take Honor for a breach, by the Honor held before it.",
    CHARACTER,
    _one_of("breach", "expected lesser serious dire"),
    JUDGED,
    example='Hana lesser --virtue sincerity --why "An empty promise"',
)

noun("standing", "5th edition: award or forfeit Honor, Glory or Status.")
for verb, help in (("award", "Award 1, 3, 6 or 9 points."), ("forfeit", "Give up points, by the rank held.")):
    forward(
        f"standing {verb}",
        f"POST characters/{{character}}/standing/{verb}",
        standing_text,
        help,
        CHARACTER,
        _one_of("scale", " ".join(SCALES)),
        _one_of("size", "trifling minor major massive"),
        WHY,
        example='Hana honor minor --why "At the ford"',
    )

noun("stake", "5th edition: stake Honor, Glory or Status on a promise.")
forward(
    "stake new",
    "POST characters/{character}/stakes",
    standing_text,
    "Hold points against a promise. Nothing is lost yet.",
    CHARACTER,
    *(number(f"--{scale}", f"The {scale.title()} staked.") for scale in SCALES),
    WHY,
    example='Hana --honor 10 --glory 5 --why "To meet him at dawn"',
)
for verb, help in (("release", "End a stake at no cost."), ("lose", "End a stake, and take its points.")):
    route = f"POST stakes/{{entry}}/{verb}"
    forward(f"stake {verb}", route, standing_text, help, ENTRY, OPTIONAL_WHY, example="4")

for scale in (*SCALES, "standing"):
    forward(
        f"{scale} withdraw",
        "POST standing/{entry}/withdraw",
        standing_text,
        "Undo an entry of the ledger, and any that came of it.",
        ENTRY,
        WHY,
        example='4 --why "The wrong character"',
    )
