"""The entry behind every award and loss of Honor, Glory or Status, and how any of them is withdrawn."""

from collections.abc import Callable, Iterable
from typing import Annotated, Literal

from pydantic import Field

from rollseal.play.actions import GMS, Answer, action, answer
from rollseal.play.characters import Character, OfCharacter, own
from rollseal.play.effects import Changes, Effects, bounded, change, opposite
from rollseal.play.events import Event, Stamp
from rollseal.play.game import Game
from rollseal.play.state import Doc
from rollseal.refusal import Refusal
from rollseal.values import Number, Reason, Text, Value

Scale = Literal["honor", "glory", "status"]


class StandingEntry(Doc):
    """`nominal` is what the rules called for, and `changes` what the scale had room for.

    One that `follows` another is withdrawn with it.
    """

    shelf = "standing entry"
    character: int
    cause: str
    facts: dict[str, int]
    nominal: Changes
    changes: Changes
    follows: int | None
    why: str
    day: int
    by: int | None
    at: str
    withdrawn: bool = False
    withdrawn_why: str = ""

    def tags(self) -> Iterable[str]:
        yield from (f"character:{self.character}", f"cause:{self.cause}")
        if self.follows:
            yield f"follows:{self.follows}"


class StandingEffects(Effects):
    """The cause is sealed with the amounts, since with the tables it would give them away."""

    cause: str
    nominal: Changes = ()
    follows: int | None = None


class StandingChanged(Event):
    kind = "standing"
    always_sealed = frozenset({"why"})
    entry: int
    character: int
    why: Text = ""
    effects: StandingEffects

    def apply(self, game: Game, stamp: Stamp) -> None:
        told = {"character": self.character, "why": self.why, **dict(self.effects)}
        game.put(StandingEntry(id=self.entry, day=game.settings.day, by=stamp.by, at=stamp.at, **told))
        self.effects.apply(game)


class StandingWithdrawn(Event):
    kind = "standing"
    variant = "withdrawal"
    always_sealed = frozenset({"why"})
    entry: int
    why: Text = ""
    effects: Effects = Effects()

    def apply(self, game: Game, stamp: Stamp) -> None:
        game.put(game.get(StandingEntry, self.entry).but(withdrawn=True, withdrawn_why=self.why))
        self.effects.apply(game)


# Called with an entry once it is withdrawn, by subjects whose later entries depend on earlier ones.
AFTER_WITHDRAWING: list[Callable[[Game, StandingEntry], None]] = []


def record_standing(
    game: Game,
    character_id: int,
    changes: Changes,
    why: str,
    *,
    cause: str,
    facts: dict[str, int] | None = None,
    follows: int | None = None,
) -> StandingEntry:
    """Enter a change, as far as the scale allows. One that comes to nothing is entered too."""
    effects = StandingEffects(
        changes=bounded(game, changes), nominal=changes, cause=cause, facts=facts or {}, follows=follows
    )
    number = game.next_id(StandingEntry)
    game.record(StandingChanged(entry=number, character=character_id, why=why, effects=effects))
    return game.get(StandingEntry, number)


def standing_entries(game: Game, *tags: str) -> list[StandingEntry]:
    """Those with every tag that have not been withdrawn, oldest first."""
    return [entry for entry in game.find(StandingEntry, *tags) if not entry.withdrawn]


def _with_followers(game: Game, entry: int) -> list[int]:
    followers = standing_entries(game, f"follows:{entry}")
    return [entry, *(later for each in followers for later in _with_followers(game, each.id))]


def withdraw_standing(game: Game, entry: StandingEntry, why: str) -> None:
    # Newest first, so that each step back has the room on the scale that it had going forward.
    for number in sorted(_with_followers(game, entry.id), reverse=True):
        undone = game.get(StandingEntry, number)
        if undone.withdrawn:
            continue
        effects = Effects(changes=bounded(game, opposite(undone.changes)))
        game.record(StandingWithdrawn(entry=number, why=why, effects=effects))
        for react in AFTER_WITHDRAWING:
            react(game, game.get(StandingEntry, number))


def living(character: Character, field: str = "character") -> Character:
    if character.life == "dead":
        raise Refusal("conflict", f"{character.name} is dead, so their Glory no longer changes.", field)
    return character


def standing_answer(character: int) -> Answer:
    return answer("standing", character=character)


Written = Annotated[float, Field(ge=-200, le=200)]


class Adjust(OfCharacter):
    by: Written = Field(description="The change as the sheet writes it: -0.3, or -3 in 5th edition.")
    why: Reason


def _adjust(game: Game, given: Adjust, scale: Scale) -> Answer:
    character = own(game, given.character)
    wanted = change(character, scale, game.edition.points(given.by, "by"))
    check_moves(game, character, scale, wanted)
    record_standing(game, character.id, wanted, given.why, cause="adjustment")
    return standing_answer(character.id)


def check_moves(game: Game, character: Character, scale: Scale, wanted: Changes) -> None:
    if not bounded(game, wanted):
        now, least, most = map(game.edition.written, (character.value(scale), *game.edition.ranges[scale]))
        has = f"{character.name} has {scale.title()} {now}, on a scale from {least} to {most}"
        raise Refusal("invalid", f"That would change nothing: {has}.", "by")


@action("honor adjust", "characters/{character}/honor/adjust", GMS)
def adjust_honor(game: Game, given: Adjust) -> Answer:
    """Change Honor by a plain amount."""
    return _adjust(game, given, "honor")


@action("glory adjust", "characters/{character}/glory/adjust", GMS)
def adjust_glory(game: Game, given: Adjust) -> Answer:
    """Change Glory by a plain amount."""
    living(own(game, given.character))
    return _adjust(game, given, "glory")


@action("status adjust", "characters/{character}/status/adjust", GMS)
def adjust_status(game: Game, given: Adjust) -> Answer:
    """Change Status by a plain amount."""
    return _adjust(game, given, "status")


class OfEntry(Value):
    entry: Number


class Withdrawal(OfEntry):
    why: Reason


def entry_that_stands(game: Game, number: int) -> StandingEntry:
    entry = game.get(StandingEntry, number)
    if entry.withdrawn:
        raise Refusal("conflict", f"Entry {number} has been withdrawn.", "entry")
    return entry


@action("standing withdraw", "standing/{entry}/withdraw", GMS)
def withdraw(game: Game, given: Withdrawal) -> Answer:
    """Undo an entry of Honor, Glory or Status, and any that came of it."""
    entry = entry_that_stands(game, given.entry)
    withdraw_standing(game, entry, given.why)
    return standing_answer(entry.character)
