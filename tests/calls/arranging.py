"""Heroes with nothing but what a test gives them, so that a total is the dice and little else."""

from campaigns.calls import answering, calling
from campaigns.calls.standing import Standing
from campaigns.log.cards import Card
from campaigns.seats.seating import seat_npc
from rules.engine.dice import ScriptedDice
from tests.support.tables import sheet_of

STEALTH = "skill:stealth"
BARE = {"aspects": {}, "characteristics": {}, "competencies": {}}


def train(table, character, level=0, **fields):
    table.write(character, **BARE | {"skills": {"stealth": level}} | fields)


def npc(table, name="Rumpelstilz", *, hidden=True, **fields):
    sheet = sheet_of(table.game.slug, name, **fields)
    return seat_npc(table.campaign, sheet, "Arranged", hidden=hidden).character


def form(*characters, skill=STEALTH, **more):
    """Names the characters both as ticks and as rows; a way reads the one that it shows."""
    typed = {"skill": skill, "leader": characters[-1].pk, "call": 1}
    for row, character in enumerate(characters):
        typed |= {f"with-{character.pk}": 1, f"who-{row}": character.pk, f"skill-{row}": skill}
    return {name: str(value) for name, value in (typed | more).items()}


def call(table, way, *characters, by=None, **more):
    by = by or table.referee
    chosen = next(each for each in calling.ways_for(by) if each.slug == way)
    characters = characters or (table.hero, table.other_hero)
    return calling.call_for(by, chosen, form(*characters, **more))


def four_dice(total):
    return [(total + die) // 4 for die in range(4)]


def roll(table, made, place, faces, *, by=None, **typed):
    """`faces` may be the total of 4d7."""
    dice = ScriptedDice(four_dice(faces) if isinstance(faces, int) else faces)
    answering.roll(by or table.referee, made.pk, place, typed, dice)


def standing(table, made):
    return Standing.of(table.referee, made.pk)


def result(table, made, place, number=0):
    return standing(table, made).parts[place].made[number].rolled.result


def shown(table, made, member=None):
    return Card.of(standing(table, made).card_for(member or table.referee)).data
