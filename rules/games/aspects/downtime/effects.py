"""Carrying out a list of effects."""

from collections.abc import Iterable, Sequence

from rules.engine.checks import Result
from rules.games.aspects.downtime import fortunes, tending, ties, training, wellbeing
from rules.games.aspects.downtime.doing import Doing, Verb
from rules.games.aspects.downtime.kinds import Effect

VERBS = {
    "tell": Verb(lambda doing, effect: doing.tell(doing.words(effect))),
    **wellbeing.VERBS,
    **tending.VERBS,
    **fortunes.VERBS,
    **ties.VERBS,
    **training.VERBS,
}


def carry_out(doing: Doing, effects: Iterable[Effect], results: Sequence[Result]) -> None:
    """What no roll decides happens once, and the rest once for each roll."""
    competent = doing.answers.get("subject", "").startswith("competency:")
    chosen = [
        each
        for each in effects
        if each.option in ("", doing.answers.get("option"))
        and (competent or not each.with_competency)
    ]
    for effect in chosen:
        if not effect.is_rolled:
            VERBS[effect.does].does(doing, effect)
    for result in results:
        # Where a Tie fails, its σ of 0 must not earn what a success does.
        doing.sigma = result.margin if result.outcome.success else min(result.margin, -1)
        for effect in chosen:
            if effect.is_rolled and effect.follows(doing.sigma):
                VERBS[effect.does].does(doing, effect)
