"""A campaign with its standing cast."""

from functools import cache

import factory
from django.test import Client
from django.urls import reverse

from campaigns.membership import joining
from campaigns.models import Role
from campaigns.table.settings import set_options
from characters import revisions
from marchen.accounts.models import User
from rules.engine.dice import RandomDice
from rules.engine.game import FIXTURES
from rules.games.registry import GAMES
from rules.rulebooks import rulebook_of
from rules.rulesets import default_ruleset

HTMX = {"HX-Request": "true"}
SHIPPED = [slug for slug, game in GAMES.items() if game.fixtures == FIXTURES]


class UserFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = User

    name = factory.Sequence(lambda number: f"Guest {number}")
    password = factory.django.Password(None)


def client_of(user):
    client = Client()
    client.force_login(user, "django.contrib.auth.backends.ModelBackend")
    return client


@cache
def _generated(slug, seed):
    game = GAMES[slug]
    return game.generate(rulebook_of(default_ruleset(game)), RandomDice(seed)).dump()


def sheet_of(slug, name, seed=1, **fields):
    return GAMES[slug].sheet.load({**_generated(slug, seed), "name": name, **fields})


class Table:
    """`referee`, `player`, `other` and `spectator` are members, each with a signed-in `client`.

    `hero` is the player's and `other_hero` the other's.
    """

    def __init__(self, slug="aspects"):
        self.game = GAMES[slug]
        self.referee = joining.start_campaign(self._user("Rhea"), self.game, "The Salt Road")
        self.campaign = self.referee.campaign
        self.player = joining.join(self.campaign, self._user("Piet"), Role.PLAYER)
        self.other = joining.join(self.campaign, self._user("Oona"), Role.PLAYER)
        self.spectator = joining.join(self.campaign, self._user("Silas"), Role.SPECTATOR)
        for member in (self.referee, self.player, self.other, self.spectator):
            member.campaign = self.campaign
            member.client = client_of(member.user)
        self.hero = self.add_hero(self.player, sheet_of(slug, "Jorinde", 1))
        self.other_hero = self.add_hero(self.other, sheet_of(slug, "Joringel", 2))

    @staticmethod
    def _user(name):
        taken = User.objects.filter(name__startswith=name).count()
        return UserFactory(name=f"{name} {taken + 1}" if taken else name)

    @property
    def rules(self):
        return rulebook_of(self.campaign.ruleset)

    def add_hero(self, member, sheet):
        return revisions.make_character(member.user, self.campaign.ruleset, sheet, "Typed in")

    def url(self, route, *args):
        return reverse(route, args=[self.campaign.pk, *args])

    def set(self, **settings):
        for name, value in settings.items():
            setattr(self.campaign, name, value)
        self.campaign.save(update_fields=list(settings))

    def set_options(self, **options):
        set_options(self.referee, self.rules.options.model_copy(update=options))

    def write(self, character, **fields):
        """Put values straight on a sheet."""
        with revisions.changing(character, None, "Arranged") as operation:
            operation.sheet = operation.sheet.load({**operation.sheet.dump(), **fields})

    def say(self, member, text, **fields):
        return member.client.post(self.url("say"), {"text": text, **fields}, headers=HTMX)

    def last_card(self):
        return self.campaign.log.filter(card=None).last()

    def log_of(self, member, **filters):
        return member.client.get(self.url("log"), filters).text
