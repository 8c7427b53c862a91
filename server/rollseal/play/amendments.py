"""Which entries reveal or erase the parts of which, so that a receipt needs no walk through the log."""

from collections.abc import Iterable

from rollseal.play.erasures import Redacted
from rollseal.play.events import Event, Stamp
from rollseal.play.game import AFTER_APPLYING, Game
from rollseal.play.revealing import Revealed
from rollseal.play.state import Doc


class Amendment(Doc):
    """Its id is the place of its entry. A redaction has no `revealed` parts."""

    shelf = "amendment"
    of: int
    revealed: tuple[str, ...] = ()

    def tags(self) -> Iterable[str]:
        yield f"of:{self.of}"


def _note_amendment(game: Game, event: Event, stamp: Stamp) -> None:
    if isinstance(event, Revealed | Redacted):
        game.put(
            Amendment(id=stamp.n, of=event.of, revealed=event.parts if isinstance(event, Revealed) else ())
        )


AFTER_APPLYING.append(_note_amendment)
