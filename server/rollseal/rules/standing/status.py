"""Who may give and take Status, and what it costs. Amounts are whole points, ten to a rank."""

from rollseal.refusal import Refusal
from rollseal.rules.edition import Edition

DEMOTION_FLOOR = 5
POINTS_DEMOTED_FOR_ONE_OF_HONOR = 5
LEAST_FOR_DISOBEYING, MOST_FOR_DISOBEYING = 1, 10


def check_outranks(edition: Edition, superior: int, other: int, who: str, field: str) -> None:
    if superior <= other:
        raise Refusal(
            "status",
            f"This needs someone of higher Status than {who} ({edition.written(other)}), "
            f"and {edition.written(superior)} is not higher.",
            field,
        )


def check_floor(edition: Edition, status: int) -> None:
    if status < DEMOTION_FLOOR:
        raise Refusal("status", f"No demotion goes below Status {edition.written(DEMOTION_FLOOR)}.", "to")


def check_disobedience(edition: Edition, honor: int) -> None:
    if not LEAST_FOR_DISOBEYING <= honor <= MOST_FOR_DISOBEYING:
        least, most = edition.written(LEAST_FOR_DISOBEYING), edition.written(MOST_FOR_DISOBEYING)
        raise Refusal("status", f"Disobeying costs from {least} to {most} Honor.", "honor")


def appeal_cost(demoted: int) -> int:
    """The Honor that the loser of an appeal pays."""
    return demoted // POINTS_DEMOTED_FOR_ONE_OF_HONOR
