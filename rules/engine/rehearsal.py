"""The last guard on a house rule: play a little under the rules that it would make."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import Any

from rules.engine.dice import RandomDice
from rules.engine.entries import Entry
from rules.engine.errors import RuleError
from rules.engine.fields import Choice, Field, read_answer
from rules.engine.game import CREATION, AnyGame
from rules.engine.generators import Scribe, generators_of
from rules.engine.journal import Run
from rules.engine.procedure import Tale
from rules.engine.rulebook import Rulebook

Rules = Rulebook[Any]
Scene = Callable[[Rules], object]

MOST_DICE = 100_000
MOST_SPOTLIT = 8
LIVES = 4
"""Lives tried for each wish, since the dice may keep the first out of the career asked for."""


class _CountedDice(RandomDice):
    """Seeded, so that a verdict can be repeated, and finite, so that a rehearsal ends."""

    def __init__(self, seed: int = 0) -> None:
        super().__init__(seed)
        self._left = MOST_DICE

    def roll(self, sides: int) -> int:
        self._left -= 1
        if self._left < 0:
            raise RuleError(f"It would take more than {MOST_DICE:,} dice.")
        return super().roll(sides)


def rehearse(
    game: AnyGame, now: Rules, proposed: Rules, changed: Sequence[Entry], sheets: Sequence[Any]
) -> None:
    """Refuse rules that break something which works now. `sheets` are those of people in play."""
    for what, scene in _scenes(game, proposed, {entry.slug for entry in changed}, sheets):
        if (fault := _fault(scene, proposed)) and not _fault(partial(_unless_new, scene), now):
            reason = f" {fault}" if isinstance(fault, RuleError) else ""
            raise RuleError(f"With that change the game could no longer {what}.{reason}") from fault


def _fault(scene: Scene, rules: Rules) -> Exception | None:
    try:
        scene(rules)
    except Exception as fault:
        return fault
    return None


class _NotOfferedError(RuleError):
    """A scene asked for an entry that these rules do not have."""


def _unless_new(scene: Scene, rules: Rules) -> None:
    with suppress(_NotOfferedError):
        scene(rules)


def _scenes(
    game: AnyGame, rules: Rules, slugs: set[str], sheets: Sequence[Any]
) -> Iterator[tuple[str, Scene]]:
    yield "make a check", partial(_make_checks, game, slugs)
    yield "draw a blank sheet", partial(_draw, game, game.sheet())
    yield "stock its shop", partial(_stock, game)
    for sheet in sheets:
        yield f"draw the sheet of {sheet.name}", partial(_draw, game, sheet)
    for seed in (1, 2):
        yield "make a character", partial(_live, game, {}, seed)
    for wish in _wishes(game.procedures[CREATION].order_fields, rules, slugs):
        yield "make a character", partial(_live, game, wish, 3)
    for name, procedure in game.procedures.items():
        if name != CREATION:
            yield f"go through “{procedure.title}”", partial(_go_through, game, name)
    for slug, generator in generators_of(game.features, rules).items():
        for wish in ({}, *_wishes(generator.fields, rules, slugs)):
            yield f"generate “{generator.title}”", partial(_generate, game, slug, wish)


def _offers(fields: Sequence[Field]) -> Iterator[tuple[str, str]]:
    return ((f.name, o.value) for f in fields if isinstance(f, Choice) for o in f.options)


def _wishes(
    fields: Callable[[Rules], Sequence[Field]], rules: Rules, slugs: set[str]
) -> list[dict[str, str]]:
    """Answers that ask for the changed entries by name."""
    # Fields that cannot be listed fail again in the scene that asks for nothing.
    with suppress(Exception):
        named = ({name: value} for name, value in _offers(fields(rules)) if value in slugs)
        return list(islice(named, MOST_SPOTLIT))
    return []


def _require_offered(fields: Sequence[Field], wish: dict[str, str]) -> None:
    if not set(wish.items()) <= set(_offers(fields)):
        raise _NotOfferedError


def _draw(game: AnyGame, sheet: Any, rules: Rules) -> None:
    game.sections(rules, sheet)
    game.editors(rules, sheet)
    game.layout.tagline(rules, sheet)


def _make_checks(game: AnyGame, slugs: set[str], rules: Rules) -> None:
    checks, sheet = game.checks, game.sheet()
    checks.bare(rules, 0, None, None).odds()
    keys = [option.value for option in checks.subjects(rules, sheet)]
    spotlit = [key for key in keys if key.rpartition(":")[2] in slugs][:MOST_SPOTLIT]
    for key in spotlit + keys[:: len(keys) // MOST_SPOTLIT + 1]:
        try:
            subject = checks.subject(rules, sheet, key)
        except RuleError:
            continue
        situation = read_answer(checks.situation(rules, subject), {})
        with suppress(RuleError):
            checks.check(rules, subject, situation).roll(_CountedDice())


def _stock(game: AnyGame, rules: Rules) -> None:
    if game.shop:
        sheet = game.sheet()
        game.shop.wares(rules, sheet, read_answer(game.shop.place(rules, sheet), {}))


def _live(game: AnyGame, wish: dict[str, str], seed: int, rules: Rules) -> None:
    creation, dice = game.procedures[CREATION], _CountedDice(seed)
    _require_offered(creation.order_fields(rules), wish)
    for _ in range(LIVES):
        run = Run(creation, Tale(rules, game.sheet(), order=dict(wish)))
        run.finish(dice)
        if not run.tale.died and creation.fits(run.tale.sheet, wish):
            break
    _draw(game, game.sheet.load(run.tale.sheet.dump()), rules)


def _go_through(game: AnyGame, name: str, rules: Rules) -> None:
    procedure = game.procedures[name]
    # Most procedures on a sheet rightly refuse a blank one, so only a crash counts against them.
    with suppress(*([RuleError] if procedure.makes == "changes" else [])):
        Run(procedure, Tale(rules, game.sheet())).finish(_CountedDice())


def _generate(game: AnyGame, slug: str, wish: dict[str, str], rules: Rules) -> None:
    generator = generators_of(game.features, rules).get(slug)
    if generator is None:
        raise _NotOfferedError
    fields = generator.fields(rules)
    _require_offered(fields, wish)
    generator.make(rules, read_answer(fields, wish), Scribe(_CountedDice()))
