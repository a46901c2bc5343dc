"""The instruction set, and the cells at the start of memory that the interpreter knows.

A game's whole state is one array of integers. An instruction is an operation and five operands, most of
them addresses in that array. Players, cards, dice, pawns, spaces, piles and words are all numbered things,
with 0 for "none", and a column is a cell for each thing. A list is its length followed by its items.
These are plain integers because enum members are slow in uncompiled Python.
"""

from playtest_engine.language.limits import MAX_BOT_SETTINGS, MAX_PLAYERS

WIDTH = 6

COPY = 0  # a = b
SET = 1  # a = the number b itself
ADD = 2  # a = b + c, and likewise down to OR
SUBTRACT = 3
MULTIPLY = 4
DIVIDE = 5
MODULO = 6
OR = 7
JUMP = 8  # to a
IF_EQUAL = 9  # jump to a if b == c, and likewise down to IF_AT_MOST
IF_UNEQUAL = 10
IF_LESS = 11
IF_AT_MOST = 12
SWITCH = 13  # a = here, then jump to the place held in b: a call, a return or a change of coroutine
LOAD = 14  # a = column b at c
STORE = 15  # column b at c = a
NEXT = 16  # jump to a with d = the next item of list b, counted by c; at its end, go on
PUSH = 17  # add b to list a, which has room for c
GATHER = 18  # list a = the pieces in zone b, from the bottom up, after the items that it has if d; room for c
KEEP = 19  # list a = the items of list b whose cell in column c passes test d against e; column 0 is the item
FOLD = 20  # a = the sum, highest or lowest (d) of column c over list b
BLOCK = 21  # copy c cells to the address held in a, from the address held in b
RANDOM = 22  # a = a number from 0 to b - 1
MOVE = 23  # piece a goes to zone b, in manner c
SHUFFLE = 24  # zone a, using list b as scratch
LINE = 25  # a = the longest straight line among the spaces in list b; c and d: step columns; e: scratch
ASK = 26  # seat a is to put one of list b in c; d: picks made so far in this move; e: the kind of decision
WAIT = 27  # stop while any seat has to answer
NOTE = 28  # stop for the narrator, if there is one, to tell note a
REFUEL = 29  # a new turn gets a new budget of steps
HALT = 30

EQUAL, UNEQUAL, LESS, AT_MOST, MORE, AT_LEAST, PARITY, LACKS = range(8)
"""Tests for KEEP. PARITY compares the remainder by 2, and LACKS passes a mask without that bit."""
SUM, HIGHEST, LOWEST = range(3)
TO_BOTTOM, UNTRACKED, FACE_DOWN = 1, 2, 4
"""Manners of MOVE. UNTRACKED: an onlooker cannot tell which of the zone's pieces moved."""

NOTHING, DECLINE, DONE = -2_000_000_003, -2_000_000_002, -2_000_000_001
"""Answers that are neither a thing nor a number."""
HALTED, WAITING, NOTED, EXHAUSTED = range(4)

(
    ZERO,
    PLAYERS,
    THINGS,
    STACK,  # The first free cell. A copy of the state stops here.
    FUEL,
    SPENT,
    PLACE,  # Where to go on after a note.
    NARRATING,
    OVER,
    FINISHED,
    WINNERS,
    ONE_SIDE,  # Set if several winners are one team, and so not tied.
    ENDLESS,
    LENGTH,
    SEED,
    GAME,
    STREAM,
    DRAWN,  # Blocks of random words used.
    LEFT,
    START_ENTRY,
    STANDING_ENTRY,  # Routines that the driver calls between moves.
    GUESS_ENTRY,
    DECISIONS,  # Addresses of a table, by kind of decision, and of the column of cards' faces.
    FACES,
    SEAT,  # What those routines are given, and give back.
    OPTIONS,
    DECISION,
    RESULT,
    WORDS,
) = range(29)
PENDING = WORDS + 4
"""By player, counted from 1, like the next three: the place of the ASK that waits for them."""
PICKS = PENDING + MAX_PLAYERS + 1
STANDINGS = PICKS + MAX_PLAYERS + 1
TEAMS = STANDINGS + MAX_PLAYERS + 1
BOT_SETTINGS = TEAMS + MAX_PLAYERS + 1
COLUMNS = BOT_SETTINGS + MAX_BOT_SETTINGS

WHERE, ABOVE, BELOW, TOP, BOTTOM, SIZE, SEEN, SEES = range(8)
"""The first columns. SEEN is who knows a piece, and SEES who can look into a zone: a bit for each seat,
and one more for those who watch."""
CORE_COLUMNS = 8

PLAIN, AMONG_CARDS = -1, -2
"""In the table of decisions. Any other value is the chance, in millionths, that a bot passes a task."""
MILLION = 1_000_000
