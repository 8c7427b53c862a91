"""A GM's calls for a roll."""

from collections.abc import Iterator
from typing import Any

import click

from rollseal_cli.base.commands import command, forward, noun, together
from rollseal_cli.base.output import Json, columns, dotted, labelled, tell
from rollseal_cli.base.parameters import FORMAT, WHY, number, paste_line, switch, text
from rollseal_cli.base.session import Session
from rollseal_cli.rolls import TRIAL, roll_rows

CALL = click.argument("call", type=int)
TERMS = together(
    number("--tn", "The base TN."),
    text("--honor-at-stake", "The Honor that a failure costs.", type=float),
    click.option(
        "--for", "--character", "characters", multiple=True, help="Who may answer. Repeat for more."
    ),
)


def _heading(call: Json) -> tuple[str, ...]:
    tn = "" if call["tn"] is None else f"TN {call['tn']}"
    if call["hidden"]:
        tn = f"{tn or 'TN'} (hidden)"
    return (
        f"Call {call['number']}",
        dotted(call["test"], call["aim"]),
        tn,
        "closed" if call["closed"] else "open",
    )


def call_text(call: Json) -> Iterator[str]:
    yield dotted(*_heading(call))
    yield from labelled(
        ("Note", call["note"]),
        ("For", ", ".join(call["characters"])),
        ("To be cut by", call["cutter"]),
        ("Honor at stake", call["honor_at_stake"] or None),
        *(("Amended", f"by {each['by']}: {each['why']}") for each in call["amendments"]),
        ("Yet to answer", ", ".join(call["unanswered"])),
        ("Link", call["link"]),
    )
    if call["answers"]:
        yield from ("", *roll_rows(call["answers"]))
    yield from ("", paste_line(call))


def _calls_text(found: Json) -> Iterator[str]:
    yield from columns((*_heading(call), call["link"]) for call in found["calls"])
    if not found["calls"]:
        tell("No calls.")
    if found["older"]:
        tell(f"For earlier calls, add --before {found['older']}.")


noun("call", "Ask for a roll, and manage the calls made.", default="new")


@command(
    "call new",
    'call "Awareness/Courtier" --tn 20',
    'call "Courtier TN 20"',
    "call Perception/Investigation --tn 25 --hidden",
    "call Earth --tn 15 --for Hana --honor-at-stake 0.3",
    "call --fear 3",
    "call --resist seduction --tn 27 --for Hana",
)
@click.argument("test", required=False)
@TRIAL
@TERMS
@number("--thread", "The thread that the call belongs to.")
@text("--note", "What the roll is for.")
@switch("--hidden", "Seal the TN. Players learn only success or failure.")
@switch("--blind", "Seal the TN, and success or failure too.")
@text("--cutter", "The member who must cut every answer.")
@FORMAT
def new(session: Session, **given: Any) -> None:
    """Ask for a roll, and print the link to post."""
    session.show(session.send("POST calls", **given), call_text)


@command("call amend", 'call amend 3 --tn 25 --why "It is dark"')
@CALL
@WHY
@TERMS
@switch("--anyone", "Let anyone answer.")
@FORMAT
def amend(session: Session, anyone: bool, **given: Any) -> None:
    """Change a call, and adjust every answer to match."""
    if anyone and given["characters"]:
        raise click.UsageError("Give --for or --anyone, but not both.")
    given |= {"characters": []} if anyone else {}
    session.show(session.send("POST calls/{call}/amend", **given), call_text)


forward("call close", "POST calls/{call}/close", call_text, "Take no more answers.", CALL, example="3")
forward("call reopen", "POST calls/{call}/reopen", call_text, "Take answers again.", CALL, example="3")
forward("call show", "GET calls/{call}", call_text, "Show a call and its answers.", CALL, FORMAT, example="3")
forward(
    "call list",
    "GET calls",
    _calls_text,
    "List the latest calls, newest first.",
    switch("--open", "Only those that take answers."),
    number("--before", "Only calls with a lower number."),
    example="--open",
)
