"""Every creature and were-beast under one key, for the list of foes and for the generator."""

from collections.abc import Sequence
from dataclasses import replace

from rules.engine.dice import Dice
from rules.engine.errors import RuleError
from rules.engine.fields import Choice, Field, Flag, Number, Option, Values, signed
from rules.engine.generators import Generated, Generator, Scribe, entry_choice
from rules.engine.rulebook import per_rulebook
from rules.games.omnirole.bestiary import making
from rules.games.omnirole.bestiary.kinds import Creature, CreatureGroup, WereForm
from rules.games.omnirole.bestiary.making import MOST_HEADS, MOST_ORDER, USUAL_ORDER, Mould
from rules.games.omnirole.options import Rules
from rules.games.omnirole.sheet import OmniSheet

CREATURE, HUMAN = "creature", "human"
MOST_AT_ONCE = 20

ROLLED = Flag("rolled", "Roll each creature as an individual")
VARIATIONS: tuple[Field, ...] = (
    ROLLED,
    Number("order", "An elemental’s order", 1, MOST_ORDER, default=USUAL_ORDER, folded=True),
    Number("heads", "A dragon’s heads", 1, MOST_HEADS, default=1, folded=True),
)

_REALMS = {"real": "Real and extinct creatures", "fantasy": "Fantasy creatures"}
_FORMS = {"true-form": making.true_form, "mixed-form": making.mixed_form}


def summary(sheet: OmniSheet) -> str:
    block = sheet.combat.block
    assert block
    pools = [f"LF {block.lf}", f"ED {block.ed}" * bool(block.ed)]
    pools.append(f"protection {block.armor}" * bool(block.armor))
    attacks = (
        " ".join(filter(None, [a.name.lower(), signed(a.value) * (not a.automatic), a.damage]))
        for a in block.attacks.values()
    )
    parts = (", ".join(filter(None, pools)), ", ".join(attacks))
    return "; ".join(filter(None, parts)).replace("*", " × ").replace("-", "−")


@per_rulebook
def options(rules: Rules) -> Sequence[Option]:
    def option(entry: Creature) -> Option:
        groups = [rules.name(CreatureGroup, slug) for slug in entry.groups]
        hint = ". ".join([*groups, summary(Mould(rules, entry).sheet())])
        return Option(f"{CREATURE}:{entry.slug}", entry.name, hint, group=_REALMS[entry.realm])

    beasts = (
        Option(f"{form}:{each.slug}", f"{each.name}, {form.replace('-', ' ')}", group=each.plural)
        for each in rules.all(WereForm)
        for form in _FORMS
    )
    listed = sorted(rules.all(Creature), key=lambda each: (each.realm != "real", each.name))
    return [*map(option, listed), *beasts]


def sheet_of(rules: Rules, key: str, asked: Values, dice: Dice) -> OmniSheet | None:
    """None for a key that is not the bestiary's. `asked` answers `VARIATIONS`."""
    sort, _, slug = key.partition(":")
    if sort != CREATURE and sort not in _FORMS:
        return None
    mould = Mould(
        rules,
        rules.get(Creature, slug if sort == CREATURE else asked.get("host", HUMAN)),
        dice if asked.get("rolled") else None,
        asked.get("order", USUAL_ORDER),
        asked.get("heads", 1),
    )
    return mould.sheet() if sort == CREATURE else _FORMS[sort](mould, rules.get(WereForm, slug))


def _fields(rules: Rules) -> Sequence[Field]:
    offered = [Option(each.value, each.label, group=each.group) for each in options(rules)]
    peoples = [each for each in rules.all(Creature) if "humanoid" in each.groups]
    peoples.sort(key=lambda each: (each.slug != HUMAN, each.name))
    hosts = [entry_choice("host", "A were-beast’s people", peoples)] if peoples else []
    return [
        Choice.among("creature", "Creature", offered),
        Number("number", "How many", 1, MOST_AT_ONCE, default=1),
        Flag(ROLLED.name, ROLLED.label, default=True),
        *VARIATIONS[1:],
        *(replace(each, folded=True) for each in hosts),
    ]


def _make(rules: Rules, asked: Values, scribe: Scribe) -> Generated:
    records, count = [], asked["number"]
    for number in range(1, count + 1 if asked["rolled"] else 2):
        if (sheet := sheet_of(rules, asked["creature"], asked, scribe.unseen)) is None:
            raise RuleError("These rules have no such creature.")
        title = sheet.name
        sheet.name += f" {number}" * (asked["rolled"] and count > 1)
        alike = 1 if asked["rolled"] else count
        scribe.note(
            "Creature", sheet.name, secret=summary(sheet), sheet=sheet.dump(), quantity=alike
        )
        block = sheet.combat.block.model_dump(mode="json") if sheet.combat.block else {}
        scores = {short: sheet.scores[slug] for short, slug in making.ATTRIBUTES.items()}
        records += [{"name": sheet.name, "scores": scores, **block}] * alike
    return scribe.result(title, *records)


CREATURES = Generator(
    "creature",
    "Creatures",
    "Any creature or were-beast of the bestiary, rolled one by one or as the average.",
    _make,
    topic="Creatures",
    fields=_fields,
    reference=Creature,
)
