from campaigns.conflict.scene import Scene


def test_a_hero_drives_at_a_wolf_and_kills_it_through_the_trackers_pages(classic_table):
    table = classic_table
    referee, player = table.referee.client, table.player.client

    def battle():
        return Scene.running(table.campaign).battle

    def key_of(name):
        return next(key for key, each in battle().fighters.items() if each.name.startswith(name))

    def act(move, **typed):
        url = f"{table.url('conflict-move', key_of(table.hero.name))}?move={move}"
        assert referee.post(url, {"go": "1", **typed}).status_code == 302

    referee.post(table.url("conflict-open"), {"name": "The road"})
    for foe, side in (("wolf", "foes"), ("vehicle:ground-car", "heroes")):
        referee.post(table.url("conflict-muster"), {"foe": foe, "side": side})
    act("board", station="driver")
    referee.post(table.url("conflict-begin"))
    referee.post(table.url("conflict-adjust", key_of(table.hero.name)), {"turn": "1"})
    assert "Evasive action" in player.get(table.url("conflict")).text

    # Fifteen dice cannot fail to get past a wolf's hide.
    act("ram", at=key_of("Wolf"), speed="150", faces="6 6", modifier="9")
    (pending,) = battle().pending
    referee.post(table.url("conflict-waive", pending), {"amount": "99"})
    referee.post(table.url("conflict-answer", next(iter(battle().pending))), {"go": "1"})
    assert "Wolf is dead." in player.get(table.url("table")).text

    referee.post(table.url("conflict-end"))
    assert not table.campaign.fights.filter(status="running")
