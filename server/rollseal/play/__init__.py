"""The game's subjects. Each module has a subject's state, its entries, and the actions that decide them."""

import importlib
import pkgutil


def load_subjects() -> None:
    """Import every subject, so that its state, entries and actions are registered."""
    for module in pkgutil.walk_packages(__path__, f"{__name__}."):
        importlib.import_module(module.name)
