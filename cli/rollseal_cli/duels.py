"""The iaijutsu duel. It is read and mended with the skirmish commands."""

import click

from rollseal_cli.base.commands import forward, noun, together
from rollseal_cli.base.parameters import CHARACTER, choice, number, switch, text
from rollseal_cli.rolls import CUTTER, OWN_DECLARATION, VOID_USES
from rollseal_cli.skirmishes import SKIRMISH, fight_text

DUELLIST = together(SKIRMISH, CHARACTER)
CHOICES = together(
    DUELLIST, choice("--void", VOID_USES, "Spend a Void point; dice is +1k1."), OWN_DECLARATION
)
FACTS = click.Choice(
    ["void", "reflexes", "iaijutsu", "emphases", "void-points", "wounds"], case_sensitive=False
)

noun("duel", "Fight an iaijutsu duel, with blind declarations.")

forward(
    "duel new",
    "POST duels",
    fight_text,
    "Set up an iaijutsu duel. It is numbered, shown and mended as a skirmish.",
    click.argument("title"),
    click.argument("challenger"),
    click.argument("defender"),
    choice("--to", "first-blood death", "What it is fought to; first-blood unless given."),
    text("--cutter", "A member whose words each strike waits for."),
    number("--thread", "The thread that the duel belongs to."),
    example='"At Dawn" Hana Taro --to death',
)
forward(
    "duel assess",
    "POST skirmishes/{skirmish}/duel/assess",
    fight_text,
    "Declare the assessment, blind. Success tells you one fact, and one more for each raise.",
    CHOICES,
    click.option("--fact", "facts", type=FACTS, multiple=True, help="What to learn. Repeat for more."),
    example="1 Hana --raises 1 --fact reflexes --fact void-points",
)
forward(
    "duel focus",
    "POST skirmishes/{skirmish}/duel/focus",
    fight_text,
    "Declare the focus, blind. Whoever wins it by 5 strikes first.",
    CHOICES,
    example="1 Hana --void dice",
)
forward(
    "duel strike",
    "POST skirmishes/{skirmish}/duel/strike",
    fight_text,
    "Declare the strike, blind. Each raise adds 1k0 to its damage.",
    CHOICES,
    text("--weapon", "A weapon from the sheet; its first unless given."),
    switch("--damage-void", "On a hit, spend a Void point on a katana's damage."),
    CUTTER,
    example="1 Hana --free-raises-for-effect 1",
)
forward(
    "duel throw",
    "POST skirmishes/{skirmish}/duel/throw",
    fight_text,
    "Set going a declared strike that was held back because its own cutter was the last to act.",
    DUELLIST,
    example="1 Taro",
)
forward(
    "duel concede",
    "POST skirmishes/{skirmish}/duel/concede",
    fight_text,
    "Yield a duel.",
    DUELLIST,
    example="1 Taro",
)
