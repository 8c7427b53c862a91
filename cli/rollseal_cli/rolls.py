"""Rolling, rerolling and reading rolls."""

from collections.abc import Iterator
from typing import Any

import click

from rollseal_cli.base.commands import command, forward, together
from rollseal_cli.base.output import Json, columns, dotted, labelled, tell
from rollseal_cli.base.parameters import CHARACTER, FORMAT, ROLL, choice, number, paste_line, switch, text
from rollseal_cli.base.session import Session

VOID_USES = "dice raise rank persistence"
REROLLS = {"honor": "Honor Roll", "test": "Test of Honor", "luck": "Luck"}

CHOICES = together(
    number("--raises", "Raises, each +5 to the TN."),
    text("--purpose", "What the raises are for."),
    choice("--void", VOID_USES, "Spend a Void point; dice is +1k1.", multiple=True),
    choice("--encouragement", VOID_USES, "What a comrade's point buys; dice unless given."),
    text("--emphasis", "An emphasis from the sheet."),
    switch("--raw-trait", "Roll the trait in place of the skill: it explodes, at TN +10."),
    switch("--keep-low", "Keep the lowest dice."),
    switch("--while-down", "Spend the Void point that acting while Down costs."),
    click.option("--bonus", "bonuses", multiple=True, help="A bonus from the sheet. Repeat for more."),
    text("--modifier", "Any other modifier, as +1k0 or -5. Needs --reason."),
    number("--free-raises", "Any other free raises. Needs --reason."),
    text("--reason", "Why the modifier or the free raises apply."),
    number("--free-raises-for-effect", "How many free raises buy an effect; the rest add 5."),
    text("--note", "What the character is doing."),
    number("--thread", "The thread that the roll belongs to."),
    FORMAT,
)


def _die(die: Json) -> str:
    """`<kept>`, `(not kept)`, and `[dropped by a ruling]`."""
    shape = "<{}>" if die["kept"] else "[{}]" if die["value"] is None else "({})"
    return shape.format("+".join(map(str, die["faces"])))


def result(roll: Json) -> str:
    words = str(roll["total"])
    if roll["tn"] is not None:
        words += f" against TN {roll['tn']}"
    if roll["success"] is not None:
        words += ": success" if roll["success"] else ": failure"
    return f"{words} (annulled)" if roll["annulled"] else words


def _terms(roll: Json) -> list[tuple[str, object]]:
    return [
        ("Note", roll["note"]),
        ("Declared", dotted(*roll["declared"])),
        ("Pool", roll["pool_sum"]),
        ("TN", roll["tn_sum"]),
    ]


def _ruling(ruling: Json) -> tuple[str, str]:
    words = f"{ruling['summary']}, by {ruling['by']}: {ruling['why']}"
    if withdrawn := ruling["withdrawn"]:
        words += f" (withdrawn by {withdrawn['by']}: {withdrawn['why']})"
    return f"Ruling {ruling['number']}", words


def roll_text(roll: Json) -> Iterator[str]:
    original, first = roll["original"], roll["reroll_of"]
    yield dotted(
        f"Roll {roll['number']}",
        roll["character"],
        roll["test"],
        first and f"{REROLLS[roll['reroll']]} after roll {first['number']}",
        roll["call"] and f"call {roll['call']}",
        not roll["approved"] and "sheet not approved",
    )
    yield from labelled(
        *_terms(roll),
        ("Raises for", roll["purpose"]),
        ("Dice", " ".join(map(_die, roll["dice"]))),
        ("Result", result(roll)),
        ("As thrown", original and f"{original['pool']} = {result(original | {'annulled': False})}"),
        *map(_ruling, roll["rulings"]),
        *((REROLLS[each["reroll"]], f"roll {each['number']}") for each in roll["rerolls"]),
        ("Flagged", roll["flag"] and roll["flag"]["why"]),
        ("Void left", (roll["private"] or {}).get("void_left")),
        (
            "Rolled",
            dotted(f"by {roll['by']}", f"chapter {roll['chapter']}", f"day {roll['day']}", roll["at"]),
        ),
        ("Link", roll["link"]),
    )
    yield from ("", paste_line(roll))


def _preview_text(plan: Json) -> Iterator[str]:
    yield dotted(plan["character"], plan["test"], "not rolled")
    yield from labelled(*_terms(plan), ("Raise cap", plan["raise_cap"]), ("Void cost", plan["void_cost"]))


@command(
    "roll",
    'roll Hana "Agility/Kenjutsu (Katana)" --tn 15 --raises 1 --void dice',
    "roll Hana --call 1",
    'roll Hana Earth --tn 20 --modifier -1k0 --reason "Poisoned"',
    "roll Hana 7k3+5",
)
@CHARACTER
@click.argument("test", required=False)
@number("--call", "Answer this call, which fixes the test and the TN.")
@number("--tn", "The base TN, before raises and penalties.")
@switch("--untrained", "A skill that no list has, or a typed pool that does not explode.")
@switch("--damage", "A typed pool that is damage: no Void and no wound penalty.")
@switch("--dry-run", "Show how the roll is read. Nothing is thrown or spent.")
@CHOICES
def roll(session: Session, dry_run: bool, **given: Any) -> None:
    """Declare a roll and throw it.

    TEST is Trait/Skill with any emphasis in brackets, a trait or ring alone, or a pool such as 7k3+5.
    Kept dice are shown as <9>, the others as (2), and any that a ruling dropped as [5].
    """
    if dry_run:
        session.show(session.send("POST rolls/preview", **given), _preview_text)
    else:
        session.show(session.send("POST rolls", **given), roll_text)


def _options_text(found: Json) -> Iterator[str]:
    flags = {"honor": "--honor {}", "test": "--honor {} --test", "luck": "--luck"}
    yield from columns(
        (each["name"], each["pool"], flags[each["kind"]].format(each["honor"])) for each in found["options"]
    )
    if not found["options"]:
        tell("No reroll is open to you on this roll.")
    if found["honor_refused"]:
        tell(found["honor_refused"])


@command("reroll", "reroll 12 --honor skill", "reroll 12 --luck", "reroll 12 --options")
@ROLL
@choice("--honor", "skill trait ring", "The Honor Roll, with Honor Rank in place of this.")
@switch("--test", "With --honor: a Test of Honor, where a GM put honor at stake.")
@switch("--luck", "Reroll by Luck.")
@text("--note", "What the character is doing.")
@switch("--options", "List the rerolls that are open, and take none.")
@FORMAT
def reroll(session: Session, options: bool, **given: Any) -> None:
    """Throw a roll again by Honor or by Luck."""
    if options:
        session.show(session.send("GET rolls/{roll}/rerolls", roll=given["roll"]), _options_text)
    else:
        session.show(session.send("POST rolls/{roll}/rerolls", **given), roll_text)


def roll_rows(rolls: list[Json]) -> Iterator[str]:
    return columns(
        (
            f"#{roll['number']}",
            roll["character"],
            dotted(roll["test"], REROLLS.get(roll["reroll"])),
            roll["pool"],
            dotted(result(roll), roll["claimed"] and "player's claim", roll["rulings"] and "ruled on"),
        )
        for roll in rolls
    )


def _log_text(log: Json) -> Iterator[str]:
    yield from roll_rows(log["rolls"])
    if not log["rolls"]:
        tell("No rolls.")
    if log["older"]:
        tell(f"For earlier rolls, add --before {log['older']}.")


forward(
    "log",
    "GET rolls",
    _log_text,
    "List the latest rolls, oldest first.",
    text("--character", "Only this character's."),
    number("--call", "Only answers to this call."),
    number("--thread", "Only in this thread."),
    number("--day", "Only on this day."),
    number("--chapter", "Only in this chapter."),
    choice("--result", "success failure annulled", "Only with this result."),
    number("--before", "Only rolls with a lower number."),
    number("--limit", "How many, up to 500; 50 unless given."),
    example="--character Hana --result failure",
)
forward(
    "flag",
    "POST rolls/{roll}/flag",
    roll_text,
    "Put your own roll on the GM's desk.",
    ROLL,
    text("--why", "What the GM should look at.", required=True),
    example='12 --why "I forgot my wound penalty"',
)
