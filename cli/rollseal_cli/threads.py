"""Threads and their books."""

from collections.abc import Iterator

import click

from rollseal_cli.base.commands import forward, noun
from rollseal_cli.base.output import Json, columns, dotted, labelled, tell
from rollseal_cli.base.parameters import FORMAT, ROLL, WHY, number, paste_line, switch, text
from rollseal_cli.rolls import roll_rows, roll_text

THREAD = click.argument("thread", type=click.IntRange(min=1))


def _heading(thread: Json) -> tuple[str, ...]:
    when = f"day {thread['day']} {thread['slot'] or ''}".strip()
    return f"Thread {thread['number']}", thread["title"], when, "closed" if thread["closed"] else "open"


def _thread_text(thread: Json) -> Iterator[str]:
    yield dotted(*_heading(thread))
    yield from labelled(
        ("Forum", thread["url"]),
        ("Cast", ", ".join(thread["cast"])),
        *(
            (f"Call {call['number']} waits for", ", ".join(call["unanswered"]))
            for call in thread["unanswered"]
        ),
        *(
            (
                f"Ruling on {each['roll']}",
                dotted(each["summary"], each["why"], each["withdrawn"] and "withdrawn"),
            )
            for each in thread["rulings"]
        ),
        *((each["character"], dotted(*each["changes"])) for each in thread["changes"]),
        ("Link", thread["link"]),
    )
    if thread["rolls"]:
        yield from ("", *roll_rows(thread["rolls"]))


def _threads_text(found: Json) -> Iterator[str]:
    yield from columns(map(_heading, found["threads"]))
    if not found["threads"]:
        tell("No threads.")
    if found["older"]:
        tell(f"For earlier threads, add --before {found['older']}.")


noun("thread", "Keep the books of the forum's threads.")
forward(
    "thread new",
    "POST threads",
    _thread_text,
    "Open a thread. Its day and slot are read from the title unless given.",
    click.argument("title"),
    text("--url", "Its address on the forum."),
    number("--day", "Its day. Only a GM may give another than the current one."),
    text("--slot", "Its slot, as EM or LA."),
    number("--chapter", "Its chapter; that of its day unless given."),
    example='"[D3 EM] The Rope Bridge"',
)
forward(
    "thread list",
    "GET threads",
    _threads_text,
    "List the latest threads, newest first.",
    switch("--open", "Only those that are not closed."),
    number("--day", "Only those of this day."),
    number("--before", "Only threads with a lower number."),
    example="--open",
)
forward("thread show", "GET threads/{thread}", _thread_text, "Show a thread's books.", THREAD, example="1")
forward(
    "thread close", "POST threads/{thread}/close", _thread_text, "Take no more rolls.", THREAD, example="1"
)
forward(
    "thread reopen", "POST threads/{thread}/reopen", _thread_text, "Take rolls again.", THREAD, example="1"
)
forward(
    "thread summary",
    "GET threads/{thread}/summary",
    lambda summary: paste_line(summary).splitlines(),
    "Print the thread's rolls and rulings, ready to post.",
    THREAD,
    FORMAT,
    example="1 --format markdown",
)
forward(
    "ruling move",
    "POST rolls/{roll}/rulings/move",
    roll_text,
    "Move a roll, its rerolls and what they cost to another thread.",
    ROLL,
    number("--thread", "The thread that it belongs to.", required=True),
    WHY,
    FORMAT,
    example='12 --thread 2 --why "Rolled in the wrong thread"',
)
