"""The log of rolls, to read or as a spreadsheet."""

from collections.abc import Iterator
from typing import Any

import click

from rollseal_cli.base.commands import command
from rollseal_cli.base.output import Failure, Json, tell
from rollseal_cli.base.parameters import choice, number, switch, text
from rollseal_cli.base.session import Session
from rollseal_cli.rolls import roll_rows


def _log_text(log: Json) -> Iterator[str]:
    yield from roll_rows(log["rolls"])
    if not log["rolls"]:
        tell("No rolls.")
    if log["older"]:
        tell(f"For earlier rolls, add --before {log['older']}.")


@command("log", "log --character Hana --result failure", "log --day 3 --csv > day3.csv")
@text("--character", "Only this character's.")
@number("--call", "Only answers to this call.")
@number("--thread", "Only in this thread.")
@number("--day", "Only on this day.")
@number("--chapter", "Only in this chapter.")
@choice("--result", "success failure annulled", "Only with this result.")
@number("--before", "Only rolls with a lower number.")
@number("--limit", "How many, up to 500; 50 unless given. With --csv, all unless given.")
@switch("--csv", "Print every roll that matches as CSV, for a spreadsheet.")
def log(session: Session, csv: bool, **given: Any) -> None:
    """List the latest rolls, oldest first."""
    if not csv:
        session.show(session.send("GET rolls", **given), _log_text)
    elif session.json:
        raise Failure("usage", "Choose --csv or --json, not both.")
    else:
        filters = {name: value for name, value in given.items() if value is not None}
        with session.client.stream(session.address("rolls.csv"), params=filters) as response:
            click.echo(response.read(), nl=False)
