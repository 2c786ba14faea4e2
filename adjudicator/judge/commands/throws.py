"""Reading a request for dice. A line that could be read in two ways is refused, with lines that work."""

import re
from dataclasses import dataclass
from typing import NoReturn

from ...engine import Refused
from ...engine.grammar.words import unbulleted
from ...engine.regex import regex
from ..game.lengths import COUNTS
from .base import Unclear

MOST_DICE, MOST_SIDES = 1000, 1_000_000
SERVER_LINE = r"#(?:[sdrlctp](?:[ :=]|\d|$)| [sdrl][ :=]+\d+$)"
STARTS_WITH_DICE = r"(?:\d+ ?[x×* ] ?)?[\d()]*d[\d%]"
_COUNTS = {"a": 1, "an": 1, "the": 0, "some": 0, "a pair of": 2, "a couple of": 2} | {
    word: number for number, word in enumerate(COUNTS)
}
_COUNT = rf"(?:\d{{1,4}}|{'|'.join(sorted(_COUNTS, key=len, reverse=True))})"
DICE_IN_WORDS = rf"{_COUNT}(?: (?:{_COUNT}[- ]sided )?(?:dice|die)\b| d ?\d|d \d)"
_IN_WORDS = regex(
    rf"(?P<count>{_COUNT}) ?(?:(?:(?P<sided>{_COUNT})[- ]sided )?(?:dice|die)\b"
    r"|d ?(?P<sides>\d{1,9})(?:'?s\b)?)(?P<rest>.*)",
    re.I,
)
_ANOTHER = (
    r"(?:another(?: one)?|one more|a second(?: one)?|(?:once |then )?again|(?:the )?same(?: again)?"
    r"|likewise|ditto|one|once|1|also)(?: (?:die|roll|throw))?"
)
FURTHER_ROLL = rf"(?:(?:and|then|plus),? )*(?:roll )?{_ANOTHER} (?:for|at|on|against) "
_NEXT_PURPOSE = regex(rf"[,;.]? (?:{FURTHER_ROLL}|(?:and|then) for )", re.I)
_DROPS = regex(
    r"[,(]? ?\b(?:and )?(?P<verb>drop|discard|ignor|keep|tak)\w* (?:the )?(?:(?P<count>\d) )?"
    r"(?P<end>low|worst|high|best)(?:est)?\b(?: (?P<after>\d|one|two|three)\b)?(?: die| dice)?\)?",
    re.I,
)
_DICE = regex(
    r"(?P<throw>(?:(?P<times>\d{1,7}) ?[x×*] ?|(?P<bare_times>\d{1,7}) (?=\d+d))?"
    r"(?P<dice>\d{1,7})?(?:\((?P<best>\d{1,7})\))?d(?P<sides>\d{1,9}|%)"
    r"(?:,? ?(?:k|keep )(?P<end>h|l|(?:the )?(?:best|highest|worst|lowest) ?)?(?P<keep>\d{1,7})?(?<![k ]))?)"
    r"(?P<plus>(?: ?[-+] ?\d{1,7}\b(?![.,]\d))*)"
    r"(?: ?[x×] ?(?P<repeat>\d{1,7})\b|,? (?P<often>\d{1,7} times|twice)\b)?"
    r"(?P<rest>[:, ].*)?",
    re.I,
)
_MORE = regex(rf"(?:(?:and|also|then|plus),? )*(?:!?roll:? )?(?:an? )?(?P<roll>{STARTS_WITH_DICE}.*)", re.I)
_INTRODUCES = regex(r"(?:[:,]| -| #)?(?: for:?)? ?", re.I)
_OTHER_DICE = regex(r"\b(?:\d+x)?(?:\d+[dD]|d)(?:\d+\b|%)(?: ?[-+] ?\d+\b)*|\b(?:and|plus|then|a) D\d+\b")
_MODIFIER = regex(r"(?:(?<!\d)\+|(?<![\w-])-|\b(?:plus|minus|less|add|subtract) ) ?(\d{1,7})(?![\d/])", re.I)
_CHANGES_THE_DICE = regex(
    r"^(?:[-+*/&x] ?\d|\d+\W*$|k\b|keep|drop|and\b)|\b(?:x ?\d+|\d+ ?x|times|twice|thrice|each|apiece"
    r"|per|re-?roll\w*"
    r"|explod\w*|(?:dis)?advantage|(?:best|worst) (?:of|\d)|(?:keep|drop|take)\w* (?:the )?(?:high"
    r"|low|best|worst)\w*"
    r"|(?:plus|minus) (?:one|two|three|four)|(?:drm|modifier|mod)\W+(?:of )?\d+|\d+ (?:dice|rolls)"
    r"|doubled|halved|another|both|again|respectively|separately|likewise|ditto|every|a second"
    rf"|{_COUNT} more|(?:and|then|plus) {_COUNT} (?:for|at|on|against|die|dice|rolls?)"
    r"|(?:discard|ignor)\w* (?:the )?(?:high|low|best|worst)\w*)\b",
    re.I,
)
_HEDGED = regex(
    r"^(?:if|when|once|should|not)\b|\b(?:only (?:if|when)|unless|in case|provided|not (?:yet|now)"
    r"|if (?:he|she|they|it|needed|necessary)|next (?:turn|month|time)$|in secret|secretly|privately"
    r"|hidden$|(?:hidden|secret|kept) from|(?:hidden|secret|private) roll|(?:do not|don't) (?:tell|show))",
    re.I,
)
_WHAT_IT_CAN = (
    'The judge can add to a roll ("2d6+1"), repeat it ("3x2d6") or keep some of its dice '
    '("4d6 keep best 3"), and nothing else.'
)
_ASKS_WHETHER = regex(r"\b(?:see|decide|check|determine|learn|out) if\b", re.I)
_SETS_OFF = regex(r"[:,]| (?:-|#|\(|\"|“|(?:for|to|on|at|against|vs)\b)", re.I)


@dataclass(frozen=True)
class Throw:
    """One line of a request for dice."""

    purpose: str
    times: int = 1
    dice: int = 1
    sides: int = 6
    keep: int = 0
    lowest: bool = False
    plus: int = 0

    def check(self) -> None:
        if not (
            1 <= self.times <= MOST_DICE and 1 <= self.dice <= MOST_DICE and 2 <= self.sides <= MOST_SIDES
        ):
            raise Refused(
                f"A roll has 1 to {MOST_DICE} dice of 2 to {MOST_SIDES:,} sides, up to {MOST_DICE} times."
            )
        if self.keep > self.dice:
            raise Refused(f"There are not {self.keep} dice to keep among {self.dice}.")


def dice_in(line: str) -> str:
    """What follows `roll`, or the whole of a line that begins with dice. `D4 -> E5` is a move."""
    found = _MORE.fullmatch(unbulleted(line))
    if not found or (re.match(r"D\d+\b(?! for)", found["roll"]) and "roll" not in line.lower()):
        return ""
    return found["roll"]


def has_modifier(text: str) -> bool:
    return bool(_MODIFIER.search(text))


def _sum(text: str) -> int:
    signs = (
        (found[0].lower().startswith(("+", "plus", "add")), found[1]) for found in _MODIFIER.finditer(text)
    )
    return sum(int(number) if adds else -int(number) for adds, number in signs)


def _line(throw: str, plus: int, purpose: str) -> str:
    quoted = re.sub('["“”]', "", purpose)
    return f"roll {throw}{f'{plus:+}' if plus else ''}" + (f' for "{quoted}"' if quoted else "")


def read_throw(text: str, *, times_follow: bool = False) -> Throw:
    """With `times_follow`, as in the chat robots' `!roll`, a closing `x5` is five rolls."""
    text = re.sub("[−–—]", "-", text.strip().rstrip("."))
    if not (found := _DICE.fullmatch(text)):
        _two_kinds(text, "")
        _in_words(text)
        raise Unclear(f'"{text[:60]}" is not a roll that the judge knows. {_WHAT_IT_CAN}', [])
    rest = found["rest"] or ""
    purpose = _INTRODUCES.sub("", rest, count=1).strip()
    plus = sum(int(each) for each in re.findall(r"[-+]\d+", found["plus"].replace(" ", "")))
    often = 2 if (found["often"] or "").lower() == "twice" else int((found["often"] or "1").split()[0])
    if quoted := re.fullmatch(r'["“]([^"“”]*)["”]', purpose):
        purpose = quoted[1]
    else:
        _two_kinds(text, purpose)
        _check_purpose(found, plus, purpose)
    if digits := re.fullmatch("[dD](66|666)", found["throw"]):
        cause = f'"{digits[0]}" may be one die of {digits[1]} sides, or six-sided dice read as digits.'
        raise Unclear(
            cause, [_line(each, plus, purpose) for each in (f"{len(digits[1])}xd6", f"1{digits[0]}")]
        )
    if found["repeat"] and not times_follow:
        cause = (
            f'"x{found["repeat"]}" may mean that many rolls, or one roll multiplied, which you must do '
            "yourself."
        )
        throw = found["throw"]
        several = [] if found["times"] or found["bare_times"] else [f"{found['repeat']}x{throw}"]
        raise Unclear(cause, [_line(each, plus, purpose) for each in (*several, throw)])
    return Throw(
        purpose=purpose,
        times=int(found["times"] or found["bare_times"] or 1) * int(found["repeat"] or 1) * often,
        dice=int(found["dice"] or 1),
        sides=100 if found["sides"] == "%" else int(found["sides"]),
        keep=int(found["best"] or found["keep"] or bool(found["end"])),
        lowest=bool(re.search("^l|worst|lowest", found["end"] or "", re.I)),
        plus=plus,
    )


def _number(typed: str) -> int:
    return int(typed) if typed.isdecimal() else _COUNTS[typed.lower()]


def _in_words(text: str) -> None:
    """Refuse `two dice` and `3 d6`, and offer them in figures."""
    if not (found := _IN_WORDS.fullmatch(text)):
        return
    if not (count := _number(found["count"])):
        raise Unclear(f"It does not say how many dice. {_WHAT_IT_CAN}", [])
    sides = _number(found["sides"] or found["sided"] or "6")
    readings = [f"{count}d{sides}", *([f"{count}x1d{sides}"] if count > 1 else [])]
    offers: list[str] = []
    for reading in (each + found["rest"] for each in readings if _DICE.fullmatch(each + found["rest"])):
        try:
            read_throw(reading)
            offers.append(f"roll {reading}")
        except Unclear as unclear:
            offers += [] if offers else unclear.offers
    cause = f'Dice are written in figures: "{readings[0]}"'
    raise Unclear(
        f'{cause} is one total, and "{readings[1]}" is {count} rolls.' if count > 1 else f"{cause}.", offers
    )


def _keeping(found: re.Match[str], drops: re.Match[str]) -> list[str]:
    """`4d6 drop lowest` as the judge writes it, if the dice allow it."""
    dice, count = int(found["dice"] or 1), _number(drops["count"] or drops["after"] or "1")
    is_low, keeps = drops["end"].lower() in ("low", "worst"), drops["verb"].lower() in ("keep", "tak")
    if count >= dice or found["best"] or found["keep"] or found["end"]:
        return []
    return [
        f"{found['throw']} keep {'lowest' if is_low == keeps else 'best'} {count if keeps else dice - count}"
    ]


def _two_kinds(text: str, purpose: str) -> None:
    """Refuse a line with several rolls, and offer them one to a line."""
    spans = [each.span() for each in _OTHER_DICE.finditer(text)]
    if len(spans) < 2 and not _OTHER_DICE.search(purpose):
        return
    starts, ends = [start for start, _ in spans], [*(start for start, _ in spans[1:]), len(text)]
    said = [
        re.sub(r"^\W*(?:for )?|\W*(?:\b(?:and|then|plus))?\W*$", "", text[b:c])
        for (_, b), c in zip(spans, ends, strict=True)
    ]
    throws = [re.sub(r"^[a-z]+ | ", "", text[a:b]) for a, (_, b) in zip(starts, spans, strict=True)]
    lines = [_line(throw, 0, words or said[-1]) for throw, words in zip(throws, said, strict=True)]
    raise Unclear("It has more than one roll, and each needs a line to itself.", ["\n".join(lines)])


def _check_purpose(found: re.Match[str], plus: int, purpose: str) -> None:
    throw, rest = found["throw"], found["rest"] or ""

    def refuse(cause: str, *offers: str) -> NoReturn:
        raise Unclear(cause, offers)

    all_said = f"{found['plus']}{rest}".strip(" ,:")
    if has_modifier(rest):
        refuse(
            "The words after the dice hold a number that may be a modifier.",
            _line(throw, plus + _sum(rest), all_said if plus else purpose),
            _line(throw, plus, purpose),
        )
    last = re.search(r" ?[-+] ?\d+$", found["plus"])
    if last and purpose and re.search(r" -|[-+] ", last[0]) and not _SETS_OFF.match(rest):
        change = int(last[0].replace(" ", ""))
        refuse(
            f'"{last[0].strip()}" may be a modifier, or a part of the words after it.',
            _line(throw, plus, purpose),
            _line(throw, plus - change, f"{abs(change)} {purpose}"),
        )
    if len(purposes := _NEXT_PURPOSE.split(f" {purpose}")) > 1:
        several_lines = "\n".join(_line(throw, plus, each.strip()) for each in purposes)
        refuse(
            "It may ask for more than one roll, and each needs a line to itself.",
            several_lines,
            _line(throw, plus, purpose),
        )
    if (drops := _DROPS.search(purpose)) and (kept := _keeping(found, drops)):
        label = _INTRODUCES.sub("", _DROPS.sub("", f" {purpose}", count=1), count=1).strip(" ,")
        refuse("To leave dice out, say which to keep, straight after the dice.", _line(kept[0], plus, label))
    if word := _CHANGES_THE_DICE.search(purpose):
        counted = re.sub(
            r"(?i)\b(?:both|twice|two)\b", "2", re.sub(r"(?i)\b(?:thrice|three)\b", "3", purpose)
        )
        count = re.search(r"\b([2-9]|[1-9]\d)\b", counted)
        several = [f"{count[1]}x{throw}"] if count and "x" not in throw.lower() and " " not in throw else []
        refuse(
            f'"{word[0]}" may change what is to be thrown. {_WHAT_IT_CAN} Words in quotes are only a label.',
            *(_line(each, plus, purpose) for each in (*several, throw)),
        )
    if word := _HEDGED.search(_ASKS_WHETHER.sub("", purpose)):
        refuse(
            f'The judge would throw at once and in public, whatever "{word[0]}" says.',
            _line(throw, plus, purpose),
        )
