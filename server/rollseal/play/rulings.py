"""How a ruling is made and withdrawn. It stands beside the roll, which is never touched."""

from typing import Any

from rollseal.play.characters import Character
from rollseal.play.consequences import settle
from rollseal.play.effects import Changes, Effects, bounded, opposite, void_ring
from rollseal.play.events import Stamp
from rollseal.play.game import Game
from rollseal.play.keep_rolls import KeepRoll, throw_missing
from rollseal.play.rerolls import luck_left
from rollseal.play.rolls import Remark, Roll, RollEvent, Ruling, RulingKind, check_stands, with_rerolls
from rollseal.refusal import Refusal
from rollseal.rules.outcome import Verdict
from rollseal.rules.rollkeep.corrections import Correction, corrected
from rollseal.rules.rollkeep.resolve import resolve
from rollseal.values import Text, Value

NO_CORRECTION = Correction()


class Standing(Value):
    """A roll's numbers after a ruling that corrects it."""

    total: int
    verdict: Verdict


class RulingEvent(RollEvent):
    stands: Standing | None = None
    why: Text = ""
    effects: Effects = Effects()

    def conclude(self, game: Game, roll: Roll, stamp: Stamp, **changes: Any) -> None:
        game.put(roll.noting(stamp, **changes, **dict(self.stands or {})))
        self.effects.apply(game)


class Ruled(RulingEvent):
    kind = "ruling"
    ruling: RulingKind
    correction: Correction = NO_CORRECTION
    follows: int | None = None

    def apply(self, game: Game, stamp: Stamp) -> None:
        roll = game.get(Roll, self.roll)
        made = Ruling(
            kind=self.ruling,
            made=Remark.made(self.why, stamp),
            correction=self.correction,
            changes=self.effects.changes,
            follows=self.follows,
        )
        answered = {"void_waits": False} if self.ruling in ("accept", "confirm-void") else {}
        self.conclude(
            game, roll, stamp, rulings=(*roll.rulings, made), flag=None, claim_waits=False, **answered
        )


class RulingWithdrawn(RulingEvent):
    """`ruling` counts the roll's rulings from 1."""

    kind = "withdrawal"
    ruling: int

    def apply(self, game: Game, stamp: Stamp) -> None:
        roll = game.get(Roll, self.roll)
        rulings = list(roll.rulings)
        rulings[self.ruling - 1] = rulings[self.ruling - 1].but(withdrawn=Remark.made(self.why, stamp))
        self.conclude(game, roll, stamp, rulings=tuple(rulings))


def _restated(game: Game, number: int, corrections: list[Correction]) -> Standing:
    """How a roll stands under these corrections, once any dice that it lacks are thrown."""
    roll = game.get(KeepRoll, number)
    terms = corrected(roll.terms, corrections)
    throw_missing(game, roll, terms)
    outcome = resolve(terms, roll.faces + game.get(KeepRoll, number).added)
    return Standing(total=outcome.total, verdict=outcome.verdict)


def _corrections(roll: Roll, but: Ruling | None = None) -> list[Correction]:
    return [ruling.correction for ruling in roll.rulings if not ruling.withdrawn and ruling is not but]


def _given_back(roll: Roll) -> Changes:
    granted = (each for ruling in roll.rulings if not ruling.withdrawn for each in ruling.changes)
    return opposite((*roll.costs, *granted))


def rule(
    game: Game,
    number: int,
    kind: RulingKind,
    why: str,
    correction: Correction = NO_CORRECTION,
    changes: Changes = (),
    rerolls_too: bool = False,
) -> None:
    ruled = game.get(Roll, number)
    if kind != "accept":
        check_stands(ruled)
    leader = None
    for roll in with_rerolls(game, ruled) if rerolls_too else [ruled]:
        stands = (
            None
            if correction == NO_CORRECTION
            else _restated(game, roll.id, [*_corrections(roll), correction])
        )
        effects = Effects(changes=bounded(game, _given_back(roll) if kind == "annul" else changes))
        stamp = game.record(
            Ruled(
                roll=roll.id,
                ruling=kind,
                correction=correction,
                follows=leader,
                stands=stands,
                why=why,
                effects=effects,
            )
        )
        leader = leader or stamp.n
    settle(game, number)


def _check_affordable(game: Game, roll: Roll, changes: Changes) -> None:
    """What an annulment gave back may have been spent again."""
    for each in changes:
        character = game.get(Character, each.character)
        tally, used = each.value.partition(":")[0], character.value(each.value)
        left = {
            "void": void_ring(character) - used,
            "honor-roll": 1 - used,
            "luck": luck_left(character, roll.chapter),
        }
        if each.by > max(0, left.get(tally, each.by)):
            what = tally.replace("-", " ").title()
            raise Refusal(
                "conflict", f"{character.name} has since used the {what} that this ruling gave back."
            )


def _withdraw_one(game: Game, roll: Roll, place: int, why: str) -> None:
    ruling = roll.rulings[place - 1]
    _check_affordable(game, roll, opposite(ruling.changes))
    corrects = ruling.correction != NO_CORRECTION
    stands = _restated(game, roll.id, _corrections(roll, but=ruling)) if corrects else None
    effects = Effects(changes=bounded(game, opposite(ruling.changes)))
    game.record(RulingWithdrawn(roll=roll.id, ruling=place, stands=stands, why=why, effects=effects))
    for reroll in (game.get(Roll, number) for number in roll.rerolls):
        for its_place, follower in enumerate(reroll.rulings, 1):
            if follower.follows == (ruling.follows or ruling.made.n) and not follower.withdrawn:
                _withdraw_one(game, reroll, its_place, why)


def withdraw_ruling(game: Game, number: int, place: int | None, why: str) -> None:
    """Without a place, the latest ruling that stands."""
    roll = game.get(Roll, number)
    standing = [at for at, ruling in enumerate(roll.rulings, 1) if not ruling.withdrawn]
    place = place or max(standing, default=0)
    if place not in standing:
        raise Refusal("conflict", f"Roll {number} has no such ruling to withdraw.", "ruling")
    if roll.annulled and roll.rulings[place - 1].kind != "annul":
        raise Refusal("conflict", f"Roll {number} is annulled. Withdraw the annulment first.", "ruling")
    if original := game.maybe(Roll, roll.reroll_of):
        check_stands(original)
    _withdraw_one(game, roll, place, why)
    settle(game, number)
