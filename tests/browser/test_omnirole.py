from playwright.sync_api import expect

from rules.games.omnirole.creation import ledger
from tests.games.omnirole.making import MERCENARY_SKILLS
from tests.support.browsing import fits_the_screen, press
from tests.support.tables import Table
from tests.support.wizards import choose


def fill(page, values):
    for name, value in values.items():
        page.locator(f"input[name='{name}']").fill(str(value))


def buy(page, values, left):
    fill(page, values)
    expect(page.locator(".account")).to_contain_text(f"{500 - left} of 500")
    assert fits_the_screen(page)
    press(page, "Continue")
    expect(page.locator(".step h2")).to_have_text(f"{left} of 500 points left")


def make_the_mercenary(page):
    press(page, "Make a hero")
    fill(page, {"name": "Gundolf"})
    press(page, "Continue")
    choose(page, "none")
    choose(page, "attributes")
    buy(page, {"strength": 13, "dexterity": 12, "health": 13, "reaction": 11, "charisma": 9}, 340)
    choose(page, "secondary")
    buy(page, {"pain-resistance": 2, "willpower": 11}, 322)
    choose(page, "advantages")
    for name in ("Night vision", "Natural protection"):
        page.get_by_role("checkbox", name=name).check()
    press(page, "Continue")
    buy(page, {}, 252)
    choose(page, "skills")
    levels = {name.partition(":")[0]: level for name, level in MERCENARY_SKILLS.items()}
    for skill in levels:
        page.get_by_label("Narrow the list").fill(skill.replace("-", " "))
        page.locator(f"[name='pick:{skill}']").check()
    press(page, "Continue")
    buy(page, levels, 14)
    choose(page, "money")
    fill(page, {"points": 15})
    expect(page.locator(".account .problem")).to_have_text("That is 1 over the budget.")
    buy(page, {"points": 14}, 0)
    choose(page, "equipment")
    page.get_by_label("Narrow the list").fill("sword")
    page.locator("[name='pick:melee-weapon:sword']").check()
    press(page, "Continue")
    choose(page, "done")
    press(page, "Keep this hero")


def test_the_books_mercenary_is_built_on_a_phone_and_plays(visit):
    table = Table("omnirole")
    make_the_mercenary(visit(table.player.user, table.url("heroes"), phone=True))
    hero = table.campaign.heroes().last().character
    assert ledger.spent(hero.rules, hero.sheet()) == 500
    digest = hero.game.layout.digest(hero.rules, hero.sheet())
    assert (digest["lifeforce"], digest["endurance"], digest["money"]) == (36, 46, 850)

    page = visit(table.player.user, hero.get_absolute_url())
    for subject, value in {"skill:sword": "+113", "attribute:pain-resistance": "14"}.items():
        line = page.locator(f".rollable[href$='{subject.replace(':', '%3A')}']").first
        expect(line).to_contain_text(value)
    expect(page.locator("[data-section=arms]")).to_contain_text("3d8+1")
    page.get_by_text("Skills that everyone has").click()
    dodge = page.locator("[data-section=skills] .rollable[href$='dodge']")
    expect(dodge).to_contain_text("+34")
    dodge.click()
    press(page, "Roll")
    page.get_by_role("button", name="luck: roll again, keep the new").click()
    expect(page.locator("[data-section=scores] .box.filled").first).to_be_visible()
