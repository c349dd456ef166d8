import pytest

from rules.engine.dice import ScriptedDice
from rules.engine.fields import read_answer
from rules.engine.generators import Scribe, generators_of
from rules.games.universe.combat import foes, healing, hits, kinds, toxins
from rules.games.universe.combat.hits import Blow
from rules.games.universe.combat.reactions import creature_reaction
from rules.games.universe.game import GAME
from tests.games.universe.outfits import as_typed, book, chance, equipped, play


def beast(slug="slateback", **figures):
    return foes.sheet_of(book().get(kinds.Creature, slug).model_copy(update=figures))


def generate(slug, *faces, **typed):
    generator = generators_of(GAME.features, book())[slug]
    asked = read_answer(generator.fields(book()), as_typed(typed))
    return generator.make(book(), asked, Scribe(ScriptedDice(faces))).records[0]


def test_the_tables_are_whole():
    counts = {kinds.Toxin: 5, kinds.CreatureReaction: 7, kinds.Interaction: 28, kinds.Shift: 18}
    assert {kind: len(book().all(kind)) for kind in counts} == counts
    assert len(hits.table(book())) == 30
    assert {each.origin for each in book().all(kinds.Creature)} == {"ours"}


@pytest.mark.parametrize(
    ("total", "lost"),
    [
        (1, {}),
        (16, {"endurance": 6, "strength": 2}),
        (15, {"agility": 5, "endurance": 2}),
        (50, {"endurance": 6, "strength": 5, "agility": 5, "dexterity": 2}),
    ],
)
def test_what_one_rating_cannot_pay_spills_to_the_next(total, lost):
    sheet = equipped(endurance=6)
    assert hits.take(book(), sheet, Blow(total, 1)).lost == lost
    assert sheet.harm.dead == (total == 50)


@pytest.mark.parametrize(
    ("total", "points", "wear", "damage"),
    [
        (6, 0, 0, ""),
        (7, 0, 1, "superficial"),
        (12, 6 - 2, 1, "light"),
        (17, 8 - 2, 2, "heavy"),
        (31, 16 - 2, 2, "total"),
    ],
)
def test_armor_stops_absorbs_and_wears(total, points, wear, damage):
    sheet = equipped("impact-armor-civ-5", endurance=12, strength=12)
    assert sum(hits.take(book(), sheet, Blow(total, 1, shots=1)).lost.values()) == points
    assert (sheet.kit.items["1"].wear, sheet.kit.items["1"].damage) == (wear, damage)


@pytest.mark.parametrize(("face", "hurt"), [(3, True), (4, False), (7, False), (8, True)])
def test_a_vest_covers_four_faces_of_the_die(face, hurt):
    assert bool(hits.take(book(), equipped("armor-vest"), Blow(6, face, 1)).lost) == hurt


def test_a_creature_loses_combat_rating_and_agility():
    sheet = beast(combat=6, agility=7, projectile=0)
    assert hits.take(book(), sheet, Blow(16, 1)).lost == {"combat": 6, "agility": 2}
    assert hits.in_words(sheet) == "Unconscious"
    hits.take(book(), sheet, Blow(10, 1))
    assert sheet.harm.dead


def test_stun_lasts_a_round_for_each_point_over_and_suits_halve_it():
    assert hits.stun_rounds(book(), equipped(endurance=10), 8, 9) == 5
    assert hits.stun_rounds(book(), equipped("expedition-suit-civ-7", endurance=10), 8, 9) == 1


def test_toxins_differ_by_body():
    def dosed(sheet, slug):
        return toxins.dose(book(), sheet, book().get(kinds.Toxin, slug), 2, 4)

    assert dosed(equipped(), "knock-out").stunned == 15 + 2 - 7
    assert dosed(beast(composition="mammalian"), "poison").wound.lost == {"combat": 8}
    assert dosed(beast(composition="carbon"), "nerve") == toxins.Effect(
        hits.Wound({}, ["Slateback is out for 2 rounds, then rages."]), 2, rage=True
    )
    sheet = equipped(endurance=12)
    assert dosed(sheet, "nerve").wound.lost == {"endurance": 11}
    play("end-toxin", sheet)
    assert hits.in_words(sheet) == "Unhurt"
    dosed(sheet, "poison")
    play("end-toxin", sheet, {"rounds": 17})
    assert sheet.harm.dead


def test_a_hit_taken_on_the_sheet_multiplies_strength_and_checks_shock():
    sheet = equipped(strength=12, endurance=12)
    story = play("take-a-hit", sheet, {"weapon": "paint-gun-civ-8", "shots": 3}, faces=[1, 3])
    assert story.startswith("25 on the Hit Table. Ada loses 12 Strength and 1 Endurance.")
    assert "falls in shock" in story


@pytest.mark.parametrize(
    ("skilled", "margin", "hours"),
    [(False, -1, 144), (False, 0, 48), (True, -5, 24), (True, 20, 144 / 26)],
)
def test_treatment_divides_the_time_to_heal(skilled, margin, hours):
    sheet = equipped(endurance=6, strength=8)
    sheet.harm.lost["strength"] = 5
    healing.treat(book(), sheet, margin, skilled=skilled)
    assert sheet.harm.pace == pytest.approx(hours)


def test_points_come_back_evenly():
    sheet = equipped()
    sheet.harm.lost = {"endurance": 3, "agility": 1}
    play("rest", sheet, {"days": 5})
    play("rest", sheet, {"days": 1})
    assert sheet.harm.lost == {"endurance": 2, "agility": 0}


def test_a_rating_at_0_risks_lasting_loss_and_death():
    sheet = equipped()
    sheet.harm.lost["endurance"] = 5
    play("rest", sheet, {"days": 0, "hours": 3}, faces=[11, 10, 50])
    assert (sheet.full("endurance"), sheet.current("endurance")) == (4, 0)
    assert "dies in hour 2" in play("rest", sheet, {"days": 0, "hours": 2}, faces=[99, 2])


def test_medicine_has_its_own_formulas():
    doctor = equipped("mediscanner-civ-8", skills={"diagnosis": 2, "treatment": 3})
    assert chance(doctor, "medicine:diagnosis", hits=7) == 90 - 21 + 5 + 16
    assert chance(doctor, "medicine:treatment", diagnosis=1) == 1 + 5 + 36
    amateur = equipped("mediscanner-civ-8", skills={"treatment": 0})
    assert chance(amateur, "medicine:treatment", diagnosis=1) == 1 + 9


def test_a_creatures_reaction_meets_the_partys_strategy():
    met = generate("creature-reaction", 8, creature="ridge-courser", strategy="flee")
    assert (met["reaction"], met["interaction"]) == ("Attack", "Interaction E")
    assert generate("creature-reaction", 7, creature="cairn-builder")["reaction"] == "Communicate"


@pytest.mark.parametrize(
    ("typed", "word"),
    [
        ({}, "Cautious"),
        ({"margin": 11}, "Suspicious"),
        ({"margin": -19}, "Hesitant"),
        ({"margin": 90}, "Friendly"),
        ({"weapons-aimed": 1, "more": 3}, "Flee"),
    ],
)
def test_an_npcs_reaction_is_shifted(typed, word):
    met = generate("npc-reaction", 76, aggression=4, **typed)
    assert (met["number"], met["reaction"]) == (36, word)


@pytest.mark.parametrize(("more", "shifts"), [(1, 0), (2, 1), (3, 1), (-1, 0), (-5, -2)])
def test_numbers_shift_a_line_for_each_two_people(more, shifts):
    assert generate("npc-reaction", 76, aggression=4, more=more)["shifts"] == shifts


def test_a_creature_that_cannot_move_watches_instead_of_fleeing():
    timid = book().get(kinds.Creature, "ridge-courser").model_copy(update={"aggression": 1})
    rooted = timid.model_copy(update={"agility": 0})
    reactions = [creature_reaction(book(), each, 1).name for each in (timid, rooted)]
    assert reactions == ["Flee", "Watch Warily"]
