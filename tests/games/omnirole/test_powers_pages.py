from django.urls import reverse

from tests.games.omnirole.test_powers import cyborg, priest, psion
from tests.support.tables import Table


def test_powers_are_shown_edited_and_paid_for_from_the_sheet(db):
    table, sheet = Table("omnirole"), priest()
    sheet.powers.psi = psion(("move-objects", 12)).powers.psi
    sheet.powers.implants = cyborg(("bionic-lungs", 1)).powers.implants
    sheet.race.slug = "cinderkin"
    table.write(table.hero, **sheet.dump())
    player, hero = table.player.client, table.hero

    shown = player.get(hero.get_absolute_url()).text
    for words in ("Move objects 12 (12 kg)", "Wonders of Fire", "Cyber stress", "Fire beam"):
        assert words in shown
    for section in ("psionics", "faith", "implants", "race"):
        assert player.get(reverse("edit-section", args=[hero.pk, section])).status_code == 200

    url = player.get(reverse("check", args=[hero.pk]), {"subject": "psi:move-objects"}).url
    player.post(url, {"roll": "1", "used": "6"})
    hero.refresh_from_db()
    assert hero.sheet().combat.ed_lost == 1
