"""The whole verifier: the format's checks and the rules' arithmetic. It needs no server and no database."""

from collections.abc import Collection
from typing import IO

from rollseal.record.reading import read
from rollseal.record.reports import Report
from rollseal.record.verifying import check_record
from rollseal.rules.replay import Replay


def verify(file: IO[bytes], keys: Collection[str] = (), links: Collection[str] = ()) -> Report:
    """Check an export or a receipt, or raise NotVerified. `keys` and `links` are pins."""
    return check_record(read(file), Replay(), keys, links)
