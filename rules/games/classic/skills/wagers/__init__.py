"""Checks with money on them."""

from rules.games.classic.skills.wagers.bribery import BriberyChapter
from rules.games.classic.skills.wagers.gambling import GamblingChapter

WAGERS = (BriberyChapter(), GamblingChapter())
