"""Heroes against one another, and side by side."""

from collections.abc import Sequence

from rules.engine.checks import Result, Subject
from rules.engine.dice import ScriptedDice
from rules.engine.errors import RuleError
from rules.engine.fields import Field, Option, Values
from rules.engine.linked import LinkedChecks
from rules.engine.ways import Aided, Chain, Group, Limit, Opposed, Pool, Way
from rules.games.aspects.checks import CHECKS
from rules.games.aspects.degrees import degree_of_sigma
from rules.games.aspects.hero import GRAND_MASTER, Hero
from rules.games.aspects.kinds import MOST_SIGMA, Aspect, Characteristic, KnowledgeArea
from rules.games.aspects.options import AspectsOptions, Rules
from rules.games.aspects.situation import situation_fields

TO_HELP = 2
TO_LEAD_A_CHAIN = 3
_TERMS = {"difficulty", "law_level", "time_frame"}


def area_of(hero: Hero, key: str) -> str:
    """The knowledge area of a subject. An aspect or a characteristic has none."""
    kind, _, slug = key.partition(":")
    if kind == "competency" and slug in hero.competencies:
        return hero.competencies[slug].area
    return slug if kind == "skill" else ""


def _limit(rules: Rules, level: int, *, without_area: bool = False) -> Limit | None:
    def met(hero: Hero, key: str) -> bool:
        area = area_of(hero, key)
        return hero.skills.get(area, 0) >= level if area else without_area

    needs = f"level {level} in the knowledge area that they roll"
    return Limit(needs, met) if rules.options.level_limits else None


def _two_ties(best: Sequence[Result]) -> str:
    return "Tie against Tie is a Fail in Style for each." if best[0].margin == 0 else ""


def _successes(result: Result) -> int:
    return 2 if result.margin == MOST_SIGMA else int(result.outcome.success)


class AspectsLinkedChecks(LinkedChecks[AspectsOptions, Hero]):
    withheld = {"aid": "", "chain": "", "passive": "0"}

    def ways(self, rules: Rules) -> Sequence[Way]:
        return [
            Way(),
            Opposed(
                description="The higher σ wins; then the higher total, the higher "
                "characteristic, and a new roll.",
                measures=[
                    ("σ", lambda throw: throw.result.margin),
                    ("total", lambda throw: throw.result.total),
                    ("characteristic", lambda throw: throw.tiebreak),
                ],
                standoff=_two_ties,
            ),
            Aided(
                description="Helpers roll first, and each gives the leader from −2 to +2.",
                limit=_limit(rules, TO_HELP, without_area=True),
                aid=lambda result: degree_of_sigma(rules, result.margin).aid,
            ),
            Group(description="All succeed if at least half of them do."),
            Chain(
                description="One after another. Each link adds its σ to the next.",
                limit=_limit(rules, TO_LEAD_A_CHAIN),
                link=lambda result: result.margin,
            ),
            Pool(
                description="Each success adds one to the pool, and a Serendipitous one adds two.",
                limit=_limit(rules, GRAND_MASTER),
                worth=_successes,
            ),
        ]

    def subjects(self, rules: Rules) -> Sequence[Option]:
        areas = sorted(rules.all(KnowledgeArea), key=lambda area: area.name)
        return [
            *(Option(f"skill:{area.slug}", area.name, group="Skills") for area in areas),
            *(
                Option(f"{kind.kind}:{entry.slug}", entry.name, group=kind.plural)
                for kind in (Aspect, Characteristic)
                for entry in rules.all(kind)
            ),
        ]

    def terms(self, rules: Rules) -> Sequence[Field]:
        return [f for f in situation_fields(rules, Subject("", "")) if f.name in _TERMS]

    def tiebreak(self, rules: Rules, sheet: Hero, subject: Subject, situation: Values) -> int:
        if area := rules.find(KnowledgeArea, area_of(sheet, subject.key)):
            return sheet.characteristic(area.characteristic)
        kind, _, slug = subject.key.partition(":")
        return sheet.aspect(slug) if kind == Aspect.kind else sheet.characteristic(slug)

    def specialities(self, rules: Rules, sheet: Hero, key: str) -> Sequence[Option]:
        area = area_of(sheet, key)
        held = sheet.competencies_in(area) if area in sheet.skills else {}
        return [Option(f"competency:{row}", each.name) for row, each in held.items()]

    def passive(self, rules: Rules, sheet: Hero, key: str, difficulty: str) -> Result | None:
        try:
            subject = CHECKS.subject(rules, sheet, key)
        except RuleError:
            return None
        situation = {"passive": True, "difficulty": difficulty}
        return CHECKS.check(rules, subject, situation).roll(ScriptedDice(()))
