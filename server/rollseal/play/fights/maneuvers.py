"""The registry of maneuvers, and the contests that follow some of them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from rollseal.play.actions import Answer
from rollseal.play.fights.arms import is_untrained
from rollseal.play.fights.arms import weapon_of as weapon_of
from rollseal.play.fights.fight import Fight
from rollseal.play.fights.rolling import roll_for
from rollseal.refusal import Refusal
from rollseal.rules import groups
from rollseal.rules.fights.maneuvers import AttackRules, Cost, attack_rules
from rollseal.rules.rollkeep.terms import Modifier
from rollseal.rules.sheets import Weapon
from rollseal.values import counted, fold

Effect = Callable[[Fight, int, int, int], None]


@dataclass(frozen=True)
class Maneuver:
    """`cost` is None in a game without it. Each function takes the fight, the attacker and the target.

    `on_declare`, which may refuse, and `on_hit`, which comes before damage, also take its raises.
    `tn` also takes the weapon, and adds to the TN to be hit. It is offered only where it is `open_to`.
    """

    name: str
    cost: Callable[[Fight], Cost | None]
    on_hit: Effect | None = None
    on_declare: Effect | None = None
    tn: Callable[[Fight, int, int, Weapon | None], int] | None = None
    open_to: Callable[[Fight, int], bool] | None = None


MANEUVERS: dict[str, Maneuver] = {}

# Where an attack is no roll-and-keep roll, it is handed to `strike(fight, attacker, target, given)`.
STRIKES: list[Callable[[Fight, int, int, Any], Answer]] = []


def register(maneuver: Maneuver) -> None:
    MANEUVERS[maneuver.name] = maneuver


def rules_of(fight: Fight) -> AttackRules:
    if rules := attack_rules(fight.game.edition):
        return rules
    raise Refusal("invalid", f"{fight.game.edition.title} has no such action.")


def by_the_book(name: str) -> Callable[[Fight], Cost | None]:
    """The `cost` of a maneuver that is in the edition's own table."""
    return lambda fight: rules_of(fight).costs.get(name)


def costs(fight: Fight) -> dict[str, Cost]:
    return {name: cost for name in sorted(MANEUVERS) if (cost := MANEUVERS[name].cost(fight))}


def title(name: str) -> str:
    return name.replace("-", " ").title()


def read_maneuvers(fight: Fight, typed: Sequence[str]) -> dict[str, int]:
    """The raises of each maneuver, from `knockdown` (the fewest that it takes) or `increased-damage=2`."""
    known = costs(fight)
    chosen: dict[str, int] = {}
    for each in typed:
        word, equals, count = (part.strip() for part in each.partition("="))
        name = next((name for name in known if fold(name) == fold(word)), None)
        if name is None:
            message = f"This game has no maneuver “{word}”. Choose from {', '.join(known)}."
            raise Refusal("invalid", message, "maneuvers")
        if name in chosen:
            raise Refusal("invalid", f"{title(name)} is chosen twice. Choose it once.", "maneuvers")
        least, most, step = known[name].least, known[name].most, known[name].step
        if equals and not (count.isdecimal() and int(count) in range(least, most + 1, step)):
            takes = counted(least, "raise") if least == most else f"{least} to {most} raises"
            takes += f", in steps of {step}" if step > 1 else ""
            raise Refusal("invalid", f"{title(name)} takes {takes}, not “{count}”.", "maneuvers")
        chosen[name] = int(count) if equals else least
    return chosen


def _side(fight: Fight, fighter: int, test: str, modifiers: Sequence[Modifier]) -> groups.Side | None:
    """None for one who is too badly hurt to roll."""
    try:
        roll = roll_for(
            fight, fighter, test, modifiers=modifiers, untrained=is_untrained(fight, fighter, test)
        )
    except Refusal as refusal:
        if refusal.code != "cannot-act":
            raise
        return None
    return groups.Side(result=roll.total - roll.terms.wound_penalty)


def contest(
    fight: Fight,
    attacker: int,
    target: int,
    tests: tuple[str, str],
    modifiers: tuple[Sequence[Modifier], Sequence[Modifier]] = ((), ()),
) -> int | None:
    """Both roll at once, the attacker first. The winner, or None for a tie."""
    rolled = zip((attacker, target), tests, modifiers, strict=True)
    sides = {fighter: side for fighter, test, more in rolled if (side := _side(fight, fighter, test, more))}
    best = groups.contest(fight.game.edition.groups, sides)
    return best[0] if len(best) == 1 else None
