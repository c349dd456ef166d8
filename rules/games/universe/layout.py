"""How a character's sheet is drawn. A creature's ratings are drawn with its hits."""

from collections.abc import Mapping, Sequence
from typing import Any

from rules.engine.sheet import (
    Action,
    Block,
    Editor,
    Fact,
    Facts,
    Layout,
    Line,
    Scores,
    Section,
    story_section,
)
from rules.games.universe.creation.kinds import Profession, Standing
from rules.games.universe.creation.youth import study_words
from rules.games.universe.editors import TEMPERATURES, editors
from rules.games.universe.gear import outfit
from rules.games.universe.grids import grids
from rules.games.universe.kinds import Characteristic, Environ, Gravity, Skill, SubSkill
from rules.games.universe.options import Rules, UniverseOptions
from rules.games.universe.sheet import PURSE, UniverseSheet
from rules.games.universe.skill_lines import skills_section


class UniverseLayout(Layout[UniverseOptions, UniverseSheet]):
    def sections(self, rules: Rules, sheet: UniverseSheet) -> Sequence[Section]:
        story = story_section(sheet)
        if sheet.harm.beast:
            return [Section("identity", "Identity", [Facts([Fact("Name", sheet.name)])]), story]
        if not sheet.scores:
            return [_identity(rules, sheet), _habitat(rules, sheet)]
        parts = (_identity, _scores, skills_section, _habitat)
        return [*(part(rules, sheet) for part in parts), story]

    def editors(self, rules: Rules, sheet: UniverseSheet) -> Mapping[str, Editor]:
        return editors(rules, sheet)

    def tagline(self, rules: Rules, sheet: UniverseSheet) -> str:
        if beast := sheet.harm.beast:
            return f"Creature, Combat {beast.combat}, Agility {beast.agility}"
        best = max(sheet.skills, key=sheet.level, default="")
        parts = [
            rules.name(Profession, sheet.profession) + (f" ({sheet.rank})" if sheet.rank else ""),
            f"{rules.name(Skill, best)} {sheet.level(best)}" if sheet.level(best) else "",
            "" if sheet.age is None else f"age {sheet.age}",
        ]
        return ", ".join(filter(None, parts)) or "Unskilled"

    def digest(self, rules: Rules, sheet: UniverseSheet) -> dict[str, Any]:
        levels = {rules.name(Skill, slug): level for slug, level in sheet.skills.items()}
        return {
            "name": sheet.name,
            "age": sheet.age,
            "profession": rules.name(Profession, sheet.profession),
            "years": sheet.years,
            "rank": sheet.rank,
            "standing": rules.name(Standing, sheet.standing),
            "scores": {each.name: sheet.full(each.slug) for each in rules.all(Characteristic)},
            "skills": {name: level for name, level in levels.items() if level},
            "familiar": [name for name, level in levels.items() if not level],
            "sub_skills": {rules.name(SubSkill, s): n for s, n in sheet.sub_skills.items()},
            "environs": {rules.name(Environ, s): n for s, n in sheet.environs.items()},
            "gravities": {rules.name(Gravity, s): n for s, n in sheet.gravities.items()},
            "urban": sheet.urban,
            "mils": sheet.money,
            "gear": [each.name for each in (*sheet.kit.items.values(), *sheet.kit.robots.values())],
        }


def _identity(rules: Rules, sheet: UniverseSheet) -> Section:
    calling = rules.name(Profession, sheet.profession)
    facts = [
        Fact(
            "Profession", f"{calling}, {sheet.years} years" if calling and sheet.years else calling
        ),
        Fact("Rank", sheet.rank),
        Fact("Age", "" if sheet.age is None else str(sheet.age)),
        Fact("Social standing", rules.name(Standing, sheet.standing)),
        Fact("Studies", study_words(rules, sheet)),
        Fact("Languages", sheet.languages and f"Universal, {sheet.languages}"),
        Fact("Pension", f"{PURSE.show(sheet.pension)} a year" if sheet.pension else ""),
        Fact("Distinctions", sheet.distinctions),
    ]
    # It stands at the top of the sheet, where a new player looks before their first fight.
    unarmed = outfit.wants_a_kit(rules, sheet)
    return Section(
        "identity",
        "Identity",
        [Facts(facts)],
        actions=[Action("Buy a starting kit", outfit.STARTING_KIT)] * unarmed,
        advice=["No weapon yet. Buy a starting kit, or visit the shop."] * unarmed,
    )


def _scores(rules: Rules, sheet: UniverseSheet) -> Section:
    def tile(entry: Characteristic) -> Line:
        now, full = sheet.current(entry.slug), sheet.full(entry.slug)
        hint = f"of {full}" if now < full else ""
        return Line(entry.name, str(now), hint, entry=(entry.kind, entry.slug))

    tiles = [tile(each) for each in rules.all(Characteristic)]
    return Section("scores", "Characteristics", [Scores(tiles)])


def _habitat(rules: Rules, sheet: UniverseSheet) -> Section:
    facts = [
        Fact("Home", rules.name(Environ, sheet.home_environ)),
        Fact("Comfortable in", TEMPERATURES.get(sheet.temperature, "")),
        Fact("Urban", str(sheet.urban)),
    ]
    blocks: list[Block] = [Facts(facts), *grids(rules, sheet)]
    return Section("habitat", "Environs and gravity", blocks, in_play=False)
