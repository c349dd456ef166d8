"""Leaving a career, and the person who is left behind."""

from zlib import crc32

from rules.engine.dice import RandomDice
from rules.engine.fields import Text, signed
from rules.engine.prompts import Build, Steps, Throw
from rules.engine.sheet import Connection, add_row
from rules.games.aspects.checks import CHECKS
from rules.games.aspects.connections import relationship
from rules.games.aspects.creation.origins import name_among, some_people
from rules.games.aspects.creation.telling import HeroTale, familiar
from rules.games.aspects.degrees import degree_of_sigma
from rules.games.aspects.kinds import Career, People

_FAREWELLS = (
    (3, "{hero} left that life with a friend for ever in {other}, {who}."),
    (1, "{hero} parted on good terms with {other}, {who}, and may yet call in a favour."),
    (0, "{other}, {who}, hardly noticed when {hero} left."),
    (-2, "{hero} left that life with a rival in {other}, {who}, and a score unsettled."),
)
_BITTEREST = "{hero} left by night, for {other}, {who}, had sworn an oath of revenge."


def part_from(tale: HeroTale, career: Career) -> Steps[None]:
    rules, hero = tale.rules, tale.sheet
    if not rules.options.partings:
        return
    # Counted by partings and not by periods, so that leaving later meets the same dice.
    slot = f"parting-{len(hero.connections) + 1}"
    result = yield from Throw(
        f"{slot}/check",
        f"{career.name} no more",
        CHECKS.check(rules, CHECKS.subject(rules, hero, "aspect:social"), {}),
        text=f"{hero.name} leaves behind {career.acquaintance}. A Social check decides on what "
        "terms: an ally on σ 2 or more, a contact on 0 or 1, a rival on −1 or −2, else an enemy.",
    )
    rank = degree_of_sigma(rules, result.margin).rank
    who = career.acquaintance
    answer = yield from Build(
        f"{slot}/person",
        f"Name your {relationship(rules, rank).lower()}",
        [
            Text("name", "Name", 80, default=_likely_name(tale, slot), required=True),
            Text("history", "What lies between you", 300, default=f"{who[:1].upper()}{who[1:]}."),
        ],
        text=f"{result.outcome.name}: a connection of rank {signed(rank)}. "
        "Keep the name that is offered, or give your own.",
    )
    add_row(hero.connections, Connection(name=answer["name"], rank=rank, history=answer["history"]))
    farewell = next((line for least, line in _FAREWELLS if rank >= least), _BITTEREST)
    tale.tell(farewell.format(hero=familiar(tale), other=answer["name"], who=who))


def _likely_name(tale: HeroTale, slot: str) -> str:
    """Seeded from the hero, because a replay must offer the same name."""
    rules, hero = tale.rules, tale.sheet
    whim = RandomDice(crc32(f"{hero.name}/{hero.home}/{slot}".encode()))
    kin = [each for each in rules.all(People) if each.name == hero.people]
    people = kin[0] if kin else some_people(rules, hero.native_tech_level(rules), whim)
    taken = " ".join([hero.name, *(each.name for each in hero.connections.values())]).split()
    names = [name_among(rules, people, whim) for _ in range(8)]
    return min(names, key=lambda name: sum(part in taken for part in name.split()))
