from pydantic import ValidationError


class RuleError(ValueError):
    """Something the rules refuse. The message is one sentence, fit to show to a player."""


class FieldErrors(RuleError):
    """Several refusals at once, each keyed by the name of the field that caused it."""

    def __init__(self, errors: dict[str, str]) -> None:
        super().__init__(" ".join(errors.values()))
        self.errors = errors


def first_problem(error: ValidationError) -> str:
    """Pydantic's first complaint as one line."""
    problem = error.errors()[0]
    message = problem["msg"].removeprefix("Value error, ").replace("Input should", "should")
    place = " › ".join(str(part).replace("_", " ") for part in problem["loc"])
    line = f"{place}: {message}" if place else message
    return f"{line[:1].upper()}{line[1:].rstrip('.')}."
