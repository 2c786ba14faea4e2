"""Words that say how an order stands to others: "also", "instead", and prose that denies or defers one."""

import re
from typing import NamedTuple

from ..agenda.save import Manner
from ..grammar.english import DATES
from ..grammar.vocabulary import hedges
from ..grammar.words import bare, fold, unbulleted
from ..regex import regex

_OPENER = r"(?:(?:oh|ah|oops|whoops|sorry|ok|okay|and|so|hmm+|please|actually)\W+)*"
_LEADING: dict[Manner, str] = {
    "as well": r"(?:in addition to|as well as|besides) (?:\w+ ){0,2}\w+(?=,)|as well|in addition"
    r"|additionally|on top of that|(?:please )?add (?:this|these|the following)"
    r"(?: (?:one|orders?|moves?))?(?: to (?:my|the) (?:\w+ )?(?:orders|moves|list))?",
    "instead": r"instead(?: of that)?|(?:use|take|do) (?:this|these)(?: ones?)? instead|replace (?:that"
    r"|those|them) with"
    r"|(?:here (?:are|is) )?(?:my |the )?(?:new|revised|corrected|updated|real|right|correct) (?:orders"
    r"|moves|ones|set|lot)|make (?:that|it)|i meant?(?: to (?:say"
    r"|write))?"
    r"|that should (?:be|read|say|have (?:been|said|read))",
    "also": r"also|plus|while (?:i|we)(?:['’]m|['’]re| am| are) at it|(?:one|two) more(?: (?:thing|order"
    r"|move)s?)?|another thing"
    r"|(?:i )?(?:almost |nearly )?forgot(?: (?:one|this|something|to (?:say|add|mention)(?: that)?))?"
    r"|(?:i )?(?:left|missed) (?:one|something) (?:out|off)|(?:one|an) addition(?: to (?:that|those))?",
    "change": r"(?:small |a |one )?correction|change of plans?|on second thoughts?|on reflection"
    r"|(?:i(?:'ve| have)? )?changed my mind"
    r"|no,? wait|wait,? no|no|scratch that|my mistake|my bad|typo|edit|(?:i )?mis(?:counted|typed|read)"
    r"|(?:just )?(?:(?:a |one )?(?:small|slight|quick|little)|a|one) (?:change|amendment|tweak|fix)",
}
_LEADS = {
    manner: re.compile(rf"{_OPENER}(?:{said})\b(?:[\s,.:;!–—-]+|$)", re.I)
    for manner, said in _LEADING.items()
}
_TRAILS: dict[Manner, re.Pattern[str]] = {
    "also": re.compile(r",? (?:too|as well|also|in addition)(?:,? please)?\W*$", re.I),
    "instead": re.compile(r",? instead(?:,? please)?\W*$", re.I),
    "change": re.compile(r",? after all\W*$", re.I),
}
_INCREASES = regex(rf"\b(?:more|another|extra|additional|further)\b|^{_OPENER}add\b")
_REST_STANDS = regex(
    r"(?:(?:keep|leave) )?(?:(?:all )?the (?:rest|others?(?: \w+){0,2})|everything else|all else"
    r"|all other (?:orders|moves)"
    r"|otherwise|my other (?:orders|moves))(?: of (?:it|my (?:orders|moves)))?(?: (?:is|are|stays?"
    r"|remains?))?"
    r" (?:unchanged|the same|as (?:before|it (?:is|was)|they (?:are|were)|is|sent)|(?:still )?stands?"
    r"|fine|ok|okay|right|correct|good|as in the default|as you have (?:it|them))"
    r"|(?:same (?:troops|army|money)|(?:troops|force|army|plan) (?:is |are )?(?:unchanged|the same"
    r"|as before))"
    r"|same (?:force|plan|as before otherwise)|no other changes?"
)

_TAKES_BACK = regex(
    r"\b(?:scratch|strike|scrap|forget (?:it|that|about|this|the)|ignore|disregard|cancel\w*|undo"
    r"|retract\w*|rescind|belay|void"
    r"|delete|never ?mind|take (?:that|it|this) back|changed? (?:of |my )?(?:mind|heart|plans?)"
    r"|decided (?:against|not)"
    r"|second thoughts?|on reflection|kidding|joking|jk|mistake|typo|instead|rather|meant|correction|hold off"
    r"|(?:call|put) (?:it|that) off|better not|too risky|wrong|oops|whoops|reconsider\w*|thought better|abort"
    r"|(?:actually|wait|well|or|hmm+|maybe|perhaps)\W+(?:no|not|nah|nope|don't)|no\W+wait|(?:i'll|i will"
    r"|let's) wait)\b"
)
_OWNS_UP = regex(
    r"\b(?:changed? (?:of |my )?(?:mind|heart|plans?)|second thoughts?|on reflection|typo|mistake|my bad"
    r"|oops|whoops"
    r"|mis(?:count|typ|read|judg|calculat|underst)\w+|wrong(?! one)|mixed up|too soon|too risky|cold feet"
    r"|fat fingers|redone my"
    r"|thought better|slept on it|(?:an|the) old (?:draft|version|copy)|slip of the)\b"
)
_FORGOT = regex(r"\b(?:forgot(?:ten)?|left (?:\w+ ){1,2}out|left out|missed (?:one|a|an|something))\b")
_DROPS = regex(
    r"\b(?:scrap|scratch|cancel|drop|ignore|disregard|forget|undo|too\W*$|as well)\b|(?:is|was) wrong"
)
_SENT = (
    r"(?:what i (?:\w+ )?sent(?: \w+)?|what you (?:already )?have|(?:my|our|the) (?:(?:earlier|previous"
    r"|last|first|old|original|other) )"
    r"(?:\w+ )?(?:orders|moves|ones|lot|set|list)|(?:my|our|the) (?:\w+ )?(?:orders|moves"
    r"|ones) i (?:\w+ )?sent(?: \w+)?)"
)
_PLEASE = r"(?:(?:please|and|so|ok|sorry|just) )*"
_REPLACES_ALL = regex(
    rf"{_PLEASE}(?:(?:these|this|the following)(?: \w+)? (?:replace|supersede|override)s? (?:{_SENT}"
    r"|everything|them all)"
    rf"|(?:ignore|disregard|scrap|forget|discard|withdraw|cancel|bin|delete|scrub|tear up|rip up|junk)"
    rf" (?:{_SENT}|those(?: orders| moves)?|all (?:of )?that|them(?: all)?"
    r"|the lot)"
    rf"|(?:throw|chuck|toss) (?:(?:it|them|that|those) all|them|those|everything|{_SENT}) (?:away"
    r"|out))(?: please)?"
)
_JOINS_ALL = regex(
    rf"{_PLEASE}(?:keep {_SENT}|(?:(?:add|append) (?:this|these|the following)(?: \w+)? to"
    r"|(?:(?:one|two|a few) more(?: \w+){0,3}|(?:this|these)(?: \w+)?(?: is| are| goes| go)?) (?:on top of"
    r"|in addition to|as well as)"
    rf"|on top of|in addition to) (?:{_SENT}|those|them))(?: please)?"
)
_AFFIRMS = [
    re.compile(each, re.I)
    for each in (
        r"(?:no changes? (?:for|to)|(?:i |we )?still (?:want|need)) (.+)",
        r"(.+?) can stay ((?:at|on|in) \S+)",
        r"(?:keep|leave) (?!.* where )(.+?)(?: (?:as (?:it )?is|as it was|as sent|alone|unchanged))?",
        r"(.+?) (?:(?:is|are|stays?|remains?) (?:still |all )?(?:fine|right|ok|okay|good|correct|unchanged"
        r"|the same|on|as (?:before|sent|ordered|it (?:is|was)))|can stay|(?:still |can )?stands?"
        r"|still (?:goes|go"
        r"|holds|applies)"
        r"|stays|unchanged|as (?:before|sent|ordered))",
    )
]
_ALONE = [
    re.compile(each, re.I)
    for each in (
        r"(?:(?:i|we) (?:will )?)?(?:just|only) (?:take |have |keep |want )?(.+)",
        r"(.+) only",
        r"(.+) alone(?: (?:is|will be) (?:plenty|enough|fine)| will do)?",
    )
]
_DOUBTS = regex(
    r"\b(?:not|no|nope|nah|never|neither|if|unless|provided|assuming|depend\w*|only|except|maybe|perhaps"
    r"|possibly|probably"
    r"|might|tentative\w*|provisional\w*|draft|later|next (?:month|turn|round|time|year)|yet|wait"
    r"|postpon\w+|skip|drop"
    r"|remove|change|last (?:month|turn|round|time)|example|suggest\w*|idea|wants?|said|wrote)\b|n't\b"
)
_POINTS = regex(
    r"\b(?:that|these|those|it|them|above|below|following|orders?|moves?|lines?|(?:the|this) (?:first"
    r"|second|last|other|one))\b"
    r"|\bthis\b(?! (?:month|turn|round|time|week|weekend|game|mail|message|evening|morning|year))"
)
_QUALIFIES = regex(
    r"\b(?:the (?:rest|same|others?)|same for|twice|x ?\d|stop|joke|option|alternative|plan [a-c]|version"
    r"|refuse)\b"
    r"|^\W*(?:for|in|on|during) (?:\w+ )?\w+\W*$"
)
_CONDITION = regex(
    r"\W*(?:but |and )?(?:if|unless|only|provided|providing|assuming|in case|should|otherwise|else|or"
    r"|except|depending"
    r"|as long as|so long as|on condition|subject to|once|when|after|until|pending)\b"
)
_CARRIES_ON = regex(r"(?:and|[Bb]ut|with|without|via|against|then)\b|&")
_HOLDS_BACK = regex(
    r"\b(?:draft|tentative\w*|provisional\w*|pencil\w*|not (?:yet )?final|just (?:an idea|a thought)"
    r"|(?:do not|don't) (?:\w+ )?(?:run|process|publish|post|send|use|play|enter|execute)"
    r"(?: (?:it|th\w+|them|any\w*)\b| yet))\b"
)
_IN_CONFIDENCE = regex(r"\b(?:don't|do not) tell (?:the )?\w+(?:,? but\b)?")
_DENIES_A_FIGURE = regex(r"\bnot \$?\d")
_FOR_A_MONTH = regex(rf"\b(?:[Ff]or|[Ii]n|until) ({'|'.join(each.title() for each in DATES[:12])})\b")
_HARMLESS = regex(
    r"\bif you (?:have|need|received?|are not the)\b|\blet me know\b|^\W*no (?:rush|hurry|problem|worries"
    r"|hard feelings)\b"
    r"|\bonly just (?:saw|seen|got|read|noticed|back|home)\b"
    r"|\bhope (?:that|this|it)\b|^\W*nothing personal\b"
    r"|^\W*(?:did|am|have) i (?:do|doing|done|get|got) (?:that|this|it) right\W*$"
)


def manner_of(line: str) -> tuple[Manner, str]:
    """How the line says that it stands to earlier orders, and the rest of it."""
    if _REST_STANDS.fullmatch(bare(line)):
        return "rest stands", ""
    found: list[Manner] = []
    rest = unbulleted(line)
    while lead := next(((m, hit) for m, said in _LEADS.items() if (hit := said.match(rest))), None):
        found.append(lead[0])
        rest = rest[lead[1].end() :]
    for manner, said in _TRAILS.items():
        if trail := said.search(rest):
            found.append(manner)
            rest = rest[: trail.start()]
    outright = [each for each in found if each in ("as well", "instead")]
    return next(iter(outright or found), ""), rest


class Affirmed(NamedTuple):
    """The words for what a line says still stands."""

    what: str
    alone: bool
    """It says that nothing else does."""


def affirmed(line: str) -> Affirmed | None:
    """ "The tank move is fine", or "just Baden"."""
    found = next(filter(None, (each.fullmatch(line) for each in (*_AFFIRMS, *_ALONE))), None)
    what = " ".join(found.groups()) if found else ""
    return Affirmed(what, found.re in _ALONE) if found and not hedges(what) else None


def increases(line: str, echo: str) -> bool:
    """Does the line ask for more, in a word that is no part of the order that it comes to?"""
    said, own = bare(line), bare(echo).split()
    return any(found[0].split()[-1] not in own for found in _INCREASES.finditer(said))


def takes_back(prose: str) -> bool:
    """It withdraws or corrects something, without saying exactly what."""
    return bool(_TAKES_BACK.search(fold(prose)))


def introduces_a_change(prose: str) -> bool:
    """It takes something back, and leaves it to the orders below to say what."""
    return takes_back(prose) and not re.search(r"\bthe (?:first|second|third|last|other)\b", fold(prose))


def owns_up(prose: str) -> bool:
    """It admits a slip or a change of mind, and by itself takes back nothing in particular."""
    return bool(_OWNS_UP.search(fold(prose)) or forgot(prose)) and not _DROPS.search(fold(prose))


def forgot(prose: str) -> bool:
    return bool(_FORGOT.search(fold(prose)))


def on_the_whole(prose: str) -> str:
    """`clear` if it says that new orders replace all the old, and `as well` if that they join them."""
    text = bare(prose)
    return "clear" if _REPLACES_ALL.fullmatch(text) else "as well" if _JOINS_ALL.fullmatch(text) else ""


def on_the_whole_in(line: str) -> str:
    """The same for a line of several clauses, if its others only own up or lead on."""
    parts = [line] if on_the_whole(line) else [part for part in re.split(r"[,.;:!]+ *", line) if part]
    found = {cue for part in parts if (cue := on_the_whole(part))}
    rest = (part for part in parts if not on_the_whole(part))
    is_plain = all(owns_up(part) or not manner_of(part)[1] for part in rest) and "?" not in line
    return found.pop() if len(found) == 1 and is_plain else ""


def holds_back(prose: str, turn: frozenset[str]) -> bool:
    """It says that the orders near it are a draft, or are for another month than that of `turn`."""
    months = {found.lower() for found in _FOR_A_MONTH.findall(prose)}
    return bool(_HOLDS_BACK.search(fold(prose)) or (months - turn and _POINTS.search(fold(prose))))


def only_confides(prose: str) -> bool:
    """It says no more than "don't tell Russia"."""
    return not bare(_IN_CONFIDENCE.sub("", fold(prose))) and bool(bare(prose))


def puts_off(prose: str) -> bool:
    return bool(re.search(r"\b(?:next (?:month|turn|round|time|year)|later|not yet)\b", fold(prose)))


def bears_on_an_order(prose: str) -> bool:
    """Beside an order, would it deny, defer, condition or quote it?"""
    text = _IN_CONFIDENCE.sub("", fold(prose))
    if _HARMLESS.search(text):
        return False
    pointed = len(text.split()) <= 4 or _POINTS.search(text) or _DENIES_A_FIGURE.search(text)
    return takes_back(prose) or bool(_CONDITION.match(text) or (pointed and _DOUBTS.search(text)))


def points_at_an_order(prose: str) -> bool:
    """Right beside an order, "is that allowed?" or "the same for the other" is about that order."""
    text = fold(prose)
    return bool(_POINTS.search(text) or _QUALIFIES.search(text)) and not _HARMLESS.search(text)


def is_condition(prose: str) -> bool:
    return bool(_CONDITION.match(fold(prose))) and not _HARMLESS.search(fold(prose))


def carries_on(prose: str) -> bool:
    """It reads as the rest of the line above."""
    return bool(_CARRIES_ON.match(prose.lstrip("(.… ")))


def looks_ahead(prose: str) -> bool:
    """It speaks of what stands below it."""
    return prose.rstrip("*_ ").endswith((":", ",")) or bool(
        re.search(r"\b(?:below|following)\b", fold(prose))
    )
