"""What can be done to a draft. Each operation replays it, takes a step and stores the journal."""

from contextlib import suppress
from typing import Any

from django.db import transaction

from characters import permissions, revisions, signals
from characters.models import NAME_LIMIT, Character, Draft
from marchen.accounts.models import User
from rules import access
from rules.engine.amending import Amendment
from rules.engine.changes import difference
from rules.engine.dice import Dice
from rules.engine.errors import RuleError
from rules.engine.fields import Answer, Text, plain_text
from rules.engine.journal import Journal, Run, Taken
from rules.engine.procedure import Tale, Told
from rules.engine.prompts import Build
from rules.engine.time import counted
from rules.house import amendments
from rules.models import Ruleset
from rules.rulebooks import rulebook_of
from rules.venues import homeworlds_of

AnyRun = Run[Any, Any]

MOST_LIVES_LOST = 50


class StrandedError(RuleError):
    """A journal that was good when it was written does not fit the rules now in force."""


def _tale(draft: Draft) -> Tale[Any, Any]:
    rules = rulebook_of(draft.ruleset, draft.options)
    return Tale(
        rules, draft.ruleset.game.sheet.load(draft.start), draft.argument, worlds=draft.worlds
    )


def replay(draft: Draft, journal: Journal | None = None) -> AnyRun:
    tale = _tale(draft)
    try:
        return Run(draft.procedure, tale, journal or Journal.load(draft.journal))
    except Exception as fault:
        # A procedure that is handed an answer which it no longer offers may fail in any way.
        raise StrandedError("The rules have changed since this was begun.") from fault


@transaction.atomic
def begin(
    user: User,
    ruleset: Ruleset,
    procedure: str,
    dice: Dice,
    *,
    character: Character | None = None,
    argument: str = "",
    key: str = "",
) -> Draft:
    ruleset.lock()
    if character:
        revisions.lock(character)
    key = plain_text(key)[:64]
    if key and (earlier := Draft.objects.filter(owner=user, key=key).first()):
        return earlier
    makes_character = ruleset.game.procedures[procedure].makes == "character"
    draft = Draft.objects.create(
        owner=user,
        ruleset=ruleset,
        character=character,
        procedure_name=procedure,
        procedure_version=ruleset.game.procedures[procedure].version,
        argument=plain_text(argument)[:200],
        start=(character.sheet() if character else ruleset.game.sheet()).dump(),
        options=rulebook_of(ruleset).options.model_dump(),
        worlds=homeworlds_of(ruleset) if makes_character else [],
        key=key,
    )
    run = Run(draft.procedure, _tale(draft))
    run.proceed(dice)
    _store(draft, run, run.events())
    return draft


def hold(draft: Draft) -> None:
    draft.ruleset.lock()
    draft.refresh_from_db(
        fields=["journal", "status", "rewinds"], from_queryset=Draft.objects.select_for_update()
    )
    if draft.status != Draft.Status.OPEN:
        raise RuleError("This has ended, so it can no longer be changed.")


def _has_died(draft: Draft, run: AnyRun) -> bool:
    return run.tale.died and draft.procedure.makes == "character" and run.prompt is None


def _store(draft: Draft, run: AnyRun, events: list[Taken | Told]) -> None:
    draft.journal = run.journal.dump()
    draft.name = run.tale.sheet.name[:NAME_LIMIT]
    if _has_died(draft, run):
        draft.status = Draft.Status.DIED
    draft.save()
    signals.draft_advanced.send(Draft, draft=draft, events=events)
    if run.prompt is None and draft.procedure.makes == "changes":
        # If the sheet has moved on meanwhile, the draft stays open and its page says why.
        with suppress(RuleError):
            conclude(draft)


@transaction.atomic
def answer(draft: Draft, key: str, given: Answer, dice: Dice) -> AnyRun:
    hold(draft)
    run = replay(draft)
    known = len(run.events())
    run.answer(key, given, dice)
    _store(draft, run, run.events()[known:])
    return run


def _finish(run: AnyRun, dice: Dice, begun: Answer) -> None:
    if isinstance(run.prompt, Build) and run.prompt.key == begun.get("step"):
        words = {f.name for f in run.prompt.fields if isinstance(f, Text)}
        typed = {name: text for name, text in begun.items() if name in words and text.strip()}
        run.answer(run.prompt.key, {**run.prompt.improvise(dice), **typed}, dice)
    run.finish(dice)


@transaction.atomic
def improvise(draft: Draft, dice: Dice, begun: Answer | None = None) -> None:
    """Finish the draft. Words already typed into the open step, such as a name, are kept.

    Until a die has been seen, a life that ends in death is begun again, as its player would have
    to do. After that it stands, or good scores could be carried past every danger.
    """
    hold(draft)
    run, lost = replay(draft), 0
    known = len(run.events())
    unrolled = not (run.journal.kept_dice or any(step.dice for step in run.journal.steps))
    _finish(run, dice, begun or {})
    while unrolled and _has_died(draft, run) and lost < MOST_LIVES_LOST:
        run, lost = replay(draft), lost + 1
        _finish(run, dice, begun or {})
    again = Told(run.tale.chapter, f"Began again after {counted(lost, 'early death')}.")
    _store(draft, run, run.events()[known:] + ([again] if lost else []))


@transaction.atomic
def go_back(draft: Draft, key: str) -> None:
    """Going back past a die gives foreknowledge, so it needs leave and leaves a mark."""
    may_rewind = draft.owner.has_perm(permissions.REWIND, draft)
    if may_rewind:
        Draft.objects.filter(pk=draft.pk, status=Draft.Status.DIED).update(status=Draft.Status.OPEN)
    hold(draft)
    journal = Journal.load(draft.journal)
    rewinding = journal.has_seen_dice_since(key)
    if rewinding and not may_rewind:
        raise RuleError("At this table, dice that have been rolled stand.")
    journal.go_back(key)
    draft.journal = journal.dump()
    draft.rewinds += rewinding
    run = replay(draft)
    notice = Told(run.tale.chapter, "Went back past dice that had been rolled.")
    _store(draft, run, [notice] if rewinding else [])


@transaction.atomic
def abandon(draft: Draft) -> None:
    hold(draft)
    draft.status = Draft.Status.ABANDONED
    draft.save()
    signals.draft_advanced.send(Draft, draft=draft, events=[])


@transaction.atomic
def conclude(draft: Draft) -> None:
    """Apply what the procedure came to, once. From here on nothing depends on its replay."""
    hold(draft)
    run = replay(draft)
    if run.prompt is not None:
        raise RuleError("There are still steps to take.")
    sheet, user = run.tale.sheet, draft.owner
    if draft.procedure.makes == "character":
        draft.character = revisions.make_character(
            user, draft.ruleset, sheet, "Made in the wizard", rewinds=draft.rewinds
        )
    elif draft.character:
        if not user.has_perm(permissions.PLAY, draft.character):
            raise RuleError("That character is no longer yours to play.")
        with revisions.changing(draft.character, user, draft.procedure.title) as operation:
            operation.apply(difference(draft.start, sheet.dump()))
    elif access.may(user, access.AMEND, draft.ruleset):
        made = run.tale.entries
        news = f"Added {', '.join(map(amendments.title_of, made))}."
        amendments.amend(draft.ruleset, user, [Amendment(entry) for entry in made], news)
    else:
        raise RuleError("Only a referee can add to a campaign's rules.")
    draft.status = Draft.Status.FINISHED
    draft.save()
    signals.draft_advanced.send(Draft, draft=draft, events=[])
