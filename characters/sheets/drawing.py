"""A character's sheet, ready for the templates of `characters/sheet/`."""

import json
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe

from characters import permissions
from characters.models import Character
from marchen.accounts.models import User
from marchen.web.keeping import Shelf
from rules.engine.sheet import Section
from rules.venues import Venue, venue_of

SHEETS_KEPT = 300

_drawn = Shelf[SafeString](SHEETS_KEPT)


@dataclass
class DrawnSheet:
    """`in_play` leaves out the sections that the table page has no room for."""

    character: Character
    venue: Venue | None
    playable: bool
    in_play: bool = False

    @classmethod
    def of(cls, character: Character, user: User, *, in_play: bool = False) -> "DrawnSheet":
        venue = venue_of(character.ruleset, user)
        return cls(character, venue, user.has_perm(permissions.PLAY, character), in_play)

    @cached_property
    def sheet(self) -> Any:
        return self.character.sheet()

    @property
    def html(self) -> SafeString:
        """The sections, drawn once for each state of the sheet and its rules."""
        character, ruleset = self.character, self.character.ruleset
        state = json.dumps([character.data, ruleset.options])
        key = (
            character.pk,
            hash(state),
            ruleset.slug,
            ruleset.revision,
            self.in_play,
            self.check_url,
        )
        return _drawn.get(key) or _drawn.put(key, self._draw())

    def _draw(self) -> SafeString:
        return mark_safe(render_to_string("characters/sheet/sections.html", {"drawn": self}))

    @cached_property
    def sections(self) -> list[Section]:
        sections = self.character.game.sections(self.character.rules, self.sheet)
        return [section for section in sections if section.in_play or not self.in_play]

    @cached_property
    def editable(self) -> set[str]:
        game = self.character.game
        return set(game.editors(self.character.rules, self.sheet)) if self.playable else set()

    @cached_property
    def check_url(self) -> str:
        """Blank for someone who may only look."""
        if not self.playable:
            return ""
        pk = self.character.pk
        return self.venue.check_url(pk) if self.venue else reverse("check", args=[pk])

    @cached_property
    def rules_url(self) -> str:
        return self.character.ruleset.get_absolute_url()


def frame(character: Character, user: User, tab: str = "") -> dict[str, Any]:
    """What every page about a character has at its top."""
    return {
        "character": character,
        "game": character.game,
        "venue": venue_of(character.ruleset, user),
        "character_tab": tab,
        "may_play": user.has_perm(permissions.PLAY, character),
        "may_keep": user.has_perm(permissions.KEEP, character),
    }
