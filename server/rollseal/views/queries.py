"""A query is a name, an input model, who may ask it, and a function that makes its view."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar, get_type_hints

from rollseal.play.actions import ANYONE, Who
from rollseal.play.characters import Character
from rollseal.play.game import OUTSIDER, Game
from rollseal.play.members import Member
from rollseal.store.ledger import StoredLedger
from rollseal.values import Value


class View(Value):
    """Data that is already filtered for whoever is looking."""


class Nothing(Value):
    """The input of a query or an action that takes none."""


@dataclass(frozen=True)
class Look:
    """A game as its actor sees it. `base` is the public address of the server."""

    game: Game
    ledger: StoredLedger
    base: str

    def as_outsider(self) -> "Look":
        """For text that is to be posted, whoever copies it."""
        return Look(Game(self.ledger, OUTSIDER), self.ledger, self.base)

    def link(self, pin: str) -> str:
        return f"{self.base}/r/{pin}"

    def page(self, path: str = "") -> str:
        return f"{self.base}/g/{self.ledger.row.name}/{path}".rstrip("/")

    def member_name(self, member: int | None) -> str:
        return "the host" if member is None else self.game.get(Member, member).name

    def character_name(self, character: int) -> str:
        return self.game.get(Character, character).name

    def runs(self, character: int) -> bool:
        """Whether the viewer is this character's player or a GM."""
        return self.game.get(Character, character).is_run_by(self.game.actor)


@dataclass(frozen=True)
class Query:
    """`path` follows the game's address; each `{name}` in it is a field of `model`.

    With no path, a query only answers actions or links. `posted` takes its input as a body.
    """

    name: str
    path: str | None
    who: Who
    model: type[Value]
    view: Any
    show: Callable[[Look, Any], View]
    summary: str
    posted: bool


QUERIES: dict[str, Query] = {}

Show = TypeVar("Show", bound=Callable[[Look, Any], View])


def query(name: str, path: str | None, who: Who = ANYONE, posted: bool = False) -> Callable[[Show], Show]:
    """Register `show(look, given)`. Its docstring describes it in the API."""

    def register(show: Show) -> Show:
        if name in QUERIES:
            raise TypeError(f"Two queries are called {name}")
        hints = get_type_hints(show)
        QUERIES[name] = Query(
            name, path, who, hints["given"], hints["return"], show, inspect.getdoc(show) or "", posted
        )
        return show

    return register
