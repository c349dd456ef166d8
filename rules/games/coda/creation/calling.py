"""Phase 4: a profession, with its skills, an edge and an ability."""

from rules.engine.fields import Option
from rules.engine.prompts import Choose, Pick, Steps
from rules.engine.sheet import add_row
from rules.games.coda import choosing, skills
from rules.games.coda.creation.picks import Allowance, choose_package, spend_picks
from rules.games.coda.kinds import Attribute, Edge, Flaw, Package, Profession
from rules.games.coda.options import Rules
from rules.games.coda.purchases import open_abilities
from rules.games.coda.sheet import Career, CodaTale

PROFESSION_PICKS = 20
MOST_PROFESSION_RANKS = 3
MOST_TRADES = 4
FEWEST_DECLARED, MOST_DECLARED = 7, 12


def basic_professions(rules: Rules) -> list[Profession]:
    return [each for each in rules.all(Profession) if not each.elite]


def _profession(tale: CodaTale) -> Steps[Profession]:
    rules, sheet = tale.rules, tale.sheet
    offered = basic_professions(rules)

    def hint(profession: Profession) -> str:
        suits = " and ".join(rules.name(Attribute, slug) for slug in profession.attributes)
        return profession.description + (f" Suits {suits}." if suits else "")

    suited = [p.slug for p in offered for slug in p.attributes if sheet.favored.get(slug)]
    slug = yield from Choose(
        "profession",
        "Your profession",
        [Option(each.slug, each.name, hint(each)) for each in offered],
        favoured=[tale.order["profession"]] if "profession" in tale.order else suited,
    )
    add_row(sheet.professions, Career(slug=slug))
    tale.tell(f"{sheet.name} took up the profession of {rules.name(Profession, slug)}.")
    return rules.get(Profession, slug)


def _declare_skills(tale: CodaTale) -> Steps[None]:
    offered = skills.open_skills(tale.rules, tale.sheet)
    declared = yield from Pick(
        "trade-skills",
        "Your profession skills",
        [Option(each.slug, each.name, each.description) for each in offered if not each.native],
        FEWEST_DECLARED,
        MOST_DECLARED,
        text="These take your next picks, and stay cheap to raise.",
    )
    tale.sheet.trade_skills = dict.fromkeys(declared, True)


def _edge(tale: CodaTale, key: str, usual: tuple[str, ...]) -> Steps[None]:
    edges = tale.rules.all(Edge)
    if edge := (yield from choosing.one_trait(tale, key, "Your edge", list(edges), usual=usual)):
        tale.tell(f"It gave the edge {edge}.")


def _trades(tale: CodaTale, most: int, usual: tuple[str, ...]) -> Steps[None]:
    for number in range(1, most + 1):
        flaw = yield from choosing.one_trait(
            tale,
            f"trade-{number}/flaw",
            "A flaw, for another edge?",
            list(tale.rules.all(Flaw)),
            declining="No more",
            text=f"You can make {most} such trades.",
        )
        if not flaw:
            return
        tale.tell(f"It left a mark: {flaw}.")
        yield from _edge(tale, f"trade-{number}/edge", usual)


def calling(tale: CodaTale, flawed: bool) -> Steps[None]:
    rules, sheet = tale.rules, tale.sheet
    package, edges = None, tuple[str, ...]()
    if rules.options.professions:
        profession = yield from _profession(tale)
        packages = (each for each in rules.all(Package) if each.profession == profession.slug)
        package = yield from choose_package(tale, "profession-package", packages)
        edges = profession.edges
    else:
        yield from _declare_skills(tale)
    entries = skills.profession_skills(rules, sheet)
    allowance = Allowance(tale, entries, PROFESSION_PICKS, MOST_PROFESSION_RANKS, package)
    learned = yield from spend_picks("profession-skills", "Profession skills", allowance)
    tale.tell(f"The work taught {learned}.")
    yield from _edge(tale, "profession-edge", edges)
    if rules.options.edge_trades:
        yield from _trades(tale, MOST_TRADES - flawed, edges)
    abilities = list(open_abilities(rules, sheet))
    if ability := (yield from choosing.one_trait(tale, "ability", "Your ability", [*abilities])):
        tale.tell(f"Its first lesson was {ability}.")
