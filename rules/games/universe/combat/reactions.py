"""How creatures and strangers take to the party."""

from rules.engine.entries import band_for
from rules.engine.errors import RuleError
from rules.engine.fields import Choice, Field, Flag, Number, Option, Values, signed
from rules.engine.generators import Foe, Generated, Generator, Scribe, entry_choice
from rules.games.universe.combat.kinds import (
    Attitude,
    AttitudeTable,
    Creature,
    CreatureReaction,
    Interaction,
    Shift,
)
from rules.games.universe.options import Rules
from rules.games.universe.rolling import tens

STRATEGIES = {
    "watch": "Watches warily",
    "attack": "Attacks",
    "maneuver": "Maneuvers",
    "ignore": "Ignores it, or is unaware",
    "flee": "Flees",
    "communicate": "Communicates",
}
BOLD = 6
RETREATS = ("flee", "leave-slowly")


def creature_reaction(rules: Rules, creature: Creature, face: int) -> CreatureReaction:
    """One of Agility 0 cannot move, so it watches where another would leave (28.4)."""
    listed = {total: each for each in rules.all(CreatureReaction) for total in each.totals}
    if not listed:
        raise RuleError("These rules have no creature reactions.")
    reaction = listed[min(listed, key=lambda total: abs(total - face - creature.aggression))]
    if not creature.agility and reaction.slug in RETREATS:
        return rules.get(CreatureReaction, "watch-warily")
    talks = reaction.thoughtful and creature.intelligence
    return rules.get(CreatureReaction, "communicate") if talks else reaction


def _creature_fields(rules: Rules) -> list[Field]:
    strategies = [Option(*each) for each in STRATEGIES.items()]
    return [
        entry_choice("creature", "Creature", rules.all(Creature)),
        Choice("strategy", "The party", strategies, default="watch"),
        entry_choice("reaction", "Its reaction", rules.all(CreatureReaction), blank="Roll it"),
    ]


def _meet_creature(rules: Rules, asked: Values, scribe: Scribe) -> Generated:
    creature = rules.get(Creature, asked["creature"])
    figures = f"Combat {creature.combat}, Agility {creature.agility}. {creature.powers}".strip()
    scribe.note(
        "Creature",
        creature.name,
        detail=f"{creature.warning} {creature.description}".strip(),
        secret=figures,
        quantity=creature.number,
        foe=Foe(form="fight", value=creature.slug),
    )
    reaction = rules.find(CreatureReaction, asked["reaction"]) or creature_reaction(
        rules, creature, scribe.roll("1d10")
    )
    scribe.note("Reaction", secret=f"{reaction.name}. {reaction.description}")
    interaction = rules.get(Interaction, getattr(reaction, asked["strategy"]))
    scribe.note("Interaction", secret=f"{interaction.name}. {interaction.description}")
    record = {"creature": creature.name, "reaction": reaction.name, "interaction": interaction.name}
    return scribe.result(creature.name, record)


def attitude(rules: Rules, number: int, friendlier: int, *, bold: bool) -> Attitude:
    """Friendly shifts stop at 0. From 0, hostile ones make the `bold` attack and others flee."""
    rows = rules.get(AttitudeTable, "npc-reactions").rows
    line, middle = (rows.index(band_for(rows, total)) for total in (number, 0))
    outward = (1 if line > middle else -1) if line != middle else (-1 if bold else 1)
    line = middle + outward * max(abs(line - middle) - friendlier, 0)
    return rows[min(max(line, 0), len(rows) - 1)]


def _npc_fields(rules: Rules) -> list[Field]:
    return [
        Number("aggression", "The NPC’s Aggression", 1, 12, default=5),
        Number("empathy", "The spokesman’s Empathy", 0, 12, help="0 if nobody speaks."),
        Number(
            "margin",
            "Margin of the conversation roll",
            -700,
            700,
            default=None,
            optional=True,
            help="From Diplomacy or Streetwise. Blank if there was none.",
        ),
        Number("more", "How many more the NPCs are", -99, 99, help="Negative if they are fewer."),
        *(
            Flag(
                each.slug, each.name, group="Friendly" if each.lines > 0 else "Hostile", folded=True
            )
            for each in rules.all(Shift)
        ),
    ]


def _meet_npc(rules: Rules, asked: Values, scribe: Scribe) -> Generated:
    number, bold = scribe.roll("1d100") - 10 * asked["aggression"], asked["aggression"] >= BOLD
    first = attitude(rules, number, 0, bold=bold)
    scribe.note("At first", secret=f"Reaction number {signed(number)}: {first.word}. {first.text}")
    if asked["empathy"]:
        reads = scribe.roll("1d10") < asked["empathy"]
        scribe.note("The spokesman senses", first.word if reads else "Nothing")
    shifts = sum(each.lines for each in rules.all(Shift) if asked[each.slug])
    shifts += int(asked["more"] / 2)
    if (margin := asked["margin"]) is not None:
        shifts += tens(margin) if margin >= 0 else -(-margin // 10)
    last = attitude(rules, number, shifts, bold=bold)
    scribe.note("Reaction", last.word, detail=last.text, secret=f"Shifts: {signed(shifts)}.")
    return scribe.result(
        "NPC reaction", {"number": number, "shifts": shifts, "reaction": last.word}
    )


GENERATORS = (
    Generator(
        "creature-reaction",
        "Creature reaction",
        "What a creature makes of the party, and what follows from the party’s strategy.",
        _meet_creature,
        topic="Encounters",
        fields=_creature_fields,
        reference=Creature,
        suits=lambda rules: bool(rules.all(Creature)),
    ),
    Generator(
        "npc-reaction",
        "NPC reaction",
        "A stranger’s attitude, shifted by talk, weapons and numbers.",
        _meet_npc,
        topic="Encounters",
        fields=_npc_fields,
        reference=Shift,
    ),
)
