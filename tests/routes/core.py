from django.contrib.auth.tokens import default_token_generator
from django.utils.http import urlsafe_base64_encode

from campaigns.membership import joining
from characters import revisions
from characters.drafts import wizard
from marchen.web.images import checked_image
from rules.engine.dice import RandomDice
from rules.rulesets import default_ruleset
from tests.routes import (
    ANYONE,
    MEMBERS,
    PLAYER,
    PLAYERS,
    REFEREE,
    SIGNED_IN,
    Route,
    nothing,
)
from tests.support.files import picture
from tests.support.tables import sheet_of

KEEPERS = PLAYER | REFEREE
HOST = frozenset({"host"})
PHYSICAL = {"subject": "aspect:physical"}


def hero(table):
    return [table.hero.pk]


def seated_hero(table):
    return [table.campaign.pk, table.hero.pk]


def rules(*more):
    return lambda table: [table.campaign.ruleset.slug, *more]


def draft(table):
    return [wizard.begin(table.player.user, table.campaign.ruleset, "create", RandomDice(1)).pk]


def named_draft(table):
    begun = wizard.begin(table.player.user, table.campaign.ruleset, "create", RandomDice(1))
    table.step = wizard.replay(begun).prompt.key
    wizard.answer(begun, table.step, {"name": "Hans"}, RandomDice(1))
    return [begun.pk]


def whole_draft(table):
    begun = wizard.begin(table.player.user, table.campaign.ruleset, "create", RandomDice(1))
    wizard.improvise(begun, RandomDice(1))
    return [begun.pk]


def revision(table):
    table.write(table.hero, home="Bremen")
    return [table.hero.pk, table.hero.revisions.first().pk]


def portrait(table):
    table.hero.portrait = checked_image(picture(), 64)
    table.hero.save()
    return hero(table)


def demigod(table):
    table.write(table.hero, skills={"stealth": 5})
    return [table.hero.pk, "burn"]


def said(**fields):
    def arrange(table):
        table.say(table.player, "Hello", **fields)
        return [table.campaign.pk, table.last_card().number]

    return arrange


def checked(table):
    url = table.url("table-check", table.hero.pk)
    table.player.client.post(f"{url}?subject=aspect:physical", {"roll": "1"})
    return [table.campaign.pk, table.last_card().number]


def hero_from_elsewhere(table):
    sheet, ruleset = sheet_of("aspects", "Faithful John"), default_ruleset(table.game)
    return [table.campaign.pk, revisions.make_character(table.player.user, ruleset, sheet, "").pk]


def reset_link(table):
    user = table.player.user
    user.refresh_from_db()
    return [urlsafe_base64_encode(str(user.pk).encode()), default_token_generator.make_token(user)]


def invite(table):
    return [joining.invite(table.campaign).token]


def other_member(table):
    return [table.campaign.pk, table.other.pk]


ROUTES = [
    Route("search", MEMBERS, query={"q": "Jorinde"}),
    Route("home", SIGNED_IN, nothing),
    Route("demo", HOST, nothing, post={}),
    Route("health", ANYONE, nothing),
    Route("setup", frozenset(), lambda table: ["guessed"]),
    Route("signup", frozenset(), nothing),
    Route("login", ANYONE, nothing),
    Route("logout", ANYONE - {"anonymous"}, nothing, post={}),
    Route("account", SIGNED_IN, nothing),
    Route("password", SIGNED_IN, nothing),
    Route("forgotten", ANYONE, nothing),
    Route("password-reset", ANYONE, reset_link),
    Route("accounts", HOST, nothing),
    Route("accounts", HOST, nothing, post=lambda table: {"account": table.player.user_id}),
    Route("admin:accounts_user_changelist", HOST, nothing),
    Route("export-account", SIGNED_IN, nothing),
    Route("delete-account", SIGNED_IN, nothing),
    Route("games", SIGNED_IN, nothing),
    Route("compendium", SIGNED_IN, lambda table: ["aspects"]),
    Route("compendium", MEMBERS, rules(), query={"q": "stealth"}),
    Route("shelf", MEMBERS, rules("ruling")),
    Route("entry", MEMBERS, rules("difficulty", "difficult")),
    Route("new-character", SIGNED_IN, nothing),
    Route("from-paper", PLAYERS, rules()),
    Route("from-paper", PLAYERS, rules(), post={"name": "Hans"}),
    Route("character", MEMBERS, hero),
    Route("sheet", MEMBERS, hero),
    Route("edit-section", KEEPERS, lambda table: [table.hero.pk, "scores"]),
    Route("edit-section", KEEPERS, lambda table: [table.hero.pk, "identity"], post={"age": "30"}),
    Route("private-notes", MEMBERS, hero, post={"text": "Owes me a goose."}),
    Route("check", KEEPERS, hero, query=PHYSICAL),
    Route("history", MEMBERS, hero),
    Route("undo", KEEPERS, revision, post={}),
    Route("ledger", MEMBERS, hero),
    Route("shop", KEEPERS, hero, game="classic"),
    Route("begin-on-sheet", KEEPERS, demigod, post={"argument": "stealth"}),
    Route("portrait", MEMBERS, portrait),
    Route("change-portrait", KEEPERS, hero, post={"remove": ""}),
    Route("duplicate", PLAYER, hero, post={}),
    Route("archive", PLAYER, hero, post={}),
    Route("begin", PLAYERS, rules("create"), post={}),
    Route("begin", REFEREE, rules("build-species"), post={}, game="classic"),
    Route("draft", KEEPERS, draft),
    Route("draft", PLAYER, draft, post=lambda table: {"step": "identity", "name": "Hans"}),
    Route("draft-ledger", PLAYER, draft, post={}),
    Route("draft-back", PLAYER, named_draft, post=lambda table: {"to": table.step}),
    Route("draft-improvise", PLAYER, draft, post={}),
    Route("draft-conclude", PLAYER, whole_draft, post={}),
    Route("draft-abandon", PLAYER, draft, post={}),
    Route("join", ANYONE, invite),
    Route("new-campaign", SIGNED_IN, nothing, post={"name": "Another", "game": "aspects"}),
    Route("table", MEMBERS),
    Route("table-company", MEMBERS),
    Route("campaign-rules", MEMBERS),
    Route("stream", MEMBERS),
    Route("settings", REFEREE),
    Route("settings", REFEREE, post={"campaign-name": "Renamed", "dice": "2d6"}),
    Route("log", MEMBERS),
    Route("say", PLAYERS, post={"text": "Hello"}),
    Route("card", MEMBERS, said()),
    Route("card", KEEPERS, said(audience="me-and-referee")),
    Route("card", REFEREE, said(audience="referee")),
    Route("correct", PLAYER, said(), post={"text": "Goodbye"}),
    Route("redact", REFEREE, said(), post={}),
    Route("reveal", REFEREE, said(audience="me-and-referee"), post={}),
    Route("amend", REFEREE, checked, post={"difficulty": "easy"}),
    Route("heroes", MEMBERS),
    Route("table-check", KEEPERS, seated_hero, query=PHYSICAL),
    Route("table-check", KEEPERS, seated_hero, query=PHYSICAL, post={"roll": "1"}),
    Route("bring", PLAYER, hero_from_elsewhere),
    Route("bring", PLAYER, hero_from_elsewhere, post={}),
    Route("approve", REFEREE, seated_hero, post={}),
    Route("unseat", KEEPERS, seated_hero, post={}),
    Route("people", MEMBERS),
    Route("leave", MEMBERS, lambda t: [_second_referee(t)], post={}),
    Route("change-role", REFEREE, other_member, post={"role": "spectator"}),
    Route("remove", REFEREE, other_member, post={}),
    Route("invite", REFEREE, post={"role": "player", "days": "7"}),
    Route("revoke", REFEREE, lambda t: [t.campaign.pk, joining.invite(t.campaign).pk], post={}),
]


def _second_referee(table):
    joining.change_role(table.other, "referee")
    return table.campaign.pk
