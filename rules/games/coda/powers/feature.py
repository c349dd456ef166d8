"""Spells and crafts on the sheet."""

from collections.abc import Mapping, Sequence

from rules.engine.errors import RuleError
from rules.engine.feature import Feature
from rules.engine.fields import Flag, Number, Option
from rules.engine.procedure import Procedure
from rules.engine.prompts import Ledger, Pick, Steps
from rules.engine.sheet import Action, Editor, Fact, Facts, Line, Listing, Section
from rules.engine.time import counted
from rules.games.coda.options import Rules
from rules.games.coda.powers import crafting, innate, repairing
from rules.games.coda.powers.chapter import known_spells, picks_left
from rules.games.coda.powers.kinds import KINDS, Spell
from rules.games.coda.sheet import CodaSheet, CodaTale


def _learn_spells(tale: CodaTale) -> Steps[None]:
    rules, sheet = tale.rules, tale.sheet
    if (left := picks_left(rules, sheet)) <= 0:
        raise RuleError("There are no spell picks to spend. Spellcasting or Channeling gives five.")
    options = [
        Option(
            each.slug,
            f"{each.name} ({counted(each.picks, 'pick')}, TN {each.target})",
            each.description,
            group=each.specialty,
            barred="it costs more picks than are left." if each.picks > left else "",
        )
        for each in sorted(rules.all(Spell), key=lambda spell: spell.specialty)
        if not sheet.powers.spells.get(each.slug)
    ]

    def account(slugs: list[str]) -> Ledger:
        spare = left - sum(rules.get(Spell, slug).picks for slug in slugs)
        problems = [f"That is {counted(-spare, 'pick')} too many."] if spare < 0 else []
        return Ledger([Fact("Picks left", str(spare))], problems)

    slugs = [each.value for each in options]
    asked = Pick("spells", "Which spells?", options, 0, left, favoured=slugs, account=account)
    for slug in (yield from asked):
        sheet.powers.spells[slug] = True
        tale.tell(f"{sheet.name} learns {rules.name(Spell, slug)}.")


def _actions(jobs: Mapping[str, bool]) -> list[Action]:
    procedures = PowersAndCrafts.procedures
    return [Action(procedures[job].title, job) for job, offered in jobs.items() if offered]


def _spells(rules: Rules, sheet: CodaSheet) -> Section | None:
    known, left = known_spells(rules, sheet), picks_left(rules, sheet)
    if not (known or left):
        return None
    inborn = innate.spells(rules, sheet)
    jobs = {
        "learn-spells": left > 0,
        "practise-spell": left > 0 and len(known) > len(inborn),
        "innate-spell": bool(inborn),
    }
    lines = [
        Line(
            s.name,
            "Innate" if s in inborn else f"TN {s.target}",
            s.description,
            roll=f"spell:{s.slug}",
            entry=(s.kind, s.slug),
        )
        for s in known
    ]
    facts = [
        Fact("Spell picks to spend", str(left) if left > 0 else ""),
        Fact("Cast today", str(sheet.powers.cast or "")),
        Fact("Innate uses left today", str(innate.uses_left(sheet)) if inborn else ""),
    ]
    return Section(
        "spells",
        "Spells",
        [Listing(lines, empty="No spells learned yet."), Facts(facts)],
        actions=_actions(jobs),
        advice=[f"These cost {counted(-left, 'pick')} more than were earned."] if left < 0 else [],
    )


class PowersAndCrafts(Feature):
    kinds = KINDS
    procedures = {
        "learn-spells": Procedure("Learn spells", _learn_spells, "changes"),
        "practise-spell": Procedure("Make a spell innate", innate.practise, "changes"),
        "innate-spell": Procedure("Use an innate spell", innate.use, "changes"),
        "repair-arms": Procedure("Repair a weapon or armor", repairing.repair, "changes"),
        "appraise-arms": Procedure("Appraise a weapon or armor", repairing.appraise, "changes"),
        "make-arms": Procedure("Make a weapon or armor", crafting.make_arms, "changes"),
        "brew-poison": Procedure("Brew a poison", crafting.brew_poison, "changes"),
    }

    def sections(self, rules: Rules, sheet: CodaSheet) -> Sequence[Section]:
        found = [section] if (section := _spells(rules, sheet)) else []
        crafts, appraisals = crafting.crafts(rules, sheet), repairing.appraisals(rules, sheet)
        if crafts or appraisals:
            making = dict.fromkeys(("make-arms", "repair-arms", "brew-poison"), bool(crafts))
            jobs = _actions(making | {"appraise-arms": bool(appraisals)})
            lines = Listing([Line(each.label, roll=each.value) for each in (*crafts, *appraisals)])
            found.append(Section("workshop", "Workshop", [lines], actions=jobs, in_play=False))
        return found

    def editors(self, rules: Rules, sheet: CodaSheet) -> Mapping[str, Editor]:
        if not _spells(rules, sheet):
            return {}
        flags = [Flag(f"powers.spells.{each.slug}", each.name) for each in rules.all(Spell)]
        return {"spells": Editor([Number("powers.cast", "Cast today", 0, 999), *flags])}


FEATURES: list[Feature] = [PowersAndCrafts()]
