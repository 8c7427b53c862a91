"""Dice as the books write them: `7k3+5`, `5k4 +1k0 -5`."""

import re

from rollseal.refusal import Refusal
from rollseal.rules.pools import MOST_DICE, Pool
from rollseal.values import Value

_TERM = re.compile(r"\s*((?:[-+]\s*)*)(\d{1,9})(?:k(\d{1,9}))?(?![\w#]|\.\w|,\d)", re.IGNORECASE)
_MINUS = str.maketrans("−–", "--")
# What may stand between a pool and its comment. A dash before a digit could be a minus.
_PAUSE = re.compile(r"^(?:[,.;:]\s*|[-−–]\s+(?=[^\W\d])|—\s*(?=[^\W\d]))")


class Dice(Value):
    """A typed pool, and the words that followed it."""

    pool: Pool
    note: str = ""


def _sum(text: str, field: str) -> tuple[Pool, str]:
    pool, place, signs_mended = Pool(), 0, text.translate(_MINUS)
    while (term := _TERM.match(signs_mended, place)) and (term[1] or not place):
        sign, first = (-1) ** term[1].count("-"), int(term[2])
        pool += Pool(rolled=sign * first, kept=sign * int(term[3])) if term[3] else Pool(flat=sign * first)
        place = term.end()
    if max(abs(pool.rolled), abs(pool.kept)) > MOST_DICE:
        raise Refusal("invalid", f"A pool has at most {MOST_DICE} dice; this is {pool}.", field)
    if abs(pool.flat) > 1_000:
        raise Refusal("invalid", f"A flat modifier is within 1,000; this is {pool.flat}.", field)
    return pool, text[place:].strip()


def read_change(text: str, field: str) -> Pool:
    """A modifier such as `+1k0`, `-5` or `+1k1+2`."""
    change, rest = _sum(text, field)
    if rest:
        raise Refusal("invalid", f"Write a modifier as +1k0, -5 or +1k1+2; “{rest}” is not one.", field)
    return change


def read_dice(text: str) -> Dice | None:
    """None if the text does not start with a pool."""
    if not re.match(r"\s*\d+k\d", text, re.IGNORECASE):
        return None
    pool, rest = _sum(text, "test")
    rest = _PAUSE.sub("", rest)
    if not pool or re.match(r"[-−–—+*/!\d]", rest):
        raise Refusal("invalid", f"“{text}” is not a pool. Write one as 7k3 or 5k4+1k0-5.", "test")
    return Dice(pool=pool, note=rest)
