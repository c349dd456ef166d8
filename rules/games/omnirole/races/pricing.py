"""What it costs to be of a race (OMNIROLE, chapter 3)."""

from collections.abc import Iterator
from fractions import Fraction

from rules.engine.entries import as_words
from rules.engine.fields import signed
from rules.games.omnirole.costs import score_cost, senses_cost
from rules.games.omnirole.kinds import Skill
from rules.games.omnirole.magic.kinds import Spell
from rules.games.omnirole.options import Rules
from rules.games.omnirole.outlay import Cost
from rules.games.omnirole.powers.limits import compounded
from rules.games.omnirole.prices import half_up, skill_cost
from rules.games.omnirole.races.boosts import inborn
from rules.games.omnirole.races.kinds import Adjustment, InbornSpell, Race
from rules.games.omnirole.sheet import AVERAGE, SENSES, STARTING_SCORES

PER_SENSE = 3
PER_DIFFICULTY = 25


def score_name(score: str) -> str:
    return {"l": "Lifeforce (L)", "e": "Endurance (E)"}.get(score) or as_words(score)


def adjustment_words(each: Adjustment) -> str:
    return f"{score_name(each.score)} {signed(each.amount)}"


def adjustment_cost(each: Adjustment) -> int:
    if each.score in SENSES:
        keener = senses_cost({each.score: AVERAGE + each.amount})
        return keener if each.amount > 0 else PER_SENSE * each.amount
    return score_cost(each.score, STARTING_SCORES[each.score] + each.amount)


def _shared_senses(race: Race) -> int:
    """What is saved on the levels that all five senses share."""
    keen = [each for each in race.adjustments if each.score in SENSES and each.amount > 0]
    levels: dict[str, int] = {each.score: AVERAGE + each.amount for each in keen}
    return senses_cost(levels) - sum(senses_cost({name: n}) for name, n in levels.items())


def spell_cost(spell: Spell, born: InbornSpell) -> int:
    percents = (30 * born.stronger, 20 * born.quicker, 20 * born.cheaper, 10 * born.natural)
    return compounded(PER_DIFFICULTY * spell.difficulty, percents)


def parts(rules: Rules, race: Race) -> Iterator[Cost]:
    for each in race.adjustments:
        yield Cost(adjustment_words(each), adjustment_cost(each))
    if saved := _shared_senses(race):
        yield Cost("All five senses together", saved)
    for trait in inborn(rules, race, {}):
        yield Cost(trait.name(rules), trait.price(rules))
    for born in race.spells:
        spell = rules.get(Spell, born.spell)
        yield Cost(f"Inborn {spell.name}", spell_cost(spell, born))
    for shared in race.skills:
        skill = rules.get(Skill, shared.skill)
        yield Cost(f"{skill.name} {shared.level}", skill_cost(skill, shared.level))


def worth(rules: Rules, race: Race) -> int:
    return sum(each.points for each in parts(rules, race))


def discounted(points: int, budget: int) -> int:
    percent = (Fraction(100 * points, max(budget, 1)) - 25) / 2
    return half_up(points * (1 - min(max(percent, Fraction(0)), Fraction(50)) / 100))


def price(rules: Rules, race: Race, budget: int) -> int:
    points = worth(rules, race)
    return discounted(points, budget) if rules.options.race_discount else points
