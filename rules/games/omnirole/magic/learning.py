"""Magery and spells in the wizard and in advancement."""

from collections.abc import Iterable, Iterator
from functools import partial

from rules.engine.fields import Choice, Field, Flag, Number, Option, Values
from rules.engine.prompts import Build, Choose, Pick, Steps
from rules.games.omnirole.magic import grimoire, repertoires
from rules.games.omnirole.magic.arithmetic import word_cost
from rules.games.omnirole.magic.grimoire import MOST_MAGERY, Formula
from rules.games.omnirole.magic.kinds import Area, Calling, Repertoire, Word
from rules.games.omnirole.options import Rules
from rules.games.omnirole.outlay import Cost, Improvement, Outlay, Visit
from rules.games.omnirole.sheet import OmniSheet, OmniTale

OWN_CHOICE = "own"
MOST_AT_ONCE = 60
MOST_WORD_LEVEL = 30
SUGGESTED_SHARE = 0.6
LATER = 2
"""Magery costs double after creation."""


def gift_fields(rules: Rules, sheet: OmniSheet, prefix: str = "") -> list[Field]:
    magic, poems = sheet.magic, rules.options.magic_system == "poems"

    def priced(each: Calling) -> str:
        price = each.poet_points if poems else f"{each.points}, then {each.per_level} a level"
        return f"{each.name} ({price})"

    callings = [Option("", "None"), *(Option(c.slug, priced(c)) for c in rules.all(Calling))]
    levels = [
        Number(f"{prefix}magery", "Magery", 0, MOST_MAGERY, default=magic.magery),
        Number(
            f"{prefix}bardic",
            "Bardic magery",
            0,
            MOST_MAGERY,
            default=magic.bardic,
            help="For songs, at an adept’s price. They also take Bard music.",
        ),
    ]
    areas = [
        Flag(
            f"{prefix}areas.{each.slug}",
            each.name,
            default=bool(magic.areas.get(each.slug)),
            group="An adept’s areas",
        )
        for each in rules.all(Area)
        if not each.bardic
    ]
    calling = Choice(f"{prefix}calling", "Kind of caster", callings, default=magic.calling)
    return [calling, *([] if poems else levels), *areas]


def _give(rules: Rules, answer: Values, sheet: OmniSheet) -> None:
    """Spells that the new gift does not reach are given up."""
    magic, calling = sheet.magic, rules.find(Calling, answer["calling"])
    magic.calling, magic.bardic = answer["calling"], answer.get("bardic", 0)
    magic.magery = max(answer.get("magery", 1), 1) if calling else 0
    chosen = (key.removeprefix("areas.") for key in answer if key[:6] == "areas." and answer[key])
    magic.areas = dict.fromkeys(chosen, True) if calling and calling.per_area is not None else {}
    for each, _ in grimoire.known(rules, sheet):
        if grimoire.outside_calling(rules, sheet, each):
            grimoire.learn(sheet, each.key, 0)
    spare = [each for each, _ in grimoire.known(rules, sheet) if not each.song]
    while spare and (grimoire.room_left(rules, sheet) or 0) < 0:
        grimoire.learn(sheet, spare.pop().key, 0)


def _add(keys: list[str], sheet: OmniSheet) -> None:
    for key in keys:
        grimoire.learn(sheet, key, 1)


def _set_levels(keys: list[str], answer: Values, sheet: OmniSheet) -> None:
    for key in keys:
        grimoire.learn(sheet, key, answer[f"level:{key}"], answer[f"limit:{key}"])


def _set_words(answer: Values, sheet: OmniSheet) -> None:
    sheet.magic.words = {slug: level for slug, level in answer.items() if level}


def _about(each: Formula) -> str:
    return f"{each.summary()}. {each.spell.description}"


def _suggest(tale: OmniTale, visit: Visit) -> Steps[None]:
    rules = tale.rules
    points = visit.allowance or int(visit.left * SUGGESTED_SHARE)
    lists = rules.all(Repertoire)
    ready = {r.slug: made for r in lists if (made := repertoires.prepared(rules, r, points))}
    options = [Option(r.slug, r.name, r.description) for r in lists if r.slug in ready]
    # A caster by trade is a dilettante only when the points allow nothing better.
    proper = [slug for slug, made in ready.items() if made.magery > 1 and _is_broad(rules, slug)]
    slug = yield from Choose(
        f"{visit.key}/start",
        "Where does your magic start?",
        [*options, Option(OWN_CHOICE, "From nothing", "Choose magery and every spell yourself.")],
        text=f"A list spends up to {points} points, and you can change all of it afterwards.",
        favoured=proper or list(ready),
    )
    if made := ready.get(slug):
        tale.sheet.magic = made


def _is_broad(rules: Rules, slug: str) -> bool:
    return rules.get(Calling, rules.get(Repertoire, slug).calling).spare_spells is None


def _words(tale: OmniTale, visit: Visit) -> Steps[None]:
    held = tale.sheet.magic.words
    fields = [
        Number(w.slug, w.name, 0, MOST_WORD_LEVEL, default=held.get(w.slug, 0), help=w.description)
        for w in tale.rules.all(Word)
    ]
    answer = yield from Build(
        f"{visit.key}/words",
        "Words of magic",
        fields,
        text="A word costs 20 points, and 5 for each further level. They are rolled on Wizardry.",
        account=lambda answer: visit.ledger(partial(_set_words, answer)),
    )
    _set_words(answer, tale.sheet)


def _spells(tale: OmniTale, visit: Visit) -> Steps[None]:
    rules, sheet = tale.rules, tale.sheet
    areas = {each.slug: each.name for each in rules.all(Area)}

    def area_of(each: Formula) -> str:
        own = (slug for slug in each.spell.areas if sheet.magic.areas.get(slug))
        return areas.get(next(own, each.spell.areas[0]), "")

    options = [
        Option(each.key, f"{each.name} ({each.cost(1)})", _about(each), group=area_of(each))
        for each in sorted(grimoire.learnable(rules, sheet), key=lambda f: (area_of(f), f.name))
    ]
    held = ", ".join(each.name for each, _ in grimoire.known(rules, sheet))
    if options:
        picked = yield from Pick(
            f"{visit.key}/spells",
            "Which spells will you add?",
            options,
            0,
            MOST_AT_ONCE,
            text=f"You have {held}. " * bool(held) + "Prices are for level 1; levels come next.",
            account=lambda keys: visit.ledger(partial(_add, keys)),
        )
        _add(picked, sheet)
    yield from _levels(tale, visit)


def _levels(tale: OmniTale, visit: Visit) -> Steps[None]:
    rules, sheet = tale.rules, tale.sheet
    if not (known := grimoire.known(rules, sheet)):
        return
    cap, keys = rules.options.skill_cap, [each.key for each, _ in known]
    levels = [
        Number(
            f"level:{each.key}",
            each.name,
            0,
            cap,
            default=row.level,
            help=f"Level 5 costs {each.cost(5)}, and level 10 costs {each.cost(10)}.",
        )
        for each, row in known
    ]
    limits = [
        Choice(f"limit:{e.key}", f"Learn {e.name}", e.limits(), default=row.limit, folded=True)
        for e, row in known
    ]
    answer = yield from Build(
        f"{visit.key}/levels",
        "How well do you know them?",
        [*levels, *limits],
        text="Each level is +5 to cast, and 0 drops the spell. Learning half of a reversible spell "
        "saves 40%, for runes only a half, and for alchemy only two thirds.",
        account=lambda answer: visit.ledger(partial(_set_levels, keys, answer)),
    )
    _set_levels(keys, answer, sheet)


def _raise(name: str, sheet: OmniSheet) -> None:
    setattr(sheet.magic, name, getattr(sheet.magic, name) + 1)


def _magery_steps(rules: Rules, sheet: OmniSheet) -> Iterator[Improvement]:
    magic = sheet.magic
    prices = {"bardic": ("Bardic magery", partial(grimoire.bardic_cost, rules))}
    if calling := rules.find(Calling, magic.calling):
        price = partial(grimoire.magery_cost, calling, area_count=len(grimoire.areas(magic)))
        prices = {"magery": ("Magery", price), **prices}
    for name, (label, cost) in prices.items():
        if 0 < (level := getattr(magic, name)) < MOST_MAGERY:
            points = LATER * (cost(level + 1) - cost(level))
            yield Improvement(
                f"magic:{name}",
                f"{label} {level + 1}",
                points,
                partial(_raise, name),
                group="Magic",
            )


def _spell_step(each: Formula, sheet: OmniSheet, songs: int) -> Improvement:
    row = grimoire.study(sheet, each.key)
    level, limit = (row.level, row.limit) if row else (0, "")
    return Improvement(
        f"spell:{each.key}",
        f"{each.name} {level + 1}",
        each.cost(level + 1, limit) - each.cost(level, limit),
        lambda sheet: grimoire.learn(sheet, each.key, level + 1),
        group="Your skills" if row else "New spells",
        hint="" if row else _about(each),
        barred="it cannot pass Bard music." if each.song and level >= songs else "",
        skill=True,
    )


def _word_steps(rules: Rules, sheet: OmniSheet) -> Iterator[Improvement]:
    def learn(slug: str, level: int, sheet: OmniSheet) -> None:
        sheet.magic.words[slug] = level

    for word in rules.all(Word) if sheet.magic.words else ():
        level = sheet.magic.words.get(word.slug, 0) + 1
        points, apply = word_cost(level) - word_cost(level - 1), partial(learn, word.slug, level)
        yield Improvement(f"word:{word.slug}", f"{word.name} {level}", points, apply, group="Words")


class Learning(Outlay):
    slug = "magic"
    title = "Magic"
    rank = 50
    hint = "Magery and spells."

    def offered(self, rules: Rules, sheet: OmniSheet) -> bool:
        return not grimoire.mana(rules).barren

    def costs(self, rules: Rules, sheet: OmniSheet) -> Iterable[Cost]:
        return grimoire.costs(rules, sheet)

    def problems(self, rules: Rules, sheet: OmniSheet) -> Iterable[str]:
        yield from grimoire.flaws(rules, sheet)
        for each, row in grimoire.known(rules, sheet):
            if row.level > rules.options.skill_cap:
                yield f"{each.name} may start at level {rules.options.skill_cap} at most."

    def steps(self, tale: OmniTale, visit: Visit) -> Steps[None]:
        rules, magic = tale.rules, tale.sheet.magic
        if not (magic.calling or magic.bardic or magic.spells or magic.words):
            yield from _suggest(tale, visit)
        if rules.options.magic_system == "words":
            yield from _words(tale, visit)
            return
        answer = yield from Build(
            f"{visit.key}/gift",
            "Magery",
            gift_fields(rules, tale.sheet),
            text="A mage may learn any spell, an adept those of chosen areas, and a dilettante two "
            "more spells than their magery. Most spells need magery 2 or 3, and none more than 5.",
            account=lambda answer: visit.ledger(partial(_give, rules, answer)),
        )
        _give(rules, answer, tale.sheet)
        if grimoire.has_spells(rules):
            yield from _spells(tale, visit)

    def improvements(self, rules: Rules, sheet: OmniSheet) -> Iterable[Improvement]:
        if rules.options.magic_system == "words":
            yield from _word_steps(rules, sheet)
        if not (grimoire.has_spells(rules) and self.offered(rules, sheet)):
            return
        yield from _magery_steps(rules, sheet)
        songs, known = grimoire.song_limit(rules, sheet), grimoire.known(rules, sheet)
        for each in (*(each for each, _ in known), *grimoire.learnable(rules, sheet)):
            yield _spell_step(each, sheet, songs)
