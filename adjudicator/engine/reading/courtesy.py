"""What is plainly no part of the game: greetings, thanks, sign-offs, signatures and private words."""

import re

from ..grammar.english import UNREAL
from ..grammar.vocabulary import COMMON, hedges
from ..grammar.words import fold
from ..regex import regex

_NAME = r"(?:,? (?!(?:too|also|instead|pass|no|not|don't|ignore|cancel|hold|wait)\b)[\w'.-]+){0,2}"
_GREETING = regex(
    r"(?:hi|hiya|hello|hey|howdy|ahoy|dear|greetings|(?:good )?(?:morning|afternoon|evening)|good day"
    r"|g'day|hallo"
    rf"|bonjour|bonsoir|salut|hola|gentlemen|gents|sirs?|madam|friends|comrades|folks|happy (?:new year"
    rf"|holidays|easter)"
    rf"|merry christmas){_NAME}[ ,.!:]*"
)
_FAREWELL = regex(
    r"(?:(?:with )?(?:best|kind|kindest|warm|warmest|many|all the|very best|all the very) )?"
    r"(?:regards|cheers|thanks|thank you|thx|ta|best|wishes|yours(?: \w+)?|sincerely|respectfully|rgds|br|bye"
    r"|take care|(?:talk|speak) soon|see (?:you|ya)(?: soon| all)?|good luck|have fun|cordialement"
    r"|amicalement|mfg|fingers crossed|(?:best of|wish me) luck|good hunting|onwards?|over and out"
    r"|have a (?:good|nice|great|lovely) (?:one|day|evening|week|weekend)|(?:good ?)?night"
    r"|see (?:you|ya)(?: all)? (?:on|at|in|next)(?: [a-z]+){1,2}|looking forward to it"
    r"|stay (?:well|safe|warm)"
    r"|may the best (?:\w+ ){1,2}win|let the games? begin|enjoy"
    r"|(?:viele |beste )?gru(?:ss|sse)|saludos|ciao|cheerio|toodle ?pip|ttfn|adios|au revoir|goodbye"
    r"|farewell|servus|tschuss|a bientot|a plus|bien a vous|un saludo|hasta luego|abrazos?|saluti|groeten|mvh"
    r"|much obliged|bonne chance|later(?=,)|laters|until next time|till next time|all for now|yours aye"
    r"|godspeed|vive [a-z' ]{2,20})"
    r"(?: (?:all|everyone|again|a lot|so much|very much|in advance|to all|for (?:hosting|waiting"
    r"|running (?:this|it))))?"
    rf"(?:[,.!]+{_NAME}[.!]*)?|sent from my .{{1,40}}"
)
_FORMULA = regex(
    r"(?:(?:i (?:remain|am),? (?:sir,? )?)?your (?:most )?(?:obedient|humble|faithful|loyal) servant"
    r"|(?:your (?:move|turn|go)|over to you)(?:,? [a-z]+)?|let (?:the )?(?:battle|games?) (?:commence"
    r"|begin))[,.!]*(?: [:;]-?[)d])?"
)
_SORRY = regex(
    r"(?:sorry|apologies)(?: all| everyone| (?:for |about )?the (?:delay|wait)| (?:i am|i'm"
    r"|to be) late)?[ ,.!]*"
    r"|(?:sorry for|(?:please )?(?:excuse|pardon|forgive)) my (?:bad |poor )?english[ ,.!]*"
)
_MOTTO = regex(r'"[^"\d]+" ?[-~]+ ?[a-z. ]+')
_SMALL_TALK = regex(
    r"\b(?:sorry|apolog\w+|thanks?|hope|hoping|busy|holidays?|vacation|weekend|tonight|tomorrow|yesterday"
    r"|kids?|wife"
    r"|husband|family|(?:at|of|to) work|more time|office|lunch|dinner|luck|enjoy\w*|fun|lovely"
    r"|looking forward|see you|happy"
    r"|will send|moving house|pleasure|greetings from|training course|travell?ing|airport|e-?mail|replies"
    r"|read up|new (?:to|at) this|first game|bear with me|christmas|new year|birthday"
    r"|to follow|(?:mon|tues|wednes|thurs|fri|satur|sun)day)\b"
)
_PRIVATE = regex(
    r"^\W*p\.? ?p?\.? ?s\b|\b(?:(?:don't|do not|never) (?:tell|post|publish|share|show|mention|forward)"
    r"|between (?:us|you and me|ourselves)|off the record|in confidence|confidential\w*|privately"
    r"|private(?: note|:)"
    r"|secret(?:ly)?|not for (?:publication|the list)|(?:for|to) the (?:moderator|gm|judge|umpire|referee)"
    r"|(?:gm|moderator) only|(?:i|we) (?:plan|intend|mean) to|my (?:real )?plan|feint|bluff\w*|stab\w*"
    r"|next (?:month|turn) (?:i|we))\b|^(?:moderator|gm|judge|note to \w+) ?[:,]"
)
_LINK = regex(r"\w@\w|https?:|www\.|\b(?:tel|phone|mobile|mob|cell|fax)\b\W{0,3}[+(\d]")
# "2 corps at St Petersburg" is no street.
_POSTAL = regex(
    r"(?<![\w/])\+?\d[\d ()-]{7,}\d\b|\b(?:ltd|inc|gmbh|llc)\b"
    r"|\b\d+ (?:(?!(?:at|to|in|on|of|by|for|from|via|near|and)\b)\w+ ){1,2}"
    r"(?:(?:street|lane|avenue|ave|rd)\b|(?:st|road|close|row|drive|way)\.?(?:,|$))"
)
_ASIDE = regex(
    r"\b(?:(?:can|could|would|will|do|did) you|(?:i|we) (?:think|hope|suspect|reckon|guess|bet|fear"
    r"|wonder|don't trust)"
    r"|keep (?:this|it|that) (?:quiet|to yourself)|betray\w*|by the way|btw|fyi)\b"
)
_SIGNS_OFF = regex(
    r"(?:(?:best|kind|warm\w*|many|all the) )*(?:regards|cheers|thanks|wishes|yours|greetings)\b"
)
_PARTICLES = frozenset(("of", "and", "the", "von", "van", "de", "der", "la"))
_POSTSCRIPT = regex(r"\W*p\.? ?(?:p\.? ?)?s\b[.:,-]* *", re.I)
_DASH = "-–—~/ "


def greeting(line: str) -> bool:
    return bool(_GREETING.fullmatch(fold(line)))


def may_greet(line: str) -> bool:
    """A few words and a comma may be a greeting in any language, unless they say when, where or whether."""
    words = fold(line).rstrip(",!").split()
    is_shaped = line.endswith((",", "!")) and 0 < len(words) <= 3 and all(word.isalpha() for word in words)
    return is_shaped and words[0] not in COMMON and not hedges(line) and not set(UNREAL) & set(words)


def farewell(line: str) -> bool:
    return bool(_FAREWELL.fullmatch(fold(line))) or formula(line)


def formula(line: str) -> bool:
    """It is a set phrase of parting, though a word in it may be one of the game's."""
    return bool(_FORMULA.fullmatch(fold(line)))


def polite(line: str) -> bool:
    """It is one greeting, apology or sign-off, or a few of them in a row."""
    parts = re.split(r"[,.!]+ (?:and )?| and ", line, maxsplit=3)
    return _polite(line) or (len(parts) > 1 and all(map(_polite, parts)))


def _polite(line: str) -> bool:
    return greeting(line) or farewell(line) or any(each.fullmatch(fold(line)) for each in (_SORRY, _MOTTO))


def small_talk(line: str) -> bool:
    """It speaks of the writer's life or of the mail, not of the game."""
    return bool(_SMALL_TALK.search(fold(line)))


def may_name(line: str) -> bool:
    """On a board that the judge cannot see, a number or a capital may be a piece or a place."""
    return bool(re.search(r"\d|(?<=[a-z,] )(?!I\b|\w+day\b)[A-Z]", line))


def only_small_talk(line: str) -> bool:
    return small_talk(line) and not may_name(line)


def private(line: str) -> bool:
    """It looks meant for few eyes, or is a way to reach its writer."""
    return bool(_PRIVATE.search(fold(line))) or contact(line)


def contact(line: str) -> bool:
    return link(line) or bool(_POSTAL.search(fold(line)))


def link(line: str) -> bool:
    """It has a mail address, a web address or a labelled phone number, as no order does."""
    return bool(_LINK.search(fold(line)))


def aside(line: str) -> bool:
    """It speaks to a reader, or of what its writer thinks, as no move does."""
    return bool(_ASIDE.search(fold(line)))


def may_sign(line: str) -> bool:
    """Could it be a line of a signature: a sign-off of any length, or names and titles with no sentence?"""
    words = re.findall(r"[^\W\d_][\w'’.-]*", line)
    titled = all(word[0].isupper() or word in _PARTICLES for word in words) and not re.search(r"\d|:$", line)
    return bool(words) and (titled or bool(_SIGNS_OFF.match(fold(line))))


def postscript(line: str) -> str | None:
    """What follows a "P.S."; `None` if the line has none."""
    return line[found.end() :] if (found := _POSTSCRIPT.match(line)) else None


def signature(line: str, *, set_off: bool) -> bool:
    """A bare name: one word, or up to three that a blank line or a dash sets off."""
    words = line.lstrip(_DASH).split()
    most = 3 if set_off or line[0] in _DASH else 1
    return (
        0 < len(words) <= most
        and all(re.fullmatch(r"[^\W\d]+([-'’.][^\W\d]*)*", word) for word in words)
        and all(word[0].isupper() for word in words)
    )
