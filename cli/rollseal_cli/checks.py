"""The steps of a 5th-edition check, and what belongs to them: unmasking, scenes and opportunities."""

from collections.abc import Iterator

import click

from rollseal_cli.base.commands import forward, noun
from rollseal_cli.base.output import Json, columns, dotted, labelled
from rollseal_cli.base.parameters import (
    CHARACTER,
    FORMAT,
    OPTIONAL_WHY,
    ROLL,
    choice,
    number,
    paste_line,
    switch,
    text,
)
from rollseal_cli.base.records import against, footing, heading, ruling_lines
from rollseal_cli.characters import character_text

DICE = click.argument("dice", type=int, nargs=-1)


def check_result(check: Json) -> str:
    if check["awaiting"]:
        words = f"unfinished: dice to {check['awaiting']}"
    else:
        words = f"{check['successes']} {'success' if check['successes'] == 1 else 'successes'}"
        words += against(check)
        if check["bonus_successes"]:
            words += f", {check['bonus_successes']} bonus"
    return f"{words} (annulled)" if check["annulled"] else words


def _terms(check: Json) -> list[tuple[str, object]]:
    return [
        ("Note", check["note"]),
        ("Declared", dotted(*check["declared"])),
        ("Assisted by", ", ".join(check["helpers"])),
        ("Pool", check["pool"]),
        ("TN", check["tn"]),
    ]


def _dice(check: Json) -> list[tuple[str, object]]:
    rows = columns(
        (
            die["die"],
            " + ".join(die["symbols"]) or "blank",
            dotted(
                die["kept"] and "kept",
                die["parent"] and f"from die {die['parent']}",
                die["was"] and "rerolled",
                die["kept"] is None and not die["choosable"] and "cannot be chosen",
            ),
        )
        for die in check["dice"]
    )
    return [(f"Die {die['id']}", row) for die, row in zip(check["dice"], rows, strict=True)]


def check_text(check: Json) -> Iterator[str]:
    yield heading(check)
    yield from labelled(
        *_terms(check),
        *_dice(check),
        ("Result", check_result(check)),
        ("Opportunities", check["opportunities"]),
        ("Strife", check["strife"]),
        *(
            ("Spent", dotted(f"{each['cost']} on {each['name']}", each["target"], each["note"]))
            for each in check["spent"]
        ),
        ("Strife taken by", ", ".join(check["absorbed"])),
        ("Overlaps", ", ".join(f"roll {each}" for each in check["overlaps"])),
        *ruling_lines(check),
        *footing(check),
    )
    if check["awaiting"] and check["yours"] and not check["annulled"]:
        yield from ("", check["prompt"], f"  rollseal check {check['awaiting']} {check['number']} DIE...")
        return
    if check["spendable"]:
        keys = "|".join(each["key"] for each in check["spendable"])
        yield f"{check['opportunities_left']} to spend: rollseal check spend {check['number']} {keys}"
    yield from ("", paste_line(check))


def check_preview_text(plan: Json) -> Iterator[str]:
    yield dotted(plan["character"], plan["test"], "not rolled")
    yield from labelled(*_terms(plan), ("Void cost", plan["void_cost"]), ("Chance", plan["odds"]["percent"]))


noun("check", "Take the next step of a 5th-edition check. No step can be taken back.")
forward(
    "check reroll",
    "POST rolls/{roll}/reroll",
    check_text,
    "Reroll these dice, for a distinction or an adversity. With none, decline a distinction.",
    ROLL,
    DICE,
    FORMAT,
    example="4 1 3",
)
forward(
    "check keep",
    "POST rolls/{roll}/keep",
    check_text,
    "Keep these dice. Again for bonus dice; with none, they are dropped.",
    ROLL,
    DICE,
    FORMAT,
    example="4 1 2",
)
forward(
    "check spend",
    "POST rolls/{roll}/spend",
    check_text,
    "Spend a finished check's opportunities on one from `opportunity list`.",
    ROLL,
    click.argument("opportunity"),
    number("--times", "How many times, if it can be repeated; once unless given."),
    text("--target", "The character whom it affects."),
    text("--note", "What happens."),
    FORMAT,
    example="4 calm",
)
forward(
    "check absorb",
    "POST rolls/{roll}/absorb",
    check_text,
    "Have a character who assisted take 1 of the check's strife.",
    ROLL,
    CHARACTER,
    FORMAT,
    example="4 Ren",
)
forward(
    "character unmask",
    "POST characters/{character}/unmask",
    character_text,
    "Remove all of a compromised character's strife, once a scene (5e).",
    CHARACTER,
    text("--why", "How the mask slips."),
    example='Sano --why "He shouts at the magistrate"',
)


def _scene_text(cast: Json) -> Iterator[str]:
    yield f"The scene has ended for {', '.join(each['name'] for each in cast['characters']) or 'nobody'}."


noun("scene", "End a 5th-edition scene.")
forward(
    "scene end",
    "POST scenes/end",
    _scene_text,
    "Lower strife to half of composure, and allow unmasking again. For everyone, unless some are named.",
    click.argument("characters", nargs=-1),
    OPTIONAL_WHY,
    example="Sano Ren",
)


def _opportunities_text(found: Json) -> Iterator[str]:
    return columns(
        (
            each["key"],
            f"{each['cost']}{'+' if each['repeatable'] else ''}",
            each["ring"] or "any",
            dotted(f"{each['name']}: {each['text']}", each["failed_only"] and "after a failure"),
        )
        for each in found["opportunities"]
    )


noun("opportunity", "What a 5th-edition check's opportunities can buy.")
forward(
    "opportunity list",
    "GET opportunities",
    _opportunities_text,
    "List each with its key, cost and ring. A cost with + can be paid again.",
    example="",
)
forward(
    "opportunity add",
    "POST opportunities",
    _opportunities_text,
    "Add one to this game's list.",
    click.argument("name"),
    text("--text", "What it does.", required=True),
    number("--cost", "Opportunities that it costs; 1 unless given."),
    choice("--ring", "air earth fire water void", "Only on checks with this ring."),
    switch("--repeatable", "It can be bought several times on one check."),
    switch("--failed-only", "Only after a failure."),
    switch("--inflicts", "It inflicts a critical strike or a condition, which Earth stance prevents."),
    example='"Read the room" --text "Learn who here is afraid." --ring air',
)
forward(
    "opportunity remove",
    "POST opportunities/{opportunity}/remove",
    _opportunities_text,
    "Remove one that a GM added. What was spent on it stays.",
    click.argument("opportunity"),
    example='"Read the room"',
)
