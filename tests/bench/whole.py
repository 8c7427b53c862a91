"""The commands that walk a whole game, from start to exit, at a tenth of the large size and at all of it."""

import tempfile
from pathlib import Path

from tests.bench.games import ROLLS, played
from tests.bench.processes import ROLLSEAL, run


def measure(rolls):
    with tempfile.TemporaryDirectory() as scratch:
        home, export = played(rolls, scratch).home, Path(scratch, "export.jsonl")
        commands = {
            "export": (home, "export", "--sealed", "-o", export),
            "verify": (home, "verify", export),
            "import": (Path(scratch, "other"), "import", export),
            "rebuild": (home, "rebuild"),
            "static site": (home, "export", "--site", Path(scratch, "site")),
        }
        run(home, ROLLSEAL, "log")
        for what, (folder, *words) in commands.items():
            cost, peak = run(folder, ROLLSEAL, *words)
            print(
                f"{what}, {rolls} rolls: {cost.wall:.1f} s, {cost.cpu:.1f} s CPU, "
                f"{cost.cpu / rolls * 1000:.2f} ms a roll, {peak:.0f} MB at its peak"
            )


def main():
    measure(ROLLS // 10)
    measure(ROLLS)
