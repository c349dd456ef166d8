"""Buying implants, within the body index."""

from collections.abc import Iterable, Sequence

from rules.engine.sheet import Fact
from rules.games.omnirole.options import Rules
from rules.games.omnirole.powers import body
from rules.games.omnirole.powers.kinds import Implant
from rules.games.omnirole.powers.shelves import Shelf
from rules.games.omnirole.powers.state import Fitted
from rules.games.omnirole.sheet import OmniSheet


class Implants(Shelf):
    slug = "implants"
    title = "Implants"
    rank = 56
    hint = "Cybertech, paid for in points and in body index."
    kind = Implant
    path = "powers.implants"

    def rows(self, sheet: OmniSheet) -> dict[str, Fitted]:
        return sheet.powers.implants

    def offered(self, rules: Rules, sheet: OmniSheet) -> bool:
        return rules.options.tech_level >= rules.options.cybertech_from

    def costs_experience(self, rules: Rules) -> bool:
        return rules.options.implants_cost_experience

    def facts(self, rules: Rules, sheet: OmniSheet) -> Sequence[Fact]:
        return [Fact("Body index", f"{body.body_index(rules, sheet):g}".replace("-", "−"))]

    def problems(self, rules: Rules, sheet: OmniSheet) -> Iterable[str]:
        yield from super().problems(rules, sheet)
        if (index := body.body_index(rules, sheet)) < 0:
            yield f"These implants take {-index:g} more body index than a body has."


IMPLANTS = Implants()
