import pytest
from django.urls import reverse

from characters.drafts import wizard
from characters.models import Character, Draft
from rules.engine.dice import RandomDice
from rules.engine.errors import RuleError
from rules.engine.prompts import Throw
from rules.games.classic.species.kinds import Species
from rules.rulesets import default_ruleset
from tests.support.tables import HTMX, client_of

DICE = RandomDice(7)


def begin(table, ruleset=None):
    return wizard.begin(table.player.user, ruleset or table.campaign.ruleset, "create", DICE)


def rolled_scores(table, ruleset=None):
    draft = begin(table, ruleset)
    wizard.answer(draft, "identity", {"name": "Hans"}, DICE)
    wizard.answer(draft, "scores/method", {"choice": "rolled"}, DICE)
    return draft


def dice_of(draft):
    return [step["dice"] for step in draft.journal["steps"] if step["dice"]]


def test_a_draft_resumes_after_signing_in_again(table):
    draft = rolled_scores(table)
    client = client_of(table.player.user)
    assert draft.get_absolute_url() in client.get("/").text
    assert 'value="scores/values"' in client.get(draft.get_absolute_url()).text


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ({"step": "identity", "name": "Grete"}, "for another step"),
        ({"step": "gear"}, "for another step"),
        ({"step": "scores/values", "aspect:physical": "9", "physical": "9"}, 'role="alert"'),
    ],
)
def test_a_bad_or_late_answer_is_explained_and_loses_no_step(table, typed, reason):
    draft = begin(table)
    wizard.answer(draft, "identity", {"name": "Hans"}, DICE)
    wizard.answer(draft, "scores/method", {"choice": "chosen"}, DICE)
    response = table.player.client.post(draft.get_absolute_url(), typed, headers=HTMX)
    assert response.status_code == 422
    assert reason in response.text
    assert Draft.objects.get().journal == draft.journal


def test_going_back_is_free_until_dice_are_shown_and_refills_the_form(table):
    draft = begin(table)
    wizard.answer(draft, "identity", {"name": "Hans"}, DICE)
    page = table.player.client.post(reverse("draft-back", args=[draft.pk]), {"to": "identity"})
    assert 'value="Hans"' in page.text
    assert Draft.objects.get().rewinds == 0


def test_going_back_past_dice_needs_the_campaigns_leave(table):
    with pytest.raises(RuleError, match="dice that have been rolled stand"):
        wizard.go_back(rolled_scores(table), "identity")


def test_going_back_past_dice_keeps_them_and_is_logged_and_marked(table):
    table.set(allows_rewinds=True)
    draft = rolled_scores(table)
    first = dice_of(draft)
    wizard.go_back(draft, "scores/method")
    assert dice_of(draft) == []
    wizard.answer(draft, "scores/method", {"choice": "rolled"}, RandomDice(8))
    assert dice_of(draft) == first
    wizard.improvise(draft, DICE)
    wizard.conclude(draft)
    assert "Went back past dice" in table.log_of(table.other)
    assert "Went back past the dice" in table.other.client.get(table.url("heroes")).text


def test_away_from_a_campaign_going_back_is_always_allowed(table):
    draft = rolled_scores(table, default_ruleset(table.game))
    wizard.go_back(draft, "identity")
    assert (draft.journal["steps"], draft.rewinds) == ([], 1)


def test_finish_it_for_me_keeps_a_typed_name_and_makes_one_hero(table):
    draft, client = begin(table), table.player.client
    typed = {"step": "identity", "name": "Thumbling", "home": ""}
    page = client.post(reverse("draft-improvise", args=[draft.pk]), typed, follow=True).text
    assert "The tale of Thumbling" in page
    for _ in range(2):
        client.post(reverse("draft-conclude", args=[draft.pk]))
    hero = Character.objects.get(name="Thumbling")
    assert hero.seat.campaign == table.campaign
    assert "Thumbling" in hero.sheet().story


def test_the_table_watches_a_life_unfold_on_one_card(classic_table):
    table = classic_table
    table.set_options(mishaps=True)
    wizard.improvise(begin(table), RandomDice(1))
    page = table.log_of(table.other, kind="tale")
    assert page.count('class="card tale') == 1
    assert "Term 1" in page
    assert "Survival" in page


class Doomed:
    def roll(self, sides):
        return 1


def test_the_referee_sees_dead_and_abandoned_attempts(classic_table):
    table = classic_table
    wizard.abandon(begin(table))
    dead = begin(table)
    while prompt := wizard.replay(dead).prompt:
        dice = Doomed() if isinstance(prompt, Throw) and "survival" in prompt.key else DICE
        wizard.answer(dead, prompt.key, prompt.improvise(DICE), dice)
    page = table.referee.client.get(table.url("heroes")).text
    assert ("Died" in page, "Abandoned" in page) == (True, True)
    assert "Here the tale ends" in table.referee.client.get(dead.get_absolute_url()).text
    with pytest.raises(RuleError, match="has ended"):
        wizard.conclude(dead)


def test_finish_it_for_me_begins_again_until_someone_lives(classic_table):
    for seed in range(12):
        draft = begin(classic_table)
        wizard.improvise(draft, RandomDice(seed))
        assert draft.status == Draft.Status.OPEN
        assert wizard.replay(draft).prompt is None
    assert "Began again after 1 early death." in classic_table.log_of(classic_table.referee)


def test_finish_it_for_me_cannot_carry_rolled_scores_past_a_death(classic_table):
    fates = set()
    for seed in range(12):
        draft = begin(classic_table)
        while not dice_of(draft):
            prompt = wizard.replay(draft).prompt
            wizard.answer(draft, prompt.key, prompt.improvise(DICE), DICE)
        wizard.improvise(draft, RandomDice(seed))
        fates.add(draft.status)
    assert Draft.Status.DIED in fates
    assert "Began again" not in classic_table.log_of(classic_table.referee)


def test_an_open_draft_keeps_the_options_that_it_began_with(table):
    draft = rolled_scores(table)
    table.set_options(score_method="chosen", dice="d20")
    draft.refresh_from_db()
    assert wizard.replay(draft).prompt.key == "scores/values"
    assert wizard.replay(draft).tale.rules.options.dice == "4d7"


def test_a_built_species_is_playable_at_that_table_and_no_other(classic_table):
    table = classic_table
    built = wizard.begin(table.referee.user, table.campaign.ruleset, "build-species", DICE)
    wizard.improvise(built, DICE)
    wizard.conclude(built)
    [species] = [each for each in table.rules.all(Species) if each.origin == "house"]
    draft = begin(table)
    wizard.answer(draft, "species", {"choice": species.slug}, DICE)
    wizard.improvise(draft, DICE)
    assert wizard.replay(draft).tale.sheet.heritage.species == species.slug
    with pytest.raises(RuleError):
        wizard.answer(
            begin(table, default_ruleset(table.game)), "species", {"choice": species.slug}, DICE
        )


def test_a_sheet_procedure_merges_with_changes_made_while_it_was_open(table):
    table.write(table.hero, skills={"stealth": 5}, aspects={"physical": 2}, characteristics={})
    user, ruleset = table.player.user, table.campaign.ruleset
    draft = wizard.begin(user, ruleset, "burn", DICE, character=table.hero, argument="stealth")
    table.write(table.hero, home="Kassel")
    before = table.hero.data
    wizard.improvise(draft, DICE)
    sheet = Character.objects.get(pk=table.hero.pk).sheet()
    assert sheet.home == "Kassel"
    assert sum([*sheet.aspects.values(), *sheet.characteristics.values()]) == 2 - 1
    assert sheet.dump() != before
