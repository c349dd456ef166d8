import pytest

from rules.engine.errors import RuleError
from rules.games.coda.naming import skill_name
from tests.games.coda.making import barred, begin, person, rules_with, say


def advancing(sheet=None):
    sheet = sheet or person({"Stealth": 3, "Ride": 1}, profession="rogue")
    sheet.experience = 1200
    return say(begin("advance", sheet), "none")


def test_an_advancement_takes_a_thousand_experience():
    with pytest.raises(RuleError, match="takes 1,000 experience, and this character has 999"):
        begin("advance", person(experience=999))
    sheet = say(advancing(), "stop").tale.sheet
    assert (sheet.experience, sheet.advancements, sheet.spare_picks) == (200, 1, 5)


def test_a_skill_takes_two_picks_at_most_and_costs_more_outside_the_profession():
    run = say(advancing(), "rank", "skill:stealth", "rank", "skill:stealth", "rank")
    assert "at most 2 picks" in barred(run)["skill:stealth"]
    say(run, "skill:ride")
    assert run.prompt.title == "1 pick to spend"
    assert barred(run)["edge"] == ""
    assert barred(run)["ability"] == "costs at least 3 picks."
    sheet = say(say(run, "specialty", "skill:ride"), specialty="Mule").tale.sheet
    assert run.prompt is None
    assert [sheet.ranks(skill_name(name)) for name in ("Stealth", "Ride")] == [5, 2]


@pytest.mark.parametrize(
    ("shelf", "ware", "left"),
    [
        ("edge", "hardy", 3),
        ("combat-trait", "alert", 3),
        ("ability", "rogue-guile", 2),
        ("figure", "renown", 3),
        ("figure", "courage", 2),
        ("figure", "wisdom", 3),
        ("figure", "stamina", 2),
        ("figure", "health", 0),
        ("attribute", "agility", 1),
        ("attribute", "strength", 0),
        ("profession", "actor", 0),
        ("flaw", "1", 3),
    ],
)
def test_prices_follow_the_table(shelf, ware, left):
    sheet = person(
        traits=["fey", "greedy"], profession="rogue", favored={"agility": True, "wisdom": True}
    )
    say(advancing(sheet), shelf, ware, *["stop"] * bool(left))
    assert (sheet.spare_picks, sheet.advancements) == (left, 1)


def test_a_new_flaw_buys_a_sixth_pick():
    assert (
        say(begin("advance", person(experience=1000)), "greedy").prompt.title == "6 picks to spend"
    )


def test_only_renown_lifts_a_favored_attribute_past_twelve_and_only_once():
    def refusal(score, renown):
        sheet = person(scores={"agility": score}, favored={"agility": True}, renown=renown)
        return barred(say(advancing(sheet), "attribute"))["agility"]

    assert [bool(refusal(*each)) for each in [(12, 5), (12, 6), (13, 6)]] == [True, False, True]


def test_an_elite_profession_takes_six_advancements_and_a_third_displaces_one():
    sheet = person({"Stealth": 6}, profession="rogue")
    sheet.professions["1"].advancements = 5
    assert "6 advancements" in barred(say(advancing(sheet), "profession"))["assassin"]
    say(advancing(sheet), "figure", "health")
    run = say(advancing(sheet), "profession")
    assert barred(run)["ranger"] == "needs Survival 4+ and Combat skills 4+."
    say(run, "assassin")
    say(advancing(sheet), "profession", "actor", "1")
    assert [c.slug for c in sheet.professions.values() if c.active] == ["assassin", "actor"]
    assert "rogue-guile" not in barred(say(advancing(sheet), "ability"))


def test_duty_opens_one_elite_profession_for_nothing():
    run = say(advancing(person(traits=["mercenary-duty"], profession="mercenary")), "profession")
    assert say(run, "helm").prompt.title == "5 picks to spend"
    assert barred(say(run, "profession"))["ranger"]


def test_innovative_opens_one_ability_of_another_basic_profession():
    sheet = person(traits=["innovative"], profession="rogue")
    say(advancing(sheet), "ability", "cleric-wanderer", "stop")
    assert "actor-jugglery" not in barred(say(advancing(sheet), "ability"))


def test_traits_keep_to_their_subjects_and_limits():
    run = say(advancing(person(traits=[("enemy", "The Duke"), "rank", "command"])), "edge")
    assert barred(run)["command"] == "needs Rank 2+."
    with pytest.raises(RuleError, match="cannot go with Enemy for The Duke"):
        say(say(run, "ally"), about="the duke")


def test_accumulated_experience_is_spent_a_pick_at_a_time():
    sheet = person(experience=700, picks_spent=4)
    say(begin("advance", sheet, rules_with(experience="accumulation")), "figure", "renown", "stop")
    assert (sheet.experience, sheet.advancements, sheet.picks_spent) == (300, 1, 1)
