"""`rollseal --help` beside a Python that only imports click."""

import statistics
import sys
import tempfile
from pathlib import Path

from tests.bench.processes import ROLLSEAL, run

RUNS = 15


def main():
    commands = [(ROLLSEAL, "--help"), (sys.executable, "-c", "import click")]
    with tempfile.TemporaryDirectory() as scratch:
        # The first run of each writes the bytecode.
        costs = [run(Path(scratch, "home"), *command)[0] for command in commands * (RUNS + 1)][2:]
    for clock in ("wall", "cpu"):
        ours, bare = (statistics.median(getattr(cost, clock) for cost in costs[side::2]) for side in (0, 1))
        print(f"--help, {clock}: {ours * 1000:.0f} ms, click {bare * 1000:.0f} ms: {ours / bare:.2f} times")
