"""What each viewer may see. Pages, JSON, paste text and exports all render these views."""

import importlib
import pkgutil


def load_views() -> None:
    """Import every module of views, so that its queries are registered."""
    for module in pkgutil.walk_packages(__path__, f"{__name__}."):
        importlib.import_module(module.name)
