"""What the judge can read in a free-text move: its corps, its forage tag and its cost (EIA-14, EIA-37)."""

import re
from collections.abc import Iterable

from adjudicator.engine import plain

FORAGE = re.compile(
    r"(?<![\w/])(?:f ?[/:] ?|(?<=\()f ?|f (?=\d{1,2}-|auto)"
    r"|forag(?:e|es|ing)[ :/(]+(?:on |at )?(?:an? )?(?!\d+ (?!or |each\b|at |in )[a-z]))"
    r"(?P<value>\d{1,2}|auto(?:matic(?:ally)?)?|a(?! ?\w))(?![\w/]|\.\d)"
)
_COST = re.compile(r"\$ ?(\d{0,4}[.,]\d{1,2}(?!\d)|\d{1,4})|(?<![\w$.,])(\d{1,4})\$")
_EACH = re.compile(r" ?(?:each|apiece|(?:per |a |/)corps)\b")
_TREASURY = re.compile(
    r"\b(?:leav(?:es|ing)(?: me| us)?(?: with)?|balance|treasury)(?: is| now| of|:)* ?\$ ?[\d.]+"
    r"|\$ ?[\d.]+ (?:left|remain\w*|in (?:the )?treasury)\b"
)
_TOTAL = re.compile(r"\W*(?:grand )?total\b")
_COUNT = re.compile(
    r"(?:[-*•] ?|\d{1,2}[.)] )?(\d{1,2}|one|two|three|four|five|six) ?x? ?"
    r"(?:[a-z]+ )?(?:i|c|inf|infantry|cav|cavalry|corps?|cossacks?)\b"
)
BULLET = re.compile(r"^(?:[-*•] ?|\d{1,2}[.)] )")
_ONLY_TAGS = re.compile(rf"(?:[\s(),.*-]|{FORAGE.pattern}|{_COST.pattern})+")
_STARTS_ORDER = re.compile(
    r"\*|total\b|(?:\S+ ){0,3}depots?\b|(?:[ivx]+|\w+) corps\b|[a-z]+ (?:at|in) \S+.*(?:->|moves|holds)"
)
ASIDES = re.compile(r"\([^)]*\)|\[[^\]]*\]")
MOVES = re.compile(r"->| (?:moves?|march(?:es)?|goes|holds?|stays?|remains?|bes[ie]{2}ges?|forages?)\b")
LEADERS = re.compile(r"\b(?:w/|with )(?:(?! (?:at|in|from) ).)*")
_SAME = {
    "in": "at",
    "from": "at",
    "inf": "i",
    "infantry": "i",
    "cav": "c",
    "cavalry": "c",
    "one": "1",
    "two": "2",
}
_FILLER = ("corps", "corp", "the", "x")
_WRAPPED_AT = 50


def _amounts(text: str) -> list[float]:
    return [float((found[1] or found[2]).replace(",", ".")) for found in _COST.finditer(text)]


def cost(line: str, corps: int = 1) -> float:
    """What a line for so many corps spends.

    A total, a balance or a footnote spends nothing, and `2 x $1 = $2` spends its result.
    """
    text = plain(line)
    if _TOTAL.match(text) or (text.startswith("*") and re.search(r"\b(if|unless|only)\b", text)):
        return 0
    text = _TREASURY.sub(" ", text)
    amounts = _amounts(text)
    if re.search(r"= ?\$", text) and amounts:
        return amounts[-1]
    shares = [bool(_EACH.match(text, found.end())) for found in _COST.finditer(text)]
    return sum(amount * corps if each else amount for amount, each in zip(amounts, shares, strict=True))


def stated_total(lines: Iterable[str]) -> float | None:
    totals = [amounts[-1] for text in map(plain, lines) if _TOTAL.match(text) and (amounts := _amounts(text))]
    return totals[-1] if totals else None


def tagged(line: str) -> bool:
    text = plain(line)
    return bool(FORAGE.search(text) or _COST.search(text))


def wrapped(before: str, line: str) -> bool:
    """Is `line` the tail of an order that starts in `before`, and that has not yet had its tag?"""
    left, right = plain(before), plain(line)
    if tagged(before) or len(right) > 200:
        return False
    if tagged(line) and _ONLY_TAGS.fullmatch(right):
        return True
    begun = _COUNT.match(left) or "->" in left or " corps " in left
    starts = _COUNT.match(right) or _STARTS_ORDER.match(right)
    return bool(begun and len(left) >= _WRAPPED_AT and tagged(line) and not starts)


def stack(line: str) -> str:
    """The corps that a land move is for, without its leaders: `1 i at kiev`. Empty for any other line."""
    text = BULLET.sub("", plain(line))
    if _TOTAL.match(text):
        return "total"
    if not (found := MOVES.search(text := ASIDES.sub(" ", text))):
        return ""
    who = LEADERS.sub(" ", text[: found.start()])
    words = [_SAME.get(word, word) for word in re.findall(r"[^\W_]+", who) if word not in _FILLER]
    return " ".join(words)


def fleet(line: str) -> str:
    """The fleet that a naval move is for: `ii`."""
    head = re.match(
        r"(.*?)(?::|->| (?:at|in|sails?|moves?|holds?|stays?|blockades?)\b)", ASIDES.sub(" ", plain(line))
    )
    words = re.findall(r"[^\W_]+", LEADERS.sub(" ", head[1])) if head else []
    words = [word for word in words if word not in ("the", "fleet", "fleets")]
    return " ".join(words) if words and re.fullmatch(r"[ivx]+|\d+\w*", words[-1]) else ""


def placed(line: str) -> str:
    """Where a reinforcement goes: `vienna garrison`."""
    found = re.search(r"\b(?:to|in|at) (?:the )?([^,.;]+)", ASIDES.sub(" ", plain(line)))
    return " ".join(found[1].split()) if found else ""


def goal(line: str) -> str:
    """Where a move ends, as it was written."""
    *before, last = re.split(r"[-=–—]*>+|[→⇒]", line)
    return (
        re.sub(r"(?i)^(?:the )?(?:sea (?:space |area )?)?off ", "", ASIDES.sub("", last).strip(" ."))
        if before
        else ""
    )


def money(amount: float) -> str:
    return f"${amount:g}" if amount == int(amount) else f"${amount:.2f}"
