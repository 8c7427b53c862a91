"""Exact odds beside icepool: four pools, each with its mean and its chance at twelve TNs."""

import multiprocessing
import platform
import statistics
import time

import icepool

from rollseal.rules.odds.keep import KeptDice
from rollseal.rules.pools import Pool
from rollseal.rules.rollkeep.terms import Terms

POOLS = [(5, 3), (7, 4), (10, 5), (10, 10)]
TNS = range(5, 61, 5)
RUNS = 7
# Enough explosions for icepool's means to come within 1e-9.
DEPTH = 10


def ours(terms):
    dice = KeptDice.of(terms)
    return [dice.mean, *dice.chances(TNS)]


def theirs(terms):
    total = icepool.d10.explode(depth=DEPTH).highest(terms.typed.rolled, terms.typed.kept)
    return [float(total.mean()), *(float(total.probability(">=", tn)) for tn in TNS)]


def timed(work):
    pools = [Terms(rules="4e", kind="free", typed=Pool(rolled=rolled, kept=kept)) for rolled, kept in POOLS]
    start = time.process_time()
    figures = [figure for terms in pools for figure in work(terms)]
    return time.process_time() - start, figures


def main():
    # A new process for each run, so that every cache is empty.
    with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as processes:
        runs = processes.map(timed, [ours, theirs] * RUNS, chunksize=1)
    gap = max(abs(a - b) for a, b in zip(runs[0][1], runs[1][1], strict=True))
    if gap > 1e-9:
        raise SystemExit(f"The two differ by {gap:.1e}, so their times cannot be compared.")
    here, there = (statistics.median(seconds for seconds, _ in runs[side::2]) for side in (0, 1))
    print(f"Python {platform.python_version()}, CPU time, median of {RUNS} runs; figures agree to {gap:.0e}")
    print(f"rollseal       {here * 1000:8.1f} ms")
    print(f"icepool {icepool.__version__:6} {there * 1000:8.1f} ms, {there / here:.0f} times as long")
