"""The lines that a roll has whichever dice it was made with."""

from rollseal_cli.base.output import Json, dotted


def heading(roll: Json, *more: object) -> str:
    return dotted(
        f"Roll {roll['number']}",
        roll["character"],
        roll["test"],
        *more,
        roll["call"] and f"call {roll['call']}",
        not roll["approved"] and "sheet not approved",
    )


def _ruling(ruling: Json) -> tuple[str, object]:
    words = f"{ruling['summary']}, by {ruling['by']}: {ruling['why']}"
    if withdrawn := ruling["withdrawn"]:
        words += f" (withdrawn by {withdrawn['by']}: {withdrawn['why']})"
    return f"Ruling {ruling['number']}", words


def ruling_lines(roll: Json) -> list[tuple[str, object]]:
    return [_ruling(ruling) for ruling in roll["rulings"]]


def footing(roll: Json) -> list[tuple[str, object]]:
    return [
        ("Flagged", roll["flag"] and roll["flag"]["why"]),
        ("Void left", (roll["private"] or {}).get("void_left")),
        (
            "Rolled",
            dotted(f"by {roll['by']}", f"chapter {roll['chapter']}", f"day {roll['day']}", roll["at"]),
        ),
        ("Link", roll["link"]),
    ]
