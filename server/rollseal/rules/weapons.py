"""A weapon as a sheet file gives it."""

import re

from pydantic import Field, StrictInt

from rollseal.refusal import Refusal
from rollseal.rules.edition import Edition
from rollseal.rules.pools import Pool
from rollseal.rules.sheets import Weapon
from rollseal.values import Label, Name, Value


class WeaponLine(Value):
    skill: Name
    damage: StrictInt | Label
    deadliness: int = Field(0, ge=0, le=20)
    ranged: bool = False
    strength: int | None = Field(None, ge=0, le=10)

    def words(self) -> str:
        parts = (
            f"{self.skill}, damage {self.damage}",
            self.deadliness and f"deadliness {self.deadliness}",
            self.ranged and "ranged",
            self.strength is not None and f"Strength {self.strength}",
        )
        return ", ".join(part for part in parts if part)


def _damage(name: str, typed: str, edition: Edition) -> Pool | int:
    if not edition.has_traits:
        if re.fullmatch("[0-9]{1,2}", typed):
            return int(typed)
        raise Refusal("invalid", f"The damage of {name} is a number below 100, such as 4.", "sheet")
    if dice := re.fullmatch("(10|[0-9]) ?k ?(10|[1-9])", typed.lower()):
        return Pool(rolled=int(dice[1]), kept=int(dice[2]))
    raise Refusal("invalid", f'The damage of {name} is dice up to 10k10, such as "3k2".', "sheet")


def to_weapon(name: str, line: WeaponLine, edition: Edition) -> Weapon:
    foreign = "deadliness" if edition.has_traits else "strength"
    if getattr(line, foreign):
        raise Refusal("invalid", f"A weapon in {edition.title} has no {foreign}, but {name} does.", "sheet")
    damage = _damage(name, str(line.damage), edition)
    return Weapon(name=name, damage=damage, **line.model_dump(exclude={"damage"}))


def to_line(weapon: Weapon) -> WeaponLine:
    damage = weapon.damage
    return WeaponLine.model_construct(
        **weapon.model_dump(exclude={"name", "damage"}),
        damage=damage if isinstance(damage, int) else f"{damage.rolled}k{damage.kept}",
    )
