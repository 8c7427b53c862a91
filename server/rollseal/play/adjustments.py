"""Wounds, healing and Void outside a roll: a GM's word, or a player's own claim."""

from collections.abc import Iterable

from pydantic import Field

from rollseal.play.actions import GMS, MEMBERS, Answer, action, answer
from rollseal.play.characters import OfCharacter, own
from rollseal.play.effects import Changes, Effects, bounded, change, opposite, void_left, void_spent
from rollseal.play.events import Event, Stamp
from rollseal.play.game import Game
from rollseal.play.state import Doc
from rollseal.play.threads import moment
from rollseal.refusal import Refusal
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
        game.put(
            Adjustment(id=self.adjustment, changes=self.effects.changes, by=stamp.by, at=stamp.at, **shared)
        )
        self.effects.apply(game)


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
    sleepless: bool | None = Field(None, description="While so, no Void is recovered.")
    deprived: bool | None = Field(None, description="Without food or water. While so, no Void is recovered.")
    thread: Number | None = None


@action("character adjust", "characters/{character}/adjustments", MEMBERS)
def adjust(game: Game, given: Adjust) -> Answer:
    """Change wounds or Void points. A player's change is shown as their claim."""
    character, day = own(game, given.character), moment(game, given.thread).day
    states = {
        name: state for name in ("sleepless", "deprived") if (state := getattr(given, name)) is not None
    }
    if not game.actor.is_gm and (given.void > 0 or states):
        raise Refusal(
            "forbidden", "Only a GM may give Void back, or say who is sleepless or deprived.", "void"
        )
    check_void_left(character.name, void_left(character, day), -given.void)
    wanted = change(character, "wounds", given.wounds) + change(character, void_spent(day), -given.void)
    for name, state in states.items():
        wanted += change(character, name, state - character.value(name))
    changes = bounded(game, wanted)
    if not changes:
        now = f"{character.value('wounds')} wounds and {void_left(character, day)} Void left"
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
    effects = Effects(changes=bounded(game, opposite(adjustment.changes)))
    game.record(AdjustmentReviewed(adjustment=adjustment.id, withdrawn=True, why=given.why, effects=effects))
    return answer("character", character=adjustment.character)
