"""Damage, wounds and death. Wounds apply at once; a death is for good only when the fight ends."""

from collections.abc import Callable, Iterator

from rollseal.play.characters import LifeChanged
from rollseal.play.effects import change
from rollseal.play.fights.fight import Fight, at
from rollseal.play.fights.offers import describes
from rollseal.play.fights.rolling import roll_for
from rollseal.play.fights.void import check_round
from rollseal.play.keep_rolls import KeepRoll
from rollseal.refusal import Refusal
from rollseal.rules.fights.damage import after_reduction, damage_pool, takes_void
from rollseal.rules.pools import Pool
from rollseal.rules.rollkeep.description import DEAD, HEALTHY, RollKeep, WoundLevel
from rollseal.rules.sheets import Weapon
from rollseal.values import counted

# Each is told of a blow's target and its wounds, before anyone learns whether the target still stands.
AFTER_A_BLOW: list[Callable[[Fight, int, int], None]] = []


def level_of(fight: Fight, fighter: int) -> WoundLevel:
    """Healthy in an edition that has no wound levels."""
    rules, character = fight.game.edition, fight.character(fighter)
    if not isinstance(rules, RollKeep) or character.sheet is None:
        return HEALTHY
    return rules.wound_level(character.sheet, character.value("wounds"))


def seen_as(fight: Fight, fighter: int) -> str:
    """What anyone can see of a fighter's wounds: Down, Out, dead, or nothing."""
    level = level_of(fight, fighter)
    return "dead" if level == DEAD else "" if level.acts == "freely" else level.name


def inflict(fight: Fight, target: int, wounds: int) -> None:
    if wounds < 1:
        return
    before = seen_as(fight, target)
    fight.change(change(fight.character(target), "wounds", wounds))
    fight.set("hurt", target, 1)
    for follow in AFTER_A_BLOW:
        follow(fight, target, wounds)
    if (now := seen_as(fight, target)) != before:
        fight.say(f"{{}} is {now}.", target)
    fight.reach("wounded", target)


def check_void_on_damage(fight: Fight, weapon: Weapon | None) -> None:
    rules = fight.game.rollkeep
    if not takes_void(rules, weapon):
        only = "only a katana’s damage" if rules.void_on_katana_damage else "no damage roll"
        raise Refusal("invalid", f"In {rules.title} Void enhances {only}.", "void")


def roll_damage(
    fight: Fight,
    attacker: int,
    target: int,
    weapon: Weapon | None,
    extra: Pool,
    void: bool = False,
    with_strength: bool = True,
) -> KeepRoll:
    if void:
        check_void_on_damage(fight, weapon)
        # Saved first, so that Void on the attack itself is counted.
        fight.save()
        check_round(fight, attacker)
    pool = damage_pool(fight.sheet(attacker), weapon, with_strength) + extra
    pool = pool.but(rolled=max(1, pool.rolled))
    roll = roll_for(fight, attacker, str(pool), damage=True, void="dice" if void else None)
    # The wounds themselves are not told: they would give away the reduction on a sealed sheet.
    fight.say(f"{{}} deals {roll.total} damage to {{}}.", attacker, target)
    inflict(fight, target, after_reduction(fight.sheet(target), roll.total))
    return roll


@at("end")
def _bury(fight: Fight, _: None) -> None:
    for fighter in fight.fighters:
        if level_of(fight, fighter) == DEAD and fight.character(fighter).life == "active":
            why = f"Fell in skirmish {fight.number}"
            fight.game.record(LifeChanged(character=fighter, life="dead", why=why))
            fight.set("buried", fighter, 1)
            fight.say("{} has died.", fighter)


@at("reopening")
def _unbury(fight: Fight, _: None) -> None:
    for fighter in fight.fighters:
        if fight.has("buried", fighter) and fight.character(fighter).life == "dead":
            why = f"The end of skirmish {fight.number} was annulled"
            fight.game.record(LifeChanged(character=fighter, life="active", why=why))


@describes
def _wounds(fight: Fight, fighter: int | None, private: bool) -> Iterator[str]:
    if fighter is None or not isinstance(fight.game.edition, RollKeep):
        return
    level, wounds = level_of(fight, fighter), fight.character(fighter).value("wounds")
    if private:
        penalty = f", TN +{level.penalty}" if level.penalty and level.acts != "never" else ""
        yield f"{level.name} ({counted(wounds, 'wound')}{penalty})" if wounds else level.name
    elif seen := seen_as(fight, fighter):
        yield seen
