"""Every meaning that a line in plain English may have, clause by clause."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from math import prod
from typing import Any, NamedTuple

from ..regex import regex
from . import english
from .framing import Core, Framer, is_harmless
from .loose import COUNT, UNFINISHED, Leeway, LooseMatcher
from .matching import GUESS, Match
from .mentions import Gazetteer
from .parsing import whole_line
from .patterns import named_in, texts
from .phrase import Names, Phrase
from .rewording import Listing, Reworder
from .sieve import may_hold
from .vocabulary import COMMON, is_among, past_stems, vocabulary
from .words import tokens

MOST_MEANINGS = 12
_MOST_WORK = 6000
"""How many words may be matched against a kind of order for one line."""
_MOST_CLAUSES = 24
_BREAK = regex(
    r"(?:[;,!]|(?<!\bSt)\.+(?= )| [–—-](?= ))+ ?(?:(?:and|then|plus|while|whilst|followed by) )*"
    r"| (?:(?:and|then|plus|&|while|followed by) )+",
    re.I,
)
_SCOPE = regex(r"(?:always|never|do not)\b", re.I)
_PRONOUN = regex(r"\b(?:it|them|they|him|there)\b", re.I)
_ONE = regex(r"(?<= )(?:(?:a new|another) one|one|another)(?= (?:at|on|in|for) )", re.I)
"""As in `raze the farm at D6 and build one at E6`."""
_AMOUNT = regex(r"(?:another )?\d+ (?:[A-Z]+ )?(?:into|on|for) ")
_WISHED = regex(r"(?:i |we )?(?:would like|want|need) (?!to )", re.I)
_ONCE_MORE = regex(r"\b(?:again|another|an?|more|twice|second|one|two)\b|\d", re.I)
_INFINITIVE = regex(r"\b(?:like|want|wants|wish|wishes|going) to ", re.I)
_EACH = regex(r" (?:each(?: of)?|apiece)\b", re.I)
_DEFINITE = regex(r"(?:the|my|our) ", re.I)
_LISTED = regex(r"(?i:the |corps |fleet )*[IVX]+\b|(?!Version)\D+ \d\.\d\.\d\b")
_WANTED = regex(r"(?:an?|another|one|two|three|four|five|\d) \w+ for \S+", re.I)
_SHARED = "It is not plain whether the number is for each of them, or for all together."
_HEADLESS = "This lacks its first word."
_REMARK = "This may be a remark, and no order."
_PAST = "This is in the past tense, so it may speak of an earlier turn."
_MISSPELT = "This looks misspelt."


class TooMuch(Exception):
    """The line would take more work than any honest order needs."""


class Meaning(NamedTuple):
    """The orders that some words may stand for."""

    orders: tuple[Any, ...]
    doubt: str = ""
    """Why they can only be offered."""
    missing: str = ""


def _distinct(meanings: Iterable[Meaning]) -> list[Meaning]:
    found: dict[tuple[Any, ...], Meaning] = {}
    for meaning in sorted(meanings, key=lambda each: bool(each.doubt)):
        found.setdefault(meaning.orders, meaning)
    return list(found.values())


def _together(parts: Sequence[list[Meaning]]) -> list[Meaning]:
    if prod(map(len, parts)) > MOST_MEANINGS:
        raise TooMuch
    return [
        Meaning(
            tuple(order for part in each for order in part.orders),
            max(part.doubt for part in each),
            max(part.missing for part in each),
        )
        for each in product(*parts)
    ]


class Clauses:
    """Reads one line for one seat. Plainer readings come first, and shut out looser ones."""

    def __init__(self, kinds: Sequence[type[Phrase]], names: Names, own: Sequence[str]) -> None:
        own = [name for name in own if not name.isdigit()]
        self.kinds, self.names, self.own = kinds, names, own
        self.words = vocabulary(tuple(kinds))
        self.known = Gazetteer(self.words, names)
        self.framer, self.reworder = Framer(self.known, own), Reworder(self.known)
        self._work = 0
        self._matched: dict[tuple[str, Leeway], list[Match]] = {}
        self._read: dict[tuple[str, bool], list[Meaning]] = {}

    def matcher(self, text: str, leeway: Leeway) -> LooseMatcher:
        return LooseMatcher(text, self.names, self.known, self.own, leeway)

    def _spend(self, work: int) -> None:
        self._work += work
        if self._work > _MOST_WORK:
            raise TooMuch

    def _matches(self, text: str, leeway: Leeway) -> list[Match]:
        if (text, leeway) not in self._matched:
            matcher, kinds = self.matcher(text, leeway), self.kinds
            if leeway < Leeway.GUESSES:
                present = {*matcher.words, *english.ARTICLES}.union(*map(self.words.meanings, matcher.words))
                kinds = [kind for kind in kinds if may_hold(kind, present)]
            self._spend(len(matcher.words) * len(kinds) // 4 + len(matcher.words))
            found = whole_line(matcher, kinds)[0]
            self._matched[text, leeway] = [each for each in found if each.cost < UNFINISHED]
        return self._matched[text, leeway]

    def _any(self, clauses: Iterable[str], leeway: Leeway) -> list[Meaning]:
        return _distinct(Meaning((each.value,)) for text in clauses for each in self._matches(text, leeway))

    # ---- One clause.

    def _tries(self, text: str) -> Iterator[list[Meaning]]:
        """A core's meanings, at each step further from the forms."""
        yield self._any([text], Leeway.GRAMMAR)
        plainer = self.reworder.plainer(text)
        yield self._any(plainer, Leeway.SYNONYMS)
        yield self._any((new for each in plainer for new in self.reworder.reordered(each)), Leeway.SYNONYMS)
        listings = (listing for each in plainer for listing in self.reworder.listings(each))
        yield _distinct(meaning for listing in listings for meaning in self._each(listing))

    def _each(self, listing: Listing) -> list[Meaning]:
        """One order for each item of a list."""
        before, items, after = listing
        parts = []
        for item in items:
            tries = zip(range(3), self._tries(_EACH.sub("", f"{before}{item}{after}")), strict=False)
            if not (found := next((meanings for _, meanings in tries if meanings), None)):
                return []
            parts.append(found)
        unnamed = f"{before} {after}"
        for name in self.reworder.names(unnamed):
            unnamed = unnamed if name.isdigit() else unnamed.replace(name, " ")
        unnamed = "" if re.search(r"(?i)\b(?:each|apiece)\b", unnamed) else re.sub(r"\bto \d+", "", unnamed)
        shared = any(each.word.isdigit() or each.word in english.NUMBERS for each in tokens(unnamed))
        return [each._replace(doubt=_SHARED) if shared else each for each in _together(parts)]

    def _alone(self, clause: str, guess: bool) -> list[Meaning]:
        if (clause, guess) not in self._read:
            self._spend(len(clause) // 4)
            cores = [core for core in self.framer.cores(clause) if not core.needs_verb]
            found = self._sure(cores) if not guess else self._alone(clause, False) or self._guessed(cores)
            self._read[clause, guess] = found
        return self._read[clause, guess]

    def _sure(self, cores: Sequence[Core]) -> list[Meaning]:
        tries = [self._tries(core.text) for core in cores]
        for _ in range(4):
            for core, each in zip(cores, tries, strict=True):
                if (found := next(each)) and not (core.bare and self.known.spans(core.text)):
                    return [each._replace(doubt=_REMARK) for each in found] if self._remarks(core) else found
        return []

    def _remarks(self, core: Core) -> bool:
        """`our ally Russia` and `the farm at C6` speak of what is, and order nothing."""
        definite = _DEFINITE.match(core.text)
        if (
            not definite
            or core.wished
            or core.verbless != "any"
            or re.search(r"[:>→]| (?:to|is|are|consists?|leaves?) ", core.text)
        ):
            return False
        named = any(span.first <= 1 for span in self.known.spans(core.text))
        return not named and not self.reworder.verb(core.text)

    def _guessed(self, cores: Sequence[Core]) -> list[Meaning]:
        for core in [core for core in cores if not core.bare][-3:]:
            if found := self._completed(core.text):
                return found
            matches = self._matches(core.text, Leeway.GUESSES)
            past = any(past_stems(token.word) & self.words.verbs for token in tokens(core.text))
            if matches:
                return [Meaning((m.value,), _PAST if past and m.cost < GUESS else _MISSPELT) for m in matches]
        return []

    def _completed(self, text: str) -> list[Meaning]:
        """An order that stops short of a slot of a few fixed words, with each of them."""
        matcher = self.matcher(text, Leeway.SYNONYMS)
        self._spend(len(matcher.words) * len(self.kinds) // 4)
        miss = whole_line(matcher, self.kinds)[1]
        holds = matcher.wanted.get(miss.slot)
        if not holds or miss.evidence < 1 or len(holds.spellings) > MOST_MEANINGS:
            return []
        slot = miss.slot.replace("_", " ")
        found = self._any((f"{text}, {spelt[0]}" for spelt in holds.spellings.values()), Leeway.SYNONYMS)
        return [
            Meaning(each.orders, f"This order stops short: it lacks the {slot}.", miss.slot) for each in found
        ]

    def _verbless(self, clause: str) -> list[Meaning]:
        """`two tanks`, `Napoleon 5.5.6`: each order that a first word would make of it."""
        for core in self.framer.cores(clause):
            if not core.verbless or self.reworder.verb(core.text) or not self._says_enough(core.text):
                continue
            # "The tank at E3" is one that exists, and "Austria at Munich" is not ours to order.
            definite = _DEFINITE.match(core.text) or self.reworder.seat_at_start(core.text)
            lists_only = core.verbless == "list" or definite
            found = [
                meaning._replace(doubt="" if self._safe_head(head, core) else _HEADLESS)
                for head in self._heads(core.text)
                if head.endswith(":") or not lists_only
                for meaning in self._headed(head, core.text)
            ]
            if found:
                return _distinct(found)
        return []

    def _heads(self, text: str) -> list[str]:
        """`a tank` is one to build, and none that stands on the board."""
        building = [head for head in self.words.heads if head in english.BUILDING]
        indefinite = re.match(r"(?i)(?:an?|another) ", text) or _WANTED.fullmatch(text)
        return building if indefinite and building else self.words.heads

    def _safe_head(self, head: str, core: Core) -> bool:
        """A list may hold any name, so `Flat 2c` under a mail would pass for a force."""
        if not head.endswith(":"):
            return head not in (*english.UNDOING, *english.HOSTILE)
        opening = tokens(_DEFINITE.sub("", core.text))[0].word
        return core.verbless == "list" or bool(_LISTED.match(core.text)) or opening in self.words.words

    def _headed(self, head: str, text: str) -> list[Meaning]:
        if head.endswith(":") and not re.match(r"(?:(?i:the|my|our) )?[A-Z0-9]", text):
            return []
        found = self._any(self.reworder.counted(f"{head} {text}"), Leeway.GRAMMAR)
        # Any words at all would pass for prose.
        return [each for each in found if not any(texts(each.orders[0], prose=True))]

    def _says_enough(self, text: str) -> bool:
        """Without a verb, a bare name or word could be a signature or small talk."""
        words = [token.word for token in tokens(text)]
        if _WANTED.fullmatch(text) and len(self.known.evident(text)) == 2:
            return True
        if re.search(r"\b\d\.\d\.\d\b", text) or re.search(r"\d[a-z]{1,2}\b(?<!st|nd|rd|th)", text):
            return True
        telling = any(
            word not in COMMON and len(word) > 1 and is_among(word, self.words.stems) for word in words
        )
        counted = any(word.isdigit() or word in english.NUMBERS or word in english.COUNTS for word in words)
        return telling and COUNT not in text and (counted or bool(self.known.evident(text)))

    # ---- A clause that leans on the one before it.

    def _following(self, clause: str, earlier: str, linked: bool, guess: bool) -> list[Meaning]:
        cores = self.framer.cores(earlier)
        verb = next(filter(None, (self.reworder.verb(core.text) for core in reversed(cores))), None)
        alone = self._alone(clause, guess)
        if not alone and linked and clause.startswith("to ") and _INFINITIVE.search(earlier):
            alone = self._alone(clause.removeprefix("to "), guess)  # "I want to buy ... and to build ..."
        if not alone and _ONE.search(clause) and len(things := self.reworder.things(earlier)) == 1:
            return self._alone(_ONE.sub(f"a {things[0]}", clause, count=1), False)
        if not alone and (pronoun := _PRONOUN.search(clause)):
            return self._referring(clause, pronoun, earlier)
        if not linked or not cores:
            return alone
        own = self.reworder.verb(clause)
        own = None if own and not own.after and _AMOUNT.match(clause) else own  # "4 into naval research"
        leaning = [f"{scope[0]} {clause}"] if (scope := _SCOPE.match(cores[-1].text)) else []
        if not own and (wished := _WISHED.match(earlier)):  # "I want RI1 on E2 and RI2 on C3."
            leaning.append(f"{wished[0]}{clause}")
        if (
            verb and not own and self.reworder.names(clause) != [clause]
        ):  # "Build a camp at E2 and a farm at C6."
            leaning.append(f"{verb.verb} {clause}")
            goes_on = re.match(r"an? ", clause) and is_among(verb.verb.lower(), (*english.BUILDING, "queue"))
            alone = [] if goes_on and self._alone(leaning[-1], False) else alone
        elif own and not own.before and (piece := self._actor(cores[-1].text)):
            told = own.verb.endswith("s") and not own.verb.endswith("ss")
            # In "Blue moves BI2 and buys a tank" the seat buys; in "3 marches and raids" the piece raids.
            buys = is_among(own.verb.lower(), english.BUILDING) and alone and "there" not in clause
            if not (verb and not verb.before and alone and (told or buys)):
                leaning.append(f"{piece} {clause}")
                alone = [] if told else alone
        return _distinct([*alone, *(each for text in leaning for each in self._alone(text, False))])

    def _actor(self, text: str) -> str:
        """The piece that acts in a clause, if it names one."""
        verb, names = self.reworder.verb(text), self.reworder.names(text)
        acts = not verb or verb.reflexive or self.reworder.is_piece(verb.before)
        return names[0] if names and acts and not any(self.reworder.listings(text)) else ""

    def _referring(self, clause: str, pronoun: re.Match[str], earlier: str) -> list[Meaning]:
        word, names = pronoun[0].lower(), self.reworder.names(earlier)
        if word == "there":
            names = [f"at {name}" for name in names[-1:]]
        elif word in ("them", "they"):
            names = [" and ".join(each.items) for each in self.reworder.listings(earlier)] or names[:1]
        clauses = (f"{clause[: pronoun.start()]}{name}{clause[pronoun.end() :]}" for name in names)
        return _distinct(each for text in clauses for each in self._alone(text, False))

    # ---- The line.

    def meanings(self, line: str, *, guess: bool = False) -> list[Meaning]:
        """With `guess`, also what the line would mean if it were spelt rightly or finished."""
        breaks = [
            found.span() for found in _BREAK.finditer(line) if found.start() > 0 and found.end() < len(line)
        ]
        if len(breaks) >= _MOST_CLAUSES:
            raise TooMuch
        starts, ends = [0, *(end for _, end in breaks)], [*(start for start, _ in breaks), len(line)]
        return self._split(line, starts, ends, guess) or (
            [] if guess else self._all_verbless(line, starts, ends)
        )

    def _split(self, line: str, starts: list[int], ends: list[int], guess: bool) -> list[Meaning]:
        """The meanings of the line in as few clauses as will do."""
        paths: list[tuple[int, str, list[Meaning]]] = [(0, "", [Meaning(())])]
        reached = {0}
        while paths:
            longer = []
            for first, earlier, so_far in paths:
                between = line[: starts[first]].rpartition(earlier)[2] if earlier else "."
                linked = not re.search("[;.!]", between)
                for last in reversed(range(first, len(ends))):
                    clause = line[starts[first] : ends[last]]
                    if last + 1 in reached:
                        continue
                    if is_harmless(clause):
                        longer.append((last + 1, earlier, so_far))
                    elif found := (
                        self._following(clause, earlier, linked, guess)
                        if earlier
                        else self._alone(clause, guess)
                    ):
                        found = self._unrepeated(clause, found, so_far)
                        longer.append((last + 1, clause, _together([so_far, found])))
                    if longer and longer[-1][0] == len(ends) == last + 1:
                        break
            if done := [each for after, _, found in longer if after == len(ends) for each in found]:
                return _distinct(each for each in done if each.orders)
            paths = longer
            reached |= {after for after, _, _ in longer}
        return []

    def _unrepeated(self, clause: str, found: list[Meaning], so_far: list[Meaning]) -> list[Meaning]:
        """`Pope digs in and builds up the fort` says one thing twice."""
        if len(found) != 1 or _ONCE_MORE.search(clause) or self.reworder.names(clause):
            return found
        orders = found[0].orders
        is_said = all(each.orders[-len(orders) :] == orders for each in so_far)
        return [Meaning(())] if is_said and all(list(named_in(order)) for order in orders) else found

    def _all_verbless(self, line: str, starts: list[int], ends: list[int]) -> list[Meaning]:
        """Only a line with no verb at all is given one: `a tank and RI1 move to E2` buys nothing."""
        if found := self._verbless(line):
            return found
        parts = []
        for start, end in zip(starts, ends, strict=True) if len(starts) > 1 else ():
            if not is_harmless(clause := line[start:end]):
                parts.append(self._verbless(clause))
                if not parts[-1] or self._alone(clause, False):
                    return []
        return _together(parts) if parts else []
