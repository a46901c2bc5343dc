"""Rules

These start at the left margin, or stand in a house rule. A “When” rule is picked at the moment of its event,
and runs after the sentence that set it off: event by event, then in the order of the rulebook. “Before”,
“Instead of” and “cannot” act ahead of the event.
"""

from dataclasses import replace

from playtest_engine.language.forms.turns import need_turns
from playtest_engine.language.machine import instructions as i
from playtest_engine.language.text.grammar import FORMS, form
from playtest_engine.language.text.names import step_spellings
from playtest_engine.language.text.syntax import Node, name_keys
from playtest_engine.language.translation import inventory as inv
from playtest_engine.language.translation.attributes import as_number, one_of, owner_of
from playtest_engine.language.translation.declarations import declare, replace_definition
from playtest_engine.language.translation.flow import stop
from playtest_engine.language.translation.inventory import Attribute, Definition
from playtest_engine.language.translation.rewording import as_actions, worded
from playtest_engine.language.translation.selections import (
    kind_of,
    matcher,
    number,
    one,
    word_value,
)
from playtest_engine.language.translation.statements import check_value, has_test
from playtest_engine.language.translation.translator import Translator, period_of
from playtest_engine.language.translation.triggers import check_condition
from playtest_engine.language.translation.values import Mistake, Rule, Trigger, Value


def _add(c: Translator, sort: str, n: Node, trigger: Trigger | None = None, **more: object) -> Rule:
    rule = Rule(c.sentence, n, c.is_on, trigger, **more)  # type: ignore[arg-type]
    c.rules[sort].append(rule)
    return rule


@form(
    "rule",
    "(set up | setup | to set up | at the start of the game) , {sentence}",
    example="Set-up:\n  Each player draws 2 cards.",
    cost=0,
)
def set_up(c: Translator, n: Node) -> None:
    """Happens once, before play. Nobody is “you” here."""
    _add(c, "set-up", n)


@form(
    "rule",
    "(on your turn | each turn | on each turn) , {sentence}",
    example="On your turn:\n  Draw a card.",
    cost=0,
)
def each_turn(c: Translator, n: Node) -> None:
    """What each player does in turn. A second such block adds to the first."""
    _add(c, "turn", n)


@form(
    "rule", "[in] each/every round , {sentence}", example="Each round:\n  Each player gains 1 coin.", cost=0
)
def each_round(c: Translator, n: Node) -> None:
    """Happens over and over. Nobody is “you” here. If the game also has turns, each player then takes one."""
    _add(c, "round", n)


@form(
    "rule",
    "at the start/beginning/end of (each/every/the/a turn/round/game | your turn | each/a player 's "
    "turn) , {sentence}",
    "before/after each/every/your turn/round , {sentence}",
    example=(
        "At the start of your turn, gain 1 coin.",
        "At the end of each round, the player with the most cards in hand discards a card.",
    ),
    cost=0,
)
def at_a_moment(c: Translator, n: Node) -> None:
    """In a game of turns, a round is one time round the table."""
    moment = f"{period_of(n)} {'end' if n.says('end', 'after') else 'start'}"
    _add(c, "set-up" if moment == "game start" else moment, n)
    if n.says("turn"):
        c.checks.append((c.sentence, lambda: need_turns(c, n)))


@form(
    "rule",
    "[after] every {every:amount} turns/rounds , {sentence}",
    example="Every 2 rounds, each player draws a card.",
    cost=0,
)
def every_few(c: Translator, n: Node) -> None:
    """At the end of the last of them."""
    _add(c, f"{period_of(n)} end", n)
    if n.says("turn"):
        c.checks.append((c.sentence, lambda: need_turns(c, n)))


def _order(actions: Node) -> Node:
    return worded("who_does_what", ("actions", actions))


@form(
    "rule",
    "(you | [a] player) (can/may hold/have (at most | up to | only) | cannot hold/have more than) "
    "{term} cards "
    "[in [your/their] hand]",
    example="You can hold at most 6 cards.",
    cost=0,
)
def hand_limit(c: Translator, n: Node) -> None:
    """Short for “At the end of your turn, discard down to 6 cards.”"""
    action = worded("discard_down", "discard down to", ("value", n["term"]), "cards")
    _add(c, "turn end", replace(n, slots={"sentence": _order(as_actions(action))}))
    c.checks.append((c.sentence, lambda: need_turns(c, n)))


@form("rule", "playing {things} {actions}", example="Playing a Queen reverses the order of play.", cost=0)
def playing_does(c: Translator, n: Node) -> None:
    """Short for “When you play …”."""
    trigger = Trigger(("play",), thing=n["things"], node=n)
    _add(c, "when", replace(n, slots={"sentence": _order(n["actions"])}), trigger)


@form(
    "rule",
    "when/whenever/if {things} rolls {times:numeral} {state} in a row , {sentence}",
    example="When you roll two 6s in a row, set your score to 0.",
    cost=0,
)
def rolls_in_a_row(c: Translator, n: Node) -> None:
    """The same as “When you roll a 6 twice in a row”."""
    _add(c, "when", n, Trigger(("roll",), who=n["things"], thing=n["state"], node=n))


@form("rule", "at any time , {sentence}", example="At any time, you may pay 5 coins and draw a card.", cost=0)
def at_any_time(c: Translator, n: Node) -> None:
    """Before each turn, or each round if there are no turns, with every player in turn as “you”."""
    _add(c, "any time", n)


@form(
    "rule",
    "(when | whenever | if | after | each time | every time) {event} [{times:numeral} times in a row [in "
    "one turn]] [, (and | while | if | unless) {condition}] , {sentence}",
    "{sentence:simple_sentence} , (when | whenever | as soon as) {event}",
    example=(
        "When you play a 7 and your hand is empty, draw 2 cards.",
        "When you roll a 6 twice in a row, set your score to 0.",
    ),
    cost=0,
)
def when_event(c: Translator, n: Node) -> None:
    """Follows an event. A condition joined by “and” is tested at the moment of the event."""
    trigger: Trigger = c.translate(n["event"])
    if trigger.verbs == ("win",):
        raise Mistake(
            n["event"],
            "Winning ends the game at once, so nothing can follow it.",
            "Instead of winning, draw 7 cards.",
        )
    if n["event"].says("would", "about"):
        _add_before(c, n, trigger)
    elif test := _reaching_a_number(c, n, trigger):
        _add(c, "whenever", replace(n, slots={"test": test, "sentence": n["sentence"]}))
    else:
        _add(c, "when", n, trigger)


def _reaching_a_number(c: Translator, n: Node, trigger: Trigger) -> Node | None:
    """ "When your score reaches 50" reads like a pawn's event, and is a condition."""
    if trigger.verbs != ("land", "pass") or not (trigger.place and trigger.who):
        return None
    with c.using(you=Value(inv.PLAYER, i.ZERO)):
        if kind_of(c, trigger.place, inv.NUMBERS) != inv.NUMBER:
            return None
    if n.get("condition") or n.get("times"):
        raise Mistake(n["event"], "Here, say “is at least” or “has at least” in place of “reaches”.")
    predicate = Node("predicate", FORMS["reaches"], (trigger.place,), {"value": trigger.place})
    return Node(
        "condition", FORMS["statement"], n["event"].parts, {"value": trigger.who, "predicate": predicate}
    )


@form(
    "rule",
    "(when | whenever | as soon as | once | if) {test:condition} , {sentence}",
    "{sentence:simple_sentence} , (when | whenever | as soon as | if) {test:condition}",
    example=("When your hand is empty, draw 3 cards.", "The game ends when the deck is empty."),
    cost=12,
)
def when_true(c: Translator, n: Node) -> None:
    """Tested for every player after each sentence. It fires each time the condition becomes true."""
    if n.says("if") and any(part.says("may", "can", "must") for part in n["sentence"].walk()):
        text = "Say when this is done. Start with “When” or “At any time”, or put it under “On your turn:”."
        raise Mistake(n, text)
    _add(c, "whenever", n)


@form(
    "rule",
    "the first [player | team] (to | who) {test:first_to} {sentence:victory}",
    "the first player/team with {test:first_with} {sentence:victory}",
    example=("The first player to reach 20 coins wins.", "The first player with no cards wins."),
    cost=4,
)
def first_wins(c: Translator, n: Node) -> None:
    """Short for “When you …, you win.”"""
    win = Node("action", FORMS["win"], n["sentence"].parts)
    actions = Node("actions", FORMS["action_list"], (win,), {"item": win})
    sentence = Node("simple_sentence", FORMS["who_does_what"], (actions,), {"actions": actions})
    _add(c, "whenever", replace(n, slots={"test": n["test"], "sentence": sentence}))


@form("victory", "wins [the game]", "is the winner", cost=0)
def victory(c: Translator, n: Node) -> None: ...


@form("first_to", "{predicate}", cost=0)
def first_to(c: Translator, n: Node, no: int) -> None:
    check_value(c, replace(c.need_you(n), may_be_none=False), n["predicate"], no)


@form("first_with", "{things}", cost=0)
def first_with(c: Translator, n: Node, no: int) -> None:
    has_test(c, n["things"]).check(c.need_you(n), no)


@form(
    "rule",
    "when/whenever/if (it | {things}) runs out , {sentence}",
    "{sentence:simple_sentence} , when/if {things} runs out",
    example="When the deck runs out, shuffle the discard pile into it.",
    cost=0,
)
def runs_out(c: Translator, n: Node) -> None:
    """A pile runs out when a draw finds it empty. This acts at once, and the draw then goes on."""
    if n.get("things"):
        _add(c, "runs out", n)
        return
    decks = [piles for sentence, piles in c.declared_piles if sentence.number < c.sentence.number]
    if not decks:
        raise Mistake(n, "It is not clear what “it” is here. Name the pile.")
    among = one_of(
        c,
        Value(inv.PILE, c.asm.table(decks[-1].ids), is_list=True)
        if len(decks[-1].ids) > 1
        else c.constant(inv.PILE, decks[-1].ids[0]),
    )
    _add(c, "runs out", n, apply=among.check)


@form(
    "rule",
    "(instead of ({deed} | {event}) | before ({deed} | {event})) [, (while | if | unless | when) "
    "{condition}] , {sentence}",
    "if/when/while {condition} , instead of {deed} , {sentence}",
    "if/when/while {condition} , {sentence:simple_sentence} instead of {deed}",
    "{sentence:simple_sentence} instead of {deed} [, (while | if | unless | when) {condition}]",
    "when/if {event} [, (and | while) {condition}] , ({sentence:simple_sentence} instead | instead "
    ", {sentence})",
    example=(
        "Instead of rolling the die, roll 2 dice.",
        "Before a player draws a card, another player may pay 3 coins and cancel it.",
        "If you have no coins, you may gain 1 coin instead of drawing a card.",
    ),
    cost=0,
)
def instead(c: Translator, n: Node) -> None:
    """“Instead” replaces the event. If it says “may” and the player declines, the event goes ahead. “Before”
    lets it go ahead unless a sentence cancels it. Neither applies to what it does itself."""
    _add_before(c, n, c.translate(n.get("deed") or n["event"]))


def _add_before(c: Translator, n: Node, trigger: Trigger) -> None:
    if (
        trigger.verbs == ("roll",)
        and trigger.thing
        and "die" not in {each.key for each in trigger.thing.tokens()}
    ):
        text = "Nobody knows what a roll is until it is made. Say what follows it, with “When”."
        raise Mistake(trigger.thing, text, "When you roll a 1, move back 1 space and end your turn.")
    _add(c, "before", n, trigger)


@form(
    "action",
    "cancel [it | that | this | its effect | the effect]",
    example="When a player plays a 2, the next player may discard a King and cancel its effect.",
    cost=1,
)
def cancel(c: Translator, n: Node) -> None:
    """Under “Before”, the event does not happen. Under “When”, the later rules for that event do not, and nor
    does the card's own effect."""
    if c.cancel is None:
        raise Mistake(
            n, "There is nothing to cancel here. Put this in a rule that starts with “Before” or “When”."
        )
    c.cancel()
    c.say("It is cancelled.")


@form(
    "rule",
    "({things} (cannot | may not | must not) | (nobody | no one | no player) can/may) {deed} [, "
    "if/unless/while/until/when {condition} | , {condition:moment}] [, {leeway}]",
    "if/while/unless/until {condition} , ({things} (cannot | may not | must not) | (nobody | no one "
    "| no player) can/may) {deed} [, {leeway}]",
    example=(
        "You cannot play a Queen if you have 1 card.",
        "Nobody can play a heart in the first round, unless there is no other choice.",
    ),
    cost=0,
)
def cannot(c: Translator, n: Node) -> None:
    """Takes choices away, and stops what is not a choice. “It” is the piece in question."""
    _add(c, "cannot", n, replace(c.translate(n["deed"]), who=n.get("things")))


@form(
    "rule",
    "{things} (must | can only | may only) {deed} [, if/unless/while/when {condition} | , "
    "{condition:moment}] [, {leeway}]",
    "if/while/unless {condition} , {things} (must | can only | may only) {deed} [, {leeway}]",
    example="You must play a card of the led suit if you can.",
    cost=0,
)
def must(c: Translator, n: Node) -> None:
    """Leaves only those choices. It does not make anyone act who was not about to."""
    trigger: Trigger = c.translate(n["deed"])
    if not (trigger.thing or trigger.place):
        raise Mistake(n["deed"], "Say which pieces, as in “must play a heart”.")
    _add(c, "cannot", n, replace(trigger, who=n["things"]))


@form("leeway", "if (you | they) can", "if possible", "unless there is no other choice", cost=0)
def leeway(c: Translator, n: Node) -> None: ...


@form(
    "rule",
    "{things} (is wild | count as any {name} | count as {value} | count double) [, "
    "if/unless/while/when {condition}]",
    example=(
        "Jokers are wild.",
        "Aces count as 11 if your score is at most 10.",
        "The Jack of Diamonds counts as a heart.",
        "Sixes count double.",
    ),
    cost=0,
)
def counts_as(c: Translator, n: Node) -> None:
    """Changes a value, rank, suit or other property wherever a rule looks at it. A wild piece fits any, but a
    wild 8 is still not “a Queen”."""
    inventory, value = c.inventory, n.get("value")
    word = (
        next((part for part in value.walk() if part.category in ("word", "quoted")), None)
        if value and value.is_a("some", "plural")
        else None
    )
    numeral = (
        next((part for part in value.walk() if part.category == "numeral"), None)
        if value and value.is_a("some", "plural")
        else None
    )

    def new_value() -> Value:
        assert value
        return (
            word_value(c, word)
            if word
            else Value(inv.NUMBER, number(c, numeral))
            if numeral
            else one(c, value)
        )

    is_double = n.says("double")
    if is_double:
        changed = [inventory.value]
    elif value is None:
        named = n.get("name") and inventory.find(n["name"].words, Attribute)
        changed = (
            [named]
            if named
            else [
                each
                for each in inventory.attributes
                if not each.is_shown
                and each is not inventory.title
                and each.holders & {inv.CARD, inv.DIE}
                and (each.kind != inv.NUMBER or each is inventory.value)
            ]
        )
    else:
        with c.asm.muted(), c.using(you=Value(inv.PLAYER, i.ZERO), recent=[Value(inv.CARD, i.ZERO)]):
            like = new_value()
        changed = (
            [like.domain]
            if like.domain
            else [inventory.rank, inventory.value]
            if like.kind == inv.RANK or numeral
            else [inventory.value]
        )
        if like.kind == inv.WORD and not like.domain:
            raise Mistake(value, f"No piece in this game is “{value.words}”.")

    def apply(thing: Value, at: int, wild: int | None) -> None:
        if (
            (value is None and wild is None and not is_double)
            or not rule.is_on
            or kind_of(c, n["things"], (thing.kind,)) != thing.kind
        ):
            return
        with c.asm.skippable() as no, c.using(you=owner_of(c, thing) if mentions_you else c.you):
            matcher(c, n["things"], thing.kind).check(thing, no)
            check_condition(c, n, no)
            c.count_run()
            if is_double:
                c.asm.emit(i.ADD, at, at, at)
            elif value is None and wild is not None:
                c.asm.jump(wild)
            else:
                new = new_value()
                c.asm.copy(at, new.at if new.kind not in inv.THINGS else as_number(c, new))

    mentions_you = any(token.key in ("you", "your") for token in n.tokens())
    rule = Rule(c.sentence, n, c.is_on, apply=apply)
    for attribute in changed if c.is_on else ():
        c.rules[f"counts as {id(attribute)}"].append(rule)

    def check() -> None:
        with (
            c.asm.muted(),
            c.using(
                you=Value(inv.PLAYER, i.ZERO),
                recent=[Value(kind := kind_of(c, n["things"], (inv.CARD, inv.DIE)), i.ZERO)],
            ),
        ):
            if kind not in inv.PIECES:
                raise Mistake(n["things"], "Only cards, dice and pawns can count as something else.")
            matcher(c, n["things"], kind)
            check_condition(c, n, c.asm.label())

    c.checks.append((c.sentence, check))


@form(
    "rule",
    "{winner:things} beats {loser:things} [, [and] {more:beatings}]",
    example=("Jokers beat every card.", '"Rock" beats "Scissors", and "Paper" beats "Rock".'),
    cost=0,
)
def beating(c: Translator, n: Node) -> None:
    """Says what “beats” means in conditions, for cards or for words."""
    _add(c, "beats", n)
    if more := n.get("more"):
        c.translate(more)


@form("beatings", "{winner:things} beats {loser:things} [, [and] {more:beatings}]", cost=0)
def more_beatings(c: Translator, n: Node) -> None:
    beating(c, n)


@form(
    "rule",
    "who wins {rankings_lines}",
    "(the player/team with | whoever has) {rankings} [at the end] , {victory}",
    example=(
        "Who wins: the highest score, then the fewest cards in hand.",
        "Whoever has the most coins wins.",
    ),
    cost=0,
)
def who_wins(c: Translator, n: Node) -> None:
    """Names the winners when a sentence says that the game ends. Players still tied win together."""
    _add(c, "who wins", n)


@form("rule", "who is ahead/winning {rankings_lines}", example="Who is ahead: the most coins.", cost=0)
def who_is_ahead(c: Translator, n: Node) -> None:
    """Bots steer by this, and lead changes and comebacks are measured by it. Without it, it is worked out
    from the way to win."""
    _add(c, "who is ahead", n)


@form(
    "rule",
    "the last player/team (left | still in | standing | remaining) wins",
    example="The last player left wins.",
    cost=0,
)
def last_player(c: Translator, n: Node) -> None:
    """When all the others are out."""
    c.run_cell(c.sentence)
    _add(c, "last player", n)


@form(
    "rule",
    "the game (lasts | ends after) {term} turns/rounds",
    "after {term} turns/rounds , the game ends",
    "the game lasts {minutes:term} minutes , (which counts as | or) {term} turns/rounds",
    example=("The game lasts 10 rounds.", "The game lasts 5 minutes, which counts as 40 turns."),
    cost=0,
)
def time_limit(c: Translator, n: Node) -> None:
    """Then the game ends, and “Who wins:” names the winners. A clock is played as its stand-in. A later
    length, as in a house rule, replaces an earlier one."""

    def apply(count: int) -> None:
        with c.asm.only_if(count, i.AT_LEAST, number(c, n["term"])):
            c.count_run()
            stop(c, "game ends")

    _add(c, f"after {period_of(n)}s", n, apply=apply)
    if n.says("turn"):
        c.checks.append((c.sentence, lambda: need_turns(c, n)))


@form(
    "rule",
    "refuse the settings if {condition} , because {quoted}",
    example='Refuse the settings if the target is 13, because "13 is unlucky".',
    cost=0,
)
def refuse_settings(c: Translator, n: Node) -> None:
    """For settings that cannot work together."""
    if holds_for_settings(c, n["condition"]) and c.is_on:
        c.conflict = c.conflict or n["quoted"].words.rstrip(".") + "."


def holds_for_settings(c: Translator, condition: Node) -> bool:
    asm, size = c.asm, len(c.asm.code)
    asm.place(asm.label(), entry=True)
    c.translate(condition, asm.label())
    holds, added = asm.reachable, asm.code[size:]
    asm.reachable = False
    if any(op != i.JUMP for op, *_ in added):
        raise Mistake(condition, "Here a condition can only be about settings and the number of players.")
    return holds


@form(
    "member",
    "if/unless {condition} {member_lines}",
    "otherwise [, if {condition}] {member_lines}",
    example="If the long game is on:\n  Aces are worth 15.\n  When you play an Ace, draw a card.",
    cost=0,
)
def variant(c: Translator, n: Node) -> None:
    """Rules and pieces that are in the game only under some settings."""


@form(
    "definition",
    "to {new_step} , {sentence}",
    example="To cash in:\n  Add your coins to your score.\n  Set your coins to 0.\nWhen you play a "
    "Jack, cash in.",
    cost=0,
)
def step_definition(c: Translator, n: Node) -> None:
    """Names a step, or a phase, that other sentences can use. Whoever does it is “you” inside."""
    step = Definition(n["new_step"].words, inv.TABLE, c.sentence, n["sentence"])
    other = c.steps.get(name_keys(step.name))
    if other and c.is_on and other not in c.inventory.left_out:
        replace_definition(c, n["new_step"], other)
    c.inventory.left_out += [step] * (not c.is_on)
    if c.is_on or not other:
        c.steps |= dict.fromkeys(step_spellings(name_keys(step.name)), step)


@form(
    "definition",
    "(the | your | a player/card/pawn/space 's) {new_setting} means {value}",
    example=(
        "The top card means the top card of the discard pile.",
        "Your wealth means your coins plus the number of cards in your hand.",
    ),
    cost=0,
)
def value_definition(c: Translator, n: Node) -> None:
    """Names a number or some things. It is worked out afresh each time. A card's or pawn's own is “its”."""
    holder = next((kind for kind in inv.THINGS if n.says(kind)), inv.PLAYER if n.says("your") else inv.TABLE)
    declare(c, n["new_setting"], Definition(n["new_setting"].words, holder, c.sentence, n["value"]))


@form(
    "definition",
    "a player/card/die/pawn/piece/space/pile is {new_adjective} if/when {condition}",
    example="A card is playable if it matches the top card of the discard pile or it is an 8.",
    cost=0,
)
def adjective_definition(c: Translator, n: Node) -> None:
    """Names an adjective: “Play a playable card.”"""
    kind = next((kind for kind in inv.THINGS if n.says(kind)), inv.PAWN)
    declare(
        c,
        n["new_adjective"],
        Definition(n["new_adjective"].words, f"{kind} adjective", c.sentence, n["condition"]),
    )
