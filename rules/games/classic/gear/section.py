"""The kit as the sheet shows it, and its editor."""

from collections.abc import Iterator

from rules.engine.fields import Amount, Choice, Field, Number, Option, Text, signed
from rules.engine.sheet import Action, Block, Editor, Fact, Facts, Line, Listing, Rows, Section
from rules.engine.wording import joined
from rules.games.classic.gear import ammunition, wording
from rules.games.classic.gear.actions import fittings_for
from rules.games.classic.gear.arms import BEAST, Arm, arms_of, best_skill, bodily_arms
from rules.games.classic.gear.kinds import Ammunition, Armour, Coin, Equipment, Weapon
from rules.games.classic.gear.kit import Held, armour_worn, counted_name, holdings, of_kind
from rules.games.classic.gear.load import Burden, burden_of, grams_each, lacks_skill_for
from rules.games.classic.gear.state import CATALOGUES, MOST_OF_ONE, MOST_ROWS, NOTE_LIMIT, PLACES
from rules.games.classic.gear.stock import stock
from rules.games.classic.rules import Rules
from rules.games.classic.sheet import ClassicSheet
from rules.games.classic.skills.kinds import Skill
from rules.games.classic.skills.levels import UNTRAINED, level, written
from rules.games.classic.species.traits import ignores_load

SLUG = "kit"


def section(rules: Rules, sheet: ClassicSheet) -> Section:
    burden = burden_of(rules, sheet)
    weapons: list[Line] = []
    places: dict[str, list[Line]] = {place: [] for place in ("worn", "carried", "stowed")}
    for held in holdings(rules, sheet):
        if isinstance(held.entry, Weapon) and held.usable:
            weapons.append(_weapon_line(rules, sheet, held, held.entry))
        elif held.item.quantity:
            places[held.item.place].append(_item_line(rules, held))
    weapons += [_attack_line(rules, sheet, arm) for arm in bodily_arms(rules, sheet)]
    blocks: list[Block] = [Facts(_facts(rules, sheet, burden)), Listing(weapons, "Weapons")]
    blocks += [
        Listing(places[place], label, folded=place == "stowed")
        for place, label in PLACES.items()
        if places[place]
    ]
    return Section(
        SLUG,
        "Gear",
        blocks,
        actions=[Action("Pay living costs", "living-costs")] if rules.options.has_fantasy else [],
        advice=[*_load_advice(rules, sheet, burden), *_kit_advice(rules, sheet)],
    )


def _facts(rules: Rules, sheet: ClassicSheet, burden: Burden) -> list[Fact]:
    load = wording.burden(rules, burden.carried)
    if burden.load:
        limit = wording.burden(rules, dict(burden.limits)[burden.load])
        load = f"{load} ({burden.load.name.lower()}, up to {limit})"
    armour = (f"{a.name} ({wording.protection(a).lower()})" for a in armour_worn(rules, sheet))
    return [
        Fact("Armour", ", ".join(armour) or "None"),
        Fact("Load", load),
        Fact("In coin", _coins(rules, sheet.cash) if rules.options.fantasy_rules else ""),
    ]


def _coins(rules: Rules, cash: int) -> str:
    heaps = []
    for coin in sorted(rules.all(Coin), key=lambda coin: -coin.coppers):
        if coin.common and cash >= coin.coppers:
            count, cash = divmod(cash, coin.coppers)
            heaps.append(f"{count:,} {coin.symbol}")
    return " ".join(heaps)


def _load_advice(rules: Rules, sheet: ClassicSheet, burden: Burden) -> Iterator[str]:
    load = burden.load
    if burden.too_much:
        most = wording.burden(rules, burden.limits[-1][1])
        yield f"That is more than you can carry, which is {most}. Stow something."
    elif load and load.dm:
        stalwart = load.slows and ignores_load(rules, sheet)
        keeps = " Your species keeps its full speed all the same." if stalwart else ""
        yield f"{load.name}. {load.description}{keeps}"


def _kit_advice(rules: Rules, sheet: ClassicSheet) -> Iterator[str]:
    worn = armour_worn(rules, sheet)
    if len(outer := [armour.name for armour in worn if not armour.layers]) > 1:
        yield f"{' and '.join(outer)} cannot be worn together."
    for armour in worn:
        if armour.skill and lacks_skill_for(rules, sheet, armour):
            yield (
                f"{armour.name} needs the {rules.name(Skill, armour.skill)} skill. "
                f"Without it, physical checks take {signed(UNTRAINED)}."
            )
    for held, weapon in of_kind(rules, sheet, Weapon):
        if weapon.magazine and held.item.loaded > weapon.magazine:
            yield f"The {held.name} holds only {weapon.magazine}, not {held.item.loaded:,}."


def _skill_hint(rules: Rules, sheet: ClassicSheet, arm: Arm) -> str:
    skill = best_skill(rules, sheet, arm)
    held = level(rules, sheet, skill)
    return f"{rules.name(Skill, skill)}, untrained" if held is None else written(rules, skill, held)


def _attack_line(rules: Rules, sheet: ClassicSheet, arm: Arm) -> Line:
    kind = "trait" if arm.natural else Weapon.kind
    return Line(
        "Thrown" if arm.thrown else arm.name,
        wording.damage(arm.weapon),
        _skill_hint(rules, sheet, arm),
        roll=arm.key,
        entry=None if arm.key.startswith(BEAST) else (kind, arm.weapon.slug),
    )


def _rounds_hint(rules: Rules, sheet: ClassicSheet, held: Held, weapon: Weapon) -> str:
    if not ammunition.uses_rounds(rules, weapon):
        return ""
    spare = ammunition.spare_rounds(rules, sheet, weapon)
    if not weapon.magazine:
        return f"{spare:,} to shoot"
    return f"{held.item.loaded} of {weapon.magazine} loaded, {spare:,} spare"


def _weapon_line(rules: Rules, sheet: ClassicSheet, held: Held, weapon: Weapon) -> Line:
    usual, *others = arms_of(rules, held, weapon)
    room = ammunition.uses_rounds(rules, weapon) and held.item.loaded < (weapon.magazine or 0)
    return Line(
        counted_name(held.name, held.item.quantity),
        wording.damage(weapon),
        joined(
            _skill_hint(rules, sheet, usual),
            _rounds_hint(rules, sheet, held, weapon),
            *wording.qualities(rules, weapon),
            held.item.note,
        ),
        roll=usual.key,
        entry=(weapon.kind, weapon.slug),
        actions=[*([Action("Reload", "reload", held.row)] if room else []), *_actions(rules, held)],
        children=[_attack_line(rules, sheet, arm) for arm in others],
    )


def _item_line(rules: Rules, held: Held) -> Line:
    article, weight = held.article, grams_each(held) * held.item.quantity
    numbers = [*wording.numbers(rules, article), article.note] if article else []
    return Line(
        counted_name(held.name, held.item.quantity),
        wording.burden(rules, weight) if weight else "",
        joined(*numbers, held.item.note),
        entry=(article.entry.kind, article.entry.slug) if article else None,
        actions=list(_actions(rules, held)),
    )


def _actions(rules: Rules, held: Held) -> Iterator[Action]:
    entry, place = held.entry, held.item.place
    used_up = isinstance(entry, Ammunition) or (isinstance(entry, Equipment) and entry.consumable)
    if used_up or entry is None:
        yield Action("Use one", "use-up", held.row)
    if isinstance(entry, Armour) and place != "worn":
        yield Action("Wear", "wear", held.row)
    if place != "carried" and (entry is None or entry.portable):
        yield Action("Take off" if place == "worn" else "Carry", "carry", held.row)
    if place != "stowed":
        yield Action("Stow", "stow", held.row)
    if fittings_for(rules, held):
        yield Action("Fit an option", "fit-option", held.row)
    yield Action("Sell or drop", "sell", held.row)


def editor(rules: Rules, sheet: ClassicSheet) -> Editor:
    shop = stock(rules)
    names = list(dict.fromkeys(article.name for article in shop.offered))
    own = "Leave 0 for the catalogue's figure."
    columns: list[Field] = [
        Text("name", "Item", suggestions=names, help="A name from the catalogue gets its numbers."),
        Number("quantity", "How many", 1, MOST_OF_ONE, default=1, help="Count rounds singly."),
        Choice("place", "Where", [Option(*place) for place in PLACES.items()], default="carried"),
        Number("loaded", "Rounds loaded", 0, MOST_OF_ONE),
        Number("items", "Items each", 0, 1000, help=own)
        if rules.options.fantasy_rules
        else Amount("grams", "Kilograms each", 3, help=own),
        Text("note", "Note", NOTE_LIMIT),
    ]
    if shop.mixed or any(item.catalogue not in ("", shop.home) for item in sheet.kit.rows.values()):
        catalogues = [Option("", "The setting's"), *(Option(*pair) for pair in CATALOGUES.items())]
        columns.append(Choice("catalogue", "Catalogue", catalogues))
    return Editor(rows=[Rows("kit.rows", "Possessions", columns, MOST_ROWS)])
