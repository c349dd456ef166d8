"""A name, a home and a childhood."""

from rules.engine.dice import Dice, pick
from rules.engine.entries import NameList
from rules.engine.fields import Option, Values, signed
from rules.engine.names import invent_name
from rules.engine.prompts import Build, Pick, Steps
from rules.engine.time import counted
from rules.engine.wording import listed
from rules.games.aspects import tree
from rules.games.aspects.creation.orders import ordered_career
from rules.games.aspects.creation.telling import CHILDHOOD, FIRST_CHAPTER, NAME, HeroTale, familiar
from rules.games.aspects.editors import identity_fields
from rules.games.aspects.kinds import MOST_TECH_LEVEL, KnowledgeArea, People
from rules.games.aspects.options import Rules


def be_named(tale: HeroTale) -> Steps[None]:
    tale.begin(NAME, FIRST_CHAPTER)
    hero = tale.sheet
    answer = yield from Build(
        "identity",
        "Who is your hero?",
        identity_fields(tale.rules),
        text="Only the name is needed. The tech level decides which careers and gear are offered.",
        invent=lambda whim: _invent_identity(tale, whim),
    )
    hero.name, hero.people, hero.home = answer["name"], answer["people"], answer["home"]
    hero.tech_level = answer["tech_level"]
    place = f"In {hero.home} there" if hero.home else "There"
    folk = f" of the {hero.people.removeprefix('the ').removeprefix('The ')}" if hero.people else ""
    tale.tell(f"{place} once lived a child{folk}, whose name was {hero.name}.")


def some_people(rules: Rules, tech_level: int, whim: Dice) -> People | None:
    peoples = [each for each in rules.all(People) if each.exists_at(tech_level)]
    return pick(whim, peoples) if peoples else None


def name_among(rules: Rules, people: People | None, whim: Dice) -> str:
    lists = [rules.get(NameList, people.names)] if people else rules.all(NameList)
    return invent_name(pick(whim, lists), whim) if lists else "Nobody"


def _invent_identity(tale: HeroTale, whim: Dice) -> Values:
    tech_level = tale.rules.options.tech_level
    if career := ordered_career(tale):
        levels = [level for level in range(MOST_TECH_LEVEL + 1) if career.exists_at(level)]
        tech_level = min(levels or [tech_level], key=lambda level: abs(level - tech_level))
    people = some_people(tale.rules, tech_level, whim)
    identity = {"name": name_among(tale.rules, people, whim), "tech_level": tech_level}
    if people:
        identity |= {"people": people.name, "home": pick(whim, people.homes)}
    return identity


def grow_up(tale: HeroTale) -> Steps[None]:
    tale.begin(CHILDHOOD)
    rules, hero, options = tale.rules, tale.sheet, tale.rules.options
    areas = rules.all(KnowledgeArea)
    wanted = max(options.childhood_areas + hero.aspect("mental"), options.least_childhood_areas)
    count = min(wanted, len(areas))
    talents = {area.slug: tree.talent(rules, hero, area.slug) for area in areas}
    gifts = sorted(talents, key=lambda slug: -talents[slug])[: max(1, count // 2)]
    learned = yield from Pick(
        "childhood",
        "What did childhood teach?",
        [
            Option(
                area.slug,
                area.name,
                f"Rolls at {signed(talents[area.slug])}. {area.description}",
                group=tree.branch(rules, area.slug),
            )
            for area in areas
        ],
        count,
        count,
        text=f"Choose {counted(count, 'knowledge area')} to know at level 0. "
        "That adds nothing yet, but it lifts the −3 for being untrained.",
        favoured=[tale.order.get("skill", ""), *gifts],
    )
    hero.skills = dict.fromkeys(learned, 0)
    hero.age = options.starting_age
    names = listed([rules.name(KnowledgeArea, slug) for slug in learned])
    tale.tell(
        f"By watching, meddling and asking too many questions, {familiar(tale)} picked up "
        f"a little {names} before the age of {hero.age}."
    )
