"""Reading an order through words that the game does not know: "RI1 picks its way across to E2".

Words are left out only where they stand between an order's parts, or close it as a flourish, and never if
they could deny, place or count it. What is found so puts the answer under review.
"""

import re
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from itertools import islice
from typing import NamedTuple

from ..grammar import english
from ..grammar.framing import without_request_mark
from ..grammar.vocabulary import COMMON, any_of, hedges, is_among, past_stems, spelt_out, stems
from ..grammar.words import Token, slip, tokens
from ..orders import Order
from ..regex import regex
from .call_words import CallWords

_LONGEST = 240
_MOST_LEFT_OUT = 5
_MOST_TRIES = 6
_JOINTS = frozenset((",", ";", ":", ".", "!", "and", "then", "while", "&"))
_PARTICLES = frozenset(("over", "up", "down", "out", "off", "on", "back", "in"))
_PIECE_NOUNS = frozenset(english.PIECE_KINDS)
_DETERMINERS = frozenset((*english.ARTICLES, "his", "her", "their"))
_GOALS = ("to", "into", "onto", "->")
_WEIGHTY = frozenset((*english.UNREAL, *english.PLACING, *english.AMOUNTS)) | frozenset(
    ("who", "whoever", "whom", "which", "whichever", "what", "whatever", "where", "wherever", "that", "of")
)
_HARMLESS = regex(rf",? {any_of(english.ADVERBIALS)}", re.I)
_FLOURISH = regex(
    rf",? (?:(?:with|at|for|in|by|like|on) (?:[a-z']+ ){{0,3}}{any_of(english.FLOURISHES)}"
    rf"(?: (?:of|and) (?:the |my |our )?(?:{any_of(english.FLOURISHES)}|move|turn|month|round))?"
    r"|(?P<adverb>[a-z]{3,}ly)|hard|fast|posthaste|pronto|asap|full tilt)(?=[,;.!]| and |$)",
    re.I,
)
_TITLE = regex(
    rf"(?:(?:the|my|our|his|her) )(?:(?:imperial|royal) )?(?P<title>{any_of(english.TITLES)}"
    r"|majesty) (?=[a-z])",
    re.I,
)
_SERVANTS = regex(rf"(?:my|our) (?P<title>{any_of(english.SERVANTS)}) (?=[a-z])", re.I)
_COMMITS = regex(
    r"(?:(?:i|we) (?:will|shall|hereby|would like to|want to|(?:am|are) (?:going|happy|glad|pleased) to)"
    r"|please|kindly|could you) ",
    re.I,
)
_UNREAL = regex(any_of(each for each in english.UNREAL if " " in each), re.I)
_LEADER = regex(r"(?P<title>[A-Z][a-z]+) (?=[a-z]+s\b|will |is [a-z]+ing\b)")


class _Role(Enum):
    """What a word is to the game."""

    NAME = auto()
    VERB = auto()
    THING = auto()
    """A number, or a word of the game that is no verb."""
    JOINT = auto()
    FILLER = auto()


class _Word(NamedTuple):
    """A word of the line, with its role."""

    token: Token
    role: _Role


def thinned(line: str, words: CallWords) -> list[Order]:
    """The orders that the line gives without its fillers, if there are any to leave out."""
    if len(line) > _LONGEST or words.text or not words.mentions(line):
        return []
    text = without_request_mark(spelt_out(line))
    if "?" in text or hedges(_HARMLESS.sub("", text)) or _UNREAL.search(text):
        return []
    thinner = _Thinner(words)
    plainer = thinner.without_gaps(thinner.without_flourishes(thinner.as_the_seat(text)))
    tries = [*([plainer] if plainer != text else []), *islice(thinner.without_lead(plainer), _MOST_TRIES)]
    return next(filter(None, map(words.orders, tries)), [])


class _Thinner:
    """Leaves words out of one seat's line."""

    def __init__(self, words: CallWords) -> None:
        self.words, self.known = words, words.gazetteer

    def as_the_seat(self, text: str) -> str:
        """ "The President replaces McDowell". In a call of choices, any leader acts for the seat."""
        ask = self.words.ask
        found = _TITLE.match(text) or _SERVANTS.match(text) or (ask and ask.choices and _LEADER.match(text))
        if not found or found["title"].lower() in COMMON or self.known.spans(found["title"]):
            return text
        return "we " + re.sub(r"^is ", "are ", text[found.end() :])

    def without_lead(self, text: str) -> Iterator[str]:
        """ "I will start by moving": only light words stand between the writer and his deed."""
        committed, words = _COMMITS.match(text), self._roles(text)
        lead = [each for each in words if committed and each.token.start >= committed.end()]
        for at, (token, role) in enumerate(lead[: _MOST_LEFT_OUT + 1]):
            if at and (role in (_Role.VERB, _Role.THING) or token.word in english.ARTICLES):
                yield f"we {text[token.start :]}"
                yield text[token.start :]
            if token.word not in english.LEADS:
                return

    def without_flourishes(self, text: str) -> str:
        def kept(found: re.Match[str]) -> str:
            said = found[0].lower().split()
            means_more = self.words.mentions(found[0]).words or self.words.names_in(found[0])
            return found[0] if means_more or not set(english.UNREAL).isdisjoint(said) else ""

        return _FLOURISH.sub(kept, text)

    def without_gaps(self, text: str) -> str:
        """Each run of fillers between two parts of an order is cut down to its preposition."""
        for start, end, plainer in reversed(list(self._gaps(text, self._roles(text)))):
            text = f"{text[:start]}{plainer} {text[end:].lstrip()}"
        return " ".join(text.split())

    def _roles(self, text: str) -> list[_Word]:
        named = {at for span in self.known.evident(text) for at in range(span.first, span.after)}
        found: list[_Word] = []
        for at, token in enumerate(tokens(text)):
            word, previous = token.word, found[-1].token.word if found else ""
            is_noun = previous in _DETERMINERS or (
                at > 1 and found[-2].token.word in _DETERMINERS and found[-1].role is _Role.FILLER
            )
            beside_name = word in _PIECE_NOUNS and not named.isdisjoint((at - 1, at + 1))
            if at in named or beside_name:
                role = _Role.NAME
            elif word in _JOINTS:
                role = _Role.JOINT
            elif word not in COMMON and is_among(word, self.known.words.verbs) and not is_noun:
                role = _Role.VERB
            elif word.isdigit() or word in english.NUMBERS or self.known.mentions(word).words:
                role = _Role.THING
            else:
                role = _Role.FILLER
            found.append(_Word(token, role))
        return found

    def _gaps(self, text: str, words: Sequence[_Word]) -> Iterator[tuple[int, int, str]]:
        gap: list[Token] = []
        seen: list[_Role] = []
        """The roles of the clause's words so far, but for its fillers."""
        for token, role in words:
            if role is _Role.FILLER:
                gap.append(token)
                continue
            if gap and not seen and role is _Role.THING:
                yield from self._qualities(text, gap)
            elif gap and seen and role in (_Role.NAME, _Role.THING):
                plainer = self._plainer(text, gap, role, has_verb=_Role.VERB in seen, actor=seen[-1])
                yield from [] if plainer is None else [(gap[0].start, gap[-1].end, plainer)]
            gap, seen = [], [] if role is _Role.JOINT else [*seen, role]

    def _qualities(self, text: str, gap: Sequence[Token]) -> Iterator[tuple[int, int, str]]:
        """Where the game's first word is a thing, only its adjective may go: "sign a formal alliance"."""
        if len(gap) > 1 and gap[-2].word in english.ARTICLES and self._is_filler(text, gap[-1]):
            yield gap[-1].start, gap[-1].end, ""

    def _plainer(
        self, text: str, gap: list[Token], before: _Role, *, has_verb: bool, actor: _Role
    ) -> str | None:
        """What may stand for these fillers; `None` to leave them."""
        said = [token.word for token in gap]
        linked = [at for at, word in enumerate(said) if word in english.PREPOSITIONS or word == "->"]
        lead, rest = (gap[: linked[-1]], gap[linked[-1] + 1 :]) if linked else ([], gap)
        link = said[linked[-1]] if linked else ""
        qualities = [token for token in rest if token.word not in english.ARTICLES]
        left_out = [*lead, *qualities]
        if not 0 < len(left_out) <= _MOST_LEFT_OUT or not all(
            self._is_filler(text, each) for each in left_out
        ):
            return None
        if any(said[at] not in _PARTICLES for at in linked[:-1]) or (qualities and before is _Role.NAME):
            return None
        articles = " ".join(token.word for token in rest if token.word in english.ARTICLES)
        if has_verb:
            return f"{link} {articles}"
        travels = lead and lead[0].word not in COMMON and not any(each.word in _DETERMINERS for each in lead)
        return f"moves to {articles}" if link in _GOALS and actor is _Role.NAME and travels else None

    def _is_filler(self, text: str, token: Token) -> bool:
        """A word with a capital may be part of a name, and one that is nearly the game's a misspelling."""
        word = token.word
        if not word.isalpha() or not _WEIGHTY.isdisjoint(stems(word)) or past_stems(word):
            return False
        if text[token.start].isupper() and not text[: token.start].lower().endswith("the "):
            return False
        return word in COMMON or not any(slip(word, each) for each in self.known.words.words if len(each) > 4)
