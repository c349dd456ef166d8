"""A period's training, by answering the prompts of the sheet's own training procedure."""

from contextlib import suppress

from rules.engine.fields import Number, Option, chosen
from rules.engine.procedure import Tale
from rules.engine.prompts import Build, Choose
from rules.games.classic.rules import ClassicTale, Rules
from rules.games.classic.sheet import ClassicSheet
from rules.games.classic.skills.learning import TRAINING


def courses(rules: Rules, sheet: ClassicSheet) -> list[Option]:
    prompt = next(TRAINING.steps(Tale(rules, sheet)))
    assert isinstance(prompt, Choose)
    return list(prompt.options)


def train_for(tale: ClassicTale, skill: str, weeks: int) -> None:
    """Weeks left over go towards the level after."""
    chosen(courses(tale.rules, tale.sheet), skill, "Skill")
    while weeks:
        steps = TRAINING.steps(tale)
        next(steps)
        prompt = steps.send(skill)
        assert isinstance(prompt, Build)
        needed = prompt.fields[0]
        assert isinstance(needed, Number)
        spent = min(weeks, needed.high)
        weeks -= spent
        with suppress(StopIteration):
            steps.send({needed.name: spent})
