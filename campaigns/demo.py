"""A campaign to look at, played by the same operations as a real one."""

from importlib import import_module
from itertools import count

from django.apps import apps
from django.db import transaction
from django.utils.module_loading import module_has_submodule

from campaigns.checks.rolling import roll_check
from campaigns.log import talk
from campaigns.log.audience import EVERYONE, REFEREES
from campaigns.membership import joining
from campaigns.models import Campaign, Member, Role
from characters.checks.attempts import Attempt
from characters.models import Character
from characters.revisions import make_character
from marchen.accounts.models import User
from marchen.accounts.names import name_key
from rules.engine.dice import Dice, RandomDice, pick
from rules.engine.game import AnyGame
from rules.games.registry import GAMES
from rules.rulebooks import rulebook_of

SEED = 1812
BLURB = "A demo. The ferry has not come for three nights, and the far bank shows no lights."
PLAYERS = ("Demo Ash", "Demo Birch", "Demo Cedar")
SCENES = (
    (
        "Fog lies on the river. The ferry rope is still taut, and something is hauling on it.",
        "Nobody touch that bell until I have had a look at it.",
        "routine",
    ),
    (
        "The ferry noses out of the fog, empty but for a lit lantern and one wet boot.",
        "A lantern does not trim its own wick. Whoever lit it is close by.",
        "difficult",
    ),
    (
        "Halfway over, the rope goes slack. From under the boards a voice asks for the fare.",
        "And what is the fare tonight, friend? We would hear it before we pay it.",
        "average",
    ),
)


def demo_account(name: str, password: str | None = None) -> User:
    """A new account under the first free form of the name. Without a password nobody can use it."""
    names = (name if number == 1 else f"{name} {number}" for number in count(1))
    free = next(n for n in names if not User.objects.filter(key=name_key(n)).exists())
    return User.objects.create_user(free, password)


def _hero(member: Member, dice: Dice) -> Character:
    ruleset = member.campaign.ruleset
    sheet = ruleset.game.generate(rulebook_of(ruleset), dice)
    return make_character(member.user, ruleset, sheet, "Made for the demo")


def _attempt(hero: Character, difficulty: str, dice: Dice) -> Attempt:
    layout, rules, sheet = hero.game.layout, hero.rules, hero.sheet()
    known = layout.digest(rules, sheet)["skills"]
    subjects = hero.game.checks.subjects(rules, sheet)
    practised = [subject for subject in subjects if subject.label in known]
    key = pick(dice, practised or subjects).value
    attempt = Attempt(hero, key, {"difficulty": difficulty})
    # A game with other names for its difficulties plays at its usual one.
    return Attempt(hero, key, {}) if attempt.error else attempt


def _dress(referee: Member, dice: Dice) -> None:
    """Each feature's `demo.dress` adds a little of its own, in the order of the installed apps."""
    for app in apps.get_app_configs():
        if app.name.startswith("campaigns.") and module_has_submodule(app.module, "demo"):
            import_module(f"{app.name}.demo").dress(referee, dice)


@transaction.atomic
def build_demo(user: User, game: AnyGame | None = None) -> Campaign:
    dice = RandomDice(SEED)
    game = game or next(iter(GAMES.values()))
    referee = joining.start_campaign(user, game, "The Night Ferry", BLURB)
    campaign = referee.campaign
    joining.invite(campaign)
    players = [joining.join(campaign, demo_account(name), Role.PLAYER) for name in PLAYERS]
    heroes = [_hero(player, dice) for player in players]
    own = _hero(referee, dice)
    _dress(referee, dice)
    talk.say(referee, {"text": "2d6 How thick is the fog?"}, dice)
    for player, hero, (scene, reply, difficulty) in zip(players, heroes, SCENES, strict=True):
        talk.say(referee, {"text": scene}, dice)
        talk.say(player, {"text": reply, "as": str(hero.pk)}, dice)
        roll_check(player, _attempt(hero, difficulty, dice), dice, EVERYONE)
    roll_check(referee, _attempt(own, "average", dice), dice, REFEREES)
    talk.say(referee, {"text": "Tap a skill on the sheet to see its odds, or type 2d6+1."}, dice)
    return campaign
