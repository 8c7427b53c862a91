"""Dice as the books and other rollers write them: `7k3+5`, `7d10ro1o10k3`, `e10k5x9`, `2d6+1`."""

import re

from rollseal.refusal import Refusal
from rollseal.rules.pools import MOST_DICE, Pool
from rollseal.values import Value

MOST_SIDES = 100
LOWEST_EXPLOSION = 8

_TERM = re.compile(r"\s*((?:[-+]\s*)+|)(\d{1,9})(?:k(\d{1,9}))?(?![\w#]|\.\w|,\d+(?!\d|\s*[cf]r\b))", re.I)
# “+2 FR” counts raises, and adds nothing to the total.
_COUNTS = re.compile(r"\s*(?:[cf]rs?|vps?|(?:free |called )?raises?)\b", re.I)
_MINUS = str.maketrans("−–", "--")
_STARTS = re.compile(r"[ue]?\d+\s?k\s?\d|\d*d(?:\d|%)", re.I)
_BOOK = re.compile(r"([ue]{0,2})(\d{1,9})k(\d{1,9})(?:x(\d{1,9}))?", re.I)
_SIDED = re.compile(r"(\d{0,9})d(\d{1,9}|%)", re.I)
_OPTION = re.compile(r"(ro|o|k[hl]?|l)(\d{1,9})|\.(takehighest|takelowest|open|minroll)\((\d{1,9})\)", re.I)
_OPTIONS = {
    **dict.fromkeys(("k", "kh", "takehighest"), "high"),
    **dict.fromkeys(("l", "kl", "takelowest"), "low"),
    **dict.fromkeys(("o", "open"), "open"),
    **dict.fromkeys(("ro", "minroll"), "reroll"),
}


class Dice(Value):
    """A typed pool and how it is thrown. `plain` dice are all kept, and no rule of the game bears on them."""

    pool: Pool
    plain: bool = False
    sides: int = 10
    explodes: bool = True
    explode_from: int = 10
    reroll_ones: bool = False
    keep_low: bool = False
    # As 7d10o10k3, which leaves nothing about keeping or exploding to be assumed.
    spelt_out: bool = False

    @property
    def as_in_the_books(self) -> bool:
        """Whether the pool alone, as 7k3+5, says all of it."""
        return self.but(spelt_out=False) == Dice(pool=self.pool)


def within_limits(pool: Pool, field: str) -> Pool:
    if max(abs(pool.rolled), abs(pool.kept)) > MOST_DICE:
        raise Refusal("invalid", f"A pool has at most {MOST_DICE} dice; this is {pool}.", field)
    if abs(pool.flat) > 1_000:
        raise Refusal("invalid", f"A flat modifier is within 1,000; this is {pool.flat}.", field)
    return pool


def take_change(text: str, field: str = "test", signed: bool = True) -> tuple[Pool, str]:
    """The sum of the modifiers that the text starts with, and the text after them."""
    pool, place, signs_mended = Pool(), 0, text.translate(_MINUS)
    while (term := _TERM.match(signs_mended, place)) and (term[1] or not (place or signed)):
        if not term[3] and _COUNTS.match(text, term.end()):
            break
        sign, first = (-1) ** term[1].count("-"), int(term[2])
        pool += Pool(rolled=sign * first, kept=sign * int(term[3])) if term[3] else Pool(flat=sign * first)
        place = term.end()
    return within_limits(pool, field), text[place:]


def read_change(text: str, field: str) -> Pool:
    """A modifier such as `+1k0`, `-5` or `+1k1+2`."""
    change, rest = take_change(text, field, signed=False)
    if rest := rest.strip():
        raise Refusal("invalid", f"Write a modifier as +1k0, -5 or +1k1+2; “{rest}” is not one.", field)
    return change


def _exploding_from(face: int) -> int:
    if not LOWEST_EXPLOSION <= face <= 10:
        message = f"Dice explode from a face between {LOWEST_EXPLOSION} and 10, not from {face}."
        raise Refusal("invalid", message, "test")
    return face


def _book(found: re.Match[str]) -> Dice:
    marks = found[1].lower()
    if "u" in marks and found[4]:
        raise Refusal("invalid", f"In “{found[0]}”, u says that no die explodes and x that some do.", "test")
    return Dice(
        pool=Pool(rolled=int(found[2]), kept=int(found[3])),
        explodes="u" not in marks,
        explode_from=_exploding_from(int(found[4] or 10)),
        reroll_ones="e" in marks,
    )


def _sided(found: re.Match[str], text: str) -> tuple[Dice, str]:
    count, sides = int(found[1] or 1), 100 if found[2] == "%" else int(found[2])
    options: dict[str, int] = {}
    place = found.end()
    while option := _OPTION.match(text, place):
        word, number = (option[1] or option[3]).lower(), int(option[2] or option[4])
        name, place = _OPTIONS[word], option.end()
        if name in options or {name, *options} >= {"high", "low"}:
            raise Refusal("invalid", f"“{text[:place]}” says twice how to keep, reroll or explode.", "test")
        if name == "reroll" and number != (1 if word == "ro" else 2):
            raise Refusal("invalid", "Only 1s can be rerolled: write ro1 or .minroll(2).", "test")
        options[name] = number
    if not 2 <= sides <= MOST_SIDES:
        raise Refusal("invalid", f"A die has from 2 to {MOST_SIDES} sides, not {sides}.", "test")
    if options and sides != 10:
        raise Refusal("invalid", "Only ten-sided dice are kept, rerolled or exploded.", "test")
    dice = Dice(
        pool=Pool(rolled=count, kept=options.get("high", options.get("low", count))),
        plain=not options,
        spelt_out=True,
        sides=sides,
        explodes="open" in options,
        explode_from=_exploding_from(options.get("open", 10)),
        reroll_ones="reroll" in options,
        keep_low="low" in options,
    )
    return dice, text[place:]


def _check_not_ambiguous(pool: Pool, rest: str, book: bool) -> None:
    spelt = f"{pool.rolled}d10"
    if re.match(r"e(?![^\W\d])| e\s*(?:$|[-+,]|tn)", rest, re.I):
        message = (
            "A trailing “e” means different things in different rollers. "
            f"Write {pool} for tens that explode, or “{pool} emphasis” to reroll 1s as well."
        )
        raise Refusal("invalid", message, "test")
    if rest.startswith("!") and (book or rest[1:2].strip(" ,;")):
        message = (
            "A “!” here means different things in different rollers. "
            f"Write {pool} for tens that explode, or {spelt}k{pool.kept} for none that do."
        )
        raise Refusal("invalid", message, "test")


def take_dice(text: str) -> tuple[Dice, str] | None:
    """The dice that the text starts with, and the text after them. None if it starts with none."""
    if found := _BOOK.match(text):
        dice, rest = _book(found), text[found.end() :]
    elif sided := _SIDED.match(text):
        dice, rest = _sided(sided, text)
    elif _STARTS.match(text):
        raise _no_pool(text)
    else:
        return None
    change, after = take_change(rest)
    pool = within_limits(dice.pool + change, "test")
    doubled = re.match(r"\s*[-+]\s*\d+(?:k\d+)?(?=e\b)", after, re.I)
    _check_not_ambiguous(pool, after[doubled.end() if doubled else 0 :], book=bool(found))
    if dice.plain and (change.rolled or change.kept):
        raise Refusal("invalid", "Plain dice take only a flat modifier, as in 2d6+1.", "test")
    # Orokos prints every die after a final “!”. Here every die is always shown.
    after = after.removeprefix("!")
    if pool.rolled < 1 or pool.kept < 1:
        raise Refusal("invalid", f"{pool} leaves no die to roll and keep.", "test")
    if re.match(r"[^\s,.;:#—]|[.,]\d+(?!\d|\s*[cf]r\b)|\.\w", after, re.I):
        raise _no_pool(text)
    return dice.but(pool=pool), after


def _no_pool(text: str) -> Refusal:
    message = (
        f"“{text[:80]}” is not a pool of at most {MOST_DICE} dice. "
        "Write one as 7k3, 5k4+1k0-5, 7d10o10k3 or 2d6+1."
    )
    return Refusal("invalid", message, "test")
