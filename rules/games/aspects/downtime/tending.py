"""Care in the field, which the rules of harm decide."""

from rules.engine.errors import RuleError
from rules.engine.fields import Field
from rules.games.aspects.downtime.doing import Doing, Verb
from rules.games.aspects.downtime.kinds import Effect
from rules.games.aspects.harm import wounds
from rules.games.aspects.hero import Hero
from rules.games.aspects.options import Rules


def _require_wounds(rules: Rules, hero: Hero) -> list[Field]:
    if reason := wounds.aid_barred(hero):
        raise RuleError(reason)
    return []


def _first_aid(doing: Doing, effect: Effect) -> None:
    doing.tell(wounds.first_aid(doing.hero, doing.sigma, success=doing.sigma >= 0))


def _make_camp(doing: Doing, effect: Effect) -> None:
    doing.tell(wounds.make_camp(doing.rules, doing.hero))


VERBS = {"first-aid": Verb(_first_aid, _require_wounds), "make-camp": Verb(_make_camp)}
