from collections import Counter

from rules.games.coda import kinds, skills
from rules.games.coda.naming import CHOSEN, skill_name, tag
from rules.games.coda.prerequisites import alternatives
from tests.games.coda.making import book

CORE = {"academic", "physical", "social"}


def test_the_lists_are_as_long_as_the_books():
    rules = book()
    listed = [s for s in rules.all(kinds.Skill) if s.category in CORE]
    listed = [s for s in listed if s.source.endswith(", Skills") and s.slug != "handle-animal"]
    assert len(listed) == 36
    assert sum(bool(skill.branches) for skill in listed) == 16
    assert sum(skill.trained for skill in listed) == 15
    assert sum(edge.source.endswith("Edges") for edge in rules.all(kinds.Edge)) == 36
    assert sum(flaw.source.endswith("Flaws") for flaw in rules.all(kinds.Flaw)) == 21
    styles = Counter(trait.style for trait in rules.all(kinds.CombatTrait))
    assert styles == {"general": 17, "armed": 7, "ranged": 4, "unarmed": 13}
    assert Counter(each.elite for each in rules.all(kinds.Profession)) == {False: 9, True: 13}
    assert len(rules.all(kinds.Size)) == 12


def test_each_profession_has_the_books_abilities():
    abilities = [a for a in book().all(kinds.Ability) if a.source.endswith(", Abilities")]
    basic, elite = (
        [6, 21, 5, 12, 12, 7, 11, 20, 11],
        [5, 10, 9, 9, 17, 17, 20, 22, 11, 9, 12, 13, 15],
    )
    assert list(Counter(each.profession for each in abilities).values()) == basic + elite
    assert (len(abilities), len({each.name for each in abilities})) == (274, 242)


def test_every_prerequisite_and_exclusion_names_something_that_exists():
    rules = book()
    traits = [trait for kind in kinds.TRAITS for trait in rules.all(kind)]
    named = (*traits, *rules.all(kinds.Attribute), *rules.all(kinds.Reaction))
    known = {tag(each.name) for each in named} | {"renown", "combat-skills", "academic-skills"}
    stems = [each.slug for each in (*rules.all(kinds.Skill), *rules.all(kinds.Profession))]
    for entry in (*traits, *rules.all(kinds.Profession)):
        for name in (name for need in entry.needs for _, name, _ in alternatives(need)):
            assert name in known or any(f"{name}-".startswith(f"{s}-") for s in stems), entry.name
    for trait in traits:
        assert {tag(name) for name in (*trait.excludes, *trait.clashes)} <= known
        assert trait.answer or not any(CHOSEN in effect.on for effect in trait.effects)


def test_our_packages_follow_the_books_templates():
    rules = book()
    for package in rules.all(kinds.Package):
        names = [skill_name(lesson.skill) for lesson in package.lessons]
        picks = sum(each.ranks for each in package.lessons) + sum(bool(n.specialty) for n in names)
        owner = rules.lookup("profession", package.profession or "") or rules.get(
            kinds.Background, package.background
        )
        assert picks == (15 if package.profession else 6), package.name
        assert all(skills.covers(owner.skills, name) for name in names), package.name
        assert package.origin == "ours"
