"""The signed log as it is handed out: a whole export, or the receipt of one link."""

from collections.abc import Iterator

from pydantic import Field

from rollseal.play.calls import Call
from rollseal.play.characters import Character
from rollseal.play.events import from_line
from rollseal.play.groups.group import Group
from rollseal.play.rolls import Roll, with_rerolls
from rollseal.record.entries import Json, Line, canonical
from rollseal.refusal import Refusal
from rollseal.values import Value
from rollseal.views.queries import Look

_CHUNK = 64_000


class Disclosure(Value):
    sealed: bool = Field(False, description="Include the sealed parts. For a GM alone.")


def _check_may_read(look: Look, sealed: bool) -> None:
    if sealed and not look.game.actor.is_gm:
        raise Refusal("forbidden", "Only a GM may have the sealed parts.", "sealed")


def _disclosed(line: Line, sealed: bool) -> Json:
    parts = {name: part for name, part in line.parts.items() if sealed or name == "text"}
    return line.as_json() | {"parts": parts}


def export(look: Look, sealed: bool = False) -> Iterator[bytes]:
    """The log as JSON Lines. A refusal comes at once; the chunks may be read after the look has ended.

    The log only grows, so it is read to its end without holding a transaction open for a slow reader.
    """
    _check_may_read(look, sealed)
    return _chunks(look, sealed)


def _chunks(look: Look, sealed: bool) -> Iterator[bytes]:
    chunk = bytearray()
    for line in look.ledger.lines():
        chunk += canonical(_disclosed(line, sealed)) + b"\n"
        if len(chunk) >= _CHUNK:
            yield bytes(chunk)
            chunk.clear()
    yield bytes(chunk)


def _places_of_roll(look: Look, roll: Roll) -> set[int]:
    game = look.game
    call, original = game.maybe(Call, roll.call), game.maybe(Roll, roll.reroll_of)
    return {
        *roll.entries,
        game.get(Character, roll.character).named_in,
        *(call.entries if call else ()),
        *(_places_of_roll(look, original) if original else ()),
    }


def _places_of_group(look: Look, group: Group) -> set[int]:
    game = look.game
    rolls = (each for number in group.rolls for each in with_rerolls(game, game.get(Roll, number), True))
    return {
        *group.entries,
        *(game.get(Character, part.character).named_in for part in group.parts),
        *(place for roll in rolls for place in _places_of_roll(look, roll)),
    }


def receipt(look: Look, n: int, sealed: bool = False) -> bytes:
    """Entry `n`, with what is needed to read and check it."""
    _check_may_read(look, sealed)
    places = {n}
    match from_line(look.ledger.line(n)).about():
        case ("roll", number):
            places |= _places_of_roll(look, look.game.get(Roll, number))
        case ("call", number):
            places |= set(look.game.get(Call, number).entries)
        case ("group", number):
            places |= _places_of_group(look, look.game.get(Group, number))
    keys = look.game.settings.keys
    places |= {max(key for key in keys if key <= place) for place in places}
    lines = [_disclosed(look.ledger.line(place), sealed) for place in sorted(places)]
    return canonical({"receipt": lines}) + b"\n"
