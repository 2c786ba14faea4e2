"""The words that mean the same in every game: `pass`, `done`, `hold` and their fellows."""

import re

from ..grammar.words import bare, fold, slip
from ..regex import regex

_NOW = r"(?: (?:for now|(?:for )?this (?:month|turn|time|round|phase|step|season|one)))?"
_ORDERS = r"(?:(?:my|our|the) )?(?:orders|moves|turn)"
_KEYWORDS = {
    "pass": rf"(?:(?:i|we)(?: will| ll)? )?pass(?:es)?{_NOW}",
    "done": rf"done|end|# end|sign ?off|end (?:of )?(?:form|{_ORDERS})|(?:i am|i m|all|that s me) done"
    rf"|that(?:s| s| is) (?:all|it|everything|(?:my|the) lot|my turn)(?: (?:of |for )?{_ORDERS}"
    rf"| from (?:me|us)| folks)?{_NOW}(?: done)?",
    "hold": rf"hold(?: the call(?: open)?| my orders| these(?: orders)?)?{_NOW}|set wait",
    "ready": r"(?:i am |i m |we are |we re )?ready(?: now| to go)?|set no ?wait|confirm(?:ed)?"
    r"|all (?:good|correct)"
    r"|(?:that |it |all |everything |(?:the )?receipt )?looks? (?:good|right|fine|ok|correct|great)"
    r"(?: to me| now)?"
    r"|lgtm|(?:go ahead and |you (?:can|may) )?(?:play|run|process) (?:it|them|the turn|my orders)(?: now)?"
    r"|then go ahead|good to go|(?:those|these|my orders) are final|lock (?:it|them) in|release (?:the"
    r"|my) hold",
    "clear": r"clear(?: all)?(?: my orders| orders)?|start (?:over|again|afresh)"
    r"|(?:ignore|disregard|scrap|scrub|bin|scratch|cancel|forget|delete|withdraw|discard) (?:everything"
    r"|all(?: of)?(?: that| it)?"
    r"|my (?:last|previous)(?: one)?|(?:all (?:of )?)?(?:my|our|the) (?:(?:last|previous|earlier|first"
    r"|old) )?(?:orders|e ?mail|mail"
    r"|message)(?: (?:that )?i (?:just )?sent)?)(?: (?:and )?use (?:these|this|the following)(?: ones?"
    r"| orders)?(?: instead)?)?",
    "ask me": r"ask me(?: again| later| then)?",
    "later": r"later|tbd|to follow|not yet|(?:no idea|not sure|don t know)(?: yet)?"
    r"|will (?:send|follow)(?: later)?",
    "same": rf"(?:(?:the |use the |keep the |do the )?same(?: {_ORDERS})?"
    r"(?: again| as (?:before|last (?:time|month|turn|round)|i (?:sent|said)(?: before| earlier)?))"
    rf"|as before|ditto|repeat (?:my |the )?(?:last|previous) (?:orders|turn)"
    rf"|my orders (?:still )?stand){_NOW}",
}
_KEYWORD = {
    word: regex(rf"(?:please |and |so |ok )?(?:then )?(?:{said})(?: please| thanks| thank you)?")
    for word, said in _KEYWORDS.items()
}
_NOT_YET = regex(
    r"(?:please )?(?:hold(?: ?[-,:(]| (?:on|off|until|till|while|for)\b)|wait\W*$"
    r"|(?:don't|do not) (?:process|close|reveal|open|run)\b)"
)
_FORM_START = "your orders"


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


def keyword(line: str) -> str:
    """`later` is an `ask me` only where it stands alone under a heading."""
    if line.endswith("?") or len(line) > 80 or "~" in line:
        return ""
    words = bare(line)
    return next((word for word, said in _KEYWORD.items() if said.fullmatch(words)), "")


def misspelt_keyword(line: str, *, among_text: bool) -> str:
    """The keyword that a line was likely meant to be. A capital may be a name, unless letters are swapped."""
    typed = bare(line)
    for word in ("pass", "done", "hold", "ready", "clear", "ask me"):
        swapped = sorted(typed) == sorted(word)
        if typed[:1] == word[0] and slip(typed, word) == 1 and (swapped or line[0].islower()):
            return "" if among_text and typed in ("holds", "held") else word
    return "hold" if _NOT_YET.match(fold(line)) and not among_text else ""


def wordless(line: str) -> bool:
    return not any(letter.isalnum() for letter in line) or bare(line) == _FORM_START


def quoted(line: str) -> str:
    """What stands between a line's double quotes, which is published whatever it looks like."""
    return (
        line[1:-1] if re.fullmatch('["“„«].*\\S.*["”“»]', line) and not re.search('["“”]', line[1:-1]) else ""
    )
