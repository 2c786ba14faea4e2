"""One order for many pieces: "Everyone else fortifies", "both my infantry dig in", "nobody moves"."""

import re
from collections.abc import Sequence
from contextlib import suppress

from ..agenda.checks import check
from ..grammar import english
from ..grammar.patterns import name_kinds, named_in
from ..grammar.printing import usage
from ..grammar.vocabulary import any_of, is_among, spelt_out
from ..grammar.words import bare, name_key, unbulleted
from ..model import Refused
from ..orders import Order
from ..regex import regex
from .call_words import CallWords
from .lines import Fate, Line
from .passes import Pass

_PIECES = r"(?:units|armies|corps|forces|fleets|pieces|troops|men|generals|ships)"
_MY = r"(?:(?:my|our|the) )?"
_ALL = (
    r"(?:every(?:one|body|thing)(?: else)?|(?:all )?the (?:rest|others)|all (?:rest|others)"
    rf"|the rest of {_MY}(?:{_PIECES}|army)|(?:all (?:of )?)?{_MY}(?:other|remaining) (?:\w+ )?{_PIECES}"
    rf"|(?:all|both) (?:of )?{_MY}{_PIECES}|(?:every|each) (?:other )?(?:unit|army|corps|force|fleet)"
    rf"|(?:all|both|every|each) (?:of )?{_MY}(?:other )?(?P<sort>[a-z]+)(?: units?)?)"
)
_LEAD = r"(?:(?:and|then|please|have|let) )*"
_EVERYONE = regex(rf"{_LEAD}(?P<verb>){_ALL}:?(?P<what> .+)", re.I)
_VERB_FIRST = regex(rf"{_LEAD}(?P<verb>[a-z]+(?: in| up)?(?: with)? ){_ALL}(?P<what>(?:\W.*)?)", re.I)
_PLACED = regex(r" (?:at|in|on) (?P<place>[A-Z][\w.'-]*(?: [A-Z][\w'-]*)*)(?P<what> .+)")
_SORTS = {"armies": "army", "fleets": "fleet"}
_WHERE = (
    r"put|still|fast|idle|home|position|(?:its|their|our) (?:ground|positions?)"
    r"|where (?:it is|(?:they|we) are)|as (?:it is|they are)|(?:in|at|on) (?:its |their |the )?(?:winter )?"
    r"(?:place|port|ports|harbou?rs?|quarters|camp|barracks|home|anchor|station|position)"
)
_WHO = (
    r"(?:every(?:one|body|thing)(?: else)?|the rest(?: of (?:my|our|the) army)?|(?:the |all )?others|we|i"
    rf"|(?:(?:all|of|my|our|the|we|s) )+(?P<called>\w+ )?(?:{_PIECES}|army|armee|navy|fleet)"
    rf"(?: and (?:my |our |the )?(?:{_PIECES}|army|navy|fleet))?)"
)
_STILL = regex(
    rf"(?:{_WHO} (?:all )?(?:will |shall |can |is |are |am )?(?:just )?"
    r"(?:(?:stay|remain|hold|rest|stand|sit)(?:s|t?ing)?"
    rf"(?: (?:{_WHERE}))?|(?:do |does )?not (?:move|moving|march|sail))"
    rf"|(?:nobody|no one|nothing|none of my {_PIECES}) (?:moves?|marches|is moving)"
    rf"|(?:i |we )?(?:will )?(?:keep|leave) (?:every\w+|(?:all )?{_MY}{_PIECES}) (?:{_WHERE}))"
    rf"(?: {any_of(english.ADVERBIALS)}| at all)*"
)


def _for_piece(words: CallWords, text: str) -> list[Order]:
    """The order for one piece, if it can obey."""
    orders = words.orders(text)
    try:
        for order in orders:
            assert words.ask
            check(order, words.view, words.seat, words.ask)
    except Refused:
        return []
    return orders


def _pieces(words: CallWords, sort: str | None) -> dict[str, str]:
    """The seat's pieces with their names. A piece is of a sort if one of its spellings has that word."""
    found = {}
    for kind in sorted({kind for each in words.asked for kind in name_kinds(each)}):
        owned = words.view.owned(kind, words.seat)
        names = words.view.names(kind) if owned else {}
        for piece in owned:
            spelt = {word for name in names[piece] for word in name_key(name).split()}
            if not sort or is_among(sort.lower(), spelt):
                found[piece] = names[piece][0]
    return found


def _pieces_at(words: CallWords, place: str, pieces: dict[str, str]) -> dict[str, str]:
    """Those of the pieces that the game also calls by this place, as in "the corps at Milan"."""
    kinds = {kind for each in words.asked for kind in name_kinds(each)}
    there = {
        piece
        for kind in kinds
        for piece, spellings in words.view.names(kind).items()
        if any(name_key(each).endswith(f" at {name_key(place)}") for each in spellings)
    }
    return {piece: name for piece, name in pieces.items() if piece in there}


def stays_still(text: str, words: CallWords) -> bool:
    """Where a call is for moves, to say that nothing moves is to pass."""
    moves = words.text or any("->" in usage(kind) or " to " in usage(kind) for kind in words.asked)
    found = _STILL.fullmatch(words.without_own_name(bare(spelt_out(text))))
    if not (moves and found and words.ask) or words.ask.choices or "?" in text:
        return False
    called = (found["called"] or "").strip()
    return not words.names_in(text) and (not called or called in english.EPITHETS)


def speaks_of_all(text: str) -> bool:
    return bool(_EVERYONE.fullmatch(text) or _STILL.fullmatch(bare(spelt_out(text))))


def for_everyone(lines: Sequence[Line], words: CallWords, standing: Sequence[Order]) -> None:
    """Give such a line its orders: one for each of the seat's pieces that no other order names."""
    for line in lines:
        if line.answers or line.manner == "rest stands" or line.fate is not Fate.PROSE:
            continue
        text = unbulleted(line.text)
        if not words.text and (found := _EVERYONE.fullmatch(text) or _VERB_FIRST.fullmatch(text)):
            others = [each for each in lines if each is not line]
            line.orders = _orders_for_all(found, words, _spoken_for(others, standing, words))
        if line.orders:
            line.fate, line.inferred = Fate.TAKEN, True
        elif stays_still(text, words) and not _moves_beside(lines, words):
            line.fate, line.passes, line.inferred = Fate.TAKEN, Pass(only="move"), True


def _spoken_for(lines: Sequence[Line], standing: Sequence[Order], words: CallWords) -> set[str]:
    """All that the orders and the unread lines name. In "recruit 2" the number is no army's."""
    orders = [*standing, *(order for line in lines for order in line.orders)]
    for order in list(orders):
        with suppress(Refused):  # A leader's order is for his corps.
            orders += order.meant(words.view, words.seat)
    unread = (line.text for line in lines if not line.orders and line.fate is not Fate.COURTESY)
    return {
        *(name for order in orders for name in named_in(order)),
        *(name for text in unread for name in words.names_in(text)),
    }


def _orders_for_all(found: re.Match[str], words: CallWords, spoken_for: set[str]) -> list[Order]:
    """ "Both infantry dig in" is for both, even if one is `spoken_for` by another line."""
    said = bare(found[0][: found.start("what")]).split()
    noun = next((_SORTS[word] for word in said if word in _SORTS), None)
    pieces = _pieces(words, found["sort"]) if found["sort"] else _pieces(words, noun) or _pieces(words, None)
    what = found["what"]
    if (placed := _PLACED.fullmatch(what)) and (there := _pieces_at(words, placed["place"], pieces)):
        pieces, what = there, placed["what"]
    if not pieces and not found["sort"] and not found["verb"]:  # "Everyone goes inside the city."
        orders = words.orders(f"we{found['what']}")
        return [] if words.names_in(found["what"]) or not all(order.single for order in orders) else orders
    if "both" in said and len(pieces) != 2:
        return []
    whole = found["sort"] and "other" not in said
    idle = [name for piece, name in pieces.items() if whole or piece not in spoken_for]
    return [order for name in idle for order in _for_piece(words, f"{found['verb']}{name}{what}")]


def _moves_beside(lines: Sequence[Line], words: CallWords) -> bool:
    """Among free-text moves, "the fleet stays in port" is one more."""
    text = words.text
    return text is not None and any(each.keyword == "done" or text.evident(each.text) for each in lines)
