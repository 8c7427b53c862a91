"""The GM's list of dojo."""

from collections.abc import Iterator

import click

from rollseal_cli.base.commands import forward, noun
from rollseal_cli.base.output import Json, dotted


def _list_text(found: Json) -> Iterator[str]:
    for dojo in found["dojo"]:
        needs = ", ".join(dojo["requires"] + dojo["advantages"] + dojo["disadvantages"])
        ranks = ", ".join(map(str, dojo["ranks"]))
        yield dotted(dojo["name"], " or ".join(dojo["schools"]), f"rank {ranks}", needs and f"needs {needs}")
    if not found["dojo"]:
        yield "This game lists no dojo."


NAME = click.argument("name")

noun("dojo", "List the dojo that characters may enter.")
forward("dojo list", "GET dojo", _list_text, "Show the dojo, and what each requires.", example="")
forward(
    "dojo set",
    "POST dojo",
    _list_text,
    "List a dojo, or replace the one of this name. Each option can be repeated.",
    NAME,
    click.option("--school", "schools", multiple=True, required=True, help="A school that it modifies."),
    click.option("--rank", "ranks", type=int, multiple=True, required=True, help="A rank that it replaces."),
    click.option("--requires", multiple=True, help="A skill, trait or ring, and its least rank."),
    click.option("--advantage", "advantages", multiple=True, help="An advantage that it requires."),
    click.option("--disadvantage", "disadvantages", multiple=True, help="A disadvantage that it requires."),
    example='"Still Water" --school "Kakita Bushi" --rank 2 --rank 4 --requires "Iaijutsu 3"',
)
forward(
    "dojo remove", "POST dojo/remove", _list_text, "Take a dojo off the list.", NAME, example='"Still Water"'
)
