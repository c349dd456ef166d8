from collections import Counter

import pytest

from rules.engine.entries import slugify
from rules.games.classic.gear import kinds
from rules.games.classic.gear.kinds import GOODS, Equipment, Fitting, Vehicle, Weapon, WeaponClass
from rules.games.classic.gear.state import Item
from rules.games.classic.gear.stock import stock


def shelves(book, catalogue):
    return Counter(g.shelf for kind in GOODS for g in book.all(kind) if g.catalogue == catalogue)


def test_the_science_fiction_catalogue_is_whole(book):
    assert shelves(book, "science-fiction") == {
        "Armour": 9,
        "Communicators": 4,
        "Computers": 8,
        "Computer accessories": 3,
        "Programs": 9,
        "Drugs": 9,
        "Explosives": 3,
        "Personal devices": 12,
        "Robots and drones": 7,
        "Sensory aids": 8,
        "Shelters": 6,
        "Survival gear": 12,
        "Tools": 8,
        "Vehicles": 16,
        "Melee weapons": 12,
        "Ranged weapons": 18,
        "Heavy weapons": 5,
        "Grenades": 4,
        "Weapon accessories": 10,
        "Ammunition": 18,
        "Heavy ammunition": 5,
    }
    assert sum(1 + len(e.models) for e in book.all(Equipment) if e.shelf == "Programs") == 25
    assert Counter(f.fits for f in book.all(Fitting)) == {"vehicle": 8, "robot": 3, "computer": 1}


def test_the_low_tech_catalogue_is_whole(book):
    assert shelves(book, "low-tech") == {
        "Adventuring equipment": 32,
        "Armour": 6,
        "Mounts and vehicles": 17,
        "Melee weapons": 22,
        "Ranged weapons": 5,
        "Artillery": 3,
        "Ammunition": 8,
    }


@pytest.mark.parametrize(
    ("kind", "count"),
    [
        (kinds.WeaponAspect, 8),
        (kinds.Coin, 5),
        (kinds.Lifestyle, 8),
        (kinds.TechLevel, 16),
        (kinds.RangeBand, 7),
        (kinds.WeaponClass, 8),
        (kinds.Burst, 6),
    ],
)
def test_the_tables_are_whole(book, kind, count):
    assert len(book.all(kind)) == count


def test_a_shared_name_keeps_each_catalogues_numbers(book):
    modern, old = book.get(Weapon, "dagger"), book.get(Weapon, "dagger-low-tech")
    assert (modern.price, modern.damage, old.price, old.damage) == (10, "1d6", 3, "2d6")


def test_every_article_is_found_by_its_own_name_and_catalogue(book):
    shop = stock(book)
    for article in shop.by_key.values():
        assert shop.find(Item(name=article.name, catalogue=article.entry.catalogue)) is article


def test_tables_prevail_over_descriptions(book):
    levels = {a.slug: a.tech_level for a in book.all(kinds.Armour)}
    suits = ("cloth", "mesh", "vacc-suit", "hostile-env-vacc-suit")
    assert [levels[suit] for suit in suits] == [6, 7, 9, 12]
    assert [book.get(Weapon, gun).magazine for gun in ("carbine", "rifle")] == [20, 10]
    assert (book.get(Weapon, "fgmp").tech_level, book.get(Weapon, "blade").price) == (14, 50)
    assert "two-handed" in book.get(Weapon, "staff").aspects
    assert book.get(Weapon, "arbalest").anti_vehicle == "1d6"


def test_vehicles_are_priced_in_credits_not_thousands(book):
    floater, destroyer = book.get(Vehicle, "grav-floater"), book.get(Vehicle, "destroyer")
    assert (floater.price, floater.agility) == (500, -2)
    assert (destroyer.price, destroyer.crew, destroyer.weapons) == (4_800_000, 18, "")


def test_the_rifle_row_of_the_range_table_is_as_printed(book):
    row = "Very Difficult, Difficult, Average, Average, Average, Difficult, Very Difficult"
    reaches = book.get(WeaponClass, "rifle").reaches
    assert [reach.difficulty for reach in reaches] == [slugify(word) for word in row.split(",")]
