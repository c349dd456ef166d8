"""A Märchen Classic sheet being filled in, as every format of the 2D6 family needs it."""

import re
from collections import Counter
from collections.abc import Sized

from rules.engine.entries import slugify
from rules.engine.errors import RuleError
from rules.engine.fields import Number
from rules.engine.rulebook import per_rulebook
from rules.engine.sheet import add_row
from rules.formats import lists, numbers
from rules.formats.classic import upp
from rules.formats.sketch import MOST_IN_A_LIST, Sketch, spelling
from rules.formats.text import quoted
from rules.games.classic.game import GAME
from rules.games.classic.gear.state import Item
from rules.games.classic.gear.stock import stock
from rules.games.classic.layout import OLDEST
from rules.games.classic.lifepath.chapter import HIGHEST_RANK, MOST_TERMS
from rules.games.classic.lifepath.kinds import Career
from rules.games.classic.lifepath.state import Stint
from rules.games.classic.rules import Rules
from rules.games.classic.sheet import CHARACTERISTICS, PURSE, ClassicSheet
from rules.games.classic.skills.kinds import Skill
from rules.games.classic.skills.levels import family
from rules.games.classic.skills.section import HIGHEST_LEVEL
from rules.games.classic.species.kinds import Species, Trait
from rules.games.classic.species.state import OwnTrait
from rules.games.classic.species.traits import trait_name

AGE = Number("age", "Age", 0, OLDEST)

_OTHER_SPELLINGS = {
    "Administration": "admin",
    "Communications": "comms",
    "Gambler": "gambling",
    "Jack-o-T": "jack-of-all-trades",
    "Jack-of-Trades": "jack-of-all-trades",
    "Leader": "leadership",
    "Mechanical": "mechanics",
    "Medical": "medicine",
}
_BRACKETED = re.compile(r"([^()]+)\(([^()]*)\)")
_STINT = re.compile(r"(.*?) ?\(?([0-9]+) terms?(?:, rank ([0-9]+))?\)?", re.IGNORECASE)


@per_rulebook
def _skills(rules: Rules) -> dict[str, Skill]:
    skills = rules.all(Skill)
    others = {name: rules.find(Skill, slug) for name, slug in _OTHER_SPELLINGS.items()}
    return {
        **{spelling(name): skill for name, skill in others.items() if skill},
        **{spelling(alias): skill for skill in skills for alias in skill.aliases},
        **{spelling(name): skill for skill in skills for name in (skill.slug, skill.name)},
    }


@per_rulebook
def _careers(rules: Rules) -> dict[str, str]:
    careers = rules.all(Career)
    return {spelling(n): c.slug for c in careers for n in (c.fantasy_name, c.slug, c.name) if n}


@per_rulebook
def _species_traits(rules: Rules) -> dict[str, Counter[str]]:
    return {
        species.slug: Counter(trait_name(rules, row) for row in species.traits)
        for species in rules.all(Species)
    }


@per_rulebook
def _traits(rules: Rules) -> dict[str, str]:
    return {spelling(trait.name): trait.slug for trait in rules.all(Trait)}


def _apart(name: str) -> tuple[str, str]:
    """What stands before the brackets, and what stands in them."""
    found = _BRACKETED.fullmatch(name)
    return (found[1].strip(), found[2].strip()) if found else (name, "")


def _slug(name: str) -> str:
    if not 0 < len(slug := slugify(name[: lists.LONGEST_PIECE])) <= 100:
        raise RuleError(f"{quoted(name)} cannot be used as a name.")
    return slug


def _check_room(rows: Sized, what: str) -> None:
    if len(rows) >= MOST_IN_A_LIST:
        raise RuleError(f"A character can bring {MOST_IN_A_LIST} {what} at most.")


class ClassicSketch(Sketch):
    sheet: ClassicSheet

    def __init__(self, rules: Rules, line: int, name: str) -> None:
        super().__init__(GAME, rules, line, name)

    def set_upp(self, raw: object) -> bool:
        with self.placing("UPP", raw):
            profile = upp.read(raw)
            self.sheet.scores = dict(zip(CHARACTERISTICS, profile.scores, strict=True))
            self.sheet.psionics.strength = profile.psi
            if profile.doubt:
                self.report(profile.doubt)
                self.note("UPP", raw)
            elif not isinstance(raw, str):
                self.remarks.append(f"The UPP {raw} was stored as a number.")
            return True
        self.remarks.append("A score that could not be read stands at 7.")
        return False

    def set_cash(self, raw: object) -> None:
        """Less than nothing is a debt."""
        with self.placing("Cash", raw):
            amount = self.amount(raw, PURSE.field)
            self.sheet.cash, self.sheet.debt = max(amount, 0), max(-amount, 0)
            if amount < 0:
                self.remarks.append(f"The funds are below zero: a debt of {PURSE.show(-amount)}.")

    def set_species(self, name: str) -> None:
        known = (s for s in self.rules.all(Species) if spelling(s.name) == spelling(name))
        if species := next(known, None):
            self.sheet.heritage.species = species.slug
        elif name:
            with self.placing("Species", name):
                self.sheet.heritage.species = _slug(name)
                self.remarks.append(f"These rules have no species {name}. It is kept by name.")

    def add_careers(self, text: str) -> None:
        for piece in self.listed("Careers", lists.pieces(text)):
            if spelling(piece) not in {"nocareer", "none"}:
                with self.placing("Career", piece):
                    found = _STINT.fullmatch(piece) if len(piece) <= lists.LONGEST_PIECE else None
                    name, terms, rank = found.groups("0") if found else (piece, "0", "0")
                    self.add_career(name, terms, rank)

    def add_career(self, name: str, terms: object, rank: object = 0) -> None:
        _check_room(self.sheet.service.careers, "careers")
        stint = Stint(
            career=_careers(self.rules).get(spelling(name)) or _slug(name or "Unknown career"),
            terms=numbers.whole(terms, "The number of terms", 0, MOST_TERMS),
            rank=numbers.whole(rank, "The rank", 0, HIGHEST_RANK),
        )
        add_row(self.sheet.service.careers, stint)

    def is_career(self, name: str) -> bool:
        return spelling(name) in _careers(self.rules)

    def add_skill(self, name: str, level: object) -> None:
        number = numbers.whole(level, f"The level of {quoted(name)}", 0, HIGHEST_LEVEL)
        _check_room(self.sheet.skills, "skills")
        held, skill = self.sheet.skills, self.skill_called(name)
        slug = skill.slug if skill else _slug(name)
        if skill is None and self._is_talent(slug):
            held, self.sheet.psionics.trained = self.sheet.psionics.talents, True
        elif skill is None:
            self.remarks.append(f"These rules have no skill {name}. It is kept by name.")
        elif spelling(skill.name) not in {spelling(name), spelling(_apart(name)[1])}:
            self.remarks.append(f"{name} is read as {skill.name}.")
            if _apart(name)[1]:
                self.note("Skill", f"{name}-{number}")
        held[slug] = self.higher(skill.name if skill else name, held.get(slug), number)

    def _is_talent(self, slug: str) -> bool:
        is_psionic = self.sheet.psionics.strength is not None
        return is_psionic and self.rules.lookup("psionic-talent", slug) is not None

    def skill_called(self, name: str) -> Skill | None:
        """A speciality may stand alone, or in brackets after its cascade."""
        skills, (outer, inner) = _skills(self.rules), _apart(name[: lists.LONGEST_PIECE])
        if skill := skills.get(spelling(name)):
            return skill
        cascade = skills.get(spelling(outer))
        if cascade is None or not inner:
            return skills.get(spelling(inner)) if inner else None
        beneath = (self.rules.get(Skill, slug) for slug in family(self.rules, cascade.slug)[1:])
        fits = [skill for skill in beneath if spelling(skill.name).startswith(spelling(inner))]
        named = skills.get(spelling(inner)) if cascade.specialities else None
        return named or (fits[0] if len(fits) == 1 else cascade)

    def is_gear(self, name: str) -> bool:
        return stock(self.rules).find(Item(name=lists.name_and_quantity(name)[0])) is not None

    def is_trait(self, name: str) -> bool:
        """Notable and Weak are followed by a characteristic."""
        bare = _apart(name)[0]
        stem, _, last = slugify(bare).partition("-")
        return spelling(stem if last in CHARACTERISTICS else bare) in _traits(self.rules)

    def add_traits(self, text: str) -> None:
        """They tell the species too, when they hold all of one species' traits."""
        names = Counter(self.listed("Traits", lists.pieces(text, self.is_trait)))
        kinds, heritage = _species_traits(self.rules), self.sheet.heritage
        fitting = [slug for slug, traits in kinds.items() if traits and traits <= names]
        if fitting and heritage.species == "human":
            heritage.species = max(fitting, key=lambda slug: kinds[slug].total())
        for name in (names - kinds.get(heritage.species, Counter())).elements():
            bare, detail = _apart(name)
            slug = _traits(self.rules).get(spelling(bare))
            if slug and len(heritage.traits) < MOST_IN_A_LIST:
                add_row(heritage.traits, OwnTrait(trait=slug, detail=detail[:120]))
            else:
                self.note("Trait", name)
