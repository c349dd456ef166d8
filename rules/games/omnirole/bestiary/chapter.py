"""What a creature's sheet shows of its kind, and the checks of its innate powers."""

from collections.abc import Iterator, Sequence

from rules.engine.chapters import NOTHING_TO_ROLL
from rules.engine.checks import Modifier
from rules.engine.entries import Entry
from rules.engine.errors import RuleError
from rules.engine.fields import Option, signed
from rules.engine.sheet import Block, Fact, Facts, Line, Listing, Prose, Section
from rules.games.omnirole.bestiary.kinds import KINDS, Creature, CreatureGroup, DemonGift, WereForm
from rules.games.omnirole.chapter import Chapter
from rules.games.omnirole.kinds import Rule
from rules.games.omnirole.options import Rules
from rules.games.omnirole.sheet import OmniSheet
from rules.games.omnirole.trials import Trial

POWER = "creature-power"


def _natures(rules: Rules, sheet: OmniSheet, entry: Creature | None) -> Iterator[Entry | None]:
    own = sheet.creature
    yield from (rules.find(CreatureGroup, slug) for slug in (entry.groups if entry else ()))
    if own.were:
        yield from (rules.find(WereForm, own.were), rules.find(Rule, "lycanthropy"))
    if own.order and not sheet.combat.block:
        yield rules.find(Rule, "demons")
    yield from (rules.find(DemonGift, slug) for slug in own.demon_gifts)


class Bestiary(Chapter):
    kinds = KINDS
    rolls = frozenset({POWER})

    def subjects(self, rules: Rules, sheet: OmniSheet) -> Sequence[Option]:
        powers = sheet.creature.powers.items()
        return [Option(f"{POWER}:{row}", p.name, group="Innate powers") for row, p in powers]

    def trial(self, rules: Rules, sheet: OmniSheet, key: str) -> Trial:
        if (power := sheet.creature.powers.get(key.partition(":")[2])) is None:
            raise RuleError(NOTHING_TO_ROLL)
        return Trial(key, power.name, (Modifier("Innate", power.value),))

    def sections(self, rules: Rules, sheet: OmniSheet) -> Sequence[Section]:
        block, own = sheet.combat.block, sheet.creature
        entry = rules.find(Creature, block.creature) if block else None
        if not (entry or own.order):
            return []
        facts = [
            Fact("Order", str(own.order or "")),
            Fact("Movement", entry.movement if entry else ""),
            Fact("Magic resistance", str(own.magic_resistance or "")),
        ]
        blocks: list[Block] = [Facts(facts)] if any(fact.value for fact in facts) else []
        if entry:
            poison = f"Poison: {entry.poison}" if entry.poison else ""
            said = (entry.description, entry.abilities, poison)
            blocks.append(Prose("\n\n".join(filter(None, said))))
        powers = [
            Line(
                power.name,
                signed(power.value),
                roll=f"{POWER}:{row}",
                entry=("spell", power.spell) if power.spell else None,
            )
            for row, power in own.powers.items()
        ]
        natures = [
            Line(each.name, hint=each.description, entry=(each.kind, each.slug))
            for each in _natures(rules, sheet, entry)
            if each
        ]
        listed = {"Innate powers": powers, "Its nature": natures}
        blocks += [Listing(lines, title) for title, lines in listed.items() if lines]
        return [Section("creature", "Creature", blocks)]


CHAPTERS: tuple[Chapter, ...] = (Bestiary(),)
