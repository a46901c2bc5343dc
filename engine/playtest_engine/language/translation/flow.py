"""The frame of every game: set-up, rounds, turns and the end."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from playtest_engine.language.machine import instructions as i
from playtest_engine.language.text.syntax import Node
from playtest_engine.language.translation.attributes import as_list, mark_column, members
from playtest_engine.language.translation.comparisons import best
from playtest_engine.language.translation.decisions import ask
from playtest_engine.language.translation.events import announce, before
from playtest_engine.language.translation.inventory import CARD, PLAYER
from playtest_engine.language.translation.matches import begin_game, go_on_unless_over, turn_number
from playtest_engine.language.translation.rule_queue import settle, test_conditions, unwind
from playtest_engine.language.translation.selections import ELIMINATING, number, players
from playtest_engine.language.translation.translator import GAME, ROUND, TURN, Translator
from playtest_engine.language.translation.triggers import in_rule
from playtest_engine.language.translation.turn_order import OUT_THIS_ROUND, in_order_of_play, ring
from playtest_engine.language.translation.values import DECIDES, Attempt, Event, Value

CONTINUE = "continue"
"""The kind of a decision that only lets a game with no choices go on."""
NEXT_TURN = "next turn"
MARK_LASTS = {GAME: 1, TURN: 2, ROUND: 3, NEXT_TURN: 3}
"""What a mark's cell holds. For `NEXT_TURN`, the seat whose turn ends it is added."""
TAKING_TURNS = frozenset({"take_turns", "take_turns_on", "take_a_turn"})


def has_turns(c: Translator) -> bool:
    return bool(c.rules["turn"]) or c.is_free_table


def run_rules(c: Translator, moment: str, you: Value | None = None) -> None:
    """The sentences under a heading such as "At the end of each round"."""
    for rule in c.rules[moment]:
        with in_rule(c, rule) as end, c.using(you=you, subject=None, recent=[]):
            if every := rule.node.get("every"):
                now = turn_number(c) if rule.node.says("turn") else c.layout.cell("round number")
                c.asm.jump_if(c.asm.calculate(i.MODULO, now, number(c, every)), i.UNEQUAL, i.ZERO, end)
            c.translate(rule.node["sentence"])


def build_main(c: Translator, cap: int) -> int:
    asm, layout, memory = c.asm, c.layout, c.asm.memory
    memory[layout.cell("current")] = memory[layout.cell("next up")] = 1
    memory[layout.cell("cap")] = cap
    entry = asm.place(asm.label(), entry=True)
    asm.copy(layout.cell("stack base"), i.STACK)
    begin_game(c)
    for deck in c.inventory.decks:
        for pile in deck.ids:
            asm.emit(i.SHUFFLE, asm.constant(pile), asm.new_list(c.inventory.count(CARD), empty=False))
    test_conditions(c, fires=False)
    run_rules(c, "set-up")
    with asm.forever():
        _build_round(c)
    _build_end(c)
    return entry


def _count_length(c: Translator) -> None:
    c.asm.jump_if(i.LENGTH, i.AT_LEAST, c.layout.cell("cap"), c.label_of("unfinished"))
    c.asm.add(i.LENGTH, 1)
    c.asm.emit(i.REFUEL)


def _build_round(c: Translator) -> None:
    asm, layout = c.asm, c.layout
    if not has_turns(c):
        _count_length(c)
    asm.add(layout.cell("round number"), 1)
    asm.put(layout.cell("in round"), 1)
    if c.rules["round"] or c.rules["round start"] or c.rules["round end"]:
        c.say("Round {0}.", Value("number", layout.cell("round number")), kind="round")
    settle(c)
    run_rules(c, "round start")
    if not has_turns(c):
        _at_any_time(c)
        _pause_unless_choices(c, "round", lambda: _first_player(c))
    run_rules(c, "round")
    if has_turns(c) and not c.used & TAKING_TURNS:
        one_turn_each(c)
    _catch(c, ROUND)
    run_rules(c, "round end")
    c.call("forget round", partial(_forget, c, ROUND))
    if "last_round" in c.used:
        asm.jump_if(layout.cell("last round"), i.UNEQUAL, i.ZERO, c.label_of("game ends"))
    _check_time(c, ROUND, layout.cell("round number"))


def _first_player(c: Translator) -> Value:
    return Value(PLAYER, c.asm.fresh(players(c).at + 1))


def _catch(c: Translator, period: str) -> None:
    """Where "end your turn" and "end the round" go."""
    asm, layout = c.asm, c.layout
    with asm.skippable() as usual:
        asm.jump(usual)
        asm.place(c.label_of(f"{period} cut short"), entry=True)
        unwind(c)
        if period == ROUND:
            asm.copy(layout.cell("in turn"), i.ZERO)
            c.call("forget turn", partial(_forget, c, TURN))
        asm.copy(layout.cell(f"in {period}"), i.ZERO)
        settle(c, always=True)
    asm.copy(layout.cell(f"in {period}"), i.ZERO)


def _pause_unless_choices(c: Translator, period: str, player: Callable[[], Value]) -> None:
    """People at a table need something to tap, or a game of pure luck would be over as it is dealt."""
    asked, problems = len(c.decisions), len(c.problems)
    with c.asm.muted():
        run_rules(c, period, Value(PLAYER, i.ZERO) if period == TURN else None)
    has_choices = len(c.decisions) > asked
    del c.decisions[asked:], c.problems[problems:]
    if not has_choices:
        label = prompt = "Take your turn" if period == TURN else "Play the round"
        if c.is_free_table:
            label, prompt = "End my turn", "Move pieces, then end your turn"
        with c.using(you=player(), attempt=Attempt(0, 0)):
            ask(c, CONTINUE, Value(CONTINUE, c.asm.table([1]), is_list=True), label, prompt=prompt)


def _at_any_time(c: Translator) -> None:
    if c.rules["any time"]:
        with members(c, in_order_of_play(c, players(c))) as (player, _), c.using(tested=player):
            run_rules(c, "any time", player)


def _forget(c: Translator, period: str) -> None:
    """Clears what lasts only for a turn or a round. It is built last, when all such things are known."""
    asm, layout = c.asm, c.layout
    for cells, count in c.expiring[period]:
        asm.block(cells, layout.column("zeros", layout.size), count)
    for word, uses in c.marks_set.items():
        marked = [thing for kind, lasts in sorted(uses) if lasts == period for thing in c.inventory.ids(kind)]
        if marked:
            _clear(c, mark_column(c, word), marked, MARK_LASTS[period])
    if period == ROUND and c.used & ELIMINATING:
        _clear(c, layout.by_player("out"), c.inventory.ids(PLAYER), OUT_THIS_ROUND)


def _forget_until_now(c: Translator) -> None:
    """Takes off the marks that last until the present player's turn."""
    asm = c.asm
    value = asm.calculate(i.ADD, c.layout.cell("current"), asm.constant(MARK_LASTS[NEXT_TURN]))
    for word, uses in c.marks_set.items():
        for kind in sorted(kind for kind, lasts in uses if lasts == NEXT_TURN):
            column = mark_column(c, word)
            with asm.each(asm.keep(asm.table(c.inventory.ids(kind)), column, i.EQUAL, value)) as loop:
                asm.store(column, loop.item, i.ZERO)


def _clear(c: Translator, column: int, things: list[int], value: int) -> None:
    with c.asm.each(c.asm.keep(c.asm.table(things), column, i.EQUAL, c.asm.constant(value))) as loop:
        c.asm.store(column, loop.item, i.ZERO)


def _check_time(c: Translator, period: str, count: int) -> None:
    rules = c.rules[f"after {period}s"]
    for place, rule in enumerate(rules):
        # A later length replaces an earlier one, so that a house rule can make a game longer too.
        is_replaced = any(each.is_on for each in rules[place + 1 :])
        c.idle |= {rule.sentence} if is_replaced else set()
        with in_rule(c, replace(rule, is_on=False) if is_replaced else rule):
            assert rule.apply
            rule.apply(count)


def one_turn_each(c: Translator, until: Node | None = None, endless: bool = False) -> None:
    """Turns go once round the table, or on and on. Extra turns take no place in that count."""
    asm, layout = c.asm, c.layout
    seats, passed = asm.constant(c.inventory.players), layout.cell("seats passed")
    asm.copy(passed, i.ZERO)
    with asm.forever() as loop:
        if until:
            with asm.skippable() as not_yet, c.using(you=Value(PLAYER, layout.cell("current"))):
                c.translate(until, not_yet)
                asm.jump(loop.done)
        if endless and c.used & ELIMINATING:
            asm.jump_if(
                asm.keep(players(c).at, layout.by_player("out"), i.EQUAL, i.ZERO), i.EQUAL, i.ZERO, loop.done
            )
        if not endless:
            with asm.only_if(passed, i.AT_LEAST, seats):
                asm.jump_if(layout.cell("next up"), i.UNEQUAL, i.ZERO, loop.done)
                asm.jump_if(_owed(c, layout.cell("current")), i.AT_MOST, i.ZERO, loop.done)
        c.call("turn", partial(_build_turn, c))


def _owed(c: Translator, player: int) -> int:
    return c.asm.load(c.layout.by_player("owed"), player) if "owe_turns" in c.used else i.ZERO


def _build_turn(c: Translator) -> None:
    asm, layout = c.asm, c.layout
    current, next_up, owed = layout.cell("current"), layout.cell("next up"), layout.by_player("owed")
    player = Value(PLAYER, asm.temp(), may_be_none=False)
    with asm.skippable() as no_turn, c.using(place="turn"):
        with asm.skippable() as found:
            with asm.only_if(next_up, i.EQUAL, i.ZERO):
                with asm.only_if(extra := _owed(c, current), i.MORE, i.ZERO):
                    asm.store(owed, current, asm.calculate(i.SUBTRACT, extra, asm.constant(1)))
                    asm.jump(found)
                asm.emit(i.LOAD, next_up, ring(c), current)
            if "last_round" in c.used:
                asm.jump_if(next_up, i.EQUAL, layout.cell("closer"), c.label_of("game ends"))
            asm.copy(current, next_up)
            asm.copy(next_up, i.ZERO)
            asm.add(layout.cell("seats passed"), 1)
        asm.copy(player.at, current)
        if any(
            each.is_a("mark") and each.says("next")
            for s in c.rulebook.sentences
            if s.node
            for each in s.node.walk()
        ):
            c.call("forget until now", partial(_forget_until_now, c))
        _skip_if_out(c, player, no_turn)
        with asm.only_if(missed := _owed(c, current), i.LESS, i.ZERO):
            asm.store(owed, current, asm.calculate(i.ADD, missed, asm.constant(1)))
            c.say("{0} misses this turn.", player)
            asm.jump(no_turn)
        _count_length(c)
        c.say("It is {0}'s turn.", player, kind="turn")
        asm.put(layout.cell("in turn"), 1)
        _at_any_time(c)
        _skip_if_out(c, player, c.label_of("turn cut short"))
        settle(c)
        run_rules(c, "turn start", player)
        _pause_unless_choices(c, TURN, lambda: player)
        before(c, Event(TURN, player), c.label_of("turn cut short"))
        run_rules(c, "turn", player)
        _catch(c, TURN)
        announce(c, Event(TURN, player))
        if c.raised:
            settle(c)
        run_rules(c, "turn end", player)
        c.call("forget turn", partial(_forget, c, TURN))
        _check_time(c, TURN, turn_number(c))


def _skip_if_out(c: Translator, player: Value, label: int) -> None:
    if c.used & ELIMINATING:
        c.asm.jump_if(c.asm.load(c.layout.by_player("out"), player.at), i.UNEQUAL, i.ZERO, label)


def add_winners(c: Translator, winners: Value) -> None:
    """A player's win is their whole team's."""
    asm, inventory = c.asm, c.inventory
    seats = range(1, inventory.players + 1)
    teams = {p: sum(1 << (q - 1) for q in seats if inventory.teams[q] == inventory.teams[p]) for p in seats}
    masks = c.layout.fixed("team mask", teams)
    c.say("", kind=DECIDES)
    with members(c, winners) as (winner, _):
        mask = c.layout.get(masks, winner.at)
        asm.emit(i.OR, i.WINNERS, i.WINNERS, mask)
        if inventory.has_teams:
            asm.put(i.ONE_SIDE, 0)
            with asm.only_if(i.WINNERS, i.EQUAL, mask):
                asm.put(i.ONE_SIDE, 1)


def stop(c: Translator, label: str) -> None:
    """Ends the game. Under "Everyone at once" that waits until all have acted, so no seat is favored."""
    c.say("", kind=DECIDES)
    if c.together is None:
        c.asm.jump(c.label_of(label))
    else:
        c.asm.put(c.layout.cell(f"then {label}"), 1)


def stop_if_asked(c: Translator) -> None:
    for label in ("won", "game ends"):
        if (cell := c.layout.existing(f"then {label}")) is not None:
            c.asm.jump_if(cell, i.UNEQUAL, i.ZERO, c.label_of(label))


def check_players_left(c: Translator, last_one_wins: bool) -> None:
    """After a player has gone out of the game."""
    asm, left = c.asm, players(c)
    with asm.only_if(left.at, i.EQUAL, i.ZERO):
        stop(c, "game ends" if c.rules["who wins"] or c.rules["game end"] else "won")
    rules = [rule for rule in c.rules["last player"] if rule.is_on]
    if c.inventory.players > 1 and (rules or last_one_wins):
        with asm.only_if(left.at, i.MORE, i.ZERO) as several:
            team = asm.load(i.TEAMS, left.at + 1)
            asm.jump_if(asm.keep(left.at, i.TEAMS, i.UNEQUAL, team), i.MORE, i.ZERO, several)
            for rule in rules:
                asm.add(c.run_cell(rule.sentence), 1)
            asm.put(c.layout.cell("last left"), 1)
            stop(c, "won")


def _build_end(c: Translator) -> None:
    asm, layout = c.asm, c.layout
    asm.place(c.label_of("game ends"), entry=True)
    with asm.only_if(layout.cell("ending"), i.EQUAL, i.ZERO), c.using(place="end"):
        asm.put(layout.cell("ending"), 1)
        for cell in ("in turn", "in round", "then game ends"):
            asm.copy(layout.cell(cell), i.ZERO)
        unwind(c)
        c.say("The game ends.")
        run_rules(c, "game end")
    _name_winners(c)
    asm.place(c.label_of("won"), entry=True)
    with asm.only_if(layout.cell("last left"), i.UNEQUAL, i.ZERO):
        add_winners(c, players(c))
    if c.rules["match"]:
        _name_match_winners(c, go_on_unless_over(c))
    asm.put(i.FINISHED, 1)
    asm.place(c.label_of("unfinished"), entry=True)
    asm.put(i.OVER, 1)
    asm.emit(i.HALT)
    asm.place(c.label_of("endless"), entry=True)
    asm.put(i.OVER, 1)
    asm.put(i.ENDLESS, 1)
    asm.copy(i.WINNERS, i.ZERO)
    asm.emit(i.HALT)


def _name_match_winners(c: Translator, most_victories: Value) -> None:
    with c.asm.skippable() as named:
        for rule in reversed(c.rules["who wins the match"]):
            with in_rule(c, rule), c.using(keeps_ties=True):
                c.count_run()
                add_winners(c, best(c, players(c, with_those_out=True), rankings_under(c)))
                c.asm.jump(named)
        add_winners(c, most_victories)


def _name_winners(c: Translator) -> None:
    asm, left = c.asm, players(c)
    if c.used & ELIMINATING:
        with asm.only_if(left.at, i.EQUAL, i.ZERO):
            asm.keep(players(c, with_those_out=True).at, 0, i.UNEQUAL, i.ZERO, left.at)
    for rule in reversed(c.rules["who wins"]):
        with in_rule(c, rule), c.using(keeps_ties=True):
            c.count_run()
            add_winners(c, as_list(c, best(c, left, rankings_under(c))))
            asm.jump(c.label_of("won"))
    if ends := c.first_use("end_game", "time_limit", "last_round"):
        with c.using(sentence=ends):
            c.gap("the game ended and nobody had won", "Who wins: the highest score.", "Everyone loses.")
    add_winners(c, left)


def rankings_under(c: Translator) -> tuple[Node, ...]:
    """Of a heading such as "Who wins:"."""
    if c.sentence.node and (rankings := c.sentence.node.get("rankings")):
        return tuple(rankings.listed())
    return tuple(each for line in c.sentence.children if line.node for each in line.node.listed())
