"""What Void buys in a fight, initiative aside, and what it costs."""

from rollseal.rules.edition import Edition
from rollseal.rules.rollkeep.description import DEAD, WoundLevel
from rollseal.values import Value

WOUNDS_AVERTED = 10
TN_INCREASE = 10
EXTRA_ACTION_COST = 2
FINAL_STRIKE_PENALTY = 30


class VoidRules(Value):
    """With `tn_for_the_round` the higher TN is bought as a round starts; else it lasts until one acts."""

    wound_reduction: bool = False
    tn_increase: bool = False
    tn_for_the_round: bool = False
    extra_action: bool = False
    final_strike: bool = False
    one_a_round: bool = False


_THIRD = VoidRules(wound_reduction=True, tn_increase=True, extra_action=True, final_strike=True)
_FOURTH = VoidRules(wound_reduction=True, tn_increase=True, tn_for_the_round=True, one_a_round=True)
_BY_EDITION = {"3e": _THIRD, "4e": _FOURTH, "toh": _FOURTH, "5e": VoidRules()}


def void_rules(edition: Edition) -> VoidRules:
    return _BY_EDITION[edition.name]


def final_strike_cost(level: WoundLevel) -> int:
    return 5 if level == DEAD else 3
