"""Step 12: spending a profession's Skill Points."""

from dataclasses import dataclass

from rules.engine.dice import Dice, pick
from rules.engine.fields import Number, Values, signed
from rules.engine.prompts import Build, Ledger, Steps
from rules.engine.sheet import Fact
from rules.games.universe import habitat
from rules.games.universe.creation.career import highest_level
from rules.games.universe.creation.heritage import DEEP_SPACE_SKILLS, Heritage
from rules.games.universe.creation.kinds import Profession
from rules.games.universe.creation.youth import studied
from rules.games.universe.experience import GRID_SKILLS, PSIONIC_MIND, cap
from rules.games.universe.kinds import Environ, Gravity, Skill
from rules.games.universe.options import Rules
from rules.games.universe.sheet import MENTAL_POWER, UniverseSheet, UniverseTale

NAVIGATORS_SKILLS = ("navigation", "pilot", "navigation", "pilot")
STUDIES, PLACES = "From your studies", "Environs and gravity"


@dataclass(frozen=True)
class Offer:
    """Something to spend on. `name` is `skill:`, `environ:` or `gravity:` and a slug, or `urban`.

    `weight` is how much an NPC is drawn to it.
    """

    name: str
    label: str
    level: int
    room: int
    group: str
    weight: int = 1
    folded: bool = False


def _sources(rules: Rules, sheet: UniverseSheet, profession: Profession) -> dict[str, str]:
    """Every skill that is open, with the heading that it stands under."""
    sources = dict.fromkeys((*profession.skills, *profession.one_level), profession.name)
    for study in studied(rules, sheet):
        for slug in study.skills:
            sources.setdefault(slug, STUDIES)
    return sources


def _skill_offers(
    rules: Rules, sheet: UniverseSheet, profession: Profession, sources: dict[str, str]
) -> list[Offer]:
    schooled = {slug for study in studied(rules, sheet) for slug in study.skills}
    offers = []
    for slug, group in sources.items():
        skill, level = rules.get(Skill, slug), sheet.level(slug)
        weak = skill.category == "psionic" and sheet.full(MENTAL_POWER) < PSIONIC_MIND
        if slug in GRID_SKILLS or (weak and group == STUDIES):
            continue
        room = min(cap(sheet, skill), highest_level(sheet.years)) - level
        if slug in profession.one_level and slug not in schooled:
            room = min(room, 1)
        weight = (1 if group == STUDIES else 8) + level
        offers.append(Offer(f"skill:{slug}", skill.name, level, room, group, weight))
    return offers


def _place_offers(
    rules: Rules, sheet: UniverseSheet, profession: Profession, sources: dict[str, str]
) -> list[Offer]:
    offers = []
    if "urban" in profession.skills or ("urban" in sources and sheet.urban):
        offers.append(
            Offer("urban", "Urban", sheet.urban, habitat.HIGHEST_URBAN - sheet.urban, PLACES)
        )
    for gravity in rules.all(Gravity):
        at_home = gravity.slug == sheet.home_gravity and "gravity" in sources
        if at_home or gravity.slug in profession.gravities:
            level, label = sheet.gravities.get(gravity.slug, 0), f"{gravity.name} gravity"
            room = habitat.HIGHEST_GRAVITY - level
            offers.append(Offer(f"gravity:{gravity.slug}", label, level, room, PLACES))
    for environ in rules.all(Environ):
        home = environ.slug == sheet.home_environ
        if "environs" in (sources if home else profession.skills):
            level = sheet.environs.get(environ.slug, 0)
            name, room = f"environ:{environ.slug}", habitat.HIGHEST_ENVIRON - level
            group = PLACES if home else "Other environs"
            offers.append(Offer(name, environ.name, level, room, group, int(home), not home))
    return offers


def _obligations(tale: UniverseTale, slugs: list[str], points: int) -> int:
    """Spend what must be spent, and give the points that are left."""
    sheet = tale.sheet
    for slug in slugs:
        if points and sheet.level(slug) < cap(sheet, tale.rules.get(Skill, slug)):
            sheet.skills[slug] = sheet.level(slug) + 1
            points -= 1
    return points


def _whims(offers: list[Offer], points: int, whim: Dice) -> Values:
    """A skill once chosen is likelier to be chosen again, since levels count by their square."""
    spent: dict[str, int] = {}
    for _ in range(points):
        unfilled = [offer for offer in offers if spent.get(offer.name, 0) < offer.room]
        drawn = [o for o in unfilled for _ in range(o.weight + 50 * spent.get(o.name, 0))]
        name = pick(whim, drawn or unfilled).name
        spent[name] = spent.get(name, 0) + 1
    return dict(spent)


def _field(offer: Offer, points: int) -> Number:
    now = signed(offer.level) if offer.level < 0 else offer.level
    most = min(offer.room, points)
    note = f"Now {now}; add up to {most}." if offer.level else f"Up to {most}."
    return Number(
        offer.name, offer.label, 0, most, help=note, group=offer.group, folded=offer.folded
    )


def _apply(rules: Rules, sheet: UniverseSheet, name: str, levels: int) -> None:
    kind, _, slug = name.partition(":")
    if kind == "skill":
        sheet.skills[slug] = sheet.level(slug) + levels
    elif kind == "gravity":
        sheet.gravities[slug] = sheet.gravities.get(slug, 0) + levels
    elif kind == "environ":
        habitat.study_environ(rules, sheet, slug, levels)
    else:
        sheet.urban += levels


def train(
    tale: UniverseTale, past: Heritage, profession: Profession, points: int, *, navigator: bool
) -> Steps[None]:
    rules, sheet = tale.rules, tale.sheet
    forced = [*NAVIGATORS_SKILLS * navigator, *filter(None, [profession.required])]
    points = _obligations(tale, forced, points)
    sources = _sources(rules, sheet, profession) | dict.fromkeys(forced, profession.name)
    offers = [
        offer
        for listing in (_skill_offers, _place_offers)
        for offer in listing(rules, sheet, profession, sources)
        if offer.room > 0
    ]
    points = min(points, sum(offer.room for offer in offers))

    def account(spent: Values) -> Ledger:
        left = points - sum(spent.values())
        problem = f"Spend {left} more." if left > 0 else f"That is {-left} too many."
        return Ledger([Fact("Skill Points left", str(left))], [problem] * bool(left))

    if points:
        spent = yield from Build(
            "skills",
            "Skills of your profession",
            [_field(offer, points) for offer in offers],
            text="Each point buys a level, and a level adds its square to your chances. A point "
            "on an environ also raises the four beside it.",
            account=account,
            invent=lambda whim: _whims(offers, points, whim),
        )
        for name, levels in spent.items():
            if levels:
                _apply(rules, sheet, name, levels)
    for slug in (*sources, *DEEP_SPACE_SKILLS * past.deep_space):
        if slug not in GRID_SKILLS:
            sheet.skills.setdefault(slug, 0)
