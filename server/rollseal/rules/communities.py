"""A community's attributes, and the arithmetic of Threat and Prospect."""

from collections.abc import Iterable
from typing import Literal

from rollseal.rules.outcome import Verdict

Attribute = Literal["fortune", "milieu", "security", "resilience", "virtue"]
Remedy = Literal["order", "influence", "wealth", "marriage", "loan", "settling", "prospect"]
HiddenKind = Literal["threat", "prospect"]

MONTHS = 3
_EASY_TN = 2

RING_AND_SKILL: dict[Attribute, tuple[str, str]] = {
    "fortune": ("Air", "Commerce"),
    "milieu": ("Water", "Sentiment"),
    "security": ("Fire", "Tactics"),
    "resilience": ("Earth", "Labor"),
    "virtue": ("Void", "Theology"),
}


def npc_rate(averts: int, features: int, tn: int | None) -> int:
    """What an NPC would avert in a whole season."""
    return max(0, averts + features - max(0, (tn or 0) - _EASY_TN))


def npc_share(rates: Iterable[int]) -> int:
    """What one NPC averts, given their seasonal rate in each month that they served."""
    return sum(rates) // MONTHS


def split(verdict: Verdict, from_features: int, wanted: int) -> tuple[int, int]:
    """The Threat averted and the Prospect gained, when `wanted` bonus successes are to be Prospect."""
    if not verdict.success:
        return 0, 0
    bonus = verdict.extra + from_features
    prospect = min(wanted, bonus)
    return 1 + bonus - prospect, prospect


def threat_after(threat: int, arriving: int, averted: int) -> int:
    return max(0, threat + arriving - averted)
