"""Cuts a gist into rules, each with its trigger, its conditions, and who does what."""

from dataclasses import dataclass, field

from playtest_engine.language.matcher.actions import action_at
from playtest_engine.language.matcher.patterns import find_at
from playtest_engine.language.matcher.query import Query
from playtest_engine.language.matcher.triggers import STUCK, Trigger, moment_at, trigger_at

_MARKERS = ("if", "unless", "until", "insteadof", "before")
_TESTS = ("if", "unless", "until")
_WITH_ANOTHER = ("swap", "trade", "give", "pass", "take ", "steal", "look", "show")


@dataclass
class Deed:
    order: str
    who: str = ""
    may: bool = False
    link: str = "and"
    """To the deed before it: "and", "or", "to" after a price, "else", or "cannot"."""


@dataclass
class Clauses:
    moment: str = ""
    event: Trigger | None = None
    marker: str = "if"
    """The word before the event."""
    conditions: list[tuple[str, Trigger]] = field(default_factory=list)
    deeds: list[Deed] = field(default_factory=list)
    limit: str = ""
    has_task: bool = False
    has_unread_test: bool = False
    """An "if" whose words were not understood. Without it, the rule would apply too often."""

    @property
    def is_triggered(self) -> bool:
        return bool(self.moment or self.event or self.conditions)


@dataclass
class _Scanner:
    q: Query
    gist: str
    leads: bool
    """Whether an event may come without its "if", as in "Roll a 6 and go again"."""
    rules: list[Clauses] = field(default_factory=lambda: [Clauses()])
    used: list[str] = field(default_factory=list)
    at: int = 0
    last: str = ""
    marker: str = ""
    who: str = ""
    may: bool = False
    link: str = "and"
    picked: bool = False

    def step(self) -> None:
        word = self.gist[self.at :].split(" ", 1)[0]
        words = self.moment() or self.limit() or self.trigger() or self.deed()
        if words:
            self.used += words
        else:
            self.small_word(word)
        self.at += sum(len(each) + 1 for each in words or [word])
        self.last = (words or [word])[-1] if (word not in _MARKERS and word[0] != "@") or words else self.last

    def moment(self) -> list[str]:
        if not (found := moment_at(self.q, self.gist, self.at)):
            return []
        if self.rules[-1].moment and self.rules[-1].deeds:
            self.rules.append(Clauses())
        self.rules[-1].moment = found[1]
        return found[0].words

    def limit(self) -> list[str]:
        found = find_at(
            "{n} timesper {x:game/round/turn} | {n} % [chance] | 1 in {m} chance", self.gist, self.at
        )
        if found and found["x"]:
            self.rules[-1].limit = f"{'once' if found['n'] == '1' else found['n'] + ' times'} a {found['x']}"
        elif found:
            self.rules[-1].limit = f"with a {found['n'] + '%' if found['n'] else '1 in ' + found['m']} chance"
        return found.words if found else []

    def trigger(self) -> list[str]:
        rule = self.rules[-1]
        if (
            self.marker == "if"
            and rule.deeds
            and not rule.deeds[-1].may
            and (
                found := find_at(
                    "[{who}] (stuck | cannot +({who} | , | then | draw | must))", self.gist, self.at
                )
            )
            and rule.deeds[-1].order.startswith(("play", "discard"))
        ):
            self.marker, self.link = "", "cannot"
            return found.words
        continues = self.last in ("and", "with") and rule.is_triggered and not rule.deeds
        is_marked = bool(self.marker) or continues
        follows = self.last in ("for", "on", "with", "by") and not rule.event
        starts_anew = self.last in (",", "and") and self.gist[self.at] in "#123456789s"
        may_lead = self.leads and (follows or starts_anew or not (rule.deeds or rule.event))
        if not (is_marked or may_lead) or not (read := trigger_at(self.q, self.gist, self.at, is_marked)):
            return []
        found, trigger = read
        if rule.has_task and not self.marker and trigger.is_event:
            return []
        if trigger.is_event and not self.marker and ((continues and rule.event) or self.may):
            return []
        if rule.deeds and self.last in (",", "and"):
            self.rules.append(rule := Clauses())
        if trigger.is_event and not rule.event and self.marker not in ("unless", "until"):
            rule.event, rule.marker = trigger, self.marker or "if"
        elif trigger.is_event and (self.marker == "insteadof" or self.repeats(trigger)):
            return []
        else:
            rule.conditions.append((self.marker or "if", trigger))
        self.used.append(self.marker)
        self.marker, self.who, self.may = "", "", False
        return found.words

    def repeats(self, trigger: Trigger) -> bool:
        """A second roll or card is another event, unless it is an exception to the first."""
        event = self.rules[-1].event
        if event is None or (self.marker == "unless" and event.deed == "roll the die"):
            return False
        return trigger.deed.split()[:1] == event.deed.split()[:1]

    def deed(self) -> list[str]:
        if not (read := action_at(self.gist, self.at, self.q.facts)):
            return []
        (found, order), rule = read, self.rules[-1]
        if self.marker or self.last in ("not", "cannot", "never", "no", "nolonger"):
            # It belongs to a clause that is not understood, and doing it would be wrong.
            rule.has_unread_test |= self.marker in _TESTS
            self.marker = "?" if self.marker else ""
            return []
        who = found["by"] or self.who
        if self.picked and who in ("", "@they") and not order.startswith(_WITH_ANOTHER):
            who = "@another"
        meets = rule.event and rule.event.meets
        order = order.replace("THEM", "that player" if meets else "another player")
        order = order.replace("⟦another player⟧", "another player") if self.picked else order
        if who == "@they" and rule.deeds and not meets:
            who = rule.deeds[-1].who
        is_price = (
            self.last in ("to", "for") and rule.deeds and rule.deeds[-1].order.startswith(("pay", "discard"))
        )
        if all(order not in each.order or who != each.who for each in rule.deeds):
            rule.deeds = [each for each in rule.deeds if each.order not in order or who != each.who]
            rule.deeds.append(Deed(order, who, self.may, "to" if is_price else self.link))
        self.used += [self.who, self.link, "either"] + ["pickplayer"] * self.picked
        self.may, self.link = False, "and"
        return found.words

    def small_word(self, word: str) -> None:
        if self.marker in _TESTS and word in (*_MARKERS, ",", "then"):
            self.rules[-1].has_unread_test = True
        if word in _MARKERS:
            self.marker = word
        elif word[0] == "@" and not self.marker and self.last not in ("to", "with", "from", "of"):
            self.who = word
        elif word in (",", "then"):
            self.marker, self.may = "", False
        elif word in ("or", "else") and self.rules[-1].deeds:
            self.link = word
        elif word == "task":
            self.rules[-1].has_task, self.marker, self.who = True, "", ""
            self.used += ["task", "or", "else", "not", "if", "@another", "before", "first"]
        self.may |= word == "may"
        if word == "pickplayer":
            self.picked, self.who = True, ""


def scan(q: Query, gist: str, leads: bool = True) -> tuple[list[Clauses], list[str]]:
    """The rules, and the words of the gist that went into them."""
    scanner = _Scanner(q, gist, leads)
    while scanner.at < len(gist):
        scanner.step()
    *rules, last = scanner.rules
    last.has_unread_test |= scanner.marker in _TESTS
    if rules and not last.deeds and not last.has_task:
        # "Draw a card, if you roll a 6" ends with its trigger.
        rule = rules[-1]
        rule.has_unread_test |= last.has_unread_test
        if not (rule.event and last.event):
            rule.event, rule.marker = rule.event or last.event, last.marker if last.event else rule.marker
            rule.conditions += last.conditions
        else:
            rule.has_unread_test = True
        return rules, scanner.used
    return [*rules, last], scanner.used


def is_stuck(rule: Clauses) -> bool:
    return any(trigger.clause == STUCK for _, trigger in rule.conditions)
