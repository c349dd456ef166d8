from collections.abc import Mapping, Sequence

from rules.engine.feature import Feature
from rules.engine.fields import Number, Option
from rules.engine.generators import Generators
from rules.engine.procedure import Procedure
from rules.engine.prompts import Choose, Steps
from rules.engine.sheet import Action, Editor, Line, Listing, Section
from rules.games.universe.gear.kit import pay
from rules.games.universe.options import Rules
from rules.games.universe.sheet import MILS_IN_A_TRAN, PURSE, UniverseSheet, UniverseTale
from rules.games.universe.ships import jumping
from rules.games.universe.ships.generators import GENERATORS
from rules.games.universe.ships.kinds import JumpEngine
from rules.games.universe.ships.yard import UniverseYard
from rules.games.universe.worlds.tables import choice_of

SECTION = "hyperjumps"
RENEW = "renew-jump-engine"


def _renew(tale: UniverseTale) -> Steps[None]:
    sheet, log = tale.sheet, tale.sheet.jump_engine
    engine = tale.rules.get(JumpEngine, log.engine)
    price = engine.renewal * MILS_IN_A_TRAN
    short = f"the purse holds {PURSE.show(sheet.money)}" if price > sheet.money else ""
    payers = [Option("self", "From this purse", barred=short), Option("other", "Someone else pays")]
    text = f"It costs {PURSE.show(price)}, at a spaceport of class 3 or better."
    if (yield from Choose("payer", "Who pays?", payers, text=text)) == "self":
        pay(sheet, price, "The work")
    log.jumps = log.light_years = 0
    tale.tell(f"The {engine.name.lower()} is as good as new.")


class Navigators(Feature):
    """A navigator's sheet keeps the log of the engine that they work."""

    procedures = {RENEW: Procedure("Renew the jump engine", _renew, "changes")}

    def sections(self, rules: Rules, sheet: UniverseSheet) -> Sequence[Section]:
        if jumping.NAVIGATION not in sheet.skills:
            return ()
        log, obstacle = sheet.jump_engine, jumping.obstacle(rules, sheet)
        hint = obstacle or "The atlas gives the light years and the spaceport."
        lines = [Line("Hyperjump", hint=hint, roll="" if obstacle else jumping.KEY)]
        if engine := rules.find(JumpEngine, log.engine):
            is_worn = engine.renewal and (log.jumps or log.light_years)
            lines.append(
                Line(
                    engine.name,
                    hint=jumping.wear(engine, log),
                    entry=(engine.kind, engine.slug),
                    actions=[Action("Renew", RENEW)] if is_worn else (),
                )
            )
        return [Section(SECTION, "Hyperjumps", [Listing(lines)], in_play=False)]

    def editors(self, rules: Rules, sheet: UniverseSheet) -> Mapping[str, Editor]:
        if jumping.NAVIGATION not in sheet.skills:
            return {}
        fields = [
            choice_of(rules, JumpEngine, "jump_engine.engine", "The ship's engine", "standard"),
            Number("jump_engine.jumps", "Jumps since renewal", 0, 10**6),
            Number("jump_engine.light_years", "Light years since renewal", 0, 10**9),
        ]
        return {SECTION: Editor(fields)}


FEATURES: list[Feature] = [UniverseYard(), Navigators(), Generators(*GENERATORS)]
