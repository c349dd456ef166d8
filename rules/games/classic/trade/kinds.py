from typing import Annotated

from pydantic import Field

from rules.engine.entries import Band, Covers, DiceText, Entry, Row


class CodeDM(Row):
    code: str = Field(min_length=1, max_length=8, title="Trade code")
    dm: int = Field(ge=-99, le=99, title="DM")


class TradeGood(Entry):
    """One without a `d66` is common: every lawful supplier has it."""

    kind = "trade-good"
    plural = "Trade goods"

    d66: int | None = Field(None, ge=11, le=66, title="D66")
    price: int = Field(ge=0, le=10**8, title="Base price of a ton, in credits")
    tons: DiceText = Field(title="Tons on offer")
    purchase: tuple[CodeDM, ...] = Field((), title="Purchase DMs")
    sale: tuple[CodeDM, ...] = Field((), title="Sale DMs")
    illegal: bool = Field(False, title="Illegal")


class Price(Band):
    purchase: int = Field(ge=1, le=1000, title="Purchase (%)")
    sale: int = Field(ge=1, le=1000, title="Sale (%)")


class LocalBroker(Row):
    level: int = Field(ge=0, le=99, title="Skill level")
    commission: int = Field(ge=0, le=100, title="Commission (%)")


class TradeTerms(Entry):
    kind = "trade-terms"
    plural = "Prices and brokers"

    prices: Annotated[tuple[Price, ...], Covers()] = Field(title="Prices by total")
    brokers: tuple[LocalBroker, ...] = Field(title="Local brokers")
    online_tech: int = Field(ge=0, title="Least tech level for a search online")
    quote_days: int = Field(ge=0, le=1000, title="Days before haggling again")
