"""Which of the orders that stand some words mean: "the tank", "the attack", "Jackson's march"."""

import re
from collections.abc import Sequence

from ..grammar import english
from ..grammar.vocabulary import vocabulary
from ..grammar.words import SOFT, bare, tokens
from ..orders import FreeText, Order
from ..regex import regex
from .call_words import CallWords
from .keywords import word_set

_FILLER = word_set(
    "a an the my our that this s of for to at on in with - -> order orders move moves line one purchase "
    "' destination declaration attack chit choice last previous earlier be should it is was has have go goes "
    "those these are bit part item objective both me us change"
)
_DEFINITE = regex(r"(?:the|my|our|that) ", re.I)


def stems_of(text: str) -> list[str]:
    """The words that tell one order from another, without their endings."""
    words = (token.word for token in tokens(text) if token.word not in SOFT and token.word not in _FILLER)
    return [
        re.sub(r"(?<=\w{3})s$|(?<=\w{4})ing$", "", str(english.NUMBERS.get(word, word))) for word in words
    ]


def _is_of_its_kind(stems: set[str], order: Order) -> bool:
    """ "The fleet order" is any that a fleet can be given, but "the tank" is not any purchase."""
    known = vocabulary((type(order),))
    chosen = {word for each in known.sets for spelt in each.spellings.values() for word in spelt}
    return stems <= known.stems - chosen


def matching(words: CallWords, text: str, known: Sequence[Order]) -> list[Order]:
    """The orders that these words can mean."""
    if said := words.orders(text):
        subjects = {order.subject() for order in said} - {type(order).__name__ for order in said}
        same = [order for order in known if order in said]
        if found := same or [order for order in known if order.subject() in subjects]:
            return found
    stems, names = set(stems_of(text)), set(words.names_in(text))
    own = [order for order in dict.fromkeys(known) if names == {order.subject()}]
    if own and words.notation and all(stems <= set(stems_of(words.echo(order))) for order in own):
        return own  # A unit goes by its place, which other units' orders may name too.
    found, is_definite = [], not names and _DEFINITE.match(text)
    for order in dict.fromkeys(known):
        echo = words.echo(order)
        by_name = names and words.names_only(text, [order]) and len(stems) <= 2 * len(names) + 1
        is_meant = stems <= set(stems_of(echo)) or (is_definite and _is_of_its_kind(stems, order))
        if bare(text) and (is_meant or (by_name and not said)):
            found.append(order)
    return found


def leads_with(words: CallWords, order: Order, text: str) -> bool:
    """ "The attack" is the order whose verb that is. "The move" may be any."""
    verb = bare(words.echo(order)).partition(" ")[0]
    said = bare(text).replace("purchase", "buy build").split()
    named = (word[:6] for word in said if word not in ("move", "order"))
    return not isinstance(order, FreeText) and len(verb) > 2 and verb[:6] in named
