"""A character's race on the sheet, and the builder of new races."""

from collections.abc import Iterator, Mapping, Sequence

from rules.engine.checks import total_of
from rules.engine.feature import Feature
from rules.engine.fields import Field, Number, signed
from rules.engine.sheet import Action, Editor, Line, Listing, Rows, Section
from rules.games.omnirole.figures import Figures
from rules.games.omnirole.options import Rules
from rules.games.omnirole.powers import psionics, sections, wonders
from rules.games.omnirole.powers.cybertech import IMPLANTS
from rules.games.omnirole.powers.shelves import MOST_SKILL
from rules.games.omnirole.races import builder, chapter, pricing
from rules.games.omnirole.races.boosts import race_of, traits
from rules.games.omnirole.races.choosing import BLESSINGS, Races, gifts
from rules.games.omnirole.races.kinds import KINDS, Race
from rules.games.omnirole.sheet import OmniProcedure, OmniSheet

BLESS = Action("Receive a blessing", "receive-blessing")


def _lines(rules: Rules, sheet: OmniSheet) -> Iterator[Line]:
    if race := race_of(rules, sheet):
        changes = ", ".join(map(pricing.adjustment_words, race.adjustments))
        hint = race.description + f" {changes}." * bool(changes)
        yield Line(race.name, hint=hint, entry=(race.kind, race.slug))
    if not (race or sheet.race.blessings):
        return
    figures = Figures(rules, sheet)
    for each in chapter.innates(rules, sheet):
        terms = ", ".join(filter(None, [each.dice, f"{each.endurance} ED"]))
        yield Line(
            f"{each.spell.name} ({terms})",
            signed(total_of(chapter.modifiers(figures, each))),
            each.spell.description,
            roll=each.key,
            entry=(each.spell.kind, each.spell.slug),
        )
    yield from sections.fitting_lines(figures, traits(rules, sheet))


class Peoples(Feature):
    """Its section also opens the way to powers that have no section on this sheet yet."""

    kinds = KINDS
    procedures = {
        "build-race": OmniProcedure(
            "Build a race", builder.build_race, "entries", stages=builder.STAGES
        ),
        BLESS.procedure: OmniProcedure(BLESS.label, BLESSINGS.acquire, "changes"),
    }

    def sections(self, rules: Rules, sheet: OmniSheet) -> Sequence[Section]:
        if sheet.combat.block:
            return ()
        lines = list(_lines(rules, sheet))
        uncut = IMPLANTS.offered(rules, sheet) and not sheet.powers.implants
        actions = [BLESS] * BLESSINGS.offered(rules, sheet) + [sections.SURGERY] * uncut
        rolled = any(line.roll or line.children for line in lines)
        listing = Listing(lines, empty="Human.")
        return [Section("race", "Race and gifts", [listing], actions=actions, in_play=rolled)]

    def editors(self, rules: Rules, sheet: OmniSheet) -> Mapping[str, Editor]:
        if sheet.combat.block:
            return {}
        fields: list[Field] = [
            sections.choice_of("race.slug", "Race", rules.all(Race), "Not chosen")
        ]
        for gift in gifts(rules, sheet):
            fields.append(Number(f"race.skills.{gift.key}", f"{gift.name} skill", 0, MOST_SKILL))
        if rules.options.wonders and not wonders.calling_of(rules, sheet):
            fields += sections.faith_fields(rules)
        rows: list[Rows] = []
        if rules.options.blessings or sheet.race.blessings:
            rows.append(BLESSINGS.table(rules))
        if rules.options.psionics and not psionics.gifts(rules, sheet.powers.psi):
            rows.append(sections.psi_table(rules))
        if IMPLANTS.offered(rules, sheet) and not sheet.powers.implants:
            rows.append(IMPLANTS.table(rules))
        return {"race": Editor(fields, rows)}


FEATURES: tuple[Feature, ...] = (Peoples(), Races(), BLESSINGS)
