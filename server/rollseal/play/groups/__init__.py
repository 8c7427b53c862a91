"""Contested, cooperative and cumulative rolls: who takes part, what each declares, and the result."""
