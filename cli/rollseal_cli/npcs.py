"""Several like NPCs at once."""

from rollseal_cli.base.commands import forward
from rollseal_cli.base.output import columns
from rollseal_cli.base.parameters import CHARACTER, number, text

forward(
    "character copy",
    "POST characters/{character}/copy",
    lambda made: columns((str(each["number"]), each["name"]) for each in made["characters"]),
    "Make numbered NPCs with a character's sheet.",
    CHARACTER,
    number("--count", "How many to make; one unless given."),
    text("--name", "What they are called; the original's name unless given."),
    example="Bandit --count 4",
)
