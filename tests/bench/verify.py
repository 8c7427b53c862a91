"""`rollseal verify` on a GM's export, from start to exit, against checking only its signatures."""

import itertools
import json
import os
import platform
import random
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from rollseal.app import create_app
from rollseal.config import Config
from rollseal.record.dice import commit_to, stream, throw_dice
from rollseal.record.entries import Draft, canonical, sign
from rollseal.rules.rollkeep.resolve import resolve
from rollseal.rules.rollkeep.terms import Terms
from tests.table import Table

ROLLS = int(os.environ.get("BENCH_ROLLS", "50000"))
KEY = Ed25519PrivateKey.from_private_bytes(bytes(32))
TESTS = ["Agility/Kenjutsu (Katana)", "Awareness/Courtier", "Intelligence/Lore: Heraldry", "6k3", "8k4+5"]


def patterns(home):
    """The two entries of a few rolls, as the server writes them."""
    table = Table(create_app(Config(home=home, url="http://localhost", rate_limit="off")))
    for test, raises in itertools.product(TESTS, range(3)):
        table.alice.do("roll", character="Hana", test=test, tn=20, raises=raises, note="On the rope bridge")
    declares, rolls = (
        [line for line in table.lines() if line.entry["kind"] == kind] for kind in ("declare", "roll")
    )
    return list(zip(declares, rolls, strict=True))


def log(pairs):
    """Those rolls over and over, with new seeds, and TNs so varied that a cache of terms is of little use."""
    chance, last = random.Random(1), None

    def add(kind, body, like=None):
        nonlocal last
        n, prev = (last.entry["n"] + 1, last.id) if last else (0, None)
        parts = {name: part["value"] for name, part in like.parts.items()} if like else {}
        draft = Draft(kind, "m2", (like.entry["body"] if like else {}) | body, parts)
        last = sign(draft, game="ab" * 16, n=n, prev=prev, at="2026-12-25T17:00:09Z", key=KEY)
        return last

    yield add("key", {"public": KEY.public_key().public_bytes_raw().hex()})
    for number in range(1, ROLLS + 1):
        (declare, roll), seed = chance.choice(pairs), chance.randbytes(32)
        terms = declare.field("terms") | {"base_tn": chance.randrange(5, 300)}
        yield add("declare", {"roll": number, "commit": commit_to(seed), "terms": terms}, declare)
        faces = throw_dice(last.field("throw"), stream(seed, last.id, None))
        outcome = resolve(Terms.model_validate(terms), faces)
        result = {"seed": seed.hex(), "faces": faces, "outcome": outcome.as_recorded()}
        body = {"roll": number, "of": last.entry["n"], "result": result}
        yield add("roll", body | {"success": outcome.success, "margin": outcome.margin}, roll)


def write(path, lines):
    """Returns the CPU time of bare verification, taken in batches so that this process stays small."""
    public, spent = KEY.public_key(), 0
    with path.open("wb") as file:
        while batch := list(itertools.islice(lines, 1000)):
            file.writelines(canonical(line.as_json()) + b"\n" for line in batch)
            signed = [(bytes.fromhex(line.sig), canonical(line.entry)) for line in batch]
            start = time.process_time()
            for signature, message in signed:
                public.verify(signature, message)
            spent += time.process_time() - start
    return spent


def main():
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "export.jsonl")
        bare, size = write(path, log(patterns(Path(folder, "home")))), path.stat().st_size
        command = [Path(sys.executable).with_name("rollseal"), "verify", path, "--json"]
        done = subprocess.run(command, capture_output=True, text=True)
    report, usage = json.loads(done.stdout or "{}"), resource.getrusage(resource.RUSAGE_CHILDREN)
    if (report.get("rolls"), report.get("arithmetic_unchecked")) != (ROLLS, {}):
        raise SystemExit(f"Every roll should verify in full: {done.stdout[:500]}{done.stderr}")
    cpu, peak = usage.ru_utime + usage.ru_stime, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    print(
        f"Python {platform.python_version()}, {ROLLS} rolls, {report['entries']} entries, {size / 1e6:.0f} MB"
    )
    print(f"bare Ed25519: {bare:.1f} s CPU")
    print(f"rollseal verify: {cpu:.1f} s CPU, {bare / cpu:.2f} of that rate, {peak / 1e6:.0f} MB at its peak")
