"""What a fighter may do now, and what is to be told of them. Each part of the rules adds its own."""

from collections.abc import Callable, Iterable
from typing import Literal, TypeVar

from rollseal.play.fights.fight import Fight
from rollseal.values import Value


class Question(Value):
    """A field of the action. `options` are values with their labels; the value "" leaves the field out."""

    name: str
    label: str
    kind: Literal["one", "many", "number", "switch", "text"] = "one"
    options: tuple[tuple[str | int, str], ...] = ()


class Offer(Value):
    """An action that is legal now with `fixed`, the skirmish, the fighter, and each question's first option.

    An offer to a fighter names them as `character`. The `main` ones are what the fight waits for.
    """

    action: str
    label: str
    fixed: dict[str, int | str | bool] = {}
    questions: tuple[Question, ...] = ()
    main: bool = False


Offering = Callable[[Fight, int], Iterable[Offer]]
Conducting = Callable[[Fight], Iterable[Offer]]
Describing = Callable[[Fight, int | None, bool], Iterable[str]]

OFFERINGS: list[Offering] = []
CONDUCTINGS: list[Conducting] = []
DESCRIBINGS: list[Describing] = []

OfferingT = TypeVar("OfferingT", bound=Offering)
ConductingT = TypeVar("ConductingT", bound=Conducting)
DescribingT = TypeVar("DescribingT", bound=Describing)


def offers(offering: OfferingT) -> OfferingT:
    """Register `offering(fight, fighter)`. It is asked in every edition, and changes nothing."""
    OFFERINGS.append(offering)
    return offering


def gm_offers(conducting: ConductingT) -> ConductingT:
    """Register `conducting(fight)`: what a GM may do for the fight as a whole."""
    CONDUCTINGS.append(conducting)
    return conducting


def describes(describing: DescribingT) -> DescribingT:
    """Register `describing(fight, fighter, private)`: short notes on a fighter or, for None, on the fight.

    `private` is whether the viewer runs that fighter or, for the fight, is a GM.
    """
    DESCRIBINGS.append(describing)
    return describing


def pick(fight: Fight, name: str, label: str, fighters: Iterable[int]) -> Question:
    return Question(name=name, label=label, options=tuple((each, fight.name(each)) for each in fighters))
