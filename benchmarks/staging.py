"""The campaigns that are measured."""

from dataclasses import dataclass
from itertools import count

from django.db import connection, transaction
from django.test import Client
from django.urls import reverse

from campaigns.checks.rolling import roll_check
from campaigns.log.audience import EVERYONE
from campaigns.membership import joining
from campaigns.models import Campaign, LogEntry, Member, Role
from campaigns.roster.npcs import add_npc
from characters.checks.attempts import Attempt
from characters.drafts import wizard
from characters.models import Character, Draft
from characters.revisions import make_character
from marchen.accounts.models import User
from rules.engine.dice import RandomDice
from rules.games.registry import GAMES
from rules.rulebooks import rulebook_of

DICE = RandomDice(1)
_names = (f"Player {number}" for number in count())


def session_of(user: User) -> str:
    client = Client()
    client.force_login(user, "django.contrib.auth.backends.ModelBackend")
    return client.cookies["sessionid"].value


@dataclass
class Stage:
    """`members` and `sessions` start with the referee's; `heroes` with the first player's."""

    campaign: Campaign
    members: list[Member]
    sessions: list[str]
    heroes: list[Character]

    def url(self, route: str, *arguments: object) -> str:
        return reverse(route, args=[self.campaign.pk, *arguments])

    @property
    def skill(self) -> str:
        hero = self.heroes[0]
        known = hero.game.layout.digest(hero.rules, hero.sheet())["skills"]
        subjects = hero.game.checks.subjects(hero.rules, hero.sheet())
        return next((each for each in subjects if each.label in known), subjects[0]).value


@transaction.atomic
def stage(game: str, people: int, *, with_heroes: bool = True) -> Stage:
    referee = joining.start_campaign(User.objects.create_user(next(_names)), GAMES[game], "Timed")
    campaign, ruleset = referee.campaign, referee.campaign.ruleset
    users = [User.objects.create_user(next(_names)) for _ in range(people - 1)]
    players = [joining.join(campaign, user, Role.PLAYER) for user in users]
    heroes = [
        make_character(user, ruleset, ruleset.game.generate(rulebook_of(ruleset), DICE), "Made")
        for user in users * with_heroes
    ]
    members = [referee, *players]
    return Stage(campaign, members, [session_of(member.user) for member in members], heroes)


def make_floor_table() -> None:
    with connection.cursor() as cursor:
        cursor.execute("CREATE TABLE floor (asker bigint)")


@transaction.atomic
def roll_checks(at: Stage, how_many: int) -> None:
    skill = at.skill
    for _ in range(how_many):
        roll_check(at.members[1], Attempt(at.heroes[0], skill, {}), DICE, EVERYONE)


@transaction.atomic
def lengthen_log(at: Stage, entries: int) -> None:
    at.campaign.refresh_from_db(fields=["last_number"])
    model = at.campaign.log.filter(kind="check").values().last()
    assert model
    first = at.campaign.last_number + 1
    LogEntry.objects.bulk_create(
        (
            LogEntry(**{**model, "id": None, "key": "", "number": n, "latest": n, "place": n})
            for n in range(first, first + entries)
        ),
        batch_size=2000,
    )
    Campaign.objects.filter(pk=at.campaign.pk).update(last_number=first + entries - 1)


@transaction.atomic
def fill_roster(at: Stage, npcs: int) -> None:
    for number in range(npcs):
        sheet = at.heroes[number % len(at.heroes)].sheet()
        sheet.name = f"{sheet.name} {number}"
        add_npc(at.campaign, sheet, "Made", tags=[f"tag {number % 20}"])


def draft_in_seventh_term(at: Stage) -> Draft:
    while True:
        draft = wizard.begin(at.members[1].user, at.campaign.ruleset, "create", DICE)
        run = wizard.replay(draft)
        while (prompt := run.prompt) and prompt.key != "term-7/survival":
            stays = prompt.key.endswith("/stay")
            run.answer(prompt.key, {"choice": "stay"} if stays else prompt.improvise(DICE), DICE)
        if prompt:
            draft.journal = run.journal.dump()
            draft.save()
            return draft
        draft.delete()
