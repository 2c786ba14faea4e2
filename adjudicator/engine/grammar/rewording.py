"""Saying a clause in other ways that mean the same, one of which may fit a form."""

import re
from collections.abc import Iterator
from itertools import permutations
from typing import NamedTuple

from ..regex import regex
from . import english
from .loose import COUNT
from .mentions import Gazetteer, Span
from .paraphrases import PARAPHRASES
from .vocabulary import COMMON, any_of, is_among, past_stems, stems
from .words import name_key, tokens

_PARAPHRASES = [(regex(typed, re.I), plainer) for typed, plainer in PARAPHRASES]
_CAUSER = regex(rf"(?:{any_of(english.CAUSERS)}|(?:i|we) (?:want|would like|need)) (?=\S+ \S)", re.I)
_HELPER = any_of((*english.INTENTS, "should", "can", "to"))
_AUXILIARY = regex(
    rf"(?<!\bi)(?<!\bwe)(?: {_HELPER})+(?: be(?= \w+ing\b))? (?=(\w+))",
    re.I,
)
_PASSIVE = regex(
    r"(.+?)( (?:is|are|gets?|(?:(?:is|are) to|will|shall|should|must|to) be))? (\w+ed|"
    rf"{any_of(english.IRREGULAR)}|put)\b(.*)",
    re.I,
)
_RESUMED = regex(r"(?:(?<=\band )|(?<=\bthen ))(?:have |let )?(?:it|them|they) ", re.I)
_NUMBER = rf"\d{{1,4}}|{any_of(english.NUMBERS)}"
_TIMES_BEFORE = regex(r"\b(\d{1,4}) ?[x×] (?=[^\W\d])", re.I)
_TIMES_AFTER = regex(
    rf",? \(?(?:[x×*] ?(\d{{1,4}})|(\d{{1,4}}) ?[x×]|({_NUMBER}) times|(twice))\)?(?!\w)", re.I
)
_PREPOSITION = regex(rf" (?={any_of(english.PREPOSITIONS)} )| ?(?=->|=>|→)", re.I)
_JOIN = regex(r" ?(?:, and|,|&|\+|\band) | ?[/&+] ?", re.I)
_UNIT_NOUNS = (*english.NOUNS["unit"], *english.PLURAL_NOUNS)
_LEADS_ITEM = any_of((*english.ARTICLES, *english.COUNTS, *_UNIT_NOUNS, "both"))
_BEFORE_ITEM = regex(rf"(?:(?:{_LEADS_ITEM}|{_NUMBER})x? )*$", re.I)
_AFTER_ITEM = regex(rf"(?: {any_of((*_UNIT_NOUNS, 'fleet'))})?(?: [x×] ?\d+\b)?", re.I)
_OF_SEVERAL = regex(rf"^both | ?{any_of(english.PLURAL_NOUNS)}", re.I)
_REFLEXIVE = [tuple(each.split()) for each in sorted(english.REFLEXIVE, key=lambda each: -len(each))]
_SAME_PLACE = {"in": "at", "on": "at", "into": "to", "onto": "to", "->": "to"}


class Verb(NamedTuple):
    """A clause cut at its first verb."""

    before: str
    verb: str
    after: str
    reflexive: bool


class Listing(NamedTuple):
    """A clause cut around several pieces, places or things."""

    before: str
    items: list[str]
    after: str


def _joined(*parts: str) -> str:
    return " ".join(part.strip() for part in parts if part.strip())


class Reworder:
    """Rewords clauses for one game. No rewording changes who acts on whom."""

    def __init__(self, known: Gazetteer) -> None:
        self.known = known

    def verb(self, text: str) -> Verb | None:
        parts = tokens(text)
        named = {at for span in self.known.spans(text) for at in range(span.first, span.after)}
        for at, token in enumerate(parts):
            counted = at and (parts[at - 1].word in english.ARTICLES)
            if at in named or counted or not is_among(token.word, self.known.words.verbs):
                continue
            following = tuple(each.word for each in parts[at + 1 : at + 3])
            fits = (e for e in _REFLEXIVE if e[0] in stems(token.word) and following[: len(e) - 1] == e[1:])
            size = len(next(fits, ()))
            end = parts[at + max(size, 1) - 1].end
            return Verb(text[: token.start].strip(), text[token.start : end], text[end:].strip(), bool(size))
        return None

    def names(self, text: str) -> list[str]:
        """The names in a clause, as typed."""
        parts = tokens(text)
        return [text[parts[each.first].start : parts[each.after - 1].end] for each in self.known.spans(text)]

    def seat_at_start(self, text: str) -> str:
        """The seat whose name a clause opens with, if any."""
        first = 1 if text.lower().startswith("the ") else 0
        spans = (each for each in self.known.spans(text) if each.first == first)
        return next((name for span in spans for kind, name in span.meanings if kind == "seat"), "")

    def is_piece(self, text: str) -> bool:
        """Is this one name that is no seat's, with nothing but articles and nouns around it?"""
        spans = self.known.spans(text)
        if len(spans) != 1 or "seat" in spans[0].kinds or spans[0].kinds == {"leader"}:
            return False
        start, end = self._extent(text, spans[0])
        return not text[:start].strip() and not text[end:].strip(" ,:")

    def _extent(self, text: str, span: Span) -> tuple[int, int]:
        parts = tokens(text)
        start, end = parts[span.first].start, parts[span.after - 1].end
        before, after = _BEFORE_ITEM.search(text[:start]), _AFTER_ITEM.match(text, end)
        return before.start() if before else start, after.end() if after else end

    # ---- The same words in the same order, or nearly.

    def plainer(self, text: str) -> list[str]:
        """The clause itself, and without its helping verbs, passives and turns of phrase."""
        found = [text]
        for step in (self._paraphrased, self._uncaused, self._active, self._unhelped, self.counted):
            found = list(dict.fromkeys([*found, *(new for each in found for new in step(each))]))
        return found

    def _paraphrased(self, text: str) -> Iterator[str]:
        once = [typed.sub(plainer, text) for typed, plainer in _PARAPHRASES if typed.search(text)]
        yield from once
        yield from (typed.sub(plainer, each) for each in once for typed, plainer in _PARAPHRASES)

    def _uncaused(self, text: str) -> Iterator[str]:
        """`have RI2 walk to C3`, `move RI1 to E2 and have it attack`, `move RI1 to E2 and fortify it`."""
        if found := _CAUSER.match(text):
            rest = text[found.end() :]
            subject = re.split(r" to ", (verb.before if (verb := self.verb(rest)) else rest) + " ")[0]
            pieces = all(map(self.is_piece, _JOIN.split(_OF_SEVERAL.sub("", subject).strip())))
            if pieces or name_key(subject).removeprefix("the ") in english.TROOPS:
                yield rest
        yield (text := _RESUMED.sub("", text))
        resumed = re.fullmatch(r"(.+\b(?:and|then) )(\w+) (?:it|them|him)( in)?", text, re.I)
        if resumed and (resumed[2] + (resumed[3] or "")).lower() in english.REFLEXIVE:
            yield "".join(resumed.groups(""))

    def _active(self, text: str) -> Iterator[str]:
        """`a depot is to be built at E4`, `RI1 moved to E2`."""
        found = _PASSIVE.fullmatch(text)
        if not found or re.match(r"(?i)(?:i|we)\b", text):
            return
        subject, helped, typed, rest = found.groups()
        for verb in sorted((past_stems(typed.lower()) or {typed.lower()}) & self.known.words.verbs):
            deed, _, agent = rest.partition(" by ")
            if not (helped or verb in english.REFLEXIVE or verb in english.BUILDING):
                continue
            if agent and self.is_piece(agent):
                yield _joined(agent, verb, subject, deed)
            elif not agent or not self.known.spans(agent):
                yield _joined(verb, subject, rest)

    def _unhelped(self, text: str) -> Iterator[str]:
        """`RI1 will move to E2`, `RI1 is moving to E2`, `RI1 to fortify`."""

        def dropped(found: re.Match[str]) -> str:
            helper, word = found[0].split()[-1].lower(), found[1].lower()
            fits = word.endswith("ing") or helper not in ("is", "are", "am")
            subject = helper != "to" or not self.verb(text[: found.start()]) or len(found[0].split()) > 1
            return " " if fits and subject and is_among(word, self.known.words.verbs) else found[0]

        yield _AUXILIARY.sub(dropped, text)

    def counted(self, text: str) -> Iterator[str]:
        """`2x infantry`, `infantry x2`."""
        yield _TIMES_BEFORE.sub(rf"{COUNT}\1 ", text)
        if found := _TIMES_AFTER.search(text):
            typed = next(each for each in found.groups() if each).lower()
            count = 2 if typed == "twice" else english.NUMBERS.get(typed, typed)
            words, rest = text[: found.start()].split(), text[found.end() :]
            for at in range(max(len(words) - 5, 0), len(words) + (1 if rest else 0)):
                before = [word for word in words[:at] if word.lower() not in ("a", "an")]
                yield _joined(*before, f"{COUNT}{count}", *words[at:]) + rest

    # ---- The same words in another order.

    def reordered(self, text: str) -> list[str]:
        phrased = [text, *self._phrases_moved(text)]
        found = [*phrased, *(new for each in phrased for new in self._verb_moved(each))]
        return [each for each in dict.fromkeys(found) if each != text]

    def _phrases_moved(self, text: str) -> Iterator[str]:
        """`at E2, build a camp`, `buy for US1 two infantry`, `march 3 to Baltimore from Washington`."""
        verb = self.verb(text)
        if verb and verb.before.partition(" ")[0].lower() in english.PREPOSITIONS:
            front, comma, subject = verb.before.partition(",")
            front = front if comma else re.sub(r"(?i) (?:i|we)(?: will)?$", "", front)
            subject = re.sub(r"(?i)^ (?:i|we)(?: will)?$", "", subject)
            deed, comma, rest = verb.after.partition(",")
            yield _joined(subject, verb.verb, deed, front.rstrip(":")) + comma + rest
            return
        if verb and not verb.before and verb.after.partition(" ")[0].lower() in english.PREPOSITIONS:
            for span in self.known.spans(verb.after)[:1]:
                end = tokens(verb.after)[span.after - 1].end
                if not re.match(r" ?(?:$|,|and\b|&|-|=)", verb.after[end:]):
                    yield _joined(verb.verb, verb.after[end:], verb.after[:end])
        head, *phrases = [each for each in _PREPOSITION.split(text) if each.strip()] or [""]
        roles = {_SAME_PLACE.get(word := tokens(each)[0].word, word) for each in phrases}
        if 1 < len(phrases) == len(roles) <= 3:
            yield from (_joined(head, *order) for order in permutations(phrases))

    def _verb_moved(self, text: str) -> Iterator[str]:
        verb = self.verb(text)
        if not verb or self.seat_at_start(text):
            return
        if verb.before:
            yield from self._subject_moved(verb)
            return
        if verb.reflexive:  # "Move RI1 to E2" is "RI1 moves to E2", but "attack RI1" is not "RI1 attacks".
            cuts = [found.start() for found in _PREPOSITION.finditer(verb.after)][:3]
            for cut in (*cuts, len(verb.after)):
                yield _joined(verb.after[:cut], verb.verb, verb.after[cut:])
        yield from self._receiver_moved(verb)
        if found := re.fullmatch(r"(?:(.*) )?(?:with|using) (.+)", verb.after, re.I):
            deed, piece = found.groups("")
            aimed = not deed or not verb.reflexive or deed.split()[0].lower() in english.PREPOSITIONS
            if aimed and self.is_piece(piece):
                yield _joined(piece, verb.verb, deed)

    def _receiver_moved(self, verb: Verb) -> Iterator[str]:
        """`offer Russia an alliance`, `buy US1 two infantry`."""
        word = verb.verb.lower()
        preposition = (
            "to" if is_among(word, english.GIVING) else "for" if is_among(word, english.BUILDING) else ""
        )
        name = next(iter(self.names(verb.after)), "")
        if preposition and name and not name.isdigit() and verb.after.startswith(f"{name} "):
            yield _joined(verb.verb, verb.after.removeprefix(name), preposition, name)

    def _subject_moved(self, verb: Verb) -> Iterator[str]:
        if verb.reflexive and (not verb.after or _PREPOSITION.match(f" {verb.after}")):
            yield _joined(verb.verb, verb.before, verb.after)
        if self.is_piece(verb.before) and not verb.reflexive:
            builds = is_among(verb.verb.lower(), english.BUILDING)
            for preposition in ("for", "at") if builds else ("with",):
                yield _joined(verb.verb, verb.after, preposition, verb.before.rstrip(",:"))

    # ---- One verb for several.

    def listings(self, text: str) -> Iterator[Listing]:
        """Each run of names or things of one kind: `RI1 and RI2`, `a tank and two infantry`."""
        run: list[tuple[int, int]] = []
        shared: set[str] = set()
        for span in sorted([*self.known.spans(text), *self._things(text)]):
            start, end = self._extent(text, span)
            if run and shared & span.kinds and _JOIN.fullmatch(text[run[-1][1] : start]):
                run, shared = [*run, (start, end)], shared & span.kinds
            elif not run or start >= run[-1][1]:
                yield from self._listing(text, run)
                run, shared = [(start, end)], span.kinds
        yield from self._listing(text, run)

    def _listing(self, text: str, run: list[tuple[int, int]]) -> Iterator[Listing]:
        if len(run) < 2:
            return
        before, after = text[: run[0][0]], text[run[-1][1] :]
        verb = self.verb(before)
        # "March 3 to Baltimore and Richmond" is not two marches.
        if not before.strip() or (verb and not verb.before and not re.search(r"(?i)(?:to|>|→) ?$", before)):
            items = [_OF_SEVERAL.sub("", text[start:end]) for start, end in run]
            yield Listing(before, items, re.sub(r"(?i)^( will)? (?:both|all|each)\b", r"\1", after))

    def things(self, text: str) -> list[str]:
        """The words of a clause that name a thing to build or to buy."""
        return [span.meanings[0][1] for span in self._things(text)]

    def _things(self, text: str) -> Iterator[Span]:
        """The fixed words that a slot may hold, as if they were names."""
        for at, token in enumerate(tokens(text)):
            if token.word in COMMON or is_among(token.word, self.known.words.own_verbs):
                continue
            meanings = self.known.words.meanings(token.word)
            kinds = [
                (str(number), token.word)
                for number, holds in enumerate(self.known.words.sets)
                if any(not meanings.isdisjoint(spelt) for spelt in holds.spellings.values())
            ]
            yield from [Span(at, at + 1, tuple(kinds))] if kinds else ()
