"""Parts a rule from the talk around it: reasons, opinions and ways of proposing it."""

import re

_OPINION = re.compile(
    r"\b(fun|funny|funnier|bor(ing|ed)|dull|slow|drags?|forever|ages|(un)?fair|cheap|annoying|frustrating|lame"
    r"|hilarious|chao(s|tic)|exciting|interesting|strateg\w+|tense|tension|overpowered|op|useless|pointless"
    r"|confusing|silly|sucks|hates?|feels?|felt|wanted|noticed|kept|problem|luck|harder|easier|mix things"
    r"|too (good|easy|hard|long|short|strong|weak|powerful|random|quick\w*|fast|often)"
    r"|(i|we) (think|thought|love|always end|never get)"
    r"|my (\w+ )?(brother|sister|mum|mom|dad|grand\w+|friends?|family))\b",
    re.I,
)
_CONDITION = re.compile(r"\b(if|when|whenever|whoever|unless|until|once|after|before)\b", re.I)
_PARTICULAR = re.compile(
    r"\d|\b(one|two|three|four|five|six|seven|eight|nine|ten|ace|jack|queen|king|joker|heart|spade|club"
    r"|diamond)(e?s)?\b",
    re.I,
)
_FACE = re.compile(
    r"\b((ace|jack|queen|king|joker)s?( of \w+s)?|(\d+'?|two|three|four|five|sixe|seven|eight|nine|ten)s"
    r"|an? (\d+|one|two|three|four|five|six|seven|eight|nine|ten))\b",
    re.I,
)
_SO = re.compile(r",? (?:and )?(?:so(?! (?:many|much|on|far)\b)|therefore|that'?s why|which is why),? ", re.I)
_STOP = re.compile(r"[.!?]\s+|\s[-–—]\s|[;:] ")
_OPENING = re.compile(
    r"(?:(?:ok(?:ay)?|so|well|um|hey|also|basically|honestly|maybe|please|pls)\b,?"
    r"|(?:(?:just |in order )?to (?:make(?! an? )|keep(?! (?:an?|your) )|cut|speed|avoid|help|spice|mix"
    r"|stop (?:the|people|players)|balance|reduce|prevent|(?:give|add) (?:more|some))"
    r"|just for|for (?:more|extra|fun)|(?:like|as) in)\b"
    r"(?:[^,]*?(?= (?:you|we|if|when|whoever|each|every\w*)\b)|[^,]*,)"
    r"|(?:because|since)\b[^,]*,"
    r"|(?:at|in) (?:my|our) (?:house|home|family|school|class|group|version|country),?"
    r"|(?:my|our) (?:\w+ ){1,2}?(?:plays?|says?|(?:rule|idea|suggestion) is)(?: (?:it )?(?:so )?that|:|,)"
    r"|we (?:\w+ )?(?:play (?:it )?(?:so )?(?:that|where)|say(?: that)?(?= (?:whoever|if|when|you|the)\b)"
    r"|(?:do|have) an? (?:\w+ ){1,2}(?:where|that))"
    r"|(?:i (?:think|thought|reckon) )?(?:it'?d|it (?:would|could|might)|would(?:n'?t)? it)"
    r" be (?:\w+ ){1,3}?if"
    r"|(?:can|could|shall) we|why (?:not|don'?t we)|let'?s say|(?:let'?s )?make it so(?: that)?) ",
    re.I,
)
_REASON = re.compile(
    r",? (?:because|since|cuz|coz|so that (?:it|the game|nobody|people)|just for fun)\b[^.;]*\.?$"
    r"|, (?:which (?:is|was|would|makes?|keeps?|stops?)|that way|like (?:in|they|you|it)"
    r"|so (?:it|there|even|people))\b[^.;]*\.?$",
    re.I,
)


def without_asides(words: str) -> str:
    """Leaves out only what is surely talk."""
    rule = words.replace("’", "'")
    for joint in (*_SO.finditer(rule), *_STOP.finditer(rule)):
        before = rule[: joint.start()]
        # A whole sentence with a number in it may be a rule, however it is praised.
        is_rule = _CONDITION.match(before) or (joint.re is _STOP and _says_a_rule(before))
        if _OPINION.search(before) and not is_rule and not _opens_a_rule(before):
            rule = _with_subject(before, rule[joint.end() :])
            break
    while opening := _OPENING.match(rule):
        rule = rule[opening.end() :]
    if (reason := _REASON.search(rule)) and not ("which" in reason[0] and _says_a_rule(reason[0])):
        rule = rule[: reason.start()]
    for joint in (*_STOP.finditer(rule), *_SO.finditer(rule)):
        if _OPINION.search(after := rule[joint.end() :]) and not _says_a_rule(after):
            return rule[: joint.start()]
    return rule or words


def likely_rules(words: str) -> list[str]:
    """Each side of a "so", where the other side names no condition, number or card that would be lost."""
    if not (joint := _SO.search(words)):
        return []
    before, after = words[: joint.start()], words[joint.end() :]
    return [rule for rule, rest in ((after, before), (before, after)) if not _says_a_rule(rest)]


def _with_subject(reason: str, rule: str) -> str:
    """In "Kings are dull, so the next player draws 2", only the reason says which card is meant."""
    subject = _FACE.search(reason)
    is_needed = subject and not (_FACE.search(rule) or _CONDITION.search(rule))
    return f"{reason[: subject.end()]}, {rule}" if subject and is_needed else rule


def _says_a_rule(words: str) -> bool:
    return bool(_CONDITION.search(words) or _PARTICULAR.search(words))


def _opens_a_rule(words: str) -> bool:
    """As in "It would be fun if 7s were wild, so…", where the rule comes before the "so"."""
    opening = _OPENING.match(words)
    return bool(opening and _says_a_rule(words[opening.end() :]))
