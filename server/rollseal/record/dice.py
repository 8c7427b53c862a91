"""The faces that follow from a seed, a declaration and a cut."""

import hashlib
import hmac
import itertools
import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence

from rollseal.refusal import Refusal

Faces = list[list[int]]
Throw = Mapping[str, Sequence[int]]


def commit_to(seed: bytes) -> str:
    return hashlib.sha256(seed).hexdigest()


def letters_of(line: str) -> str:
    """A cut as it is hashed, so that no forum's punctuation or encoding can change it."""
    return re.sub("[^a-z]", "", unicodedata.normalize("NFKD", line.lower()))


def check_throw(throw: Throw) -> None:
    for sides in set(throw["dice"]):
        if not 2 <= sides <= 256:
            raise Refusal("invalid", f"A die has 2 to 256 sides, not {sides}.", "test")
        if len(throw["explode"]) >= sides and set(throw["explode"]) >= set(range(1, sides + 1)):
            raise Refusal("invalid", "Every face would explode, so the roll would never end.", "test")


def stream(seed: bytes, declaration_id: str, cut: str | None) -> Iterator[int]:
    for block in itertools.count():
        yield from hmac.digest(seed, f"{declaration_id}:{cut or ''}:{block}".encode(), "sha256")


def draw(source: Iterator[int], sides: int) -> int:
    """One face. Bytes past the last whole multiple of `sides` would favour low faces."""
    fair = 256 - 256 % sides
    while (byte := next(source)) >= fair:
        pass
    return byte % sides + 1


def throw_dice(throw: Throw, source: Iterator[int]) -> Faces:
    check_throw(throw)
    faces = []
    for sides in throw["dice"]:
        die = [draw(source, sides)]
        if die[0] in throw["reroll"]:
            die.append(draw(source, sides))
        while die[-1] in throw["explode"]:
            die.append(draw(source, sides))
        faces.append(die)
    return faces
