"""A confirmed import: all of it or none, and only once."""

from collections.abc import Sequence

from django.db import transaction

from campaigns.imports.models import Upload
from campaigns.imports.preview import FILING, Candidate
from campaigns.models import Campaign
from campaigns.roster.npcs import add_npc
from characters import revisions
from characters.models import Character
from marchen.accounts.models import User
from rules.engine.amending import Amendment
from rules.engine.entries import Entry
from rules.engine.errors import RuleError
from rules.formats.own import Portable
from rules.house.amendments import hold, vet
from rules.models import Ruleset
from rules.rulebooks import rulebook_of
from rules.rulesets import default_ruleset, new_ruleset, save_house_entries

HOW = "Imported"
MOST_HEROES = 20
MOST_OWN = 200


@transaction.atomic
def carry_out(
    upload: Upload, campaign: Campaign | None, chosen: Sequence[Candidate], *, as_npcs: bool = False
) -> list[Character]:
    """Makes nothing if the upload has been imported already."""
    _check(campaign, chosen, as_npcs)
    if campaign:
        hold(campaign.ruleset)
    if not Upload.objects.filter(pk=upload.pk, imported=False).update(imported=True, content=b""):
        return []
    if campaign is None:
        rulesets = _own_rules([each.arrival.character for each in chosen])
        return [_hero(upload.sender, *pair) for pair in zip(rulesets, chosen, strict=True)]
    _carry_entries(campaign.ruleset, [each.arrival.character for each in chosen])
    if as_npcs:
        return [_npc(campaign, each) for each in chosen]
    return [_hero(upload.sender, campaign.ruleset, each) for each in chosen]


def _check(campaign: Campaign | None, chosen: Sequence[Candidate], as_npcs: bool) -> None:
    if not chosen:
        raise RuleError("Tick at least one character.")
    if barred := next((each for each in chosen if each.barred), None):
        raise RuleError(f"{barred.arrival.name}: {barred.barred}")
    if campaign is None and len(chosen) > MOST_OWN:
        raise RuleError(
            f"At most {MOST_OWN} characters of your own can be imported at a time. "
            "A campaign’s roster takes more."
        )
    if campaign and not as_npcs and len(chosen) > MOST_HEROES:
        raise RuleError(f"At most {MOST_HEROES} heroes can be imported at a time.")


def _save_entries(ruleset: Ruleset, entries: Sequence[Entry], *, hidden: bool) -> None:
    """They pass the same guards as a referee's own house rules."""
    if entries:
        vet(ruleset, [Amendment(entry, hidden=hidden) for entry in entries])
        save_house_entries(ruleset, entries, hidden=hidden)


def _carry_entries(ruleset: Ruleset, characters: Sequence[Portable]) -> None:
    rules = rulebook_of(ruleset)
    brought = {(e.kind, e.slug): e for character in characters for e in character.entries}
    lacking = [entry for key, entry in brought.items() if rules.lookup(*key) is None]
    # Hidden, so that they explain these sheets without being offered to the rest of the table.
    _save_entries(ruleset, lacking, hidden=True)


def _own_rules(characters: Sequence[Portable]) -> list[Ruleset]:
    """One that has options or house entries gets rules of its own, as on leaving a table."""
    if sum(bool(character.entries) for character in characters) > MOST_HEROES:
        raise RuleError(
            f"At most {MOST_HEROES} characters with house rules can be imported at a time."
        )
    rulesets = []
    for character in characters:
        if character.entries or character.options:
            rulesets.append(new_ruleset(character.game, character.options))
            _save_entries(rulesets[-1], character.entries, hidden=False)
        else:
            rulesets.append(default_ruleset(character.game))
    return rulesets


def _npc(campaign: Campaign, candidate: Candidate) -> Character:
    sheet, filed = candidate.arrival.character.sheet, dict(candidate.filed)
    tags = [filed.pop("tags", "")]
    return add_npc(campaign, sheet, HOW, hidden=True, tags=tags, **filed).character


def _hero(owner: User, ruleset: Ruleset, candidate: Candidate) -> Character:
    """What a roster would file goes to private notes, since the whole table reads a hero."""
    hero = revisions.make_character(owner, ruleset, candidate.arrival.character.sheet, HOW)
    if filed := candidate.filed:
        text = "\n".join(f"{FILING[name].label}: {words}" for name, words in filed.items())
        hero.private_notes.create(author=owner, text=text)
    return hero
