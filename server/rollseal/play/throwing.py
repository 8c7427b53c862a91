"""The one place where dice are thrown: a declaration commits to a seed, and a `roll` entry opens it."""

import secrets
from collections.abc import Callable
from typing import Any

from rollseal.play.events import Event
from rollseal.play.game import Game
from rollseal.play.rolls import RollEvent
from rollseal.record.dice import Faces, Throw, check_throw, commit_to, stream, throw_dice
from rollseal.values import Value


class Result(Value):
    seed: str
    faces: Faces
    outcome: dict[str, Any]


class Thrown(RollEvent):
    """What every `roll` entry says."""

    of: int
    cut: str | None
    result: Result


class Cast(Value):
    """Dice that have fallen for the declaration at place `of`, and are yet to be recorded."""

    of: int
    seed: str
    faces: Faces

    def fields(self, outcome: dict[str, Any]) -> dict[str, Any]:
        """The fields of `Thrown`, but for the roll's number."""
        return {
            "of": self.of,
            "cut": None,
            "result": Result(seed=self.seed, faces=self.faces, outcome=outcome),
        }


def cast(game: Game, throw: Throw, declaration: Callable[..., Event]) -> Cast:
    """Record `declaration(commit=, cutter=, throw=)` and throw for it. Refuse before this, never after."""
    check_throw(throw)
    seed = secrets.token_bytes(32)
    stamp = game.record(declaration(commit=commit_to(seed), cutter=None, throw=throw))
    return Cast(of=stamp.n, seed=seed.hex(), faces=throw_dice(throw, stream(seed, stamp.id, None)))
