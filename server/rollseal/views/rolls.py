"""A roll, as far as all editions agree. Each family of dice registers its own view with `roll_view`."""

from functools import singledispatch
from typing import Any, Literal

from pydantic import Field, SerializeAsAny

from rollseal.forum.paste import Format
from rollseal.play.characters import Character
from rollseal.play.names import Reference, named
from rollseal.play.rolls import OfRoll, Remark, RerollKind, Roll, Ruling, RulingKind
from rollseal.play.threads import Thread
from rollseal.refusal import Refusal
from rollseal.rules.notation.line import MOST_REPEATS
from rollseal.values import Number, Value
from rollseal.views.queries import Look, View, query

REROLLS = {"honor": "Honor Roll", "test": "Test of Honor", "luck": "Luck"}
_RULINGS = {
    "annul": "Annulled",
    "strike-emphasis": "Emphasis struck",
    "allow-reroll": "Another try allowed",
    "accept": "Accepted",
    "confirm-void": "A Void point given back",
}


class RemarkView(View):
    why: str
    by: str
    at: str


class RulingView(RemarkView):
    number: int
    kind: RulingKind
    summary: str
    withdrawn: RemarkView | None


class RollLink(View):
    number: int
    link: str
    reroll: RerollKind | None
    success: bool | None
    annulled: bool


class RollView(View):
    """`success` stands after rulings. `private` and `flag` are for the character's player and the GMs.

    `day` and `chapter` are those charged. A `late` roll was made after them, on `made_on` in `made_in`.
    """

    number: int
    link: str
    game: str
    character: str
    character_number: int
    by: str
    at: str
    chapter: int
    day: int
    thread: int | None
    thread_title: str | None
    late: bool
    made_on: int
    made_in: int
    call: int | None
    test: str
    tn: int | None
    success: bool | None
    margin: int | None
    annulled: bool
    approved: bool
    note: str
    purpose: str
    declared: list[str]
    summary: str
    paste: dict[Format, str]
    reroll: RerollKind | None
    reroll_of: RollLink | None
    rerolls: list[RollLink]
    rulings: list[RulingView]
    flag: RemarkView | None
    waits_for: list[Literal["flag", "claim", "void"]]
    private: dict[str, int] | None


def remark_view(look: Look, remark: Remark) -> RemarkView:
    return RemarkView(why=remark.why, by=look.member_name(remark.by), at=remark.at)


def _ruling_view(look: Look, number: int, ruling: Ruling) -> RulingView:
    correction = ruling.correction
    changes = [f"base TN {correction.tn}" if correction.tn is not None else "", correction.dice.as_change()]
    summary = _RULINGS.get(ruling.kind) or f"Adjusted: {', '.join(filter(None, changes))}"
    if ruling.moved_from and ruling.moved_to:
        origin = f" from thread {ruling.moved_from.thread}" if ruling.moved_from.thread else ""
        summary = f"Moved{origin} to thread {ruling.moved_to.thread}"
    return RulingView(
        number=number,
        kind=ruling.kind,
        summary=summary,
        withdrawn=remark_view(look, ruling.withdrawn) if ruling.withdrawn else None,
        **dict(remark_view(look, ruling.made)),
    )


def roll_link(look: Look, roll: Roll) -> RollLink:
    return RollLink(
        number=roll.id,
        link=look.link(roll.pin),
        reroll=roll.reroll,
        success=roll.verdict.success,
        annulled=roll.annulled,
    )


def common_fields(look: Look, roll: Roll) -> dict[str, Any]:
    """The fields of `RollView` that need no knowledge of the dice."""
    game, runs = look.game, look.runs(roll.character)
    original, thread = game.maybe(Roll, roll.reroll_of), game.maybe(Thread, roll.thread)
    waits = {"flag": roll.flag, "claim": roll.claim_waits, "void": roll.void_waits}
    if roll.annulled:
        waits = {"flag": roll.flag}
    return {
        **roll.model_dump(
            include={"at", "chapter", "day", "thread", "call", "approved", "note", "purpose", "reroll"}
        ),
        "number": roll.id,
        "thread_title": thread and thread.title,
        "late": roll.late,
        "made_on": roll.made_on,
        "made_in": roll.made_in,
        "link": look.link(roll.pin),
        "game": look.ledger.row.name,
        "character": look.character_name(roll.character),
        "character_number": roll.character,
        "by": look.member_name(roll.by),
        "success": roll.verdict.success,
        "margin": roll.verdict.margin,
        "annulled": roll.annulled,
        "reroll_of": original and roll_link(look, original),
        "rerolls": [roll_link(look, game.get(Roll, number)) for number in roll.rerolls],
        "rulings": [_ruling_view(look, number, ruling) for number, ruling in enumerate(roll.rulings, 1)],
        "flag": remark_view(look, roll.flag) if runs and roll.flag else None,
        "waits_for": [name for name, waiting in waits.items() if waiting and runs],
        "private": roll.facts if runs else None,
    }


@singledispatch
def roll_view(roll: Roll, look: Look) -> RollView:
    raise NotImplementedError(f"{type(roll).__name__} has no view")


@query("roll", "rolls/{roll}")
def show_roll(look: Look, given: OfRoll) -> RollView:
    """One roll."""
    return roll_view(look.game.get(Roll, given.roll), look)


class RollsView(View):
    """`older` is the `before` that gives the next page, if there is one."""

    rolls: list[SerializeAsAny[RollView]]
    older: int | None = None


class Repeats(Value):
    first: Number
    last: Number


class RepeatsView(View):
    """`link` is the page that shows them all, and `paste` has a line for each."""

    rolls: list[SerializeAsAny[RollView]]
    link: str
    paste: dict[Format, str]


@query("repeats", None)
def show_repeats(look: Look, given: Repeats) -> RepeatsView:
    """The rolls that one line threw."""
    if not 0 <= given.last - given.first < MOST_REPEATS:
        raise Refusal("not-found", f"A line throws from 1 to {MOST_REPEATS} rolls.")
    rolls = [roll_view(look.game.get(Roll, number), look) for number in range(given.first, given.last + 1)]
    breaks = {"markdown": "  \n", "html": "<br>\n"}
    return RepeatsView(
        rolls=rolls,
        link=look.page(f"repeats/{given.first}-{given.last}"),
        paste={each: breaks.get(each, "\n").join(r.paste[each] for r in rolls) for each in rolls[0].paste},
    )


class LogFilter(Value):
    character: Reference | None = None
    call: Number | None = None
    thread: Number | None = None
    day: Number | None = None
    chapter: Number | None = None
    result: Literal["success", "failure", "annulled"] | None = None
    before: Number | None = Field(None, description="Only rolls with a lower number.")
    limit: int = Field(50, ge=1, le=500)


@query("log", "rolls")
def log(look: Look, given: LogFilter) -> RollsView:
    """The latest rolls that match, oldest first."""
    character = None if given.character is None else named(look.game, Character, given.character).id
    wanted = given.but(character=character).model_dump(exclude={"before", "limit"}, exclude_none=True)
    tags = [f"{name}:{value}" for name, value in wanted.items()]
    found = look.game.find(Roll, *tags, before=given.before, limit=given.limit + 1, newest=True)
    page = found[: given.limit][::-1]
    return RollsView(
        rolls=[roll_view(roll, look) for roll in page], older=page[0].id if found[given.limit :] else None
    )


class Neighbour(RollLink):
    test: str
    at: str


class NeighboursView(View):
    rolls: list[Neighbour]


@query("neighbours", "rolls/{roll}/neighbours")
def neighbours(look: Look, given: OfRoll) -> NeighboursView:
    """A roll among the same character's rolls just before and after it, so that fishing shows."""
    game, roll = look.game, look.game.get(Roll, given.roll)
    tag = f"character:{roll.character}"
    near = [*game.find(Roll, tag, before=roll.id, limit=3, newest=True)[::-1], roll]
    near += game.find(Roll, tag, after=roll.id, limit=3)
    return NeighboursView(
        rolls=[Neighbour(**dict(roll_link(look, each)), test=each.test, at=each.at) for each in near]
    )
