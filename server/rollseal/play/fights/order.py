"""Initiative, and whose turn it is."""

from rollseal.play.fights.fight import Fight


def in_order(fight: Fight) -> list[int]:
    return sorted(fight.fighters, key=lambda fighter: -fight.count("initiative", fighter))
