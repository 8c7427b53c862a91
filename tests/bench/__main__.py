import argparse
import importlib
import pkgutil

from tests import bench

names = [module.name for module in pkgutil.iter_modules(bench.__path__) if not module.name.startswith("_")]
parser = argparse.ArgumentParser(prog="python -m tests.bench", description=bench.__doc__)
parser.add_argument("name", choices=names)
importlib.import_module(f"tests.bench.{parser.parse_args().name}").main()
