"""The instruction set, and the cells at the start of memory that the interpreter knows.

A game's whole state is one array of integers. An instruction is an operation and five operands, most of
them addresses in that array. Players, cards, dice, pawns, spaces, piles and words are all numbered things,
with 0 for "none", and a column is a cell for each thing. A list is its length followed by its items.
These are plain integers because enum members are slow in uncompiled Python.
"""

from playtest_engine.language.limits import MAX_BOT_SETTINGS, MAX_PLAYERS

WIDTH = 6

LOAD = 0  # a = column b at c
COPY = 1  # a = b
NEXT = 2  # jump to a with d = the next item of list b, counted by c; at its end, go on
IF_EQUAL = 3  # jump to a if b == c, and likewise the other IFs
IF_UNEQUAL = 4
SWITCH = 5  # a = here, then jump to c or the place held in b: a call, a return or a change of coroutine
ADD = 6  # a = b + c, and likewise the other arithmetic
SET = 7  # a = the number b itself
JUMP = 8  # to a, with b = 0, which starts a loop
STORE = 9  # column b at c = a
GATHER = 10  # list a = the pieces in zone b, from the bottom up, after the items that it has if d; room for c
MOVE = 11  # piece a goes to zone b, in manner c
KEEP = 12  # list a = the items of list b whose cell in column c passes test d against e
IF_LESS = 13
PUSH = 14  # add b to list a, which has room for c
IF_AT_MOST = 15
ASK = 16  # seat a is to put one of list b in c; d: picks made so far in this move; e: the kind of decision
WAIT = 17  # stop while any seat has to answer
SUBTRACT = 18
MULTIPLY = 19
DIVIDE = 20
MODULO = 21
OR = 22
MAP = 23  # list a = column c at each item of list b
FOLD = 24  # a = the sum, highest or lowest (d) of column c over list b
RANDOM = 25  # a = a number from 0 to b - 1
BLOCK = 26  # copy c cells to the address held in a, from the address held in b
SHUFFLE = 27  # zone a, using list b as scratch
LINE = 28  # a = the longest straight line among the spaces in list b; c and d: step columns; e: scratch
NOTE = 29  # stop for the narrator, if there is one, to tell note a
REFUEL = 30  # a new turn gets a new budget of steps
HALT = 31

EQUAL, UNEQUAL, LESS, AT_MOST, MORE, AT_LEAST, PARITY, LACKS = range(8)
"""Tests for KEEP, where column 0 is the item itself. PARITY compares the remainder by 2, and LACKS passes a
mask without that bit."""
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
