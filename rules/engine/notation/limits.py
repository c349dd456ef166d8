"""How much one roll may ask for."""

MAX_LENGTH = 200
MAX_DICE = 1_000
MAX_SIDES = 1_000_000
MAX_NESTING = 20
# Even the gap between a total and its target then fits a 32-bit database column.
MAX_NUMBER = 1_000_000_000
MAX_EXPLOSIONS = 20
MAX_REROLLS = 100

MAX_ODDS_STEPS = 5_000_000
# Python refuses to print an integer of more than 4,300 digits.
MAX_ODDS_DIGITS = 2_000
