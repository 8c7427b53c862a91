"""The entry point. Each module beside this one is a noun, and registers its commands when imported."""

import importlib
import pkgutil

import rollseal_cli
from rollseal_cli.base.commands import root as main

__all__ = ["main"]

for module in pkgutil.iter_modules(rollseal_cli.__path__, "rollseal_cli."):
    importlib.import_module(module.name)
