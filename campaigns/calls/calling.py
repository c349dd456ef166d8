"""Calling for a check: the form, and the call that it makes."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from django.db import transaction
from django.db.models import Q

from campaigns.calls import cards
from campaigns.calls.models import Call, Part
from campaigns.calls.standing import Standing, linked_checks
from campaigns.log import posting
from campaigns.models import Campaign, Member, Seat
from marchen.web.pages import whole_number
from rules.engine.errors import FieldErrors, RuleError
from rules.engine.fields import (
    Answer,
    Choice,
    Field,
    Flag,
    Option,
    Text,
    Values,
    plain_text,
    read_answer,
)
from rules.engine.ways import Entrant, Way
from rules.rulebooks import rulebook_of

MOST_PARTS = 20
MOST_ROWS = 8
MOST_OPEN = 30
NPCS_OFFERED = 10


def npcs_offered(campaign: Campaign, words: str) -> list[Seat]:
    """The newest few that answer to a name, since there may be thousands."""
    named = campaign.npcs().filter(character__name__icontains=plain_text(words)[:120])
    return list(named.order_by("-pk")[:NPCS_OFFERED])


def seat_option(seat: Seat) -> Option:
    name = seat.character.name + " (hidden)" * seat.hidden
    return Option(str(seat.character_id), name, group="NPCs" if seat.is_npc else "Heroes")


def ways_for(member: Member) -> list[Way]:
    ways = linked_checks(member.campaign).ways(rulebook_of(member.campaign.ruleset))
    return [way for way in ways if member.is_referee or way.players_start]


def carried_over(typed: Answer) -> Answer:
    """Ticks as rows or rows as ticks, so that a change of way loses nothing."""
    if "who-0" in typed:
        named = filter(None, (typed.get(f"who-{row}") for row in range(MOST_ROWS)))
        return {"skill": typed.get("skill-0", ""), **{f"with-{who}": "1" for who in named}, **typed}
    rows: dict[str, str] = {}
    for row, who in enumerate(_ticked(typed)[:MOST_ROWS]):
        rows |= {f"who-{row}": who, f"skill-{row}": typed.get("skill", "")}
    return {**rows, **typed}


def _ticked(typed: Answer) -> list[str]:
    return [name.removeprefix("with-") for name in typed if name.startswith("with-")]


class CallForm:
    """People are ticked (`with-<id>`) or, where each has a skill of their own, listed in rows."""

    def __init__(self, member: Member, way: Way, typed: Answer) -> None:
        self.member, self.way, self.typed = member, way, typed
        self.rules = rulebook_of(member.campaign.ruleset)
        self.linked = linked_checks(member.campaign)
        self.subjects = self.linked.subjects(self.rules)
        self.terms = self.linked.terms(self.rules)

    @cached_property
    def seats(self) -> dict[str, Seat]:
        """Those on offer, and any NPCs chosen from an earlier search."""
        member, campaign = self.member, self.member.campaign
        offered = Q(character__owner__isnull=False) | Q(borrower=member)
        found = []
        if member.is_referee:
            rows = (self.typed.get(f"who-{row}") for row in range(MOST_ROWS))
            chosen = [*_ticked(self.typed)[: MOST_PARTS + 1], *rows, self.typed.get("leader")]
            offered |= Q(character__in=list(map(whole_number, chosen)))
            found = npcs_offered(campaign, self.typed.get("find", ""))
        seats = [*campaign.in_play().filter(offered), *found]
        return {str(s.character_id): s for s in sorted(seats, key=lambda seat: seat.is_npc)}

    @property
    def may_find(self) -> bool:
        """Whether there are NPCs whom only a search reaches."""
        unlisted = self.member.campaign.npcs()[NPCS_OFFERED:]
        return self.member.is_referee and unlisted.exists()

    def _may_lead(self, seat: Seat) -> bool:
        return self.member.is_referee or seat.is_played_by(self.member)

    @property
    def ticks(self) -> list[tuple[Option, bool]]:
        """The only one who could lead is not offered as their own helper."""
        ticked = _ticked(self.typed)
        leaders = [seat for seat in self.seats.values() if self._may_lead(seat)]
        bound = leaders if self.way.led_by_last and len(leaders) == 1 else []
        return [(seat_option(s), pk in ticked) for pk, s in self.seats.items() if s not in bound]

    @property
    def rows(self) -> list[Sequence[Field]]:
        people = [Option("", "Nobody"), *map(seat_option, self.seats.values())]
        skills = [Option("", "Choose…"), *self.subjects]
        return [
            (
                Choice(f"who-{row}", f"Who ({row + 1})", people),
                Choice(f"skill-{row}", f"Rolls ({row + 1})", skills),
            )
            for row in range(MOST_ROWS if self.way.own_skills else 0)
        ]

    @property
    def task_fields(self) -> list[Field]:
        if self.way.own_skills:
            return []
        fields: list[Field] = [Choice("skill", "Skill", [Option("", "Choose…"), *self.subjects])]
        if self.way.led_by_last:
            leaders = [seat_option(seat) for seat in self.seats.values() if self._may_lead(seat)]
            first = leaders[0].value if leaders else ""
            fields.append(Choice("leader", "Leader", leaders, default=first))
        return fields

    @property
    def term_fields(self) -> list[Field]:
        fields = [
            *(replace(field, group="") for field in self.terms),
            *self.way.goal_fields,
            Text("purpose", "What for (optional)", 120),
        ]
        if self.member.is_referee:
            fields.append(Flag("hidden", "Hide the difficulty"))
            if self.way.limit:
                fields.append(Flag("waived", "Waive the level limit"))
        return fields

    def read(self) -> Values:
        rows = [field for row in self.rows for field in row]
        return read_answer([*self.task_fields, *rows, *self.term_fields], self.typed)

    def entrants(self, values: Values) -> list[tuple[Seat, Entrant]]:
        if self.way.own_skills:
            rows = [(values[f"who-{r}"], values[f"skill-{r}"]) for r in range(MOST_ROWS)]
            if any(bool(who) != bool(skill) for who, skill in rows):
                raise RuleError("Each row needs both someone and what they roll.")
            named = [(who, skill) for who, skill in rows if who]
        elif not values["skill"]:
            raise FieldErrors({"skill": "Choose what is rolled."})
        else:
            leader = [values["leader"]] if self.way.led_by_last else []
            others = [who for who in _ticked(self.typed) if who not in leader]
            named = [(who, values["skill"]) for who in (*others, *leader)]
        if not self.way.fewest <= len(named) <= MOST_PARTS:
            raise RuleError(f"Name from {self.way.fewest} to {MOST_PARTS} characters in all.")
        if any(who not in self.seats for who, _ in named):
            raise RuleError("Choose who rolls from the characters offered.")
        if not self.way.repeats and len({who for who, _ in named}) < len(named):
            raise RuleError("Nobody can take two sides.")
        return [self._entrant(self.seats[who], skill) for who, skill in named]

    def _entrant(self, seat: Seat, key: str) -> tuple[Seat, Entrant]:
        character = seat.character
        sheet = character.sheet()
        try:
            character.game.checks.subject(self.rules, sheet, key)
        except RuleError as error:
            raise RuleError(f"{character.name}: {error}") from None
        return seat, Entrant(character.name, sheet, key, self._may_lead(seat))


@transaction.atomic
def call_for(member: Member, way: Way, typed: Answer) -> Call | None:
    """Gives None when this submission was made before."""
    campaign, key = member.campaign, posting.submission_key(member, typed)
    if posting.already_posted(campaign, key):
        return None
    if campaign.calls.filter(is_open=True).count() >= MOST_OPEN:
        raise RuleError(f"At most {MOST_OPEN} calls can wait at once. Finish or call off one.")
    form = CallForm(member, way, typed)
    values = form.read()
    entrants = form.entrants(values)
    if not any(entrant.may_lead for _, entrant in entrants):
        raise RuleError("One of your own heroes must take part.")
    limited = replace(way, limit=None) if values.get("waived") else way
    leader = limited.leader([entrant for _, entrant in entrants])
    titles = {option.value: option.label for option in form.subjects}
    skills = dict.fromkeys(titles[entrant.key] for _, entrant in entrants)
    call = campaign.calls.create(
        caller=member.user,
        way=way.slug,
        title=values["purpose"] or ", ".join(skills),
        terms={field.name: field.show(values[field.name]) for field in form.terms},
        goal={field.name: values[field.name] for field in way.goal_fields},
        hidden=values.get("hidden", False),
        by_player=not member.is_referee,
    )
    Part.objects.bulk_create(
        Part(
            call=call,
            place=place,
            seat=seat,
            name=entrant.name,
            unseen=seat.hidden,
            leads=place == leader,
            subject=entrant.key,
            title=titles[entrant.key],
        )
        for place, (seat, entrant) in enumerate(entrants)
    )
    cards.announce(member, Standing(campaign, call), key)
    return call
