"""Benchmarks, one module each with a `main()`. Run one with `python -m tests.bench NAME`."""
