"""What a rulebook may hold. docs/limits.md lists these for users."""

LANGUAGE_VERSION = 1

MAX_CHARACTERS = 100_000
MAX_LINES = 1_000
MAX_WORDS = 70
"""In one sentence."""
MAX_NESTING = 12
MAX_PLAYERS = 8
MAX_PIECES = 1_000
"""Cards, dice and pawns together."""
MAX_SPACES = 900
MAX_FACE_TEXT = 400
MAX_NAMES = 600
MAX_SETTINGS = 100
MAX_CHOICES = 1_000
"""Of one decision."""
MAX_NUMBER = 10**9
MAX_LENGTH = 10_000
DEFAULT_LENGTH = 1_000
MAX_ROLLED_DICE = 20
MAX_BOT_SETTINGS = 8
MAX_PROBLEMS = 100

MAX_SENTENCE_WORK = 50_000
SPARE_WORK, USUAL_SENTENCE_WORK = 100_000, 1_500
"""Partial matches that the parser may try: for one sentence, and on average over a text."""
MAX_PHRASES = 30_000
"""Phrases translated. A named step is written out wherever it is used, so steps can multiply a text."""
MAX_EXPANSIONS = 2_000
MAX_DEPTH = 90
"""Phrases inside phrases, through all named steps and values."""
MAX_INSTRUCTIONS = 150_000
MAX_MEMORY = 1_000_000

TURN_STEPS = 2_000_000
GAME_STEPS = 100_000_000
MAX_ENDLESS_GAMES = 5
