"""An order with one name or number changed or left out. Each result is empty unless it reads as an order."""

import re

from ..grammar import english
from ..grammar.patterns import named_in
from ..grammar.vocabulary import COMMON
from ..grammar.words import tokens
from ..orders import FreeText, Order
from ..regex import regex
from .call_words import CallWords
from .referring import stems_of

_FIGURE = regex(r"(?<!\S)\+?\d+(?!\S)")
_SEVERAL = regex(", | and ")


def without(words: CallWords, order: Order, text: str) -> list[Order]:
    """What is left of an order such as "declare war on Baden and Hesse" without one item."""
    echo, named = words.echo(order), set(words.names_in(text))
    if isinstance(order, FreeText) or order in words.orders(text):
        return []
    for field, value in order:
        if isinstance(value, tuple) and named & set(value) and (rest := [v for v in value if v not in named]):
            shorter = order.model_copy(update={field: tuple(rest), "echo": "", "seal": ""})
            return [shorter] if _SEVERAL.search(echo) else []
    return []


def substituted(words: CallWords, order: Order, old: str, new: str) -> list[Order]:
    """The order with the new words in place of the old. What both repeat of the order is not changed."""
    echo = words.echo(order)
    stems, kept = stems_of(old), set(stems_of(echo)) - set(stems_of(old))
    fresh = " ".join(word for word in new.split() if stems_of(word) and not set(stems_of(word)) <= kept)
    if isinstance(order, FreeText) and (fresh not in new or not COMMON.isdisjoint(fresh.lower().split())):
        return []  # No grammar checks free text, so only a plain name may go into it.
    if with_name := _with_other_name(words, order, old, new):
        return with_name
    parts = [token for token in tokens(echo) if stems_of(token.word)]
    runs = (parts[at : at + len(stems)] for at in range(len(parts) if stems else 0))
    places = [
        (run[0].start, run[-1].end)
        for run in runs
        if [stems_of(token.word)[0] for token in run] == stems and not echo[: run[0].start][-1:].isalnum()
    ]
    if not fresh or len(places) != 1:
        return []
    changed = echo[: places[0][0]] + fresh + echo[places[0][1] :]
    return [type(order)(text=changed)] if isinstance(order, FreeText) else words.orders(changed)


def _with_other_name(words: CallWords, order: Order, old: str, new: str) -> list[Order]:
    """A name such as "US1" is changed whole, though its letters are a word that counts for nothing."""
    if isinstance(order, FreeText) or any(words.typed_names(each) != [each] for each in (old, new)):
        return []
    changed, times = re.subn(rf"(?i)(?<!\w){re.escape(old)}(?!\w)", lambda _: new, words.echo(order))
    return words.orders(changed) if times == 1 else []


def renumbered(words: CallWords, order: Order, new: str) -> list[Order]:
    """ "Cut that to one ship": the order with this number in place of its only one."""
    echo, (number, _, rest) = words.echo(order), new.strip(".! ").partition(" ")
    number, old = str(english.NUMBERS.get(number.lower(), number)), _FIGURE.findall(echo)
    if not old and re.fullmatch(r"\+\d", number) and not rest:
        return words.orders(f"{echo} {number}")
    if isinstance(order, FreeText) or len(old) != 1 or not _FIGURE.fullmatch(number):
        return []
    changed = words.orders(_FIGURE.sub(number, echo)) if set(stems_of(rest)) <= set(stems_of(echo)) else []
    keeps_names = changed and set(named_in(changed[0])) == set(named_in(order))
    return changed if keeps_names and old[0].startswith("+") == number.startswith("+") else []


def renamed(words: CallWords, order: Order, new: str) -> list[Order]:
    """ "Make that Saxony": the order with this name in place of its only one of the same kind."""
    echo = words.echo(order)
    kinds = {kind for kind, _ in words.mentions(new).names}
    old = {name for kind, name in words.mentions(echo).names if kind in kinds}
    rivals = [name for name in old if {k for k, each in words.mentions(echo).names if each == name} == kinds]
    if len(rivals) != 1 or len(words.names_in(new)) != 1 or len(stems_of(new)) > 3:
        return []
    typed = (name for name in words.typed_names(echo) if words.names_in(name) == rivals)
    return substituted(words, order, next(typed, words.view.names(min(kinds))[rivals[0]][0]), new)
