"""How an attack's maneuvers are paid for, by called raises and by free ones."""

from rollseal.refusal import Refusal
from rollseal.rules.rollkeep.terms import Terms
from rollseal.values import counted

# The attacker's own free raises from this stance buy damage, but no other maneuver.
DAMAGE_ONLY = "Full Attack"


def free_for_maneuvers(terms: Terms, for_damage: int) -> int:
    """How many of a roll's free raises may pay, when `for_damage` of its raises increase damage."""
    bound = sum(
        each.free_raises for each in terms.modifiers if (each.source, each.name) == ("rule", DAMAGE_ONLY)
    )
    return terms.free_raises - bound + min(bound, for_damage)


def paid(terms: Terms, raises: int, for_damage: int, cap: int, free: int = 0) -> Terms:
    """Free raises pay for `free` of the raises, and for any beyond the cap. The rest are called.

    A free raise that pays for nothing is worth 5, so the odds are the same whichever way a raise is paid.
    """
    due = max(0, raises - terms.enhanced("raise"))
    most = min(due, free_for_maneuvers(terms, for_damage))
    if free > most:
        message = f"{counted(most, 'free raise')} can pay for this attack’s raises, not {free}."
        raise Refusal("invalid", message, "free_raises_for_effect")
    free = max(free, min(most, due - cap))
    return terms.but(raises=due - free, free_raises_for_effect=free)
