"""Before the first career: name, characteristics, homeworld and background skills."""

from collections.abc import Iterable, Sequence

from rules.engine.fields import Choice, Option, Text, Values
from rules.engine.names import invent_name
from rules.engine.prompts import Build, Choose, Ledger, Pick, Roll, Steps
from rules.engine.rulebook import per_rulebook
from rules.engine.time import counted
from rules.engine.wording import listed
from rules.games.classic.lifepath.history import home_word
from rules.games.classic.lifepath.kinds import Background
from rules.games.classic.lifepath.life import Life, skill_swaps, suits
from rules.games.classic.rules import Rules
from rules.games.classic.sheet import CHARACTERISTICS
from rules.games.classic.skills.kinds import Skill
from rules.games.classic.species.steps import names_for
from rules.games.classic.worlds import World
from rules.games.classic.worlds.kinds import TradeCode

MOST_TRADE_CODES = 4
ELSEWHERE = "elsewhere"
LAWS = {10: "extreme-law", 7: "high-law", 4: "medium-law", 1: "low-law", 0: "no-law"}
"""Each law background, by the lowest law level that it covers."""


def give_name(life: Life) -> Steps[None]:
    names = names_for(life.rules, life.sheet)
    values = yield from Build(
        "name",
        "Name",
        [
            Text("name", "Name", 80, required=True, suggestions=names.given),
            Text("gender", "Gender", 40, help="Optional, and it changes no number."),
        ],
        text="Whose life is this? You can change both on the sheet later.",
        invent=lambda whim: {"name": invent_name(names, whim)},
    )
    life.sheet.name, life.sheet.gender = values["name"], values["gender"]


def roll_characteristics(life: Life) -> Steps[None]:
    dice = {slug: life.species.dice(life.rules, slug) for slug in CHARACTERISTICS}
    rolled: dict[str, int] = {}
    for slug in CHARACTERISTICS:
        total = yield from Roll(
            f"characteristics/{slug}",
            life.score_name(slug),
            dice[slug],
            text="Roll this, and the other five characteristics follow.",
            waits=not rolled,
        )
        rolled[slug] = life.sheet.scores[slug] = max(total, 1)
    if life.rules.options.characteristics == "assigned":
        life.sheet.scores.update((yield from _assign(life, rolled, dice)))
    scores = listed(f"{life.score_name(s)} {life.sheet.scores[s]}" for s in CHARACTERISTICS)
    life.tale.tell(f"{life.sheet.name} came of age at {life.sheet.age} with {scores}.")


def _assign(life: Life, rolled: dict[str, int], dice: dict[str, str]) -> Steps[dict[str, int]]:
    """Only throws of the same dice change places, so a species keeps its strengths."""
    pools = {
        slug: sorted((rolled[s] for s in rolled if dice[s] == dice[slug]), reverse=True)
        for slug in rolled
    }

    def account(values: Values) -> Ledger:
        problems = {
            f"Use each of {listed(map(str, pool))} once.": None
            for slug, pool in pools.items()
            if sorted(int(values[s]) for s in rolled if dice[s] == dice[slug]) != pool[::-1]
        }
        return Ledger(problems=list(problems))

    fields = [
        Choice(
            slug,
            life.score_name(slug),
            [Option(str(score), str(score)) for score in dict.fromkeys(pool)],
            default=str(rolled[slug]),
        )
        for slug, pool in pools.items()
    ]
    values = yield from Build(
        "characteristics/assign",
        "Assign your throws",
        fields,
        text="Put each throw where you want it. Only those made with the same dice can swap.",
        account=account,
    )
    return {slug: int(values[slug]) for slug in rolled}


def grow_up(life: Life) -> Steps[None]:
    home = yield from _homeworld(life)
    allowed = max(life.tables.background_skills + life.sheet.dm("education"), 0)
    from_home = yield from _pick_skills(
        life, "home", "Skills from home", home, min(allowed, life.tables.homeworld_skills)
    )
    schools = _backgrounds(life.rules, "education")
    yield from _pick_skills(life, "school", "Education", schools, allowed - from_home)


@per_rulebook
def _backgrounds(rules: Rules, group: str) -> list[Background]:
    every = rules.all(Background)
    return [each for each in every if each.group == group and suits(rules, each.setting)]


def _skills(rules: Rules, backgrounds: Iterable[Background]) -> list[str]:
    swaps = skill_swaps(rules)
    return list(dict.fromkeys(swaps.get(s, s) for each in backgrounds for s in each.skills))


@per_rulebook
def _offer(rules: Rules, group: str) -> list[Option]:
    def teaches(background: Background) -> str:
        return listed(rules.name(Skill, slug) for slug in _skills(rules, [background]))

    return [
        Option(each.slug, each.name, f"{each.description} Teaches {teaches(each)}.")
        for each in _backgrounds(rules, group)
    ]


def _homeworld(life: Life) -> Steps[list[Background]]:
    if world := (yield from _charted_home(life)):
        life.sheet.service.homeworld = world.label
        life.tale.tell(f"Home was {world.label}.")
        home = _backgrounds_of(life, world)
    else:
        home = yield from _described_home(life)
    life.sheet.service.origins = ", ".join(each.name for each in home)
    if home:
        life.tale.tell(f"The gazetteers list home as {listed(each.name for each in home)}.")
    return home


def _backgrounds_of(life: Life, world: World) -> list[Background]:
    slugs = {code.slug for code in life.rules.all(TradeCode) if code.code in world.trade_codes}
    if (level := world.law_level) is not None:
        slugs.add(next(slug for least, slug in LAWS.items() if level >= least))
    offered = (*_backgrounds(life.rules, "law"), *_backgrounds(life.rules, "trade"))
    return [each for each in offered if each.slug in slugs]


def _charted_home(life: Life) -> Steps[World | None]:
    worlds = {str(n): World.model_validate(data) for n, data in enumerate(life.tale.worlds, 1)}
    options = [
        Option(key, world.label, f"{world.uwp}. Teaches {listed(map(life.skill_name, skills))}.")
        for key, world in worlds.items()
        if (skills := _skills(life.rules, _backgrounds_of(life, world)))
    ]
    if not options:
        return None
    answer = yield from Choose(
        "home/world",
        home_word(life.rules),
        [Option(ELSEWHERE, "Somewhere else", "Describe a home of your own."), *options],
        text="Where did you grow up? These are worlds that the table knows of.",
        favoured=[option.value for option in options],
        rollable=True,
    )
    return worlds.get(answer)


def _described_home(life: Life) -> Steps[list[Background]]:
    place = home_word(life.rules)
    slugs = []
    if laws := _offer(life.rules, "law"):
        text = "How strict was the law where you grew up?"
        slugs.append(
            (yield from Choose("home/law", f"{place} law", laws, text=text, rollable=True))
        )
    if codes := _offer(life.rules, "trade"):
        slugs += yield from Pick(
            "home/trade",
            f"{place} trade codes",
            codes,
            1,
            min(MOST_TRADE_CODES, len(codes)),
            text="What kind of place was it? Each adds a skill to those you may choose from.",
        )
    return [life.rules.get(Background, slug) for slug in slugs]


def _pick_skills(
    life: Life, slot: str, title: str, sources: Sequence[Background], wanted: int
) -> Steps[int]:
    skills = [skill for skill in _skills(life.rules, sources) if skill not in life.sheet.skills]
    if 0 < wanted < len(skills):
        skills = yield from Pick(
            f"{slot}/skills",
            title,
            [Option(skill, life.skill_name(skill)) for skill in skills],
            wanted,
            wanted,
            text=f"Take {counted(wanted, 'skill')} at level 0, which spares you the penalty "
            "for being untrained.",
        )
    yield from life.learn_basics(f"{slot}/skills", skills[:wanted], slot.capitalize())
    return len(skills[:wanted])
