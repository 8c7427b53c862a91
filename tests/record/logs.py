"""A host that signs whatever it is told to, and a game that has a little of everything."""

import copy
import hashlib
import io
import json

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from rollseal.record.dice import commit_to, stream, throw_dice
from rollseal.record.entries import Draft, sign
from rollseal.record.reports import NotVerified
from rollseal.verify import verify

SEED = bytes(32)
LETTERS = "frostonthegardengatenoonehascalled"
TERMS = {"rules": "3e/1", "kind": "skill", "trait_rank": 3, "skill_rank": 2, "base_tn": 20}
THROW = {"dice": [10] * 5, "reroll": [], "explode": [10]}


class Host:
    def __init__(self):
        self.lines = []
        self.new_key()

    def new_key(self):
        self.key = Ed25519PrivateKey.from_private_bytes(bytes([len(self.lines)]) * 32)
        return self.add("key", {"public": self.key.public_key().public_bytes_raw().hex()})

    def add(self, kind, fields, seal=(), **parts):
        body = {name: value for name, value in fields.items() if name not in seal}
        draft = Draft(kind, None, body, parts | {name: fields[name] for name in seal})
        prev = self.lines[-1].id if self.lines else None
        line = sign(
            draft, game="ab" * 16, n=len(self.lines), prev=prev, at="2026-12-25T17:00:09Z", key=self.key
        )
        self.lines.append(line)
        return line

    def declare(self, roll=1, seal=(), **changes):
        fields = {"roll": roll, "commit": commit_to(SEED), "cutter": None, "throw": THROW, "terms": TERMS}
        return self.add("declare", fields | changes, seal)

    def throw(self, declared, letters=None, seal=(), result=None, **changes):
        """The sums are worked out here for 5k3 against TN 20, without the rules' code."""
        cut = letters and hashlib.sha256(letters.encode()).hexdigest()
        faces = throw_dice(declared.field("throw"), stream(SEED, declared.id, cut))
        kept = sorted(sorted(range(len(faces)), key=lambda die: -sum(faces[die]))[:3])
        total = sum(sum(faces[die]) for die in kept)
        honest = {"seed": SEED.hex(), "faces": faces, "outcome": {"kept": kept, "total": total}}
        fields = {"of": declared.entry["n"], "cut": cut, "result": honest | (result or {})}
        fields |= {"success": total >= 20, "margin": total - 20}
        return self.add("roll", fields | changes, seal, **({"text": {"cut": letters}} if letters else {}))

    def export(self, *without):
        """`without` are parts to hold back, as (line, name)."""
        lines = copy.deepcopy([line.as_json() for line in self.lines])
        for line, name in without:
            del lines[line.entry["n"]]["parts"][name]
        return lines


def as_bytes(lines):
    return lines if isinstance(lines, bytes) else "".join(json.dumps(line) + "\n" for line in lines).encode()


def passes(lines, **given):
    return verify(io.BytesIO(as_bytes(lines)), **given)


def fails(lines, **given):
    with pytest.raises(NotVerified) as caught:
        passes(lines, **given)
    return caught.value


def play(table):
    table.gm.do("call", test="Agility/Kenjutsu (Katana)", tn=900, honor_at_stake=0.3, note="Typedcall")
    table.alice.do("roll", character="Hana", call=1, raises=1, void="dice", note="Dōji O’Hara 大")
    table.alice.do("reroll", roll=1, honor="skill")
    table.bob.do("roll", character="Taro", test="4k2+5", modifier="+1k0", reason="Typedreason")
    table.gm.do("ruling adjust", roll=1, add=2, why="Typedwhy")
    table.gm.do("ruling strike-emphasis", roll=1, why="A spear")
    table.gm.do("ruling withdraw", roll=1, ruling=1, why="A slip")
    table.gm.do("call amend", call=1, tn=5, why="Too hard")
    table.gm.do("ruling adjust", roll=3, drop=1, tn=10, why="One too many")
    table.bob.do("flag", roll=3, why="Typedflag")
    table.gm.do("ruling annul", roll=3, why="The wrong thread")
    table.alice.do("character adjust", character="Hana", wounds=3, why="Sealedwhy")
