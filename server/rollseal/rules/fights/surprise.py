"""The rolls that win surprise, and those that see it coming."""

from collections.abc import Iterable
from typing import Literal

from rollseal.rules.edition import Edition
from rollseal.rules.notation.tests import Test
from rollseal.rules.sheets import Sheet
from rollseal.values import Value

Ruse = Literal["stealth", "deceit"]


class SurpriseRules(Value):
    ruses: dict[Ruse, Test]
    noticing: tuple[Test, ...]


_STEALTH = Test(trait="agility", skill="Stealth", emphasis="Ambush")
_NOTICE = Test(trait="perception", skill="Investigation", emphasis="Notice")
_THIRD = SurpriseRules(
    ruses={"stealth": _STEALTH, "deceit": Test(trait="awareness", skill="Deceit", emphasis="Lying")},
    noticing=(_NOTICE, Test(trait="perception", skill="Battle", emphasis="Skirmish")),
)
_FOURTH = SurpriseRules(
    ruses={"stealth": _STEALTH, "deceit": Test(trait="awareness", skill="Sincerity", emphasis="Deceit")},
    noticing=(_NOTICE,),
)
_BY_EDITION = {"3e": _THIRD, "4e": _FOURTH, "toh": _FOURTH}


def surprise_rules(edition: Edition) -> SurpriseRules | None:
    """None where only a GM's word surprises anyone."""
    return _BY_EDITION.get(edition.name)


def best_test(sheet: Sheet, tests: Iterable[Test]) -> str:
    """The test in which the sheet has the most ranks, with its emphasis only if the sheet has that too."""

    def fitness(test: Test) -> tuple[int, bool]:
        skill = sheet.skill(test.skill)
        return (skill.rank, bool(skill.rank and skill.emphasis(test.emphasis))) if skill else (0, False)

    best = max(tests, key=fitness)
    return str(best if fitness(best)[1] else best.but(emphasis=""))
