"""Speculative trade: finding a dealer, what is on offer, and the price."""

from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction

from rules.engine.checks import Check, Modifier, Result, total_of
from rules.engine.dice import Dice
from rules.engine.entries import band_for
from rules.engine.fields import Option
from rules.engine.odds import dice_sum
from rules.engine.time import DAY
from rules.engine.trade import Bargain, Broker, Good, Trade
from rules.engine.voyages import Port
from rules.games.classic.options import ClassicOptions
from rules.games.classic.rules import Rules
from rules.games.classic.sheet import CREDIT, ClassicSheet
from rules.games.classic.skills.kinds import TimeFrame
from rules.games.classic.throws import Task
from rules.games.classic.trade.kinds import CodeDM, TradeGood, TradeTerms
from rules.games.classic.voyages.kinds import services
from rules.games.classic.voyages.throws import attempt, telling, thrown

SEARCHES = {
    "open": ("broker", ("education", "social-standing"), "days"),
    "online": ("computer", ("education",), "hours"),
    "black": ("streetwise", ("education", "social-standing"), "days"),
}
HAGGLING = ("intelligence", "social-standing")
THROWS = tuple(dice_sum(2, 6).items())


def _terms(rules: Rules) -> TradeTerms:
    return rules.get(TradeTerms, "prices-and-brokers")


def _good(entry: TradeGood) -> Good:
    return Good(entry.slug, entry.name, entry.price * CREDIT, entry.illegal)


def _largest(column: Iterable[CodeDM], port: Port) -> CodeDM | None:
    return max((row for row in column if row.code in port.codes), key=lambda r: r.dm, default=None)


def _world_modifiers(rules: Rules, good: str, port: Port, selling: bool) -> list[Modifier]:
    if (entry := rules.find(TradeGood, good)) is None:
        return []
    sign, modifiers = -1 if selling else 1, []
    if plenty := _largest(entry.purchase, port):
        modifiers.append(Modifier(f"Plentiful here ({plenty.code})", sign * plenty.dm))
    if demand := _largest(entry.sale, port):
        modifiers.append(Modifier(f"Wanted here ({demand.code})", -sign * demand.dm))
    return modifiers


def _percent(rules: Rules, selling: bool, total: int) -> int:
    row = band_for(_terms(rules).prices, total)
    return row.sale if selling else row.purchase


class ClassicTrade(Trade[ClassicOptions, ClassicSheet]):
    kinds = (TradeGood, TradeTerms)

    def goods(self, rules: Rules) -> Sequence[Good]:
        return [_good(entry) for entry in rules.all(TradeGood)]

    def ways(self, rules: Rules, port: Port) -> Sequence[Option]:
        least = _terms(rules).online_tech
        offline = f"needs tech level {least}" if port.tech < least else ""
        return [
            Option("open", "In person: Broker, 1D6 days"),
            Option("online", "Online: Computer, 1D6 hours", barred=offline),
            Option("black", "Black market: Streetwise, 1D6 days"),
        ]

    def is_black(self, way: str) -> bool:
        return way == "black"

    def search(
        self, rules: Rules, sheet: ClassicSheet, port: Port, way: str, earlier: int, modifier: int
    ) -> Check:
        skill, characteristics, frame = SEARCHES[way]
        return attempt(
            rules,
            sheet,
            skill,
            characteristics,
            Modifier(f"Class {port.starport} starport", services(rules, port).dealer_dm),
            Modifier("Earlier searches this month", -earlier),
            time_frame=frame,
            modifier=modifier,
        )

    def stock(self, rules: Rules, port: Port, black: bool, dice: Dice) -> list[tuple[Good, int]]:
        dealt = [good for good in rules.all(TradeGood) if good.illegal == black]
        lots = [g for g in dealt if (_largest(g.purchase, port) if black else g.d66 is None)]
        for _ in range(dice.roll(6)):
            d66 = dice.roll(6) * 10 + dice.roll(6)
            lots += [good for good in dealt if good.d66 == d66]
        tons: Counter[Good] = Counter()
        for lot in lots:
            tons[_good(lot)] += thrown(lot.tons, dice)
        return list((+tons).items())

    def brokers(self, rules: Rules, port: Port) -> Sequence[Broker]:
        best = services(rules, port).best_broker
        return [Broker(b.level, b.commission) for b in _terms(rules).brokers if b.level <= best]

    def haggle(self, rules: Rules, bargain: Bargain[ClassicSheet]) -> Check:
        local = _world_modifiers(rules, bargain.good, bargain.port, bargain.selling)
        extra = telling(*local, Modifier("Other DM", bargain.modifier))
        if isinstance(bargain.by, Broker):
            modifiers = (Modifier("Local broker", bargain.by.level), *extra)
            return Task(rules, modifiers, time_frame=rules.get(TimeFrame, "kiloseconds"))
        return attempt(rules, bargain.by, "broker", HAGGLING, *extra, time_frame="kiloseconds")

    def percent(self, rules: Rules, selling: bool, result: Result) -> int:
        return _percent(rules, selling, result.total)

    def quote_lasts(self, rules: Rules) -> float:
        return _terms(rules).quote_days * DAY

    def knack(self, rules: Rules, sheet: ClassicSheet) -> int:
        return total_of(attempt(rules, sheet, "broker", HAGGLING).modifiers)

    def expected(self, rules: Rules, good: str, port: Port, selling: bool, knack: int) -> Fraction:
        dm = knack + total_of(_world_modifiers(rules, good, port, selling))
        shares = (chance * _percent(rules, selling, natural + dm) for natural, chance in THROWS)
        return sum(shares, Fraction(0))
