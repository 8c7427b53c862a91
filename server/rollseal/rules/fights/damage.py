"""The dice of a blow."""

from rollseal.rules.pools import Pool
from rollseal.rules.rollkeep.description import RollKeep
from rollseal.rules.sheets import Sheet, Weapon
from rollseal.values import fold

UNARMED = Pool(kept=1)


def damage_pool(sheet: Sheet, weapon: Weapon | None, with_strength: bool = True) -> Pool:
    """Strength adds rolled dice. A bow that has a Strength adds that in place of the archer's."""
    dice = weapon.damage if weapon and isinstance(weapon.damage, Pool) else UNARMED
    strength = weapon.strength if weapon and weapon.strength is not None else sheet.rank("strength")
    return dice + Pool(rolled=strength if with_strength else 0)


def takes_void(rules: RollKeep, weapon: Weapon | None) -> bool:
    """Whether a Void point can add to this weapon's damage."""
    return rules.void_on_katana_damage and weapon is not None and "katana" in fold(weapon.name)


def after_reduction(sheet: Sheet, damage: int) -> int:
    return max(0, damage - sheet.reduction)
