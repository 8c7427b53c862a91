"""A GM's rulings on a roll."""

from rollseal_cli.base.commands import Parameter, forward, noun
from rollseal_cli.base.parameters import FORMAT, OPTIONAL_WHY, ROLL, WHY, number, text
from rollseal_cli.rolls import roll_text

noun("ruling", "Rule on a roll. The original stays on the record.")


def _ruling(verb: str, help: str, *options: Parameter, example: str) -> None:
    route = f"POST rolls/{{roll}}/rulings/{verb}"
    forward(f"ruling {verb}", route, roll_text, help, ROLL, *options, FORMAT, example=f"12 {example}")


_ruling("annul", "Void a roll, and give back what it cost.", WHY, example='--why "Rolled twice"')
_ruling("strike-emphasis", "Rule that the emphasis did not apply.", WHY, example='--why "Not a katana"')
_ruling(
    "adjust",
    "Correct the TN or the pool, keeping the dice that were thrown.",
    WHY,
    number("--tn", "The right base TN, before raises and penalties."),
    text("--modifier", "What the pool lacked, as +2 or -1k0."),
    number("--drop", "Dice too many. They are dropped from the right."),
    number("--add", "Dice too few. They are thrown now."),
    example='--modifier -1k0 --why "In armor"',
)
_ruling("allow-reroll", "Let the character try once more.", WHY, example='--why "A second approach"')
_ruling("accept", "Let a roll stand, and take it off the desk.", OPTIONAL_WHY, example="")
_ruling("confirm-void", "Give back the Void point for three exploding dice.", OPTIONAL_WHY, example="")
_ruling(
    "withdraw",
    "Take back a ruling on a roll.",
    WHY,
    number("--ruling", "Which of the roll's rulings, from 1; the latest unless given."),
    example='--why "The wrong roll"',
)
