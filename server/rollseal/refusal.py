"""The one expected failure. Each surface translates it once; any other exception is a bug."""

from pydantic import ValidationError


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
        first = error.errors(include_input=False)[0]
        place = ".".join(str(step) for step in first["loc"])
        fault = first["msg"].removeprefix("Value error, ")
        if first["type"] == "extra_forbidden":
            fault = "This name is not known here"
        field = within or (str(first["loc"][0]) if first["loc"] else None)
        return cls("invalid", f"{place}: {fault}." if place else f"{fault}.", field)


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
