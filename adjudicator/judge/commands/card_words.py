"""Finding the decks and cards that a line names. It goes by the decks' public lists alone."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from ...engine import Deck, Refused, Seat, fold
from ...engine.dealing import MOST_CARDS
from ...engine.effort import spend
from ...engine.grammar.words import name_key, slip, suggest, tokens

Decks = Mapping[str, Deck]

COUNT = r"(?P<count>\d{1,4}|an?|one|two|three|four|five|six|seven|eight|nine|ten)"
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_LONGEST_NAME = 80
_NUMBERED = re.compile(r"#?(?P<number>\d+)\W+(?P<title>[^\W\d].*)")
_VALUE = re.compile(r" ?[(\[][^()\[\]]*[)\]]$|(?<=[^\W\d]{3}) \d{1,2}$")
_LEAD = re.compile(r"(?:(?:one of )?(?:the|my) |an? |one )?(?:(?:card|chit)s? )?#? ?", re.I)
_AND = re.compile(r" ?(?:,? and |[,&+] ?)", re.I)
_CLOSE = re.compile(r"""[!?'"”’)\]*_]*(?: card\b)?""", re.I)
_MOST_NAMED, _CARDS_A_STEP, _SHORTEST_LIKENESS = 30, 10, 4


def count_in(typed: str) -> int:
    typed = typed.lower()
    return int(typed) if typed.isdecimal() else _NUMBERS.index(typed) + 1 if typed in _NUMBERS else 1


def listed(first: str, below: Sequence[str]) -> list[str]:
    """`Ace, 3x Rain, 1-10`, perhaps wrapped over several lines, or else one to a line."""
    one_to_a_line = not first and not any("," in line or ";" in line for line in below)
    text, cards = ("," if one_to_a_line else " ").join([first, *below]), list[str]()
    for item in filter(None, map(str.strip, re.split(r"[,;]", text))):
        if run := re.fullmatch(r"([0-9]{1,4}) ?(?:-|–|\.\.|to) ?([0-9]{1,4})", item):
            cards += map(str, range(int(run[1]), int(run[2]) + 1))
        elif several := re.fullmatch(r"([0-9]{1,4}) ?[x×] (.+)", item):
            cards += [several[2][:_LONGEST_NAME]] * int(several[1])
        else:
            cards.append(item[:_LONGEST_NAME])
        if len(cards) > MOST_CARDS:
            break
    return cards


def deck_called(typed: str, decks: Decks, seat: Seat | None) -> str | None:
    """`events`, `the events deck`, or `my deck` where that can be only one."""
    name = fold(typed).removeprefix("the ")
    short = re.sub(r"^(?:my |deck |cup )+| (?:deck|cup|pile)$", "", name)
    if found := next(
        (each for each in (fold(typed), name, short, f"{short} deck", f"{short} cup") if each in decks), None
    ):
        return found
    if short not in ("", "deck", "cup", "pile", "draw", "my"):
        return None
    own = [key for key, deck in decks.items() if seat and deck.owner == seat]
    usable = (
        own if name.startswith("my ") and own else [k for k, d in decks.items() if d.owner in (None, seat)]
    )
    return usable[0] if len(usable) == 1 else None


def deck_named(typed: str, decks: Decks, seat: Seat | None) -> str:
    if name := deck_called(typed, decks, seat):
        return name
    if fold(typed) in ("", "deck", "the deck", "my deck"):
        raise Refused(
            f'Say which deck, as in "from {next(iter(decks), "events")}". {suggest("", list(decks))}'
        )
    raise Refused(f'There is no deck "{typed}". {suggest(typed, list(decks))}')


def every_card(decks: Decks) -> tuple[str, ...]:
    cards = tuple(dict.fromkeys(card for deck in decks.values() for card in deck.cards))
    spend(len(cards) // _CARDS_A_STEP)
    return cards


@lru_cache(maxsize=1)
def _spellings(cards: tuple[str, ...]) -> set[str]:
    return {key for card in cards for key in _keys(card)}


def _keys(card: str) -> set[str]:
    """`12 Race to the Sea (3 ops)` is also known by its number, by its title, and without its value."""
    whole = {card, _VALUE.sub("", card)}
    parts = (part for name in whole if (numbered := _NUMBERED.fullmatch(name)) for part in numbered.groups())
    return set(map(card_key, (*whole, *parts))) - {""}


def cards_like(typed: str, cards: Sequence[str]) -> list[str]:
    """The cards of which these words may be a misspelling, or a part of the name."""
    if len(typed := card_key(typed).removeprefix("the ")) < _SHORTEST_LIKENESS:
        return []
    return [
        card
        for card in cards
        if any(slip(typed, key) is not None or f" {typed} " in f" {key} " for key in _keys(card))
    ]


def cards_called(key: str, cards: Sequence[str]) -> list[str]:
    return [card for card in dict.fromkeys(cards) if key in _keys(card)]


def cards_mentioned(line: str, cards: Sequence[str]) -> list[str]:
    """Those whose names stand anywhere in the line. A number or a short name would be there by chance."""
    words = f" {card_key(line)} "
    spend(len(cards) // _CARDS_A_STEP)
    return [
        card
        for card in dict.fromkeys(cards)
        if any(
            len(key) >= _SHORTEST_LIKENESS and not key.isdecimal() and f" {key} " in words
            for key in _keys(card)
        )
    ]


def card_key(card: str) -> str:
    return name_key(card).removeprefix("# ")


@dataclass(frozen=True)
class Named:
    """The cards that a text begins with, each by its key, and what follows them."""

    keys: tuple[str, ...]
    rest: str
    are_bare_numbers: bool
    """`3` may be a count, or a sum of money, where `card 3` and `#3` are not."""


def readings(text: str, decks: Decks) -> Iterator[Named]:
    """Each way to take the text's first words as cards, those that take most first."""
    spellings, keys, at = _spellings(every_card(decks)), list[str](), 0
    found: list[Named] = []
    marked = bool(re.match(r"(?:the |my )?(?:card|chit|#)", text, re.I))
    while len(keys) < _MOST_NAMED and (ends := _names_at(text, at, spellings)):
        for key, end in ends:
            bare = not marked and all(each.isdecimal() for each in (*keys, key))
            found.append(Named((*keys, key), text[end:].strip(), bare))
        keys.append(ends[-1][0])
        if not (joint := _AND.match(text, ends[-1][1])):
            break
        at = joint.end()
    return reversed(found)


def _names_at(text: str, at: int, spellings: set[str]) -> list[tuple[str, int]]:
    """Each card whose name begins there, with where it ends; the longest is last."""
    ends: dict[int, str] = {}
    lead = _LEAD.match(text, at)
    for start in {at, lead.end() if lead else at}:
        stretch = text[start : start + _LONGEST_NAME + 10]
        for token in tokens(stretch):
            if token.word not in ",:.(" and (key := card_key(stretch[: token.end])) in spellings:
                closed = _CLOSE.match(text, start + token.end)
                ends.setdefault(closed.end() if closed else start + token.end, key)
    longest = {key: end for end, key in sorted(ends.items(), reverse=True) if text[end - 1] != "-"}
    return sorted(longest.items(), key=lambda each: each[1])


def among(keys: Sequence[str], cards: Sequence[str]) -> list[str] | None:
    """The cards that have these keys, if all are there and no key fits two."""
    left, found = Counter(cards), []
    for key in keys:
        fits = [card for card in +left if card_key(card) == key] or cards_called(key, list(+left))
        if len(fits) != 1:
            return None
        left[fits[0]] -= 1
        found.append(fits[0])
    return found
