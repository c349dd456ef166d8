import pytest

from rules.engine.dice import RandomDice, ScriptedDice
from rules.engine.errors import RuleError
from rules.engine.fields import read_answer
from rules.engine.journal import Run
from rules.engine.procedure import Procedure, Tale
from rules.engine.rulebook import Pack, Rulebook
from rules.engine.sheet import Listing, add_row
from rules.games.classic.game import GAME
from rules.games.classic.gear import section
from rules.games.classic.gear.kinds import Weapon
from rules.games.classic.gear.kit import add_possession, possession_names
from rules.games.classic.gear.load import burden_of
from rules.games.classic.gear.state import Item
from rules.games.classic.gear.steps import buy_starting_gear, choose_weapon
from rules.games.classic.options import ClassicOptions
from rules.games.classic.sheet import ClassicSheet

SHOP, CHECKS = GAME.shop, GAME.checks


@pytest.fixture(scope="module")
def fantasy(book):
    return book.with_options(ClassicOptions(setting="fantasy"))


@pytest.fixture(scope="module")
def both(book):
    return book.with_options(ClassicOptions(setting="both"))


def owner(*items, credits=0, skills=None, **scores):
    sheet = ClassicSheet(cash=credits * 100, skills=skills or {})
    sheet.scores |= scores
    for item in items:
        add_row(sheet.kit.rows, Item(name=item) if isinstance(item, str) else item)
    return sheet


def wares(rules, **place):
    values = read_answer(SHOP.place(rules, owner()), {k: str(v) for k, v in place.items()})
    return {ware.name: ware for ware in SHOP.wares(rules, owner(), values)}


def start(rules, sheet, procedure, argument=""):
    if isinstance(procedure, str):
        procedure = GAME.procedures[procedure]
    else:
        procedure = Procedure("Test", procedure, "changes")
    return Run(procedure, Tale(rules, sheet, argument))


def answer(run, **typed):
    run.answer(run.prompt.key, typed, RandomDice(1))


def attack(rules, sheet, key, faces, **typed):
    subject = CHECKS.subject(rules, sheet, key)
    situation = read_answer(CHECKS.situation(rules, subject), typed)
    dice = ScriptedDice(faces)
    result = CHECKS.check(rules, subject, situation).roll(dice)
    said = CHECKS.settle(rules, sheet, subject, situation, result, dice)
    dice.finish()
    return result, said


def modifiers(rules, sheet, key, **typed):
    subject = CHECKS.subject(rules, sheet, key)
    check = CHECKS.check(rules, subject, read_answer(CHECKS.situation(rules, subject), typed))
    return {modifier.origin: modifier.value for modifier in check.modifiers if modifier.value}


def lines(rules, sheet):
    listings = [b for b in section.section(rules, sheet).blocks if isinstance(b, Listing)]
    return {line.label: line for listing in listings for line in listing.lines}


class TestShop:
    def test_the_setting_picks_the_catalogues(self, book, fantasy, both):
        assert (wares(book)["Sword"].price, wares(fantasy)["Sword"].price) == (15000, 1000)
        assert "Sabre" not in wares(book)
        assert "Rifle" not in wares(fantasy)
        assert {"Sword", "Sword (low tech)", "Sabre", "Rifle"} <= wares(both).keys()

    def test_a_silver_sabre_costs_120(self, fantasy):
        assert wares(fantasy)["Silver Sabre"].price == 12000

    def test_wares_above_the_tech_level_are_barred(self, book):
        assert not wares(book, tech_level=9)["Laser Rifle"].barred
        with pytest.raises(RuleError, match="Needs tech level 9, and this place has 8"):
            SHOP.buy(book, owner(credits=9999), wares(book, tech_level=8)["Laser Rifle"], 1)

    def test_illegal_wares_warn_and_still_sell(self, book):
        sheet, shotgun = owner(credits=150), wares(book, law_level=7)["Shotgun"]
        SHOP.buy(book, sheet, shotgun, 1)
        assert shotgun.warning == "Illegal from law level 7."
        assert not wares(book, law_level=6)["Shotgun"].warning
        assert (sheet.cash, possession_names(book, sheet)) == (0, ["Shotgun"])

    def test_small_coins_add_up_exactly_and_bundles_stack(self, fantasy):
        sheet = owner(credits=1)
        for _ in range(3):
            SHOP.buy(fantasy, sheet, wares(fantasy)["Torches (x6)"], 1)
        assert (sheet.cash, possession_names(fantasy, sheet)) == (70, ["Torches (x18)"])

    def test_a_short_purse_is_refused_and_nothing_changes(self, book):
        sheet = owner(credits=300)
        with pytest.raises(RuleError, match="costs Cr400, and you have Cr300: Cr100 short"):
            SHOP.buy(book, sheet, wares(book)["Rifle"], 2)
        assert sheet == owner(credits=300)

    @pytest.mark.parametrize("quantity", [0, -1, 1001])
    def test_an_absurd_quantity_is_refused(self, book, quantity):
        with pytest.raises(RuleError, match="from 1 to 1,000"):
            SHOP.buy(book, owner(credits=10**6), wares(book)["Dagger"], quantity)

    def test_a_bought_sword_keeps_its_catalogue(self, both):
        sheet = owner(credits=50)
        SHOP.buy(both, sheet, wares(both)["Spear (low tech)"], 1)
        assert lines(both, sheet)["Spear"].value == "2D6"


class TestKit:
    def test_plain_possessions_stack(self, book):
        sheet = owner()
        add_possession(sheet, "High Passage")
        add_possession(sheet, "High Passage")
        assert possession_names(book, sheet) == ["High Passage (x2)"]

    def test_a_typed_name_gets_its_numbers(self, fantasy):
        shown = lines(fantasy, owner("short sword", "Aunt's locket"))
        assert (shown["Sword, Short"].value, shown["Sword, Short"].roll) == ("2D6", "weapon:1")
        assert shown["Aunt's locket"].entry is None

    def test_a_renamed_or_hidden_weapon_still_serves_its_owner(self, book):
        renamed = book.get(Weapon, "cutlass").model_copy(update={"name": "Hanger"})
        rules = Rulebook(book.options, [*book.packs, Pack([renamed], [("weapon", "foil")])])
        shown = lines(rules, owner("Cutlass", "Foil"))
        assert (shown["Hanger"].value, shown["Foil"].value) == ("3D6", "3D6")
        assert "Foil" not in wares(rules)

    def test_new_armour_replaces_the_old_but_reflec_layers(self, book):
        sheet = owner(Item(name="Jack", place="worn"), Item(name="Reflec", place="worn"), "Cloth")
        start(book, sheet, "wear", "3")
        assert [item.place for item in sheet.kit.rows.values()] == ["carried", "worn", "worn"]

    def test_broken_limits_are_advice(self, book):
        worn = [Item(name=name, place="worn") for name in ("Jack", "Mesh")]
        assert section.section(book, owner(*worn, Item(name="Revolver", loaded=7))).advice == [
            "Jack and Mesh cannot be worn together.",
            "The Revolver holds only 6, not 7.",
        ]

    def test_using_the_last_one_removes_it(self, book):
        sheet = owner("Stim Drugs")
        start(book, sheet, "use-up", "1")
        with pytest.raises(RuleError, match="no longer in the kit"):
            start(book, sheet, "use-up", "1")

    def test_a_gun_sells_for_half_and_its_rounds_stay(self, book):
        sheet = owner(Item(name="Revolver", loaded=4))
        answer(start(book, sheet, "sell", "1"))
        assert (sheet.cash, possession_names(book, sheet)) == (7500, ["Revolver Rounds (x4)"])

    def test_a_vehicle_option_costs_its_share_once(self, book):
        sheet = owner(Item(name="Ground Car", place="stowed"), credits=9000)
        answer(start(book, sheet, "fit-option", "1"), choice="heavy-armor")
        assert (sheet.cash, sheet.kit.rows["1"].note) == (750000, "Heavy Armor")
        with pytest.raises(RuleError, match="choose one of those offered"):
            answer(start(book, sheet, "fit-option", "1"), choice="heavy-armor")

    def test_living_costs_come_from_the_purse(self, fantasy):
        sheet = owner(credits=14)
        run = start(fantasy, sheet, "living-costs")
        with pytest.raises(RuleError, match="Cr10 more than you have"):
            answer(run, lifestyle="poor", days="0", months="2")
        answer(run, lifestyle="poor", days="3", months="1")
        assert sheet.cash == 50

    def test_everything_on_sale_can_be_shown_and_every_button_starts(self, both):
        for ware in wares(both, tech_level=20).values():
            sheet = owner(credits=10**8)
            SHOP.buy(both, sheet, ware, 1)
            for line in lines(both, sheet).values():
                for action in line.actions:
                    if action.procedure != "reload":
                        run = start(both, sheet.model_copy(deep=True), action.procedure, "1")
                        assert run.prompt or run.tale.story

    def test_every_weapon_can_attack(self, both):
        rules = both.with_options(ClassicOptions(setting="both", count_ammunition=False))
        for weapon in rules.all(Weapon):
            sheet = owner(Item(name=weapon.name, catalogue=weapon.catalogue))
            for option in CHECKS.subjects(rules, sheet):
                if option.value.startswith("weapon:1"):
                    subject = CHECKS.subject(rules, sheet, option.value)
                    values = read_answer(CHECKS.situation(rules, subject), {"modifier": "30"})
                    result = CHECKS.check(rules, subject, values).roll(RandomDice(1))
                    assert CHECKS.settle(rules, sheet, subject, values, result, RandomDice(1))


class TestLoad:
    def test_strength_7_carries_14_28_42_and_84_kilograms(self, book):
        assert [limit for _, limit in burden_of(book, owner()).limits] == [
            14000,
            28000,
            42000,
            84000,
        ]

    @pytest.mark.parametrize(
        ("grams", "penalty"),
        [(14000, {}), (14001, {"Medium load": -1}), (28001, {"Heavy load": -2})],
    )
    def test_a_load_hinders_physical_checks_only(self, book, grams, penalty):
        sheet = owner(Item(name="Ore", grams=grams), skills={"athletics": 0})
        assert modifiers(book, sheet, "skill:athletics", characteristic="strength") == penalty
        assert modifiers(book, sheet, "skill:athletics", characteristic="education") == {}

    def test_stowed_things_and_a_worn_dagger_weigh_nothing(self, book):
        sheet = owner(Item(name="Pressure Tent", place="stowed"), "Dagger", "Rifle")
        assert burden_of(book, sheet).carried == 4000

    def test_a_power_pack_weighs_as_much_connected_as_spare(self, book):
        assert burden_of(book, owner(Item(name="Laser Rifle", loaded=100))).carried == 10000

    def test_fantasy_counts_items(self, fantasy):
        sheet = owner("Plate", "Broadsword", "Backpack", Item(name="Rope", quantity=2))
        assert burden_of(fantasy, sheet).load.dm == 0
        add_possession(sheet, "Pole")
        assert burden_of(fantasy, sheet).load.dm == -1
        add_possession(sheet, "Pole", 14)
        assert "which is 21 items" in section.section(fantasy, sheet).advice[0]

    def test_battle_dress_boosts_and_needs_its_skill(self, book):
        sheet = owner(Item(name="Battle Dress", place="worn"), skills={"natural-weapons": 0})
        expected = {"Battle Dress": 1, "Untrained in Battle Dress": -3}
        assert modifiers(book, sheet, "weapon:unarmed") == expected

    def test_plate_is_noisy(self, fantasy):
        sheet = owner(Item(name="Plate", place="worn"), skills={"stealth": 0})
        assert modifiers(fantasy, sheet, "skill:stealth") == {"Plate armour": -4}


class TestAttacks:
    def test_a_hit_does_the_dice_plus_effect_and_spends_a_round(self, book):
        sheet = owner(Item(name="Rifle", loaded=10), skills={"slug-rifle": 2}, dexterity=9)
        result, said = attack(book, sheet, "weapon:1", [4, 5, 1, 2, 6], range="very-long")
        assert result.total == 9 + 2 + 1 - 2
        assert said == ["Damage 11: 3D6 (1, 2, 6) + Effect 2.", "9 shots left."]

    def test_a_miss_spends_the_round_too(self, book):
        sheet = owner(Item(name="Revolver", loaded=1))
        assert attack(book, sheet, "weapon:1", [1, 1])[1] == ["0 shots left."]

    def test_a_weapon_cannot_reach_past_its_class(self, book):
        with pytest.raises(RuleError, match="Range: choose one"):
            modifiers(book, owner(Item(name="Revolver", loaded=6)), "weapon:1", range="distant")

    @pytest.mark.parametrize(
        ("items", "reason"),
        [
            (["Rifle"], "empty, and you carry no Rifle Rounds"),
            (["Rifle", "Auto Rifle Rounds"], "empty: reload it first"),
            ([Item(name="Submachinegun", loaded=2)], "has 2 of the 4 rounds it needs"),
            ([Item(name="Sword", place="stowed")], "stowed"),
            (["Tent"], "no such weapon"),
        ],
    )
    def test_a_weapon_that_cannot_attack_says_why(self, book, items, reason):
        with pytest.raises(RuleError, match=reason):
            CHECKS.subject(book, owner(*items), "weapon:1")

    def test_reloading_moves_spare_rounds_into_the_magazine(self, book):
        sheet = owner(Item(name="Rifle", loaded=3), Item(name="Rifle Rounds", quantity=10))
        start(book, sheet, "reload", "1")
        assert (sheet.kit.rows["1"].loaded, sheet.kit.rows["2"].quantity) == (10, 3)
        with pytest.raises(RuleError, match="already fully loaded"):
            start(book, sheet, "reload", "1")

    def test_a_burst_is_sprayed_or_grouped(self, book):
        sheet = owner(Item(name="Gauss Rifle", loaded=14), skills={"slug-rifle": 0})
        assert sum(modifiers(book, sheet, "weapon:1", fire="10-sprayed").values()) == 2
        _, said = attack(book, sheet, "weapon:1", [4, 4, 1, 1, 1, 1, 5, 6], fire="10-grouped")
        assert said == ["Damage 15: 4D6 (1, 1, 1, 1) + 2D6 (5, 6) + Effect 0.", "4 shots left."]
        with pytest.raises(RuleError, match="takes 10 rounds, and you have 4"):
            modifiers(book, sheet, "weapon:1", fire="10-sprayed")

    def test_a_bow_shoots_from_the_quiver_and_needs_10_at_long_range(self, fantasy):
        sheet = owner("Short Bow", Item(name="Arrows", quantity=20), skills={"archery": 0})
        result, said = attack(fantasy, sheet, "weapon:1", [4, 5], range="beyond")
        assert (result.margin, said) == (-1, ["19 shots left."])

    def test_a_grenade_adds_no_effect_and_is_gone(self, book):
        sheet = owner("Frag Grenade", skills={"athletics": 0})
        _, said = attack(book, sheet, "weapon:1", [6, 6, 1, 2, 3, 4, 5])
        assert (said[0], sheet.kit.rows) == ("Damage 15: 5D6 (1, 2, 3, 4, 5).", {})

    def test_melee_takes_the_better_skill_and_characteristic_and_a_throw_athletics(self, book):
        skills = {"slashing-weapons": 2, "piercing-weapons": 1, "athletics": 3}
        sheet = owner("Sword", "Dagger", skills=skills, strength=12)
        assert modifiers(book, sheet, "weapon:1") == {"Slashing Weapons": 2, "Strength": 2}
        assert modifiers(book, sheet, "weapon:2:thrown") == {"Athletics": 3}

    def test_heavy_weapons_punish_the_weak(self, book, fantasy):
        assert modifiers(fantasy, owner("Maul", strength=8), "weapon:1")["Bulky"] == -2
        assert "Bulky" not in modifiers(fantasy, owner("Maul", strength=9), "weapon:1")
        trooper = owner(Item(name="PGMP", loaded=40), strength=9)
        assert modifiers(book, trooper, "weapon:1")["Strength under 12"] == -3

    def test_unarmed_damage_follows_the_setting(self, book, fantasy):
        sheet = owner(skills={"natural-weapons": 0})
        assert attack(book, sheet, "weapon:unarmed", [4, 4, 5])[1][0].startswith("Damage 5:")
        assert attack(fantasy, sheet, "weapon:unarmed", [4, 4])[1][0].startswith("Damage 1:")


class TestCreation:
    def test_overspending_is_refused_and_gear_comes_ready(self, book):
        sheet = owner(credits=410)
        run = start(book, sheet, buy_starting_gear)
        wanted = ["weapon:revolver", "ammunition:revolver-rounds", "armour:cloth"]
        with pytest.raises(RuleError, match="Cr5 more than you have"):
            answer(run, **{f"pick:{key}": "1" for key in [*wanted, "weapon:dagger"]})
        answer(run, **{f"pick:{key}": "1" for key in wanted})
        gun, armour = sheet.kit.rows.values()
        assert (sheet.cash, gun.loaded, armour.place) == (500, 6, "worn")

    def test_the_penniless_are_not_asked(self, book):
        assert start(book, owner(), buy_starting_gear).prompt is None

    @pytest.mark.parametrize("setting", ["science-fiction", "fantasy", "both"])
    @pytest.mark.parametrize("skill", ["archery", "slashing-weapons", "bludgeoning-weapons"])
    def test_an_improvised_kit_is_fitting_light_and_modest(self, book, setting, skill):
        rules = book.with_options(ClassicOptions(setting=setting))
        sheet = owner(credits=2000, skills={skill: 1})
        start(rules, sheet, buy_starting_gear).finish(RandomDice(1))
        assert CHECKS.subject(rules, sheet, "weapon:1").facts["skill"] == skill
        assert any(item.place == "worn" for item in sheet.kit.rows.values())
        assert sheet.cash >= 100000
        assert not section.section(rules, sheet).advice

    def test_a_second_weapon_benefit_may_be_taken_as_skill(self, book):
        def twice(tale):
            yield from choose_weapon(tale, "first")
            yield from choose_weapon(tale, "second")

        sheet = owner()
        run = start(book, sheet, twice)
        assert not [option for option in run.prompt.options if option.value.startswith("skill:")]
        answer(run, choice="weapon:carbine")
        answer(run, choice="skill:slug-rifle")
        assert (sheet.kit.rows["1"].loaded, sheet.skills) == (20, {"slug-rifle": 1})
