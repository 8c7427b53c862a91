"""The one expected failure. Each surface translates it once; any other exception is a bug."""

import re

from pydantic import ValidationError

# Pydantic names the member of a union among the steps to a fault. People typed no such thing.
_UNION_MEMBER = re.compile(r"(constrained-\w+|str|int|float|bool|(function-\w+|literal|list|dict|)\[.*\])")


class Refusal(Exception):
    """Something that may not be done: a fixed code, a sentence for people, and the field at fault."""

    def __init__(self, code: str, message: str, field: str | None = None) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.field = field

    @property
    def status(self) -> int:
        """The HTTP status. A code that is not listed is a rule of the game."""
        return _STATUS.get(self.code, 422)

    def as_json(self) -> dict[str, dict[str, str | None]]:
        return {"error": {"code": self.code, "field": self.field, "message": self.message}}

    @classmethod
    def from_validation(cls, error: ValidationError, within: str | None = None) -> "Refusal":
        """The first fault in some input. `within` is the field that held that input."""
        faults = error.errors(include_input=False)
        # Of a union's faults, the one that is not about the type tells most.
        alike = (each for each in faults if each["loc"][:1] == faults[0]["loc"][:1])
        first = min(alike, key=lambda each: each["type"].endswith("_type"))
        steps = [_shown(str(step)) for step in first["loc"] if not _UNION_MEMBER.fullmatch(str(step))]
        place = ".".join(steps)
        fault = first["msg"].removeprefix("Value error, ")
        if first["type"] == "extra_forbidden":
            fault = "This name is not known here"
        field = within or (steps[0] if steps else None)
        return cls("invalid", f"{place}: {fault}." if place else f"{fault}.", field)


def _shown(name: str) -> str:
    """A name from the input may be of any length, and hold terminal escapes."""
    return "".join(c if c.isprintable() else "\N{REPLACEMENT CHARACTER}" for c in name[:80])


_STATUS = {
    "invalid": 400,
    "unauthorized": 401,
    "forbidden": 403,
    "not-found": 404,
    "conflict": 409,
    "already-rolled": 409,
    "too-large": 413,
    "rate-limited": 429,
    "unavailable": 503,
}
