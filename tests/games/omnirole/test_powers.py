from collections import Counter

import pytest

from rules.engine.dice import RandomDice, ScriptedDice
from rules.engine.errors import RuleError
from rules.engine.sheet import add_row
from rules.games.omnirole.creation import ledger
from rules.games.omnirole.figures import Figures
from rules.games.omnirole.game import GAME
from rules.games.omnirole.powers import body, psionics, wonders
from rules.games.omnirole.powers.cybertech import IMPLANTS
from rules.games.omnirole.powers.faith import Callings
from rules.games.omnirole.powers.kinds import BacklashTable, Implant, PsiGroup, PsiPower, Wonder
from rules.games.omnirole.powers.limits import compounded
from rules.games.omnirole.powers.state import Fitted, Talent
from rules.games.omnirole.powers.talents import Talents
from tests.games.omnirole.making import begun, book, checking, person, say

FUTURE = {"tech_level": 13}


def psion(*powers, **scores):
    sheet = person(**scores)
    for slug, level, *more in powers:
        add_row(sheet.powers.psi, Talent(slug=slug, level=level, **(more[0] if more else {})))
    return sheet


def priest(faith=30, cult="fire"):
    sheet = person(charisma=14, intelligence=12)
    sheet.powers.calling, sheet.powers.cult, sheet.powers.faith = "priest", cult, faith
    return sheet


def cyborg(*implants, skills=()):
    sheet = person(skills)
    for slug, level, *more in implants:
        add_row(sheet.powers.implants, Fitted(slug=slug, level=level, **(more[0] if more else {})))
    return sheet


def prices(outlay, sheet):
    return [each.points for each in outlay.costs(book(), sheet)]


def rolled(sheet, key, *faces, **typed):
    subject, situation, check = checking(sheet, key, **typed)
    dice = ScriptedDice(faces)
    result = check.roll(dice)
    told = GAME.checks.settle(book(), sheet, subject, situation, result, dice)
    dice.finish()
    return result, told


def at_the_hub(rules=None):
    run = begun("create", rules=rules)
    say(run, name="Sam")
    say(run, "none")
    return run


def test_the_books_lists_are_complete():
    counts = [len(book().all(kind)) for kind in (PsiPower, PsiGroup, Wonder, Implant)]
    assert counts == [47, 11, 149, 85]
    cults = Counter(each.cult for each in book().all(Wonder))
    assert cults.pop(None) == 19
    assert list(cults.values()) == [13] * 10
    assert len(book().get(BacklashTable, "cyber-stress").rows) == 10


@pytest.mark.parametrize(
    ("power", "points"),
    [
        (("empathy", 15), 220),
        (("levitation", 36), 277),
        (("move-objects", 1, {"halvings": 5}), 100),
        (("sensor", 1, {"halvings": 15}), 75),
        (("autoteleportation", 1, {"limits": {"teleport-naked": "nothing-comes-along"}}), 75),
        (("levitation", 1, {"skill": 11}), 150 + 48),
    ],
)
def test_psionic_prices(power, points):
    assert prices(Talents(), psion(power)) == [points]


def test_percentages_compound():
    assert compounded(100, [-10, -25]) == 68
    assert compounded(100, [20, -20, -50]) == 48


def test_further_powers_of_a_group_are_cheaper():
    two = [("levitation", 1), ("move-objects", 11)]
    assert prices(Talents(), psion(*two)) == [135, 200]
    assert prices(Talents(), psion(*two, ("shield", 11))) == [120, 200, 160]


def test_the_tables_of_weight_and_range():
    lift, sense = (book().get(PsiPower, slug) for slug in ("move-objects", "sensor"))
    assert [psionics.reach(lift, n) for n in (6, 20, 22)] == ["6 kg", "20 kg", "60 kg"]
    assert [psionics.reach(sense, n) for n in (5, 21)] == ["250 km", "2,000 km"]
    assert psionics.reach(lift, 1, 5) == "31.25 g"


@pytest.mark.parametrize(
    ("level", "used", "dm", "ed"),
    [(20, 5, 0, 0), (20, 10, 0, 1), (20, 11, 0, 2), (30, 36, -20, 4), (3, 4, -10, 3)],
)
def test_the_level_used_sets_the_cost_and_the_strain(level, used, dm, ed):
    sheet = psion(("move-objects", level, {"skill": 10}))
    result, _ = rolled(sheet, "psi:move-objects", 50, used=used)
    assert (result.total, sheet.combat.ed_lost) == (50 + 30 + 50 + dm, ed)


def test_a_power_that_would_take_too_much_ed_is_refused():
    sheet = psion(("autoteleportation", 8))
    sheet.combat.ed_lost = 37
    with pytest.raises(RuleError, match="takes 4 ED"):
        checking(sheet, "psi:autoteleportation")
    assert checking(sheet, "psi:autoteleportation", used=4)[2].bias == -1


def test_an_unreliable_power_is_activated_before_each_use():
    sheet = psion(("empathy", 4, {"limits": {"activation-check": "value-50"}}))
    rolled(sheet, "activate:empathy", 49)
    assert sheet.combat.ed_lost == 1
    rolled(sheet, "activate:empathy", 55, retries=1)
    rolled(sheet, "psi:empathy", 55)
    with pytest.raises(RuleError, match="activated first"):
        checking(sheet, "psi:empathy")


def test_the_wizard_sells_powers_with_their_prerequisites():
    run = at_the_hub()
    say(run, "psi")
    with pytest.raises(RuleError, match="needs Empathy 5"):
        say(run, "mindreading")
    say(run, "empathy")
    with pytest.raises(RuleError, match="at most 3 levels"):
        say(run, level=5, skill=4, **{"limit:limited-skill": "level-3-at-most"})
    say(run, level=5)
    say(run, "mindreading")
    say(run, level=15, skill=10)
    assert ledger.spent(book(), run.tale.sheet) == 153 + 220 + 50
    say(run, "held:1")
    with pytest.raises(RuleError, match="Mindreading needs Empathy 5"):
        say(run, drop=1)


def test_experience_raises_a_power_and_its_skill():
    sheet = psion(("levitation", 20, {"skill": 10}))
    offered = list(Talents().improvements(book(), sheet))
    assert [each.points for each in offered] == [2, 8]
    for each in offered:
        each.apply(sheet)
    assert (sheet.powers.psi["1"].level, sheet.powers.psi["1"].skill) == (21, 11)


def test_each_calling_has_its_own_wonders():
    sheet = priest()
    counts = []
    for sheet.powers.calling in ("priest", "druid", "shaman"):
        counts.append(len(wonders.granted(book(), sheet)))
    assert counts == [32, 13, 0]
    with pytest.raises(RuleError, match="not among"):
        checking(priest(), "wonder:lightning")


def test_a_priest_buys_faith_in_the_wizard():
    run = at_the_hub()
    for choice in ("faith", "priest", "war"):
        say(run, choice)
    say(run, faith=25)
    assert prices(Callings(), run.tale.sheet) == [200, 40]
    assert (run.tale.sheet.powers.cult, run.tale.sheet.powers.faith) == ("war", 25)


@pytest.mark.parametrize(("second", "left"), [(60, 26), (61, 27), (81, 29), (98, 30)])
def test_the_second_check_saves_a_point_of_faith_for_each_ten_over_ninety(second, left):
    sheet = priest()
    result, told = rolled(sheet, "wonder:fireball", 70, second, 5)
    assert (result.total, sheet.powers.faith) == (70 + 39 + 30 - 30, left)
    assert told[-1] == "Damage: 5."


def test_faith_counts_up_to_a_hundred():
    assert rolled(priest(150), "wonder:spark", 1, sacred=1)[0].total == 1 + 39 + 100 - 10


def test_the_last_point_of_faith_is_kept_except_in_a_sacred_place():
    sheet = priest(4)
    with pytest.raises(RuleError, match="must be kept"):
        checking(sheet, "wonder:fireball")
    rolled(sheet, "wonder:fireball", 50, sacred=1)
    assert sheet.powers.faith == 4


def test_a_disaster_angers_the_deity_until_the_ban_is_ended():
    sheet = priest()
    rolled(sheet, "wonder:fireball", 11, 90, 80, 3)
    assert sheet.powers.faith == 13
    with pytest.raises(RuleError, match=r"penance in a temple \(3 days\)"):
        checking(sheet, "wonder:spark")
    run = begun("gain-faith", sheet)
    say(run, points=2)
    assert (run.tale.sheet.powers.faith, run.tale.sheet.powers.ban) == (15, "")


def test_raising_the_dead_takes_its_toll():
    sheet = priest(100)
    rolled(sheet, "wonder:resurrection", 80, 10, 3, 4)
    assert (sheet.powers.faith, sheet.scores["health"], sheet.combat.ed_lost) == (75, 8, 20)
    assert "7 hours" in sheet.powers.ban


def test_implants_change_the_sheet_by_themselves():
    legs = [("leg-bionic", 2)] * 2
    sheet = cyborg(("bionic-muscles", 3), ("dermal-armor", 5), ("additional-ed", 2), *legs)
    figures = Figures(book(), sheet)
    assert (figures.score("strength"), figures.endurance, figures.speed) == (13, 44, 6)
    assert body.protection(book(), sheet) == body.Protection(armor=5, defense=10)
    assert prices(IMPLANTS, sheet) == [48, 100, 20, 15, 15]
    assert body.body_index(book(), sheet) == 100 - 16 - 10 - 2 - 30


def test_an_eye_implant_costs_no_body_inside_bionic_eyes():
    assert body.body_index(book(), cyborg(("eyes-infravision", 1))) == 99
    assert body.body_index(book(), cyborg(("eyes-infravision", 1), ("eyes-bionic", 1))) == 98


@pytest.mark.parametrize(("known", "level"), [(0, 5), (5, 10)])
def test_a_skillsoft_adds_its_points_to_a_skill(known, level):
    sheet = cyborg(("skillsoft", 10, {"about": "astronomy"}), skills={"astronomy": known})
    assert (Figures(book(), sheet).level("astronomy"), prices(IMPLANTS, sheet)) == (level, [5])


def test_a_failed_stress_check_adds_its_shortfall_to_the_table():
    sheet = cyborg(("bionic-lungs", 1))
    result, told = rolled(sheet, "cyber-stress", 10, 95, 3)
    assert result.total == 10 + 50 - 30
    assert (told[0], sheet.scores["willpower"]) == ("Cyber stress, 165: Cyberpsychosis.", 9)
    with pytest.raises(RuleError, match="under 75"):
        checking(cyborg(("blood-filters", 1)), "cyber-stress")


def test_a_shoddy_part_can_break_down():
    sheet = cyborg(("bionic-muscles", 2, {"limits": {"function-check": "value-50"}}))
    rolled(sheet, "works:implant:bionic-muscles:1", 11, 60)
    assert Figures(book(), sheet).score("strength") == 10


def test_the_body_index_cannot_fall_below_zero():
    run = at_the_hub(book(**FUTURE))
    say(run, "implants")
    say(run, "bone-lacing")
    with pytest.raises(RuleError, match="more body index"):
        say(run, level=40, **{"limit:strain-on-the-body": "four-times-the-loss"})


def test_a_later_implant_is_paid_from_experience():
    sheet = person()
    sheet.experience = 45
    run = begun("fit-implant", sheet, book(**FUTURE))
    say(run, "increased-reaction")
    with pytest.raises(RuleError, match="15 more experience"):
        say(run, level=3)
    say(run, level=2)
    say(run, "done")
    assert run.tale.sheet.experience == 5


@pytest.mark.parametrize(
    ("package", "part", "tech"),
    [("psion", "psi", 13), ("priest", "calling", 4), ("street-samurai", "implants", 13)],
)
def test_generated_characters_have_legal_powers(package, part, tech):
    rules = book(tech_level=tech)
    for seed in range(6):
        sheet = GAME.generate(rules, RandomDice(seed), {"package": package})
        assert getattr(sheet.powers, part)
        assert not ledger.account(rules, sheet).problems
        assert GAME.sections(rules, sheet)
        for option in GAME.checks.subjects(rules, sheet):
            if option.group in {"Psionics", "Wonders"}:
                checking(sheet, option.value, rules, sacred=1)


def test_a_prayer_is_hurried_or_drawn_out_as_a_spell_is():
    checks = (checking(priest(60, "death"), "wonder:curse", tempo=each)[2] for each in (0, -1, 2))
    usual, hurried, careful = (sum(m.value for m in each.modifiers) for each in checks)
    assert (hurried - usual, careful - usual) == (-20, 20)
