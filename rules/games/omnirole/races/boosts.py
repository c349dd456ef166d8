from collections.abc import Iterable, Iterator

from rules.games.omnirole.options import Rules
from rules.games.omnirole.powers import fittings
from rules.games.omnirole.powers.fittings import Had, learnt
from rules.games.omnirole.races.kinds import Race, RacialTrait
from rules.games.omnirole.sheet import Boost, OmniSheet


def race_of(rules: Rules, sheet: OmniSheet) -> Race | None:
    return rules.find(Race, sheet.race.slug) if sheet.race.slug else None


def inborn(rules: Rules, race: Race | None, skills: dict[str, int]) -> list[Had[RacialTrait]]:
    born = enumerate(race.traits if race else (), 1)
    rows = {str(n): each.fitted(skills.get(each.trait, 0)) for n, each in born}
    return fittings.had(rules, RacialTrait, rows)


def blessings(rules: Rules, sheet: OmniSheet) -> list[Had[RacialTrait]]:
    return fittings.had(rules, RacialTrait, sheet.race.blessings)


def traits(rules: Rules, sheet: OmniSheet) -> list[Had[RacialTrait]]:
    return [*inborn(rules, race_of(rules, sheet), sheet.race.skills), *blessings(rules, sheet)]


def _of_the_race(sheet: OmniSheet, race: Race) -> Iterator[Boost]:
    for each in race.adjustments:
        yield Boost(race.name, each.score, each.amount)
    for shared in race.skills:
        if (lacking := shared.level - learnt(sheet, shared.skill)) > 0:
            yield Boost(race.name, f"level:{shared.skill}", lacking)


def boosts(rules: Rules, sheet: OmniSheet) -> Iterable[Boost]:
    if not (sheet.race.slug or sheet.race.blessings):
        return ()
    race, things = race_of(rules, sheet), traits(rules, sheet)
    found = [*(_of_the_race(sheet, race) if race else ()), *fittings.boosts(rules, sheet, things)]

    def so_far(score: str) -> int:
        return sheet.bought(score) + sum(each.amount for each in found if each.target == score)

    for thing in things:
        for effect, times in thing.effects("double"):
            score = effect.score or ""
            found.append(Boost(thing.entry.name, score, so_far(score) * (2 ** int(times) - 1)))
        if any(thing.effects("halt")):
            found.append(Boost(thing.entry.name, "speed", -so_far("speed")))
    return found
