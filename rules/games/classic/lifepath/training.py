"""What a career teaches: basic training, the skill tables and the skills of rank."""

from collections.abc import Sequence
from functools import partial

from rules.engine.fields import Option
from rules.engine.prompts import Choose, RollOn, Steps
from rules.engine.rulebook import per_rulebook
from rules.games.classic.lifepath.kinds import ADVANCED, Career, Training
from rules.games.classic.lifepath.life import (
    Life,
    Post,
    Worded,
    life_path_tables,
    settled,
    skill_swaps,
)
from rules.games.classic.lifepath.whims import lessons_ordered
from rules.games.classic.rules import Rules
from rules.games.classic.skills.kinds import Characteristic, Skill
from rules.games.classic.skills.learning import gain_skill
from rules.games.classic.skills.levels import levels


def basic_training(post: Post) -> Steps[None]:
    life = post.life

    def word(slugs: str) -> str:
        return ", ".join(map(life.skill_name, slugs.split()))

    if (post.career.slug, 0) in life.ranks_held:
        return
    rows = post.career.service_skills
    skills = list(dict.fromkeys(life.taught(row.skill) for row in rows if row.skill))
    key, title = life.key("basic-training"), "Basic training"
    if len(life.sheet.service.careers) == 1:
        skills = (yield from settled(key, title, " ".join(skills), word)).split()
    elif new := _untrained(life, skills):
        options = [Option(skill, life.skill_name(skill)) for skill in new]
        text = "A later career teaches one of its service skills at level 0."
        skills = [(yield from Worded(key, title, options, text=text, word=word))]
    else:
        return
    yield from life.learn_basics(key, skills, title)


def _untrained(life: Life, skills: list[str]) -> list[str]:
    known = levels(life.rules, life.sheet)
    return [skill for skill in skills if skill not in known]


def take_rank_skill(post: Post) -> Steps[None]:
    life, rank = post.life, post.stint.rank
    if (post.career.slug, rank) in life.ranks_held:
        return
    life.ranks_held.add((post.career.slug, rank))
    skill = life.taught(post.career.rank(rank).skill or "")
    key = life.key(f"rank-{rank}")
    title = post.career.rank(rank).title or post.name

    def word(slug: str) -> str:
        return f"{title}, with a level of {life.skill_name(slug)}" if slug else title

    if skill := (yield from settled(key, f"Rank {rank}", skill, word)):
        yield from gain_skill(life.tale, f"{key}/skill", skill)


def _describe(rules: Rules, row: Training) -> str:
    if row.skill:
        return rules.name(Skill, skill_swaps(rules).get(row.skill, row.skill))
    return f"+1 {rules.name(Characteristic, row.characteristic or '')}"


@per_rulebook
def _tables_offered(rules: Rules, career: str, schooled: bool) -> Sequence[Option]:
    needed = life_path_tables(rules).advanced_education
    return [
        Option(
            slug,
            name,
            ", ".join(_describe(rules, row) for row in rows),
            barred=f"It needs Education {needed}." if slug == ADVANCED and not schooled else "",
        )
        for slug, (name, rows) in rules.get(Career, career).tables().items()
    ]


def train(post: Post, slot: str, title: str) -> Steps[None]:
    """One roll on a table of the player's choice."""
    life, tables = post.life, post.career.tables()
    schooled = life.sheet.scores["education"] >= life.tables.advanced_education
    slug = yield from Choose(
        life.key(f"{slot}/table"),
        title,
        _tables_offered(life.rules, post.career.slug, schooled),
        text="Choose a table, and a die picks from it.",
        favoured=[s for s, (_, rows) in tables.items() if lessons_ordered(life, rows)],
    )
    name, rows = tables[slug]
    describe = partial(_describe, life.rules)
    row = yield from RollOn(life.key(f"{slot}/roll"), name, "1d6", rows, describe)
    if row.skill:
        yield from gain_skill(life.tale, life.key(f"{slot}/skill"), life.taught(row.skill))
    elif row.characteristic:
        life.improve(row.characteristic)
