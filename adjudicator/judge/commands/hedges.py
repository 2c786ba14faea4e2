"""Prose beside a command that denies it, puts it off, or makes it depend on something."""

import re

from ...engine import fold
from ...engine.grammar.words import unbulleted
from ...engine.regex import regex

_CONDITION = r"(?:only )?(?:if|unless|when|once|in case|provided|assuming|should (?:he|she|they|it|i|we))\b"
_DOUBT = (
    r"\b(?:not|never|if|unless|maybe|perhaps|might|would|later|next (?:turn|month|round|time|week)|tomorrow"
    r"|thought|thinking|considered|considering|example|suppose|instead of|wrote|said|ignore"
    r"|otherwise|in case|when|once|after|last (?:turn|month|round|time))\b|n't\b"
)
_REFERS_DOWN = r"\b(?:following|below|next line|this one|this yet|roll|throw)\b"
_ABOVE = regex(
    rf"(?=.*(?:{_DOUBT}|\bagainst\b)).*(?::|\.\.\.)$|(?:{_CONDITION}|otherwise\b|else\b).*(?<![.!?])$"
    rf"|(?:please )?(?:{_CONDITION}|do not\b|don't\b|ignore\b).*{_REFERS_DOWN}"
)
_BELOW = regex(
    r"\W*(?:p\.? ?s\W+)?(?:(?:actually|oops|sorry|wait|hmm+|oh|no|but|please)\W+)*"
    r"(?:(?:scratch|scrap|strike|ignore|disregard|cancel|forget|skip|undo) (?:that|this|it"
    r"|the (?:above|last|roll))"
    r"|never ?mind|on second thought|not (?:yet|now|that|really|until)|just kidding|only (?:if|when"
    r"|once|after)"
    r"|unless|provided|assuming|(?:do not|don't|no need to) (?:do|send|roll|throw)|(?:no|wait)\W*$(?<!^no)"
    r"|if [^,]*$|i(?:'ve| have)? changed my mind|i take (?:that|it) back)"
    r"|\W*actually\W+no\b|\W*(?:no\W+wait|wait\W+no)\b"
)


def hedges_below(line: str) -> bool:
    """Does this line of prose cast doubt on the command below it?"""
    return bool(_ABOVE.match(fold(unbulleted(line[:500]))))


def casts_doubt(words: str) -> bool:
    """Do these words, on a command's own line, deny it, put it off or give it a condition?"""
    return bool(re.search(_DOUBT, fold(words))) or "?" in words


def hedges_above(line: str) -> bool:
    """Does it take back the command above it, or give that a condition?"""
    return bool(_BELOW.match(fold(line[:500])))
