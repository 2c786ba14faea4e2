"""Taking off what people put around an order: courtesy, who acts, a label, a reason."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from ..regex import regex
from . import english
from .mentions import Gazetteer
from .vocabulary import any_of, hedges
from .words import tokens

_GAP = r"[ ,.!:;…*_–—-]"
_ADVERBIAL = any_of(english.ADVERBIALS)
_OPENER = regex(rf"(?:{any_of((*english.OPENERS, *english.ADVERBIALS))})(?:{_GAP}+|$)", re.I)
INTERJECTION = regex(rf"^(?:{any_of((*english.OPENERS, 'next'))}, )+", re.I)
_CLOSER = regex(
    rf"(?:^|[ ,.!;(–—-]+)(?:{any_of((*english.CLOSERS, *english.ADVERBIALS))}\)?|[:;]-?[)D]|[🙂😀😊😉🙏👍])$",
    re.I,
)
_INSIDE = regex(rf",? {_ADVERBIAL}(?:,(?= ))?(?= )", re.I)
_REQUEST = regex(rf"{any_of(english.REQUESTS)},? ", re.I)
_LATER_REQUEST = regex(rf"(?:, (?:and )?| and ){_REQUEST.pattern}", re.I)
_INTENT = regex(rf"{any_of(english.INTENTS)} ", re.I)
_CONTINUOUS = regex(r"(?:am|are|is) (?!to |going to |gonna |\w+ing\b)", re.I)
_PICK = regex(rf"{any_of(english.PICKS)}:? ", re.I)
_BIDS = regex(rf"{any_of(english.BIDS)} ", re.I)
_WISH = regex(rf"{any_of(english.WISHES)} (?!to )", re.I)
_HOLDING = regex(rf"{any_of(english.HOLDINGS)} ", re.I)
_THEIR = regex(r"(?<= )(?:his|her|their) ", re.I)
_LABEL = any_of(english.LABELS)
_TROOPS = any_of(english.TROOPS)
_RULER = (
    rf"(?:(?:his|her) (?:imperial |royal |britannic )?majesty(?:'s government)?|(?:my"
    rf"|our) {any_of(english.REALMS)})"
)
_NAMED_TROOPS = regex(rf"(?i:the|my|our) ([A-Z][a-z]+) (?i:{_TROOPS}) ")
_POLITE_ASKING = [
    (re.compile(typed, re.I), plainer)
    for typed, plainer in (
        (r"\b(?:can|could|may) (?:i|we) ((?:also |please |just )*)(?:have|get) ", r"could you \1get "),
        (r"\b(?:can|could|may) (?:i|we) (?=.*\bplease\b|(?:change|switch|swap) my\b)", "could you "),
    )
]
"""A wish in the shape of a question. Without "please", "can I move there?" asks about the rules."""
_REASON = regex(
    rf"[ ,(–—-]+(?:{any_of(english.REASONS)}|to (?={any_of(english.PURPOSES)}))([^,;:.!?()–—]*)\)?$", re.I
)


class Core(NamedTuple):
    """What may be the order within a clause."""

    text: str
    verbless: str = ""
    """What it may be without a verb: `any` order, or only a `list` such as a force, or nothing."""
    needs_verb: bool = False
    """It is no order as it stands: `I have a camp at E2`."""
    wished: bool = False
    """It follows "I would like", and so is no remark on what there is."""
    bare: bool = False
    """Its subject was not understood, so it can only be an order that names nothing."""


class _OwnPatterns(NamedTuple):
    """The ways in which one seat speaks of itself."""

    subject: re.Pattern[str]
    label: re.Pattern[str]
    closer: re.Pattern[str]
    lands: re.Pattern[str]
    agent: re.Pattern[str]


@lru_cache(maxsize=64)
def _own_patterns(own: tuple[str, ...]) -> _OwnPatterns:
    name = rf"(?:the )?(?:{any_of(english.EPITHETS)} )*{any_of(own)}(?: {any_of(english.REALMS)})?"
    owner = rf"(?:my|our|the|{name}(?:'s?)?)"
    subject = rf"(?:(?:i|we)(?:, {name},)?|{owner} {_TROOPS}|(?:have |let )?{name}|{_RULER}) (?!and |& |\+)"
    label = (
        rf"(?:{owner} )?{_LABEL}(?: (?:for|from|of) {name})?"
        r"(?: ?[:=]| -|(?: is| are| will be| shall be):?(?: to)?) "
        rf"|(?:(?:for|from|as) )?{name}(?: ?:| -) |(?:for|as) {name},? "
    )
    closer = rf",? (?:(?:for|from) {name}|(?:(?:is|as|for) (?:my|our) ){_LABEL}|chit|tactic)$"
    lands = rf"{name}(?:'s)? (?:territory|lands|soil)\b|(?:(?<=through )|(?<=cross )){name}(?=\W*$)"
    agent = rf"(?:(?<=declaration)|(?<=declaration of war)) (?:by|from) {name}"
    return _OwnPatterns(*(re.compile(each, re.I) for each in (subject, label, closer, lands, agent)))


def _trimmed(text: str) -> str:
    return text.strip(" ,;.!…*_")


def _shorter(pattern: re.Pattern[str], text: str) -> str | None:
    return text[found.end() :] if (found := pattern.match(text)) else None


def _openings(text: str) -> Iterator[str]:
    """The text, and then without each harmless word at its start."""
    yield text
    while (rest := _shorter(_OPENER, text)) is not None:
        yield (text := rest)


def is_harmless(text: str) -> bool:
    """Is there nothing here but courtesy and the like?"""
    text = list(_openings(_trimmed(text)))[-1]
    while found := _CLOSER.search(text):
        text = _trimmed(text[: found.start()])
    return not text


def without_request_mark(line: str) -> str:
    """`Could you build a tank?` asks nothing, so its question mark goes."""
    for typed, plainer in _POLITE_ASKING:
        line = typed.sub(plainer, line)
    asked, mark, rest = line.partition("?")
    opening = list(_openings(asked))[-1]
    requests = _REQUEST.match(opening) or _LATER_REQUEST.search(asked)
    if mark and requests and not re.search("[.;!] ", opening) and not rest.startswith("?"):
        return f"{asked}.{rest}"
    return line


class Framer:
    """Finds the cores of one seat's clauses."""

    def __init__(self, known: Gazetteer, own: Sequence[str]) -> None:
        self.known, self.own = known, _own_patterns(tuple(own))

    def cores(self, clause: str) -> list[Core]:
        """The clause with more and more taken off, since what looks harmless may belong to the order."""
        found: dict[Core, None] = {}
        clause = self.own.agent.sub("", self.own.lands.sub("our territory", clause))
        for text in self._endings(_trimmed(clause)):
            for opened in _openings(INTERJECTION.sub("", text)):
                for each in dict.fromkeys((opened, _INSIDE.sub("", opened))):
                    found |= dict.fromkeys(core for core in self._fronts(each) if core.text)
        return sorted(found, key=lambda core: -len(core.text))

    def _endings(self, text: str) -> Iterator[str]:
        yield text
        while found := _CLOSER.search(text) or self.own.closer.search(text) or self._reason(text):
            yield (text := _trimmed(text[: found.start()]))

    def _reason(self, text: str) -> re.Match[str] | None:
        """A closing reason or purpose, if it cannot be a further order or change this one."""
        found = _REASON.search(text)
        if not found or hedges(found[0]) or re.search(r"\d|>| - ", found[1]):
            return None
        said = self.known.mentions(f"so {found[1]}")
        named = self.known.mentions(text[: found.start()]).names
        return None if said.verbs or not set(said.names) <= set(named) else found

    def _fronts(self, text: str) -> Iterator[Core]:
        if not self._opens_with_pronoun(text):
            yield Core(text, "any")
        if (rest := _shorter(self.own.label, text)) is not None:
            *opened, text = _openings(rest)
            yield from (Core(each, "list") for each in (*opened, text))
        if (rest := _shorter(_REQUEST, text)) is not None:
            *opened, text = _openings(rest)
            yield from map(Core, (*opened, text))
        if (rest := _shorter(self.own.subject, text)) is not None:
            yield from self._predicates(rest)
            if (
                not re.match(r"(?i)(?:i|we|my|our) ", text)
                and (own := _THEIR.sub("my ", rest, count=1)) != rest
            ):
                yield from self._predicates(own)  # "Blue moves his tank."
        elif (troops := _NAMED_TROOPS.match(text)) and not self._is_game_word(troops[1]):
            yield from (Core(core.text, bare=True) for core in self._predicates(text[troops.end() :]))
        elif re.match(r"(?:will|going to|go ahead and|would like|want|try to|attempt to) ", text, re.I):
            yield from self._predicates(re.sub("(?i)^going to ", "", text)) if "?" not in text else ()
        elif rest := _shorter(_PICK, text):
            yield Core(rest)
        elif rest := _shorter(_BIDS, text):
            yield Core(rest, "any")

    def _opens_with_pronoun(self, text: str) -> bool:
        """`I drive to Berlin` is not about the I corps, which drives."""
        first, second, *_ = *text.lower().split(), "", ""
        return first == "i" and second in self.known.words.verbs and not second.endswith("s")

    def _is_game_word(self, word: str) -> bool:
        return bool(self.known.spans(word)) or word.lower() in ("enemy", "other", "opposing")

    def _predicates(self, text: str) -> Iterator[Core]:
        """What follows the subject: `will try to intercept`, `try to intercept`, `intercept`."""
        while True:
            if not self._opens_with_name(text):
                yield Core(text)
            if rest := _shorter(_PICK, text):
                yield Core(rest)
            if rest := _shorter(_WISH, text):
                yield Core(rest, "any", wished=True)
            if rest := _shorter(_HOLDING, text):
                yield Core(re.sub(r"(?i) t?here\b", "", rest), "list", needs_verb=True)
            intent = _INTENT.match(text)
            if not intent or (_CONTINUOUS.match(text) and len(intent[0].split()) == 1):
                return
            rest = text[intent.end() :]
            text = re.sub(r"(?i)^be (?=\w+ing\b)", "", rest)

    def _opens_with_name(self, text: str) -> bool:
        """`I V -> Ulm` has no subject to take off."""
        word = next((token.word for token in tokens(text)), "")
        named = any(span.first == 0 for span in self.known.spans(text))
        return not word.isalpha() or (named and word not in self.known.words.stems)
