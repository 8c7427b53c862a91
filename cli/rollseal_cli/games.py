"""Games, their house rules, and their chapters and days."""

from collections.abc import Iterator
from typing import Any

import click

from rollseal_cli.base.commands import Parameter, command, forward, noun
from rollseal_cli.base.output import Failure, Json, columns, dotted, labelled
from rollseal_cli.base.parameters import OPTIONAL_WHY, TEXT_FILE, WHY, choice, number, text
from rollseal_cli.base.progress import showing_replay
from rollseal_cli.base.session import Session


def _date_text(game: Json) -> Iterator[str]:
    yield dotted(game["title"], f"Chapter {game['chapter']}", game["chapter_title"], f"Day {game['day']}")


def _game_text(game: Json) -> Iterator[str]:
    yield from _date_text(game)
    yield from labelled(
        ("Name", game["name"]),
        ("Rules", game["rules_title"]),
        ("You", dotted(game["you"]["name"], game["you"]["role"])),
        ("Page", game["link"]),
        ("Key link, to post", game["key_link"]),
        ("GM's sign-in link, to keep secret", game.get("sign_in_link")),
    )


def _setting(value: object) -> str:
    return ("yes" if value else "no") if isinstance(value, bool) else str(value)


def _rules_text(rules: Json) -> Iterator[str]:
    yield rules["title"]
    yield from columns(
        (f"--{name.replace('_', '-')}", _setting(value), "house rule" if name in rules["changed"] else "")
        for name, value in rules["house"].items()
    )


def yes_or_no(name: str, help: str) -> Parameter:
    return click.option(name, type=bool, metavar="yes|no", is_flag=False, flag_value=True, help=help)


noun("game", "Make and run games.")


@command("game new", 'game new jade --rules 3e --title "Jade Legacy"')
@click.argument("name")
@text("--rules", "The edition: 3e, 4e, toh or 5e; 3e unless given.")
@text("--title", "The title that players see.")
@text("--gm", "The first GM's name; GM unless given.")
def new(session: Session, **given: Any) -> None:
    """Make a game, on the host.

    NAME is lower-case letters, digits and hyphens. Prints the GM's sign-in link and the key link to post.
    """
    if session.logins_by_game():
        message = "Only the host makes games, and you are logged in as a member."
        raise Failure("forbidden", f"{message} On the server itself, `rollseal logout` first.")
    session.may_use_demo = False
    session.show(session.send("POST /games", **given), _game_text)


@command("game list", "game list")
def list_games(session: Session) -> None:
    """List the host's games, or those that you are logged in to."""
    found = session.logins_by_game()
    session.show(
        {"games": list(found)} if found else session.send("GET /games"), lambda games: games["games"]
    )


@command("game rules", "game rules", "game rules --raise-cap void --recovery-tn 15")
@choice("--raise-cap", "void higher lower", "The Void Ring, or the higher or lower of it and the skill rank.")
@choice("--emphasis", "add reroll", "An emphasis adds the skill rank, or rerolls each 1 once.")
@choice("--honor-roll", "replace alone off", "Honor Rank replaces one rank, is rolled alone, or is off.")
@yes_or_no("--luck-on-honor-roll", "Whether Luck can reroll a roll made by Honor.")
@number("--honor-roll-rank", "The least Honor Rank for an Honor Roll.")
@number("--mastery-rank", "The skill rank that gives a free raise; 0 for none.")
@number("--excess-die-bonus", "What each die past 10k10 adds to the total.")
@number("--odd-die-bonus", "What the odd die of a pool such as 11k5 adds.")
@number("--wound-multiplier", "The wounds in a level, as a multiple of the Earth Ring, from 2 to 5.")
@yes_or_no("--public-sheets", "Whether every sheet is open to all.")
@yes_or_no("--public-honor", "Whether everyone's Honor is open to all.")
@yes_or_no("--honor-tables", "Whether deeds and breaches move Honor by table.")
@yes_or_no("--honor-lowering", "Whether Honor may be lowered before a deed.")
@yes_or_no("--tactics-pools", "Whether each side of a fight has a Tactics Pool.")
@yes_or_no("--initiative-actions", "Whether fighters may Survey, Assess or Rush.")
@number("--recovery-tn", "The TN of meditation and tea.")
@number("--recovery-amount", "Void points that meditation or tea restores.")
@number("--recovery-limit", "Tries at meditation or tea a day.")
def rules(session: Session, **given: Any) -> None:
    """Show the house rules, or change them for later rolls."""
    changing = any(value is not None for value in given.values())
    session.show(session.send("POST rules" if changing else "GET rules", **given), _rules_text)


forward("game show", "GET ", _game_text, "Show the game, its links, and who you are in it.", example="")
forward(
    "game edit",
    "POST edit",
    _game_text,
    "Change the game's title or front page.",
    text("--title", "The new title."),
    text("--front", "A Markdown file with the new front page.", type=TEXT_FILE, metavar="FILE"),
    example="--front welcome.md",
)


@command("rebuild", "rebuild --game jade")
def rebuild(session: Session) -> None:
    """Make a game's state again from its log, on the host."""
    with showing_replay():
        done = session.send("POST rebuild")
    session.show(done, lambda _: [f"Rebuilt {done['game']} from its {done['entries']} entries."])


noun("chapter", "Move the game's chapter.")
forward(
    "chapter next",
    "POST chapters",
    _date_text,
    "Begin the next chapter, which renews the Honor Roll and Luck.",
    click.argument("title", required=False),
    OPTIONAL_WHY,
    example='"The Winter Court"',
)
forward(
    "chapter withdraw",
    "POST chapters/withdraw",
    _date_text,
    "Go back to the chapter before.",
    WHY,
    example='--why "Too soon"',
)

noun("day", "Move the game's day.")
forward(
    "day next",
    "POST days",
    _date_text,
    "Begin the next day. Sleep restores Void and spell slots, and in some editions heals.",
    OPTIONAL_WHY,
    example="",
)
forward(
    "day withdraw",
    "POST days/withdraw",
    _date_text,
    "Go back to the day before.",
    WHY,
    example='--why "A slip"',
)
