"""What the heroes have earned since the last award, and giving it to them."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from django.db import transaction
from django.db.models import Max
from django.db.models.functions import Coalesce
from django.http import Http404

from campaigns.calls.models import Part
from campaigns.log import posting
from campaigns.log.cards import fold
from campaigns.models import Campaign, Member
from characters import revisions
from characters.checks.attempts import Rolled
from characters.models import Character
from rules.engine.errors import RuleError
from rules.engine.experience import Experience
from rules.engine.fields import Answer, Field, Flag, Number, read_answer
from rules.rulebooks import rulebook_of

KIND = "award"
MOST_CARDS = 200
MOST_EXTRA = 10_000


@dataclass(frozen=True)
class Deed:
    """A check that is worth something. `place` is where its card stands in the log."""

    name: str
    place: int
    hero: Character
    rolled: Rolled


class Proposal:
    """It covers the log after `since`, up to `through`."""

    def __init__(self, campaign: Campaign, through: int = 0) -> None:
        experience: Experience[Any, Any] | None = campaign.game.feature(Experience)
        if experience is None:
            raise Http404
        self.campaign, self.experience = campaign, experience
        self.rules = rulebook_of(campaign.ruleset)
        last = campaign.log.filter(kind=KIND).last()
        self.since: int = last.data["through"] if last else 0
        newest: int = campaign.log.aggregate(newest=Max("number"))["newest"] or 0
        self.through = max(min(through or newest, newest), self.since)
        self.heroes = {seat.character.pk: seat.character for seat in campaign.heroes()}
        deeds = sorted((*self._checks(), *self._calls()), key=lambda deed: deed.place)
        self.deeds = [deed for deed in deeds if experience.worth(deed.rolled.result)[0]]

    def _checks(self) -> Iterator[Deed]:
        cards = self.campaign.log.filter(kind="check", character__in=self.heroes)
        fresh = cards.filter(number__gt=self.since, number__lte=self.through).order_by("-number")
        for card in fold(list(fresh[:MOST_CARDS])):
            number, hero = card.entry.number, self.heroes[card.entry.character_id or 0]
            yield Deed(f"check-{number}", number, hero, Rolled.load(card.data["rolled"]))

    def _calls(self) -> Iterator[Deed]:
        parts = Part.objects.filter(
            call__campaign=self.campaign, call__is_open=False, seat__character__in=self.heroes
        ).annotate(ended=Coalesce("call__whole_card__place", "call__card__place"))
        fresh = parts.filter(ended__gt=self.since, ended__lte=self.through).select_related("seat")
        for part in fresh.order_by("-ended", "place")[:MOST_CARDS]:
            for number, made in enumerate(part.made):
                hero = self.heroes[part.seat.character_id if part.seat else 0]
                yield Deed(f"call-{part.pk}-{number}", part.ended, hero, made.rolled)

    def fields(self) -> list[Field]:
        fields = list(self.experience.milestones(self.rules))
        for pk, hero in self.heroes.items():
            fields += [
                Flag(f"hero-{pk}", f"{hero.name} took part", default=True, group=hero.name),
                Number(f"extra-{pk}", "Extra, for fine play", 0, MOST_EXTRA, group=hero.name),
            ]
        for deed in self.deeds:
            worth = self.experience.worth(deed.rolled.result)[0]
            label = f"{deed.hero.name}: {deed.rolled.subject.title} ({worth})"
            fields.append(Flag(deed.name, label, default=True, group="Checks that mattered"))
        return fields

    def awards(self, typed: Answer) -> list[tuple[Character, int]]:
        values = read_answer(self.fields(), typed)
        present = [hero for pk, hero in self.heroes.items() if values[f"hero-{pk}"]]
        earned = [
            (d.hero, self.experience.worth(d.rolled.result)) for d in self.deeds if values[d.name]
        ]
        return [
            (
                hero,
                self.experience.share(self.rules, values, len(present))
                + sum(own if doer == hero else others for doer, (own, others) in earned)
                + values[f"extra-{hero.pk}"],
            )
            for hero in present
        ]


@transaction.atomic
def award(referee: Member, typed: Answer, since: int, through: int) -> None:
    campaign, key = referee.campaign, posting.submission_key(referee, typed)
    if posting.already_posted(campaign, key):
        return
    proposal = Proposal(campaign, through)
    if proposal.since != since:
        raise RuleError("Experience was awarded meanwhile. This is what is left.")
    awards = [(hero, amount) for hero, amount in proposal.awards(typed) if amount]
    if not awards and not proposal.deeds:
        raise RuleError("There is nothing to award yet.")
    for hero, amount in awards:
        with revisions.changing(hero, referee.user, f"Earned {amount:,} experience") as operation:
            proposal.experience.award(operation.sheet, amount)
    data = {"through": proposal.through, "awards": [[hero.name, n] for hero, n in awards]}
    posting.post(campaign, KIND, data, author=referee.user, search="experience", key=key)
