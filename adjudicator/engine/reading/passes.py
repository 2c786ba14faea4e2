"""The many ways of giving no orders: "Nothing from Turkey", "no naval moves", "pass on everything"."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ..grammar.words import bare, slip
from ..regex import regex
from ..steps import Ask
from .call_words import CallWords, verbs_of
from .keywords import word_set

_FILLER = word_set(
    "a after again all also am any are at be d do does due for from going has have here i in is just ll "
    "m make makes making me my now of on one our ours please re report s send sending shall submit "
    "thanks that the there this thx time to today us ve we will month turn round season winter spring "
    "summer autumn phase step call but and so then anyone anybody with against whatsoever really "
    "planned needed intend want wish need got it current present moment being afraid sorry "
    "doing count put down quarter year go nope nah both far as concerned either front coming arriving "
    "mark as you can content happy hereby kindly note register record officially return ta cheers "
    "whatever worth mentioning sadly alas unfortunately actually still quite at place instead "
    "phases steps calls"
)
_NOTHING = regex(
    r"\b(?:pass(?:es|ing)?|no|nothing|nowt|none|nil|nada|zero|n / a|(?:not|(?:don|won|doesn|haven"
    r"|hasn|isn|aren) t)(?: \w+){0,2} any(?:thing)?"
    r"|skip(?:s|ping)?|stand(?:s|ing)? pat|sit(?:s|ting)? tight|sit(?:s|ting)? (?:\w+ ){0,2}out"
    r"|waits? and sees?)\b"
)
_IDIOMS = [
    (regex(rf"\b(?:{said})\b"), meant)
    for said, meant in (
        (
            r"(?:(?:remain|stay)(?:s|ing)? |(?:is|am|are|re|m) (?:still )?)(?:at peace|neutral|peaceful)"
            r"(?: with (?:everyone|everybody|all|the world))?|(?:keep|choose)(?:s|ing)? (?:the )?peace"
            r"|(?:declar\w+ )?war (?:on|with|against) (?:nobody|no one)|^peace(?= for now| this|$)"
            r"|no (?:hostile intentions?|hostilities|quarrels?|aggression)",
            "no war",
        ),
        (
            r"(?:not|won t|don t|isn t|aren t) (?:be |want to |wish to |going to )?"
            r"(?:(?:declar\w+(?: war)?|go(?:ing)? to war)(?: on any\w+(?: just yet)?)?"
            r"|(?:attack|invad|fight)\w* any(?:one|body))|^(?:nobody|no one) (?:gets|is being) (?:invaded"
            r"|attacked)",
            "no war",
        ),
        (
            r"(?:and |to )?(?:wait and )?see (?:what|how) (?:\w+ ){1,2}(?:do(?:es)?|go(?:es)?|happens"
            r"|develops?)$",
            "",
        ),
        (r"(?<=tight )and sav(?:e|es|ing)(?: up| (?:my|our|its|his|her) \w+)$", ""),
        (r"(?:you ll|you will) (?:all )?be (?:glad|pleased|relieved|happy) to (?:hear|know)", ""),
        (r"no need to wait for (?:me|us)|(?:so )?(?:move along|carry on|go on) without (?:me|us)$", ""),
        (
            r"^pass(?:es|ing)? (?:on |for )?the rest$|^(?:the )?rest (?:is |are )?(?:a |all )?pass(?:es)?$",
            "pass on the rest of the month",
        ),
        (r"^nothing (?:else|more|further) (?:from we |for )?this month$", "pass on the rest of the month"),
        (r"^pass(?:es|ing)? (?:on |for )?all(?: of (?:it|them))?(?=$| this )", "pass on everything"),
        (r"do(?:es|ing)? nothing (?:at all|whatsoever) this (month|turn)", r"pass the whole \1"),
        (r"(sit\w*) this (month|turn) out", r"pass the whole \2"),
        (
            r"^when (?:the |my )?(\w+) (?:phase |turn |step )?(?:reaches (?:me|us)|comes(?: a?round| up)?)",
            r"for \1",
        ),
        (r"count (?:me|us) out|all quiet|bides? (?:my|our|its|his|her) time|(?:taking|take) a break", "pass"),
        (r"(?:just )?sav(?:e|es|ing)(?: up| (?:my|our) (?:money|gold|cash|resources|points))", "nothing"),
        (r"(?:can t|cannot) afford anything|^nobody|^not(?= this (?:month|turn|time|round))", "nothing"),
    )
]
_DEFAULT = regex(r"\b(?:default|standard|suggested|(?:what you )?proposed|offered|recommended)s?\b")
_CONTENT = word_set(
    "accept as by fine go good great happy it keep like looks ok okay perfect same set setup stick "
    "suits take up use well with works nicely splendid lovely sounds seems"
)
_ANSWERS_NO = regex(r"^\W*no(?: ?[,.!:;–—-]+| (?=(?:i|we)\b))", re.I)
"""The "no" of "No, we surrender" rules nothing out."""
_INTERJECTS_NO = regex(r"\w\W+no[,.!;] +\w", re.I)
"""Nor does that of "Defend. Actually no, cordon"."""
_FROM_A_CAPITAL = regex(r" from [A-Z][a-z]+(?=\W*$| this\b)")
"""In "Nothing from London" a place speaks for its seat."""
_GENERAL = word_set(
    "order orders move moves movement movements marching marches action actions activity business"
)
_TOPICS = {"political": word_set("diplomacy diplomatic"), "naval": word_set("fleet fleets navy sea")}
"""Other words for a call of that name."""
_EXCEPT = regex(r"(?P<all>.+?) (?:except|but not|apart from|other than) (?P<but>.+)")
_MORE = word_set("change changes else more further other new add")
_EVERYTHING = regex(
    r"\b(?:everything|(?:all|every|each)(?: the| of the| my| other| remaining)* (?:calls?|phases?|steps?)"
    r"|across the board|(?:the )?(?:whole|entire|rest of (?:the|this)) (?:month|turn|round)|all (?:month"
    r"|turn|round))\b"
)


class Pass(NamedTuple):
    """A pass in plain words."""

    calls: tuple[str, ...] = ()
    """The names of the calls that it is for, if it names any."""
    keeps: bool = False
    """It says "nothing more", so orders that stand are left."""
    only: str = ""
    """It rules out only the orders that this word belongs to."""


def _names_call(word: str, ask: Ask) -> bool:
    """By the call's name, or by the verb of what is nearly its only order."""
    words = {*ask.name.split(), *(verbs_of(ask.kinds[0]) if 0 < len(ask.kinds) <= 2 and not ask.text else ())}
    words |= _TOPICS.get(ask.name, frozenset())
    return any(word.removesuffix("s") == each or (len(each) > 4 and word[:5] == each[:5]) for each in words)


def _other_calls(word: str, words: CallWords, asks: Sequence[Ask]) -> list[str]:
    """A word of this call's own orders names another call only by that call's name."""
    own = words.kinds_with(word)
    return [ask.name for ask in asks if _names_call(word, ask) and (not own or word[:5] in ask.name)]


def _takes_the_default(text: str, words: CallWords) -> bool:
    """ "The default layout is fine" passes, where a call has a default and no choices."""
    ask = words.ask
    if not (ask and ask.fallback and _DEFAULT.search(text)) or ask.choices:
        return False
    return set(_DEFAULT.sub("", text).split()) <= _FILLER - {"sorry", "afraid"} | _CONTENT | {ask.name}


def _all_but(whole: Pass | None, excepted: str, asks: Sequence[Ask]) -> Pass | None:
    """ "Pass on everything except naval": each word of the exception must name a call."""
    topics = [word for word in excepted.split() if word not in _FILLER and word not in _GENERAL]
    named = [{ask.name for ask in asks if _names_call(word, ask)} for word in topics]
    if not (whole and named and all(named)):
        return None
    left = tuple(call for call in whole.calls if not any(call in each for each in named))
    return whole._replace(calls=left) if left else None


def read_pass(line: str, words: CallWords, asks: Sequence[Ask]) -> Pass | None:
    """Every word must be accounted for. `asks` are all the seat's calls, open and coming."""
    line = _FROM_A_CAPITAL.sub(
        lambda found: found[0] if words.names_in(found[0]) else "", _ANSWERS_NO.sub("", line)
    )
    if _INTERJECTS_NO.search(line):
        return None
    text = "" if line.rstrip().endswith("?") or "~" in line else words.without_own_name(bare(line))
    if _takes_the_default(text, words):
        return Pass()
    if excepting := _EXCEPT.fullmatch(text):
        return _all_but(read_pass(excepting["all"], words, asks), excepting["but"], asks)
    text = " ".join("everything" if slip(word, "everything") == 1 else word for word in text.split())
    for idiom, meant in _IDIOMS:
        text = idiom.sub(meant, text)
    if not (said := _NOTHING.search(text)):
        return None
    rest, everything = _EVERYTHING.subn(" ", f"{text[: said.start()]} {text[said.end() :]}")
    topics = [word for word in rest.split() if word not in _FILLER and word not in words.turn]
    if said[0] == "no" and (not topics or "no" not in text.split()[:-1]):
        return None
    keeps, calls, only = bool(_MORE.intersection(topics)), list[str](), ""
    for word in (each for each in topics if each not in _GENERAL and each not in _MORE):
        if calls and re.search(rf"\b(?:at|in|on|for) (?:the )?{re.escape(word)}\b", rest):
            return None  # "No reinforcements at sea" speaks of one call, and of only a part of it.
        if words.ask and _names_call(word, words.ask):
            calls.append(words.ask.name)
        elif named := _other_calls(word, words, asks):
            calls += named
        elif words.kinds_with(word):
            only = word
        else:
            return None
    if everything:
        calls += [ask.name for ask in asks if ask.listed and not ask.choices]
    return Pass(tuple(dict.fromkeys(calls)), keeps or bool(everything), "" if calls else only)
