class RuleError(ValueError):
    """Something the rules refuse. The message is one sentence, fit to show to a player."""


class FieldErrors(RuleError):
    """Several refusals at once, each keyed by the name of the field that caused it."""

    def __init__(self, errors: dict[str, str]) -> None:
        super().__init__(" ".join(errors.values()))
        self.errors = errors
