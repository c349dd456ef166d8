"""A people's temper, motives, rulers and technology."""

from rules.engine import tables
from rules.engine.dice import pick
from rules.engine.fields import Values
from rules.engine.generators import Generated, Scribe
from rules.games.coda.builders.drawing import MOST_TRIES, result
from rules.games.coda.options import Rules

_ASPECTS = ("Energy", "Information", "Transport", "Weapons", "Materials", "Environment")


def _motive(rules: Rules, scribe: Scribe, label: str, taken: str = "") -> str:
    """A pair that is `taken` is rolled again, or a people could prize both of two opposites."""
    pairs = (tables.draw(rules, "cultural-motive", scribe.dice).text for _ in range(MOST_TRIES))
    pair = next((each for each in pairs if each != taken), taken)
    weight = tables.draw(rules, "motive-importance", scribe.dice).text
    scribe.note(label, f"{pick(scribe.dice, pair.split(' or '))} ({weight})")
    return pair


def culture(rules: Rules, asked: Values, scribe: Scribe) -> Generated:
    scribe.draw(rules, "personality-a", "Temper")
    scribe.draw(rules, "personality-b", "And also")
    _motive(rules, scribe, "Second motive", _motive(rules, scribe, "First motive"))
    for slug in ("government", "leadership", "power"):
        scribe.draw(rules, f"culture-{slug}", slug.capitalize())
    scribe.heading = "Technology"
    base = scribe.draw(rules, "technology-level", "Base").total - 2
    for aspect in _ASPECTS:
        shift = (-2, -1, 0, 0, 1, 2)[scribe.roll("1d6") - 1]
        scribe.note(aspect, f"TL {min(max(base + shift, 0), 10)}")
    return result(scribe, "A culture")
