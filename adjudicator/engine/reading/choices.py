"""Plain words for one of a call's choices: "yes", "No thanks", "We will not intercept", "Ney will probe"."""

import re
from collections.abc import Sequence
from functools import cache
from itertools import product

from ..grammar.english import NUMBERS
from ..grammar.patterns import slots
from ..grammar.phrase import Words
from ..grammar.vocabulary import hedges, is_among, spelt_out
from ..grammar.words import SOFT, bare, fold, tokens, unbulleted
from ..orders import Order
from ..regex import regex
from .call_words import CallWords
from .keywords import word_set
from .lines import Fate, Line

_THANKS = r"(?:,? (?:please|thanks|thank you|thx|sir|indeed))?"
_WE = r"(?:i|we)(?:'ll| will| must| shall)?(?: gladly| happily| regretfully| respectfully| politely)?"
_YES = (
    r"yes|yeah|yep|yup|y|aye|oui|ja|si|sure(?: thing)?|ok|okay|of course|certainly|absolutely|definitely"
    r"|agreed|correct|right|exactly|naturally|gladly|with pleasure|you bet|hell yes|affirmative|why not"
    r"|by all means|(?:let's )?(?:go for it|do it)|go ahead|please do|count (?:me|us) in|(?:i'm|we're) in"
    rf"|{_WE} (?:do|will|agree|accept)|(?:offer |terms )?accepted"
    r"|that(?:'s| is) (?:right|correct|what i meant)"
)
_NO = (
    r"no|nope|nah|n|non|nein|nyet|never|no way|not a chance|no chance|negative|nuts|hell no"
    r"|(?:certainly|of course|absolutely|definitely|i'm afraid|afraid|i think|better|i'd rather) not"
    r"|not (?:now|yet|today|on your life|this (?:time|round|turn|month))|thanks,? but no|count (?:me|us) out"
    rf"|{_WE} (?:don't|won't|(?:have to )?(?:decline|refuse))|(?:offer |terms |demand )?(?:declined"
    rf"|refused|rejected)"
)
_OPENING = regex(
    rf"(?:(?:sorry(?: [a-z]+(?=,))?|alas|sadly|oh|well|hmm+),? )?(?:(?P<no>{_NO})|{_YES}){_THANKS}"
    r"(?:\W*$|(?P<mark>[,.!:;]+| -)? +(?P<rest>.+))"
)
_NOT = regex(
    r"\b(?:(?:do|does|will|shall) not(?: be)?|(?:don|doesn|won|shan)'t(?: be)?|not|never"
    r"|(?:decline|refuse)s? to|no)\b ?"
)
_HEDGE = regex(
    r"\b(?:if|unless|but(?! no\b)|only|except|provided|maybe|perhaps|wait|actually|instead|or|though)\b|\?"
)
_UNDECIDED = regex(
    r"\b(?:think (?:about|it over)|to think|decide|answer (?:you )?(?:later|soon)|will (?:answer|reply|send)"
    r"|get back to|(?:got|received|seen) (?:your|the) (?:e?mail|message|letter)|tonight|tomorrow|a day"
    r"|more time|let me (?:see|check|look)|(?:hold|hang) on|one (?:moment|second|sec))\b"
)
_ONLY_A_NOD = regex(r"(?:ok|okay|right|correct)\b")
"""Before other words, these may say only that the letter was read."""
_TELLS = word_set(
    "a according all an and answer are army as at attack be by card checked chit choice choose classic "
    "decision do everyone fast firm for full gentlemen get gives go going ground has have here i in is it "
    "just let line make me men my now old on opt order our pick plain play please read result row say "
    "select shall show simple so stand straight table tactic take thanks that the then this time to today "
    "troops try us use wall we will with"
)
"""The words that may stand around a choice without changing who chooses it, or whether."""
_MOST_WORDS = 16


def yes_or_no(line: str) -> tuple[bool, str] | None:
    """Whether a line opens with a yes or a no, and the rest of it."""
    found = _OPENING.fullmatch(fold(unbulleted(line)).strip("*_"))
    if not found or _HEDGE.search(fold(line)):
        return None
    # "No orders" and "Right flank" open with no answer.
    if found["rest"] and not found["mark"] and not re.match(r"(?:i|we)\b", found["rest"]):
        return None
    return not found["no"], found["rest"] or ""


@cache
def _plainest(kind: type[Order]) -> list[Order]:
    """The orders of a kind that say yes or no, and name nothing."""
    needed = {name: slots(kind).get(name) for name, field in kind.model_fields.items() if field.is_required()}
    values = [list(holds.spellings) if isinstance(holds, Words) else [] for holds in needed.values()]
    if kind.agrees is Order.agrees:
        return []
    orders = (kind.model_validate(dict(zip(needed, each, strict=True))) for each in product(*values))
    return [order for order in orders if order.agrees() is not None]


def offered(words: CallWords) -> Sequence[Order]:
    """The call's choices; or, where it lists none, its orders that say yes or no."""
    if not words.ask or words.ask.choices or words.text:
        return words.ask.choices if words.ask else ()
    return [order for kind in words.asked for order in _plainest(kind)]


def agreeing(words: CallWords, agrees: bool) -> Order | None:
    """The one choice that a yes means, or a no."""
    found = [choice for choice in offered(words) if choice.agrees() is agrees]
    return found[0] if len(found) == 1 else None


def chosen_by(line: str, words: CallWords) -> Order | None:
    """What follows a yes or a no must say nothing else, and a denial of the one choice is the other."""
    if not offered(words):
        return None
    if not (answer := yes_or_no(_counted(line, words))):
        text, denials = _NOT.subn("", fold(line))
        denied = words.orders(text) if denials == 1 and not _HEDGE.search(text) else []
        return agreeing(words, False) if len(denied) == 1 and denied[0].agrees() else None
    agrees, rest = answer
    if not rest:
        return agreeing(words, agrees)
    if said := words.orders(rest) or list(filter(None, [chosen_by(rest[:80], words)])):
        return said[0] if len(said) == 1 and said[0].agrees() is agrees else None
    if (agrees and (_NOT.search(rest) or _says_more(rest, words))) or _has_a_number(rest):
        return None
    denied = words.orders(_NOT.sub("", rest)) if _NOT.search(rest) else []
    if _UNDECIDED.search(rest) or _ONLY_A_NOD.match(fold(line)) or any(not each.agrees() for each in denied):
        return None
    return agreeing(words, agrees)


def _counted(line: str, words: CallWords) -> str:
    """ "Count Austria in" from Austria."""
    found = re.match(r"(?i)count (.+?) (in|out)\b", line)
    return f"count us {line[found.start(2) :]}" if found and words.is_own_name(found[1]) else line


def _has_a_number(text: str) -> bool:
    return bool(re.search(r"\d", text)) or any(
        word in NUMBERS for word in re.findall(r"(?<!this )(?<!that )\b\w+", text)
    )


def contradicts(line: str, orders: Sequence[Order]) -> bool:
    """Does it open with a yes and go on to decline, or the other way round?"""
    answer = yes_or_no(line)
    return answer is not None and any(order.agrees() is (not answer[0]) for order in orders)


def _says_more(rest: str, words: CallWords) -> bool:
    """After a yes, the call's and the choice's own words say nothing new."""
    choice = agreeing(words, True)
    known = f"{words.ask.name if words.ask else ''} {words.echo(choice) if choice else ''} roll"
    return not all(is_among(word, known.split()) for word in words.mentions(rest).words)


def weigh_choice(lines: Sequence[Line], words: CallWords) -> None:
    """Find a choice told inside a sentence, and take back a bare "OK" beside "I'll answer tonight"."""
    chosen = [line for line in lines if any(order in offered(words) for order in line.orders)]
    prose = [line for line in lines if line.fate is Fate.PROSE]
    below = lines[lines.index(chosen[0]) :] if chosen else ()
    if any(_UNDECIDED.search(fold(line.text)) or (line in below and "?" in line.text) for line in prose):
        for line in (each for each in chosen if yes_or_no(each.text) and not words.exact(each.text)):
            line.fate, line.orders = Fate.PROSE, ()
        return
    # A leader is the seat's own if the same mail orders him.
    own = {word for line in lines if line.orders for word in bare(line.text[:79]).split() if len(word) > 2}
    for line in () if words.text else prose:
        if not (told := _told_in(line.text, words, own)):
            continue
        rivals = [order for each in lines for order in each.orders if _rival(order, told, words)]
        if all(order == told for order in rivals):
            line.fate, line.orders, line.inferred = Fate.TAKEN, [] if rivals else [told], True


def _rival(one: Order, other: Order, words: CallWords) -> bool:
    return one.subject() == other.subject() or {type(one), type(other)} <= set(map(type, offered(words)))


def _told_in(text: str, words: CallWords, own: set[str]) -> Order | None:
    """The one choice in a sentence whose other words are all plain, the seat's own, or the call's place."""
    said = [word for word, _, _ in tokens(spelt_out(text)) if word not in SOFT and word != "-"]
    if "?" in text or len(said) > _MOST_WORDS or any(each.kind == "wondering" for each in hedges(text)):
        return None
    if not words.ask or not words.mentions(text).words:
        return None
    plain = _TELLS | own | set(bare(f"{words.ask.about} {' '.join(words.own_names)}"[:79]).split())
    if said[0] in own - _TELLS and len(led := words.orders(text.partition(" ")[2])) == 1:
        return led[0] if _is_choice(led[0], words) else None
    telling = [at for at, word in enumerate(said) if not is_among(word, plain)]
    if not telling:
        return None
    first, last = telling[0], telling[-1] + 1
    stretches = {
        " ".join(said[start:end]) for start in {max(first - 1, 0), first} for end in (last, last + 1)
    }
    found = {tuple(orders) for stretch in stretches if (orders := words.orders(stretch))}
    told = next(iter(found)) if len(found) == 1 else ()
    return told[0] if len(told) == 1 and _is_choice(told[0], words) else None


def _is_choice(order: Order, words: CallWords) -> bool:
    """A call that lists no choices may still want one secret word, such as a chit."""
    lone = order.single and order.secret and type(order) in words.asked
    return order in offered(words) or (lone and not re.search(r"[\d:]", words.echo(order)))
