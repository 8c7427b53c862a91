"""Fear, and what a character has judged of others' Honor."""

from collections.abc import Iterator

from rollseal_cli.base.commands import forward, noun
from rollseal_cli.base.output import Json, labelled
from rollseal_cli.base.parameters import CHARACTER, text
from rollseal_cli.rolls import fear_words


def _fear_text(found: Json) -> Iterator[str]:
    if fear := found["fear"]:
        yield f"{found['character']} failed roll {fear['roll']}. {fear_words(fear)}"
    else:
        yield f"{found['character']} is not afraid."


def _judged_text(found: Json) -> Iterator[str]:
    yield from labelled(
        *(
            (each["character"], f"Honor Rank {each['honor_rank']} (roll {each['roll']})")
            for each in found["judgements"]
        )
    )
    if not found["judgements"]:
        yield "No Honor has been judged." if found["yours"] else "Only the player and the GMs see this."


noun("fear", "Show or lift a character's Fear. `roll --fear` and `call --fear` face it.")
SHOW = "GET characters/{character}/trials"
forward("fear show", SHOW, _fear_text, "Show the Fear that holds a character.", CHARACTER, example="Hana")
forward(
    "fear lift",
    "POST characters/{character}/fear/lift",
    _fear_text,
    "End a character's Fear, once its source is gone or fled from.",
    CHARACTER,
    text("--why", "What ended it."),
    example='Hana --why "The oni is slain"',
)
forward(
    "fear restore",
    "POST characters/{character}/fear/restore",
    _fear_text,
    "Withdraw the latest lifting of a character's Fear.",
    CHARACTER,
    text("--why", "Why it still holds."),
    example='Hana --why "It rises again"',
)
forward(
    "honor judged",
    SHOW,
    _judged_text,
    "List the Honor Ranks that a character has judged.",
    CHARACTER,
    example="Hana",
)
