"""A draft as its page shows it."""

from dataclasses import dataclass
from itertools import groupby
from typing import Any

from characters import permissions
from characters.drafts.wizard import AnyRun, replay
from characters.models import Draft
from marchen.accounts.models import User
from marchen.web.forms import Controls
from rules.engine.errors import RuleError
from rules.engine.fields import Answer, Option
from rules.engine.journal import Taken
from rules.engine.procedure import Told
from rules.engine.prompts import Build, Choose, Ledger, Pick, Prompt
from rules.venues import venue_of

FILTER_FROM = 16
FOLD_FROM = 70
"""How many options a step has before it gets a search box, and before its groups start closed."""


@dataclass(frozen=True)
class PastStep:
    """`rewinds` says that going back here passes dice; `open` that this person may do so."""

    taken: Taken
    rewinds: bool
    open: bool


def ledger_of(prompt: Prompt[Any] | None, typed: Answer) -> Ledger | None:
    if not isinstance(prompt, Build | Pick):
        return None
    try:
        return prompt.ledger(typed)
    except RuleError as error:
        return Ledger(problems=[str(error)])


def _past(run: AnyRun, may_answer: bool, may_rewind: bool) -> list[PastStep]:
    past, dice_since = [], False
    for taken in reversed(run.taken):
        dice_since = dice_since or bool(taken.step.dice)
        # Taking back a step that only rolled would show the same dice again.
        is_a_choice = isinstance(taken.prompt, Build | Choose | Pick) and not taken.prompt.automatic
        allowed = may_rewind if dice_since else may_answer
        past.append(PastStep(taken, dice_since, is_a_choice and allowed))
    return past[::-1]


def _just_now(run: AnyRun) -> list[Taken | Told]:
    """The dice and the story since the player last acted."""
    events = run.events()
    asked = [i for i, e in enumerate(events) if isinstance(e, Taken) and not e.prompt.automatic]
    since = events[asked[-1] if asked else 0 :]
    return [event for event in since if isinstance(event, Told) or event.step.dice]


def _step_form(
    prompt: Prompt[Any] | None, typed: Answer, error: RuleError | None
) -> dict[str, Any]:
    form: dict[str, Any] = {"error": str(error or "")}
    if isinstance(prompt, Build):
        form["controls"] = Controls.of(prompt.fields, typed=typed, error=error)
        form["error"] = form["controls"].error
    if isinstance(prompt, Choose | Pick):
        options: list[tuple[Option, bool]] = [
            (option, f"pick:{option.value}" in typed or option.value == typed.get("choice"))
            for option in prompt.options
        ]
        form["groups"] = [(name, list(run)) for name, run in groupby(options, lambda o: o[0].group)]
        form["filterable"] = len(options) >= FILTER_FROM
        form["folded"] = len(options) >= FOLD_FROM and len(form["groups"]) > 1
    ledger = ledger_of(prompt, typed)
    # A form that has not been touched yet has done nothing wrong.
    form["ledger"] = ledger if ledger and (typed or ledger.facts) else None
    return form


def draft_page(
    draft: Draft,
    user: User,
    typed: Answer,
    error: RuleError | None = None,
    run: AnyRun | None = None,
) -> dict[str, Any]:
    run, game = run or replay(draft), draft.ruleset.game
    mine = draft.owner_id == user.pk
    may_answer = mine and draft.status == Draft.Status.OPEN
    revivable = draft.status in {Draft.Status.OPEN, Draft.Status.DIED}
    past = _past(run, may_answer, mine and revivable and user.has_perm(permissions.REWIND, draft))
    choices = [step for step in past if isinstance(step.taken.prompt, Build | Choose | Pick)]
    stages = list(draft.procedure.stages)
    reached = stages.index(run.tale.stage) if run.tale.stage in stages else 0
    has_sheet = draft.procedure.makes != "entries"
    return {
        "draft": draft,
        "game": game,
        "venue": venue_of(draft.ruleset, user),
        "run": run,
        "prompt": run.prompt,
        "mine": mine,
        "may_answer": may_answer,
        "stages": stages,
        "reached": reached if run.prompt else len(stages),
        "just_now": _just_now(run),
        "back": next((s for s in reversed(choices) if not s.taken.prompt.automatic), None),
        "past": [(name, list(steps)) for name, steps in groupby(past, lambda s: s.taken.chapter)],
        "sections": game.sections(run.tale.rules, run.tale.sheet) if has_sheet else [],
        "form": _step_form(run.prompt, typed, error),
    }
