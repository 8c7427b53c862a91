"""Wounds, strife, fatigue and Void outside a roll: a GM's word, or a player's own claim."""

from collections.abc import Iterable

from pydantic import Field

from rollseal.play.actions import GMS, MEMBERS, Answer, action, answer
from rollseal.play.calendar import carried_over
from rollseal.play.characters import Character, OfCharacter, own
from rollseal.play.effects import (
    VOID_POINTS,
    Changes,
    Effects,
    bounded,
    change,
    opposite,
    void_left,
    void_points,
    void_spent,
)
from rollseal.play.events import Event, Stamp
from rollseal.play.fright import check_dares_void
from rollseal.play.game import Game
from rollseal.play.state import Doc
from rollseal.play.threads import moment
from rollseal.refusal import Refusal
from rollseal.rules.fifth.edition import FifthEdition
from rollseal.rules.fifth.plan import check_void_points
from rollseal.rules.rollkeep.plan import check_void_left
from rollseal.values import Amount, Number, Reason, Text, Value


class Adjustment(Doc):
    shelf = "adjustment"
    character: int
    changes: Changes
    why: str
    claim: bool
    thread: int | None
    day: int
    late: bool = False
    by: int | None
    at: str
    reviewed: bool = False
    withdrawn: bool = False

    def tags(self) -> Iterable[str]:
        waits = self.claim and not self.reviewed
        characters = {
            f"character:{who}" for who in (self.character, *(each.character for each in self.changes))
        }
        return (*characters, f"thread:{self.thread}", f"day:{self.day}", *(["desk"] if waits else []))


class Adjusted(Event):
    kind = "adjustment"
    always_sealed = frozenset({"why"})
    adjustment: int
    character: int
    day: int
    thread: int | None = None
    claim: bool = False
    why: Text = ""
    effects: Effects = Effects()

    def apply(self, game: Game, stamp: Stamp) -> None:
        shared = self.model_dump(include={"character", "day", "thread", "claim", "why"})
        shared["late"] = self.day < game.settings.day
        game.put(
            Adjustment(id=self.adjustment, changes=self.effects.changes, by=stamp.by, at=stamp.at, **shared)
        )
        self.effects.but(changes=carried_over(game, self.effects.changes)).apply(game)


class AdjustmentReviewed(Event):
    kind = "review"
    always_sealed = frozenset({"why"})
    adjustment: int
    withdrawn: bool = False
    why: Text = ""
    effects: Effects = Effects()

    def apply(self, game: Game, stamp: Stamp) -> None:
        game.put(game.get(Adjustment, self.adjustment).but(reviewed=True, withdrawn=self.withdrawn))
        self.effects.apply(game)


def record_adjustment(
    game: Game, character: int, changes: Changes, why: str, thread: int | None = None, claim: bool = False
) -> Answer:
    game.record(
        Adjusted(
            adjustment=game.next_id(Adjustment),
            character=character,
            day=moment(game, thread).day,
            thread=thread,
            claim=claim,
            why=why,
            effects=Effects(changes=changes),
        )
    )
    return answer("character", character=character)


class Adjust(OfCharacter):
    why: Reason
    wounds: Amount = Field(0, description="Wounds taken, or healed if negative.")
    void: Amount = Field(0, description="Void points regained, or spent if negative.")
    strife: Amount = Field(0, description="5th edition: strife taken, or shed if negative.")
    fatigue: Amount = Field(0, description="5th edition: fatigue taken, or shed if negative.")
    sleepless: bool | None = Field(None, description="While so, no Void is recovered.")
    deprived: bool | None = Field(None, description="Without food or water. While so, no Void is recovered.")
    thread: Number | None = None


def _states(given: Adjust) -> dict[str, bool]:
    return {name: state for name in ("sleepless", "deprived") if (state := getattr(given, name)) is not None}


def _in_roll_and_keep(character: Character, given: Adjust, day: int) -> tuple[Changes, str]:
    """The changes that are asked for, and how the character stands without them."""
    check_void_left(character.name, void_left(character, day), -given.void)
    wanted = change(character, "wounds", given.wounds) + change(character, void_spent(day), -given.void)
    for name, state in _states(given).items():
        wanted += change(character, name, state - character.value(name))
    return wanted, f"{character.value('wounds')} wounds and {void_left(character, day)} Void left"


def _in_fifth(character: Character, given: Adjust) -> tuple[Changes, str]:
    check_void_points(character.name, void_points(character), -given.void)
    wanted = change(character, "strife", given.strife) + change(character, "fatigue", given.fatigue)
    now = f"{character.value('strife')} strife, {character.value('fatigue')} fatigue"
    return wanted + change(character, VOID_POINTS, given.void), f"{now} and {void_points(character)} Void"


@action("character adjust", "characters/{character}/adjustments", MEMBERS)
def adjust(game: Game, given: Adjust) -> Answer:
    """Change wounds, strife, fatigue or Void points. A player's change is shown as their claim."""
    character, day = own(game, given.character), moment(game, given.thread).day
    fifth = isinstance(game.edition, FifthEdition)
    for name in ("wounds", "sleepless", "deprived") if fifth else ("strife", "fatigue"):
        if getattr(given, name):
            raise Refusal("invalid", f"{game.edition.title} does not track “{name}”.", name)
    if not game.actor.is_gm and (given.void > 0 or _states(given)):
        raise Refusal(
            "forbidden", "Only a GM may give Void back, or say who is sleepless or deprived.", "void"
        )
    if not game.actor.is_gm:
        check_dares_void(game, character, -given.void)
    wanted, now = _in_fifth(character, given) if fifth else _in_roll_and_keep(character, given, day)
    changes = bounded(game, wanted)
    if not changes:
        raise Refusal("invalid", f"That would change nothing: {character.name} has {now}.")
    return record_adjustment(game, character.id, changes, given.why, given.thread, claim=not game.actor.is_gm)


class OfAdjustment(Value):
    adjustment: Number


def _standing(game: Game, number: int) -> Adjustment:
    adjustment = game.get(Adjustment, number)
    if adjustment.withdrawn:
        raise Refusal("conflict", f"Adjustment {number} has been withdrawn.", "adjustment")
    return adjustment


@action("adjustment accept", "adjustments/{adjustment}/accept", GMS)
def accept(game: Game, given: OfAdjustment) -> Answer:
    """Take a player's claim off the desk."""
    adjustment = _standing(game, given.adjustment)
    if adjustment.reviewed or not adjustment.claim:
        raise Refusal("conflict", f"Adjustment {adjustment.id} is not waiting for a GM.", "adjustment")
    game.record(AdjustmentReviewed(adjustment=adjustment.id))
    return answer("character", character=adjustment.character)


class AdjustmentWithdrawal(OfAdjustment):
    why: Reason


@action("adjustment withdraw", "adjustments/{adjustment}/withdraw", GMS)
def withdraw(game: Game, given: AdjustmentWithdrawal) -> Answer:
    """Undo an adjustment."""
    adjustment = _standing(game, given.adjustment)
    effects = Effects(changes=bounded(game, carried_over(game, opposite(adjustment.changes))))
    game.record(AdjustmentReviewed(adjustment=adjustment.id, withdrawn=True, why=given.why, effects=effects))
    return answer("character", character=adjustment.character)
