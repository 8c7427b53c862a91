"""Events: scored threads of calls."""

from collections.abc import Iterator

import click

from rollseal_cli.base.commands import forward, noun
from rollseal_cli.base.output import Json, columns, dotted, labelled, tell
from rollseal_cli.base.parameters import FORMAT, TEXT_FILE, paste_line

EVENT = click.argument("event", type=int, metavar="THREAD")


def _event_text(event: Json) -> Iterator[str]:
    state = "closed" if event["closed"] else "ended" if event["ended"] else "open"
    yield dotted(f"Event {event['number']}", event["title"], state)
    yield from labelled(("Deadline", event["deadline"]), ("Link", event["link"]))
    yield from columns(
        (
            f"Step {step['number']}",
            f"try {call['attempt']}",
            f"call {call['number']}",
            call["test"],
            f"TN {call['tn']}",
        )
        for step in event["steps"]
        for call in step["calls"]
    )
    yield from ("", *paste_line(event).split("\n"))


def _standings_text(found: Json) -> Iterator[str]:
    yield from paste_line(found).split("\n")
    if not found["standings"]:
        tell("Nobody has rolled yet.")


noun("event", "Run a scored event: a thread of calls behind one link.")
forward(
    "event new",
    "POST events",
    _event_text,
    "Open an event from a TOML file, and print the text to post.",
    click.argument("text", type=TEXT_FILE, metavar="FILE"),
    FORMAT,
    example="contest.toml",
)
forward("event show", "GET events/{event}", _event_text, "Show an event's steps.", EVENT, FORMAT, example="1")
forward(
    "event standings",
    "GET events/{event}/standings",
    _standings_text,
    "Print the scores after rerolls and rulings, ready to paste.",
    EVENT,
    FORMAT,
    example="1 --format markdown",
)
forward(
    "event deadline",
    "POST events/{event}/deadline",
    _event_text,
    "Set or move an event's deadline. Without one, lift it.",
    EVENT,
    click.argument("deadline", required=False),
    example="1 2030-05-01T20:00:00Z",
)
