"""Freight, mail and passengers."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from rules.engine.checks import Modifier
from rules.engine.dice import Dice
from rules.engine.time import counted
from rules.engine.voyages import Craft, Fare, Hand, Port
from rules.games.classic.rules import Rules
from rules.games.classic.sheet import CREDIT, ClassicSheet
from rules.games.classic.skills.kinds import Degree, Difficulty
from rules.games.classic.skills.levels import level
from rules.games.classic.throws import Task
from rules.games.classic.voyages.kinds import Passage, services, terms
from rules.games.classic.voyages.throws import attempt, thrown

Crew = Sequence[Hand[ClassicSheet]]


def fares(rules: Rules) -> list[Fare]:
    rates = terms(rules)
    listed = [
        Fare("freight", "Tons of freight", rates.freight * CREDIT, "freight", "hold"),
        Fare("mail", "Mail contract", rates.mail * CREDIT, "mail", "hold", tons=rates.mail_tons),
    ]
    for passage in rules.all(Passage):
        slug, name, lodging = passage.slug, passage.name, passage.lodging
        if lodging:
            listed.append(Fare(slug, name, passage.fare * CREDIT, slug, lodging))
        if lodging and passage.shared_fare:
            price = passage.shared_fare * CREDIT
            listed.append(Fare(f"{slug}-shared", f"{name}, sharing", price, slug, lodging, 2))
    return listed


def traffic(rules: Rules, port: Port, dice: Dice) -> dict[str, int]:
    row = services(rules, port)
    pools = {"freight": row.freight, "high": row.high, "middle": row.middle, "low": row.low}
    return {pool: thrown(text, dice) for pool, text in pools.items()} | {"mail": int(row.charges)}


def _serving(crew: Crew, position: str) -> list[ClassicSheet]:
    return [hand.sheet for hand in crew if hand.position == position]


def _medics(rules: Rules, crew: Crew) -> list[ClassicSheet]:
    return [s for s in _serving(crew, "medic") if level(rules, s, "medicine") is not None]


def barred(rules: Rules, craft: Craft, crew: Crew, aboard: Mapping[str, int], pool: str) -> str:
    if pool == "mail" and not (craft.armed and _serving(crew, "gunner")):
        return "Mail goes only in an armed ship with a gunner."
    if (passage := rules.find(Passage, pool)) is None:
        return ""
    if not _medics(rules, crew):
        return "Passengers need a medic who has the Medicine skill."
    levels = (level(rules, sheet, "steward") for sheet in _serving(crew, "steward"))
    service = craft.comforts + sum(held + 1 for held in levels if held is not None)
    served = [each for each in rules.all(Passage) if each.per_steward_level]
    needed = sum(Fraction(aboard.get(p.slug, 0), p.per_steward_level or 1) for p in served)
    if passage.per_steward_level and needed > service:
        if not service:
            return "Waking passengers need a steward who has the Steward skill, or luxury fittings."
        most = " or ".join(f"{service * (p.per_steward_level or 1)} {p.slug}" for p in served)
        return f"The stewards can serve {most} passengers."
    return ""


def revive(rules: Rules, crew: Crew, sleepers: int, dice: Dice) -> list[str]:
    if not sleepers:
        return []
    aids = [
        attempt(rules, s, "medicine", ["education"], difficulty="routine")
        for s in _medics(rules, crew)
    ]
    medic = max(aids, key=lambda task: task.effect(0), default=None)
    easy, dead = rules.get(Difficulty, "easy"), 0
    for _ in range(sleepers):
        aid = rules.get(Degree, medic.roll(dice).outcome.slug).aid if medic else 0
        waking = Task(rules, (Modifier(easy.name, easy.dm), Modifier("Aid", aid)))
        dead += not waking.roll(dice).outcome.success
    if dead:
        return [f"Of {counted(sleepers, 'low passenger')}, {dead} did not survive the waking."]
    return ["Every low passenger woke safely."]
