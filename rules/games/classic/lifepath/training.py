"""What a career teaches: basic training, the skill tables and the skills of rank."""

from rules.engine.fields import Option
from rules.engine.prompts import Choose, RollOn, Steps
from rules.games.classic.lifepath.kinds import ADVANCED, Training
from rules.games.classic.lifepath.life import Life, Post, Worded, settled
from rules.games.classic.lifepath.whims import lessons_ordered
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


def train(post: Post, slot: str, title: str) -> Steps[None]:
    """One roll on a table of the player's choice."""
    life, career = post.life, post.career

    def describe(row: Training) -> str:
        if row.skill:
            return life.skill_name(life.taught(row.skill))
        return f"+1 {life.score_name(row.characteristic or '')}"

    tables = career.tables()
    needed = life.tables.advanced_education
    unschooled = f"It needs Education {needed}." if life.sheet.scores["education"] < needed else ""
    options = [
        Option(
            slug,
            name,
            ", ".join(map(describe, rows)),
            barred=unschooled if slug == ADVANCED else "",
        )
        for slug, (name, rows) in tables.items()
    ]
    slug = yield from Choose(
        life.key(f"{slot}/table"),
        title,
        options,
        text="Choose a table, and a die picks from it.",
        favoured=[s for s, (_, rows) in tables.items() if lessons_ordered(life, rows)],
    )
    name, rows = tables[slug]
    row = yield from RollOn(life.key(f"{slot}/roll"), name, "1d6", rows, describe)
    if row.skill:
        yield from gain_skill(life.tale, life.key(f"{slot}/skill"), life.taught(row.skill))
    elif row.characteristic:
        life.improve(row.characteristic)
