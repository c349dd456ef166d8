import pytest

from rules.engine.changes import read_path, write_path
from rules.engine.connections import Connections
from rules.engine.dice import RandomDice
from rules.engine.errors import RuleError
from rules.engine.journal import Run
from rules.engine.procedure import Tale
from rules.engine.sheet import Track
from rules.games.aspects import GAME
from rules.games.aspects.hero import Hero
from tests.games.aspects.table import book, check_of, jeremiah


def sections(hero, **options):
    return {each.slug: each for each in GAME.layout.sections(book(**options), hero)}


def lines(hero, **options):
    blocks = [block for section in sections(hero, **options).values() for block in section.blocks]
    top = [line for block in blocks for line in getattr(block, "lines", ())]
    return {line.label: line for line in top + [child for each in top for child in each.children]}


def test_a_blank_sheet_has_an_editor_for_every_section_and_nothing_to_advise():
    drawn = sections(Hero())
    assert next(iter(drawn)) == "identity"
    assert drawn.keys() == GAME.layout.editors(book(), Hero()).keys()
    assert not any(section.advice for section in drawn.values())


def test_skills_show_what_a_check_will_add():
    drawn = lines(jeremiah())
    assert (drawn["Unarmed Combat"].value, drawn["Unarmed Combat"].hint) == (
        "+7",
        "Level 1, Apprentice",
    )
    assert (drawn["Greco-Roman Wrestling"].value, drawn["Ruggedness"].value) == ("+8", "+3")


@pytest.mark.parametrize("untrained", [True, False])
def test_the_sheet_offers_exactly_what_can_be_rolled(untrained):
    rules = book(untrained=untrained)
    keys = {line.roll for line in lines(jeremiah(), untrained=untrained).values()} - {""}
    assert keys == {option.value for option in GAME.checks.subjects(rules, jeremiah())}
    assert all(check_of(rules, key).odds().chances for key in keys)


def test_damage_tracks_are_the_score_plus_four():
    harm = sections(jeremiah(damage={"mental": 6}))["harm"]
    assert [block.size for block in harm.blocks if isinstance(block, Track)] == [7, 4, 4, 4]
    assert harm.advice == ["Mental damage is 2 past its threshold: Face Duress."]


def test_typed_gear_gets_the_stats_of_its_entry():
    drawn = lines(jeremiah(gear={"1": {"name": "great axe"}, "2": {"name": "Magic bean"}}))
    assert (drawn["great axe"].hint, drawn["Magic bean"].hint) == ("Large weapon, +2 damage", "")


def test_broken_limits_are_advice():
    hero = jeremiah(aspects={"physical": 6})
    hero.competencies["1"].level = 3
    drawn = sections(hero)
    assert drawn["scores"].advice == ["Physical is +6; scores stay within ±4."]
    assert "stops at level 2" in drawn["skills"].advice[0]


def test_an_unknown_skill_stays_as_text_and_can_be_rolled_and_edited():
    hero = jeremiah(skills={"bee-keeping": 2})
    assert lines(hero)["Bee keeping"].value == "+2"
    assert check_of(book(), "skill:bee-keeping", hero).modifiers[0].value == 2
    fields = GAME.layout.editors(book(), hero)["skills"].fields
    assert "skills.bee-keeping" in {field.name for field in fields}


def test_a_whole_hero_can_be_typed_onto_a_blank_sheet():
    paper = GAME.generate(book(), RandomDice(5)).dump()
    paper["conditions"] = {"1": {"name": "Lame", "aspect": "physical"}}
    paper["standing"] = {"1": {"name": "River Folk", "value": 2}}
    typed = Hero().dump()
    parts = (GAME.layout, GAME.feature(Connections))
    for editor in (each for part in parts for each in part.editors(book(), Hero()).values()):
        for field in editor.fields:
            path = tuple(field.name.split("."))
            write_path(typed, path, field.read(field.show(read_path(paper, path))))
        for rows in editor.rows:
            for key, row in paper[rows.path].items():
                typed[rows.path][key] = {c.name: c.read(c.show(row[c.name])) for c in rows.columns}
    assert Hero.load(typed).dump() == paper


def test_a_demigod_burns_a_point_for_a_success():
    hero = jeremiah(skills={"unarmed-combat": 5})
    (action,) = lines(hero)["Unarmed Combat"].actions
    run = Run(GAME.procedures[action.procedure], Tale(book(), hero, action.argument))
    run.proceed(RandomDice(1))
    run.answer("score", {"choice": "characteristic:stamina"}, RandomDice(1))
    assert hero.characteristics["stamina"] == 2
    assert (
        run.tale.story[0].text == "Jeremiah burned a point of Stamina to succeed at Unarmed Combat."
    )


def test_a_mortal_cannot_burn_a_point():
    with pytest.raises(RuleError, match="needs level 5"):
        Run(GAME.procedures["burn"], Tale(book(), jeremiah(), "unarmed-combat"))
