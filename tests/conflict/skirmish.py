"""An Aspects fight with known numbers: Jorinde, then Joringel, then two wolves, face to face."""

from campaigns.conflict import acting, mustering, running
from campaigns.conflict.scene import Scene
from rules.engine.dice import RandomDice, ScriptedDice

HERO, OTHER, WOLF, SECOND_WOLF = "1", "2", "3", "4"

SWORDSWOMAN = {
    "aspects": {"physical": 1},
    "characteristics": {"muscle": 1},
    "skills": {"melee-combat": 2},
    "competencies": {},
    "gear": {"1": {"name": "Broadsword"}, "2": {"name": "Mail Shirt"}},
}
"""+4 with a sword that adds 1, a Physical threshold of 5 and an armour pool of 2."""


class Skirmish:
    def __init__(self, table, *, begun=True):
        self.table, self.referee = table, table.referee
        for hero in (table.hero, table.other_hero):
            table.write(hero, **SWORDSWOMAN)
        mustering.open_fight(self.referee, "Wolves at the ford")
        running.set_ground(self.referee, {"name": "Wolves at the ford", "zones": "The ford: 0"})
        mustering.add_foes(self.referee, "wolf", 2, RandomDice(1))
        if begun:
            running.begin(self.referee, ScriptedDice([7] * 4 + [6] * 4 + [3] * 4 + [2] * 4))

    @property
    def scene(self):
        return Scene.running(self.table.campaign)

    @property
    def battle(self):
        return self.scene.battle

    def fighter(self, key):
        return self.battle.fighters[key]

    def _player_of(self, key):
        return {HERO: self.table.player, OTHER: self.table.other}.get(key, self.referee)

    def move(self, key, move, faces=(), at=(), by=None, **typed):
        wish = acting.Wish(key, move, targets=at, typed=typed)
        return acting.perform(by or self._player_of(key), wish, ScriptedDice(faces))

    def strike(self, faces, at=WOLF):
        return self.move(HERO, "gear:broadsword", faces, [at])

    def price(self, key, points, aspect="mental"):
        """Gives the key of the damage that is then pending."""
        self.move(key, "pay-the-price", by=self.referee, aspect=aspect, points=str(points))
        return list(self.battle.pending)[-1]

    def confirm(self, faces=(), by=None, **typed):
        key, pending = next(iter(self.battle.pending.items()))
        wish = acting.Wish(pending=key, typed=typed)
        return acting.perform(by or self._player_of(pending.fighter), wish, ScriptedDice(faces))

    def next(self, turns=1):
        for _ in range(turns):
            acting.end_turn(self.referee, acting.moment_of(self.scene), RandomDice(1))

    def page(self, member):
        return member.client.get(self.table.url("conflict")).text
