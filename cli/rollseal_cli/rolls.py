"""Rolling, rerolling and reading rolls."""

from collections.abc import Iterator
from typing import Any

import click

from rollseal_cli.base.commands import command, forward, together
from rollseal_cli.base.output import Json, columns, dotted, labelled, tell
from rollseal_cli.base.parameters import CHARACTER, FORMAT, ROLL, choice, number, paste_line, switch, text
from rollseal_cli.base.records import against, footing, heading, ruling_lines
from rollseal_cli.base.session import Session
from rollseal_cli.checks import check_preview_text, check_result, check_text

VOID_USES = "dice raise rank persistence"
REROLLS = {"honor": "Honor Roll", "test": "Test of Honor", "luck": "Luck"}

OWN_DECLARATION = together(
    number("--raises", "Raises, each +5 to the TN."),
    text("--purpose", "What the raises are for."),
    text("--emphasis", "An emphasis from the sheet."),
    switch("--raw-trait", "Roll the trait in place of the skill: it explodes, at TN +10."),
    switch("--keep-low", "Keep the lowest dice."),
    switch("--while-down", "Spend the Void point that acting while Down costs."),
    click.option("--bonus", "bonuses", multiple=True, help="A bonus from the sheet. Repeat for more."),
    text("--modifier", "Any other modifier, as +1k0 or -5. Needs --reason."),
    number("--free-raises", "Any other free raises. Needs --reason."),
    text("--reason", "Why the modifier or the free raises apply."),
    number("--free-raises-for-effect", "How many free raises buy an effect; the rest are worth 5."),
    text("--note", "What the character is doing."),
)
DECLARATION = together(
    OWN_DECLARATION,
    choice("--encouragement", VOID_USES, "What a comrade's point buys; dice unless given."),
)
_CHOICES = together(
    DECLARATION,
    number("--thread", "The thread that the roll belongs to."),
    FORMAT,
)
CHOICES = together(choice("--void", VOID_USES, "Spend a Void point; dice is +1k1.", multiple=True), _CHOICES)
CUTTER = text("--cutter", "Wait for this member to cut with a line of their own.")
MANNER = together(
    switch("--secret", "Show it only to the character's player and the GMs."),
    switch("--unseen", "For a GM: a secret roll that not even the player sees."),
    CUTTER,
)
TRIAL = together(
    text("--judge", "Judge this character's Honor Rank. Only the roller and the GMs get the answer."),
    choice("--resist", "seduction temptation intimidation", "Resist this, with Honor Rank added."),
    click.option(
        "--fear", type=int, multiple=True, help="Face Fear of this rating. Of several, the highest counts."
    ),
)
RINGS = "air earth fire water void"
OWN_CHECK_CHOICES = together(
    text("--distinction", "5e: a distinction from the sheet, to reroll up to two dice."),
    text("--adversity", "5e: an adversity from the sheet, to reroll two successes."),
    choice("--stance", RINGS, "5e: the character's stance in a conflict."),
)
CHECK_CHOICES = together(
    click.option("--assist", multiple=True, help="5e: a character who helps. Repeat for more."),
    OWN_CHECK_CHOICES,
    text("--target", "5e: the character whom the check is aimed at."),
    choice("--target-stance", RINGS, "5e: the target's stance."),
)


def _die(die: Json) -> str:
    """`<kept>`, `(not kept)`, and `[dropped by a ruling]`."""
    shape = "<{}>" if die["kept"] else "[{}]" if die["value"] is None else "({})"
    return shape.format(die["shown"])


def _is_check(roll: Json) -> bool:
    return roll.get("family") == "fifth"


def result(roll: Json) -> str:
    if not roll.get("thrown", True):
        return "awaiting a cut" if roll["awaiting"] else "cancelled"
    if _is_check(roll):
        return check_result(roll)
    words = f"{roll['total']}{against(roll)}"
    return f"{words} (annulled)" if roll["annulled"] else words


def _terms(roll: Json) -> list[tuple[str, object]]:
    return [
        ("Note", roll["note"]),
        ("Declared", dotted(*roll["declared"])),
        ("Pool", roll["pool_sum"]),
        ("TN", roll["tn_sum"]),
    ]


def roll_text(roll: Json) -> Iterator[str]:
    """A roll of any edition."""
    if roll["sealed"]:
        yield f"Roll {roll['number']} is secret."
        cut = roll["cut"] and roll["cut"]["status"]
        yield from labelled(("Rolled", dotted(f"by {roll['by']}", roll["at"], cut)), ("Link", roll["link"]))
    elif not roll.get("thrown", True):
        yield from _unthrown_text(roll)
    else:
        yield from check_text(roll) if _is_check(roll) else _keep_text(roll)


def _unthrown_text(roll: Json) -> Iterator[str]:
    yield heading(roll)
    yield from labelled(
        ("Note", roll["note"]),
        ("Declared", dotted(*roll["declared"])),
        ("Pool", roll["pool"]),
        ("TN", roll["tn"]),
        ("Result", result(roll)),
        *ruling_lines(roll),
        *footing(roll),
    )
    if roll["awaiting"]:
        yield from ("", f'The cutter throws it with: rollseal cut {roll["number"]} "a line of their own"')
    yield from ("", paste_line(roll))


def _repeats_text(found: Json) -> Iterator[str]:
    if not all(roll.get("dice") for roll in found["rolls"]):
        yield from roll_rows(found["rolls"])
        return
    yield from labelled(*_terms(found["rolls"][0]))
    yield from columns(
        (f"#{roll['number']}", roll["pool"], " ".join(map(_die, roll["dice"])), result(roll))
        for roll in found["rolls"]
    )
    yield from ("", *map(paste_line, found["rolls"]))


def fear_words(fear: Json) -> str:
    return dotted(f"Fear {fear['rating']}", *fear["effects"])


def _keep_text(roll: Json) -> Iterator[str]:
    original, first = roll["original"], roll["reroll_of"]
    judged = roll["judgement"]
    yield heading(roll, first and f"{REROLLS[roll['reroll']]} after roll {first['number']}")
    yield from labelled(
        *_terms(roll),
        ("For", roll["aim"]),
        ("Raises for", roll["purpose"]),
        ("Dice", " ".join(map(_die, roll["dice"]))),
        ("Result", result(roll)),
        (
            "Judged",
            judged and f"{judged['character']} has Honor Rank {judged['honor_rank']} (not for posting)",
        ),
        ("Afraid", roll["fear"] and fear_words(roll["fear"])),
        ("As thrown", original and f"{original['pool']} = {result(original | {'annulled': False})}"),
        *ruling_lines(roll),
        *((REROLLS[each["reroll"]], f"roll {each['number']}") for each in roll["rerolls"]),
        *footing(roll),
    )
    yield from ("", paste_line(roll))


def _preview_text(plan: Json) -> Iterator[str]:
    if _is_check(plan):
        yield from check_preview_text(plan)
    else:
        times = plan["repeats"] and f"{plan['repeats']} times"
        yield dotted(plan["character"], plan["test"], times, "not rolled")
        yield from labelled(*_terms(plan), ("Raise cap", plan["raise_cap"]), ("Void cost", plan["void_cost"]))
    if not (odds := plan["odds"]):
        yield "The TN is hidden, so there are no odds."
        return
    yield f"Odds: {dotted(odds['percent'] and odds['percent'] + ' to succeed', odds['average'])}"
    if odds["bars"][1:]:
        yield f"{odds['caption']}: {dotted(*(bar['label'] + ': ' + bar['percent'] for bar in odds['bars']))}"
    yield from odds["notes"]


@command(
    "roll",
    'roll Hana "Agility/Kenjutsu (Katana)" --tn 15 --raises 1 --void dice',
    "roll Hana --call 1",
    'roll Hana Earth --tn 20 --modifier -1k0 --reason "Poisoned"',
    'roll Hana "Athletics / Agility, VP, 2CR, TN 20" --dry-run',
    'roll Hana "3#7k3+5"',
    "roll Hana --judge Taro",
    "roll Hana --fear 3",
    'roll Sano "Void/Theology" --tn 2 --void seize --assist Ren',
)
@CHARACTER
@click.argument("test", metavar="[LINE]", required=False)
@number("--call", "Answer this call, which fixes the test and the TN.")
@number("--tn", "The base TN, before raises and penalties.")
@switch("--untrained", "A skill that no list has, or a typed pool that does not explode.")
@switch("--damage", "A typed pool that is damage, which has no wound penalty.")
@text("--toward", "The character at whom the roll is aimed.")
@TRIAL
@MANNER
@switch("--dry-run", "Show how the roll is read, and its odds. Nothing is thrown or spent.")
@choice("--void", f"{VOID_USES} seize", "Spend a Void point: dice is +1k1; in 5e, seize.", multiple=True)
@_CHOICES
@CHECK_CHOICES
def roll(session: Session, dry_run: bool, **given: Any) -> None:
    """Declare a roll and throw it.

    LINE is a test, such as Trait/Skill (Emphasis), or dice, such as 7k3+5 or 2d6. It may go on with
    TN 20, VP, 2CR or 1 FR, and start with 3# to roll three times.
    Kept dice are shown as <9>, the others as (2), and any that a ruling dropped as [5].
    """
    if dry_run:
        session.show(session.send("POST rolls/preview", **given), _preview_text)
    else:
        found = session.send("POST rolls", **given)
        session.show(found, _repeats_text if "rolls" in found else roll_text)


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
@choice(
    "--honor",
    "skill trait ring pool",
    "The Honor Roll, with Honor Rank in place of this; in 4e, of the whole pool.",
)
@switch("--test", "With --honor: a Test of Honor, where a GM put honor at stake.")
@switch("--luck", "Reroll by Luck.")
@text("--note", "What the character is doing.")
@CUTTER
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
        (f"#{roll['number']}", "(secret)", f"by {roll['by']}", "", roll["at"])
        if roll["sealed"]
        else (
            f"#{roll['number']}",
            roll["character"],
            dotted(roll["test"], REROLLS.get(roll["reroll"]), roll["secret"] and "secret"),
            roll["pool"],
            dotted(result(roll), roll.get("claimed") and "player's claim", roll["rulings"] and "ruled on"),
        )
        for roll in rolls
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
