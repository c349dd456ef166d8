from collections.abc import Sequence
from typing import Any

from pydantic import ValidationError

from rules.engine.errors import RuleError, first_problem
from rules.engine.shipyard import Plan, Shipyard, Stage, Survey, Template
from rules.games.classic.options import ClassicOptions
from rules.games.classic.rules import Rules
from rules.games.classic.shipyard import description, survey
from rules.games.classic.shipyard.design import Design, Program
from rules.games.classic.shipyard.kinds import KINDS, CommonVessel, Hull
from rules.games.classic.shipyard.stages import Questions
from rules.games.classic.shipyard.vessel import vessel_of

BARE = {
    "starship": Design(
        hull="200-tons",
        jump_drive="a",
        manoeuvre_drive="a",
        power_plant="a",
        parsecs=1,
        software=(Program(program="jump-control"),),
        staterooms=2,
    ),
    "small craft": Design(
        hull="20-tons",
        manoeuvre_drive="small-a",
        power_plant="small-a",
        weeks=1,
        cockpit="one-seat-cockpit",
    ),
}
"""The least that flies, so that a new design starts with nothing wrong."""


def design_of(plan: Plan) -> Design:
    try:
        return Design.model_validate(plan)
    except ValidationError as error:
        raise RuleError(f"This design cannot be read. {first_problem(error)}") from None


class ClassicShipyard(Shipyard):
    kinds = KINDS

    def is_open(self, options: ClassicOptions) -> bool:
        return options.has_science_fiction

    def templates(self, rules: Rules) -> Sequence[Template]:
        bare = [
            Template(f"new-{name.replace(' ', '-')}", f"New {name}", "", _plan(design))
            for name, design in BARE.items()
        ]
        return [*bare, *(_template(rules, entry) for entry in rules.all(CommonVessel))]

    def stages(self, rules: Rules, plan: Plan) -> Sequence[Stage]:
        return Questions(rules, plan).stages()

    def settle(self, rules: Rules, values: Plan) -> Plan:
        return _plan(design_of(_without_blanks(values)))

    def proofread(self, plan: Plan) -> None:
        design_of(plan)

    def survey(self, rules: Rules, plan: Plan) -> Survey:
        return survey.survey(rules, design_of(plan))

    def describe(self, rules: Rules, name: str, plan: Plan) -> str:
        return description.describe(rules, name, vessel_of(rules, design_of(plan)))


def _plan(design: Design) -> dict[str, Any]:
    return design.model_dump(mode="json")


def _template(rules: Rules, entry: CommonVessel) -> Template:
    small = rules.get(Hull, entry.design.hull).small_craft
    plan = {**_plan(entry.design), "purpose": entry.description[:500]}
    shelf = "Common small craft" if small else "Common ships"
    return Template(entry.slug, entry.name, shelf, plan, (entry.kind, entry.slug))


def _without_blanks(values: Plan) -> dict[str, Any]:
    """A choice of nothing is read as blank, and stored as the field's default."""
    return {
        name: [_without_blanks(row) for row in value] if isinstance(value, list) else value
        for name, value in values.items()
        if value != ""
    }
