"""Remarks with a word of the game in them that plainly order nothing: "Sorry Austria", "Off for a walk"."""

from collections.abc import Sequence

from ..grammar import english
from ..grammar.mentions import mentions
from ..grammar.vocabulary import hedges, is_among, vocabulary
from ..grammar.words import bare, fold, tokens
from ..orders import Order
from ..regex import regex
from . import courtesy
from .call_words import CallWords

_SUBJECT = regex(
    r"^(?:(?:please|also|and|then|now|just|so|i|we|ll|d|will|shall|would|like|want|to|let|s|us|should|can"
    r"|could|you"
    r"|everyone|everybody|all|else|they|the|rest|others|don|t|do|not|no) )*"
)
_WISHED = regex(r"\b(?:(?:want|like|wish|going|need) to|will|shall|ll|please) (\w+)")
_ADDRESSES = regex(r"\b(?:you|your|watch out|look out|over to|beware|well played|good game)\b")
_REQUESTS = regex(r"\bplease\b|\b(?:can|could|would|will) you\b|\b(?:want|like|need) you to\b")
ADDS = regex(r"\btoo\b(?! [a-z])|\b(?:also|as well|likewise|same|ditto|plus)\b|^and\b")
_NO_OFFENCE = regex(r"\b(?:nothing personal|no (?:hard feelings|offen[cs]e))\b")


def has_telling_words(line: str, words: CallWords) -> bool:
    """An order's words count if they lead the sentence, or are the game's own verbs and things."""
    found = words.mentions(line).words
    lead = _SUBJECT.sub("", words.without_own_name(bare(line[:79]))).split()[:1]
    if not found or (lead and words.mentions(lead[0]).words):
        return bool(found)
    known = vocabulary(tuple(words.kinds))
    wished = any(words.mentions(word).words for word in _WISHED.findall(fold(line)))
    telling = wished or len(line.split()) < 3 or any(map(known.is_deed_or_thing, found))
    return telling and not courtesy.small_talk(line)


def is_remark(line: str, words: CallWords, given: Sequence[Order]) -> bool:
    """Beside the `given` orders, does it only speak to a seat, or of what they have dealt with?"""
    text = _NO_OFFENCE.sub("", fold(line))
    declined = any(order.agrees() is False for order in given)
    if ADDS.search(text) or any(word.isdigit() or word in english.NUMBERS for word, _, _ in tokens(text)):
        return False
    chatty = courtesy.small_talk(line) and not words.mentions(line).words
    harmless = {*(["denial"] if declined else []), *(["time", "but"] if chatty else [])}
    if any(harmless.isdisjoint(hedge) for hedge in hedges(text)):
        return False
    chosen = [order for order in given if order.agrees() is not None]
    if not chosen:
        return not has_telling_words(line, words) and _names_only_nations(line, words, given)
    said = {word for order in chosen for word in bare(words.echo(order)).split()}
    found = mentions(line, words.asked, words.view.names)
    left = [word for word in (found.verbs if declined else found.words) if not is_among(word, said)]
    return not left and _names_only_nations(line, words, given) and "always" not in text


def speaks_to_a_nation(line: str) -> bool:
    """It is an apology or a taunt. Any other line that names a nation may be an order in odd words."""
    text = fold(line)
    spoken = courtesy.small_talk(line) or _ADDRESSES.search(text) or _NO_OFFENCE.search(text)
    return bool(spoken) and not _REQUESTS.search(text)


def _names_only_nations(line: str, words: CallWords, given: Sequence[Order]) -> bool:
    """A nation that an order could be aimed at must be in one already, or be spoken to."""
    named = [(kind, name) for kind, name in words.mentions(line).names if name != words.seat]
    nations = {name for kind, name in named if kind in english.NATION_KINDS}
    seats = {name for kind, name in named if kind == "seat"}
    targets = {name for kind, name in mentions(line, words.asked, words.view.names).names if kind != "seat"}
    ordered = {name for order in given for name in words.names_in(words.echo(order))}
    addressed = courtesy.small_talk(line) or _ADDRESSES.search(fold(line))
    free = (nations & ordered) | (seats if addressed else seats - targets)
    return all(name in free for _, name in named)
