"""How a GM's ruling, or a reroll by Honor, changes the terms of a roll."""

from collections.abc import Iterable

from rollseal.refusal import Refusal
from rollseal.rules.pools import Pool
from rollseal.rules.rollkeep.description import RollKeep
from rollseal.rules.rollkeep.terms import HonorInstead, Modifier, Replaced, Terms
from rollseal.values import Value


class Correction(Value):
    """`tn` is a new base TN."""

    tn: int | None = None
    dice: Pool = Pool()
    strike_emphasis: bool = False


def corrected(terms: Terms, corrections: Iterable[Correction]) -> Terms:
    for correction in corrections:
        if correction.tn is not None:
            terms = terms.but(base_tn=correction.tn)
        if correction.dice:
            terms = terms.but(modifiers=(*terms.modifiers, Modifier(source="ruling", dice=correction.dice)))
        if correction.strike_emphasis:
            terms = terms.but(emphasis=False)
    return terms


def replaceable(terms: Terms) -> tuple[Replaced, ...]:
    """What Honor Rank may stand in for on this roll."""
    if terms.kind == "ring":
        return ("ring",)
    attribute: tuple[Replaced, ...] = ("trait",)
    if terms.test and terms.test.trait in ("air", "earth", "fire", "water", "void"):
        attribute = ("ring", "trait")
    return attribute if terms.kind in ("trait", "raw-trait") else ("skill", *attribute)


def with_honor(rules: RollKeep, terms: Terms, replaces: Replaced, rank: int) -> Terms:
    """The same declaration, with Honor Rank in place of one rank."""
    if rank < rules.honor_roll_rank:
        message = f"An Honor Roll needs Honor Rank {rules.honor_roll_rank}; this character has {rank}."
        raise Refusal("honor-too-low", message, "honor")
    if replaces not in (choices := replaceable(terms)):
        raise Refusal(
            "invalid", f"This roll has no {replaces} to replace. Choose {' or '.join(choices)}.", "honor"
        )
    honor = HonorInstead(replaces=replaces, rank=rank)
    if terms.kind == "untrained":
        return terms.but(honor=honor, explodes=replaces == "skill")
    return terms.but(honor=honor)
