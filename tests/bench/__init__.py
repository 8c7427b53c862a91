"""Benchmarks, as docs/speed.md describes them. `python -m tests.bench` measures every target."""
