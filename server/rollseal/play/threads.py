"""When in the game something happens."""

from rollseal.play.game import Game
from rollseal.refusal import Refusal
from rollseal.values import Value


class Moment(Value):
    """The day that Void is charged to, and the chapter that once-a-chapter limits are."""

    chapter: int
    day: int
    thread: int | None = None


def moment(game: Game, thread: int | None) -> Moment:
    """Refuses a thread that takes no rolls."""
    if thread is not None:
        raise Refusal("not-found", f"This game has no thread {thread}.", "thread")
    return Moment(chapter=game.settings.chapter, day=game.settings.day)
