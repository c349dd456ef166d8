"""Psionics, wonders and cybertech, as features of the game."""

from collections.abc import Mapping, Sequence

from rules.engine.feature import Feature
from rules.engine.sheet import Editor, Section
from rules.games.omnirole.options import Rules
from rules.games.omnirole.powers import sections
from rules.games.omnirole.powers.cybertech import IMPLANTS
from rules.games.omnirole.powers.faith import Callings, gain_faith
from rules.games.omnirole.powers.kinds import KINDS
from rules.games.omnirole.powers.talents import Talents
from rules.games.omnirole.sheet import OmniProcedure, OmniSheet


class Powers(Feature):
    kinds = KINDS
    procedures = {
        sections.GAIN_FAITH: OmniProcedure("Gain or lose faith", gain_faith, "changes"),
        sections.FIT_IMPLANT: OmniProcedure(sections.SURGERY.label, IMPLANTS.acquire, "changes"),
    }

    def sections(self, rules: Rules, sheet: OmniSheet) -> Sequence[Section]:
        return sections.sections(rules, sheet)

    def editors(self, rules: Rules, sheet: OmniSheet) -> Mapping[str, Editor]:
        return dict(sections.editors(rules, sheet))


FEATURES: tuple[Feature, ...] = (Powers(), Talents(), Callings(), IMPLANTS)
