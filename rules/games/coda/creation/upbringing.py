"""Phases 2 and 3: native skills and a background."""

from rules.engine.fields import Option, signed
from rules.engine.prompts import Choose, Steps
from rules.games.coda import choosing, vitals
from rules.games.coda.builders import inborn
from rules.games.coda.builders.kinds import CreatureAbility
from rules.games.coda.creation.picks import Allowance, choose_package, spend_picks
from rules.games.coda.kinds import Attribute, Background, Edge, Flaw, Package, Reaction, Skill
from rules.games.coda.options import Rules
from rules.games.coda.prerequisites import acquire
from rules.games.coda.sheet import CodaTale

NATIVE_PICKS_PER_INTELLECT = 2
BACKGROUND_PICKS = 6
MOST_BACKGROUND_RANKS = 2
MOST_BACKGROUND_EDGES = 2
HUMAN_REACTIONS = ("stamina", "swiftness", "willpower")
HUMAN_BONUS = 2


def native_skills(tale: CodaTale) -> Steps[None]:
    native = [skill.slug for skill in tale.rules.all(Skill) if skill.native]
    budget = tale.sheet.scores["intellect"] * NATIVE_PICKS_PER_INTELLECT
    allowance = Allowance(tale, native, budget, tale.rules.options.rank_cap)
    learned = yield from spend_picks("native", "What you grew up knowing", allowance)
    tale.tell(f"Childhood taught {learned}.")


def backgrounds(rules: Rules) -> list[Background]:
    return [
        each
        for each in rules.all(Background)
        if each.era in (None, rules.options.era) and (each.human or rules.options.other_races)
    ]


def _option(rules: Rules, background: Background) -> Option:
    gains = [
        *(
            f"{rules.name(Attribute, a.attribute)} {signed(a.amount)}"
            for a in background.adjustments
        ),
        *(rules.name(Edge, slug) for slug in background.gifts),
        *(rules.name(Flaw, slug) for slug in background.failings),
        *(rules.name(CreatureAbility, slug) for slug in background.abilities),
    ]
    hint = f"{background.description} {', '.join(gains)}{'.' * bool(gains)}"
    return Option(background.slug, background.name, hint.strip())


def _be_born(tale: CodaTale) -> Steps[Background]:
    rules, sheet = tale.rules, tale.sheet
    offered = backgrounds(rules)
    usual = [each.slug for each in offered for _ in range(4 if each.human else 1)]
    sheet.background = yield from Choose(
        "background",
        "Your background",
        [_option(rules, each) for each in offered],
        favoured=[tale.order["background"]] if "background" in tale.order else usual,
    )
    background = rules.get(Background, sheet.background)
    sheet.size = background.size
    for slug in dict.fromkeys((*background.gifts, *inborn.edges(background.abilities))):
        acquire(sheet, rules.get(Edge, slug))
    for slug in background.failings:
        acquire(sheet, rules.get(Flaw, slug))
    sheet.condition.hide = inborn.hide(vitals.size_of(rules, sheet), background.abilities)
    sheet.condition.extra_actions = inborn.extra_actions(background.abilities)
    for slug, score in sheet.scores.items():
        sheet.scores[slug] = max(score + background.adjustment(slug), 1)
    return background


def _human_gifts(tale: CodaTale, background: Background) -> Steps[None]:
    reaction = yield from Choose(
        "human-reaction",
        f"A human's +{HUMAN_BONUS} to one reaction",
        [Option(slug, tale.rules.name(Reaction, slug)) for slug in HUMAN_REACTIONS],
        text="Humans also have one more point of Courage.",
    )
    tale.sheet.raised |= {reaction: HUMAN_BONUS, "courage": 1}
    allowance = Allowance(tale, background.skills, HUMAN_BONUS, HUMAN_BONUS, specialties=False)
    yield from spend_picks("human-ranks", "A human's two extra ranks", allowance)


def _edge(tale: CodaTale, key: str, background: Background, declining: str = "") -> Steps[str]:
    edge = yield from choosing.one_trait(
        tale,
        key,
        "An edge, for one of your picks?" if declining else "Your edge",
        list(tale.rules.all(Edge)),
        usual=background.edges,
        declining=declining,
    )
    if edge:
        tale.tell(f"It gave the edge {edge}.")
    return edge


def _flaw(tale: CodaTale, background: Background) -> Steps[bool]:
    flaw = yield from choosing.one_trait(
        tale,
        "background-flaw",
        "A flaw?",
        list(tale.rules.all(Flaw)),
        usual=background.flaws,
        declining="No flaw",
        text="One flaw buys an edge, a rank or a specialty.",
    )
    if not flaw:
        return False
    tale.tell(f"It left a mark: {flaw}.")
    rewards = [Option("edge", "An edge"), Option("pick", "A rank or a specialty")]
    if (yield from Choose("flaw-reward", "What does the flaw buy?", rewards)) == "edge":
        yield from _edge(tale, "flaw-edge", background)
    else:
        allowance = Allowance(tale, background.skills, 1, 1)
        yield from spend_picks("flaw-pick", "One more pick", allowance)
    return True


def upbringing(tale: CodaTale) -> Steps[bool]:
    """Gives whether a flaw was taken."""
    rules = tale.rules
    background = yield from _be_born(tale)
    packages = (each for each in rules.all(Package) if each.background == background.slug)
    tale.tell(f"{tale.sheet.name}'s background is {background.name}.")
    budget = BACKGROUND_PICKS
    for number in range(MOST_BACKGROUND_EDGES if rules.options.background_edges else 0):
        if not (yield from _edge(tale, f"background-edge-{number + 1}", background, "No edge")):
            break
        budget -= 1
    whole = budget == BACKGROUND_PICKS
    package = yield from choose_package(tale, "background-package", packages if whole else ())
    allowance = Allowance(tale, background.skills, budget, MOST_BACKGROUND_RANKS, package)
    learned = yield from spend_picks("background-skills", "Background skills", allowance)
    tale.tell(f"It taught {learned}.")
    if background.human and rules.options.other_races:
        yield from _human_gifts(tale, background)
    return (yield from _flaw(tale, background))
