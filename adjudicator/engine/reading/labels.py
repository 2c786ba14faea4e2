"""Labels, which say only that orders follow: "French declarations, Jan 05:", "Quick one from the bus:".

Every word of one must be known here, since "Old orders:" and "Austrian orders:" say more than that.
"""

import re
from collections.abc import Iterable

from ..grammar.vocabulary import hedges
from ..grammar.words import bare, fold
from ..regex import regex
from . import courtesy
from .keywords import word_set

_LONGEST = 80
_HEADS = word_set("order orders move moves phase step turn round battle call")
"""A label with no colon needs one of these."""
_NAMING = _HEADS | word_set(
    "a an the my our s for from of at in this me us month season list form reply answer answers "
    "one two three four few couple first opening start final main single further more other extra new "
    "quiet quick short simple easy busy big small little slow dull boring modest cautious careful bold "
    "standard usual straightforward defensive aggressive advance early ahead "
    "builds purchase purchases shopping spending placements deployments marches units movement movements "
    "strength declaration declarations business news thing things tweak tweaks addition additions set lot "
    "batch bits"
)
_SAYING = word_set(
    "actually again all also and are as attached below by d do everyone filled follow follows go goes have "
    "hello here hi i inline is it just ll like mine now ok okay only please right see so then these they "
    "time to want we will with would add that"
)
_WHEREABOUTS = regex(
    r"\b(?:from|on|at) (?:the|my|a) (?:bus|train|tram|plane|ferry|road|office|airport|station|beach|pub|hotel"
    r"|campsite|phone|tablet|laptop|desk|sickbed|front|field|capital|palace)\b"
    r"|\bfrom (?:headquarters|hq|work|home|abroad)\b|\bbefore (?:you run it|i forget|bed|the weekend)\b"
    r"|\bmy (?:half|side|part|end) of (?:the|our) (?:\w+ ){0,2}(?:deal|bargain|agreement)\b"
)
_REVISES = regex(r"\b(?:corrected|revised|updated|amended|fixed)\b")


def _words(text: str) -> list[str]:
    return _WHEREABOUTS.sub("", " ".join(re.findall(r"\w+", fold(text)))).split()


def _is_known(word: str, known: frozenset[str]) -> bool:
    """It is a known word with another ending, a short form of one, or the end of a year."""
    stem = word[:5].removesuffix("s")
    if word.isdigit():
        return any(
            each == word or (len(each) == 4 and len(word) == 2 and each.endswith(word)) for each in known
        )
    return any(
        each[:5].removesuffix("s") == stem or (len(word) > 2 and each.startswith(word)) for each in known
    )


def is_plain(text: str, known: frozenset[str]) -> bool:
    """Is it only "Here are my orders:" or the like? `known` has the seat's, turn's and call's words."""
    return len(text) < _LONGEST and all(
        word in _NAMING or word in _SAYING or _is_known(word, known) for word in _words(text)
    )


def is_title(text: str, known: frozenset[str]) -> bool:
    """ "Battle of Munich" and "Land phase, Spain" need no colon, since neither is a sentence."""
    words = _words(text)
    headed = not _HEADS.isdisjoint(words) or any(word.isdigit() for word in words)
    return (
        len(words) > 1 and headed and _SAYING.isdisjoint(words) and is_plain(text, known) and "?" not in text
    )


def is_covering_note(text: str, known: frozenset[str]) -> bool:
    """ "Answers below." says only where the orders are."""
    return bool(re.search(r"\b(?:below|here|attached|inline)\b", fold(text))) and is_plain(text, known)


def announces_a_change(text: str, known: frozenset[str]) -> bool:
    """ "Corrected force below."."""
    rest, found = _REVISES.subn("", fold(text))
    return found == 1 and (text.endswith(":") or "below" in rest) and is_plain(rest, known)


def call_named(text: str, calls: Iterable[str], known: frozenset[str], *, has_colon: bool) -> str:
    """The one call that a label names: "For the land phase", "Off camping, so here is my land turn"."""
    *excuses, label = re.split(r", so ", text)
    if any(hedges(each) or re.search(r"\d", each) for each in excuses):
        return ""
    said = f" {bare(label)} "
    named = [call for call in calls if f" {call} " in said or f" {call[:-2]}s " in said]
    named = [call for call in named if not any(call != other and call in other for other in named)]
    if len(named) != 1 or courtesy.private(text):
        return ""
    is_label = is_plain if has_colon else is_title
    return named[0] if is_label(label, known | set(named[0].split())) else ""
