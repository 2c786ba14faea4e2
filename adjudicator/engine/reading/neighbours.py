"""What a line means for those around it: a sign-off, an "also", or prose that disowns an order."""

from collections.abc import Sequence
from itertools import pairwise

from ..agenda.save import Manner, Question
from ..grammar.vocabulary import hedges
from ..grammar.words import bare, fold, listing
from ..orders import Action, Order
from ..regex import regex
from . import courtesy, cues, labels
from .call_words import CallWords
from .keywords import misspelt_keyword
from .lines import Fate, Line

_LONGEST_SIGNATURE = 8
_LONGEST_LABEL = 12
_MOST_OFFERS = 8
_SIGNED = regex(r"(?<![\w-])[+-]\d\b|\b(?:plus|minus) (?:\d|one|two|three)\b")
_NAME = regex(r"\b[A-Z]\w*")
_NUMBER = regex(r"\b(?:\d{1,3}|two|three|four|five|six|double|twice)\b")


def mark_signature(lines: Sequence[Line], words: CallWords) -> None:
    """All below a sign-off is a signature, up to a postscript, but for what reads as a part of the game."""
    left = 0
    for above, line in zip([None, *lines], lines, strict=False):
        if line.fate is Fate.COURTESY:
            left = _LONGEST_SIGNATURE if above and courtesy.farewell(line.text) else left
            continue
        if _signs_off(line, lines, words):
            line.fate, left = Fate.COURTESY, _LONGEST_SIGNATURE
            continue
        set_off = bool(above and above.paragraph != line.paragraph)
        if (
            line.fate is not Fate.PROSE
            or courtesy.postscript(line.text) is not None
            or _is_play(line.text, words)
        ):
            left = 0
            continue
        below = [each for each in lines if each.row > line.row]
        closes = not any(each.answers or (words.text and words.text.evident(each.text)) for each in below)
        inside = words.text and not any(each.keyword == "done" for each in lines if each.row < line.row)
        if inside and _amid_text(line, below, begins=not left, set_off=set_off):
            left = 0
        elif left or courtesy.contact(line.text):
            line.fate, left = Fate.COURTESY, left - 1 if left else _LONGEST_SIGNATURE
        elif above and closes and inside:
            line.may_sign = courtesy.may_sign(line.text) and not words.mentions(line.text).words
        elif (
            above
            and closes
            and courtesy.signature(line.text, set_off=set_off)
            and not words.names_in(line.text)
        ):
            line.fate, left = Fate.COURTESY, _LONGEST_SIGNATURE
    for line, under in reversed(list(pairwise(lines))):  # A name above an address is plainly a signature.
        if line.may_sign and under.fate is Fate.COURTESY and line.paragraph == under.paragraph:
            line.fate = Fate.COURTESY


def _amid_text(line: Line, below: Sequence[Line], *, begins: bool, set_off: bool) -> bool:
    """An address in the midst of moves begins no signature, and only a name above `done` goes on with one."""
    if courtesy.contact(line.text):
        beneath = [
            each.text for each in below if each.paragraph == line.paragraph and each.fate is Fate.PROSE
        ]
        return begins and not set_off and not all(map(_is_signed, beneath))
    return not begins and not _is_signed(line.text) and any(each.keyword == "done" for each in below)


def _is_signed(text: str) -> bool:
    return courtesy.may_sign(text) or courtesy.contact(text)


def _signs_off(line: Line, lines: Sequence[Line], words: CallWords) -> bool:
    """A last paragraph of a few words, a comma and a name is a sign-off, in whatever language."""
    at, text = lines.index(line), line.text
    if line.fate is not Fate.PROSE or not text.endswith(",") or len(text.split()) > 3 or words.text:
        return False
    apart = at > 0 and lines[at - 1].paragraph != line.paragraph
    signed = 0 < len(lines[at + 1 :]) <= 2 and all(
        each.fate is Fate.PROSE and courtesy.may_sign(each.text) and not words.mentions(each.text)
        for each in lines[at + 1 :]
    )
    return apart and signed and not (words.mentions(text) or hedges(text) or cues.takes_back(text))


def _has_a_figure(line: Line, orders: Sequence[Line]) -> bool:
    """ "I'll take the +2" may be a part of the order beside it, as may any number in its line."""
    text = fold(line.text)
    shares_line = any(each.row == line.row and each.orders for each in orders) and not courtesy.small_talk(
        text
    )
    return bool(_SIGNED.search(text) or (shares_line and _NUMBER.search(text))) and not courtesy.contact(text)


def _is_play(text: str, words: CallWords) -> bool:
    """A signature may have a place or a motto in it, but no move and no second thought."""
    if courtesy.link(text):
        return False
    if words.text and words.text.evident(text):
        return True
    if courtesy.contact(text):
        return bool(words.mentions(text).verbs)
    short = len(text.split()) <= _LONGEST_LABEL and not courtesy.private(text)
    return bool(words.mentions(text).words and words.names_in(text)) or (short and cues.takes_back(text))


def spread_manner(lines: Sequence[Line]) -> None:
    """A cue on a line of its own, such as "Also:", is for the lines below it."""
    manner: Manner = ""
    for line in lines:
        if line.manner and line.manner != "rest stands" and not line.orders:
            manner = line.manner
        elif not line.manner:
            line.manner = manner


class Bearing:
    """Finds the prose that denies, defers, conditions or quotes an order. That order is not taken."""

    def __init__(
        self, lines: Sequence[Line], words: CallWords, standing: Sequence[Order], *, later: bool
    ) -> None:
        """`later` says that the seat has written to this call before."""
        self.lines, self.words, self.standing, self.later = lines, words, standing, later
        self.is_closed = any(each.keyword == "done" for each in lines)

    def weigh(self) -> None:
        for at, line in enumerate(self.lines):
            if line.fate is Fate.PROSE and not misspelt_keyword(line.text, among_text=bool(self.words.text)):
                self._weigh(at, line)

    def _binds(self, line: Line) -> bool:
        """Beside an open order, free text is published and so speaks for itself."""
        text = self.words.text
        if not text or line.keyword == "pass":
            return line.answers
        if line.passes:
            return not any(text.evident(each.text) for each in self.lines)
        return any(order.secret or isinstance(order, Action) for order in line.orders)

    def _weigh(self, at: int, line: Line) -> None:
        text, words = line.text, self.words
        above, below = self._above(at), self._below(at)
        if words.text and (words.text.evident(text) or (self.is_closed and not (above or below))):
            return
        if below and cues.looks_ahead(text):
            if labels.is_plain(text, words.label_words):
                line.fate = Fate.COURTESY
            elif cues.bears_on_an_order(text) or not (
                courtesy.small_talk(text) or self._salutes(line, below)
            ):
                self._disown(line, below)
        elif above and (self._continues(line, above[0]) or self._bears_on(line, above[0])):
            self._disown(line, above)
        elif self._is_about_them(line, [*above, *below]):
            cause = "This seems to say something of the orders beside it, and the judge cannot tell what."
            line.ask(Question(line=text, cause=cause, kind="doubt"))
        elif below and self.later and cues.introduces_a_change(text) and not words.names_in(text):
            for each in below:
                each.manner = each.manner or "change"
        elif below and cues.bears_on_an_order(text):
            self._disown(line, below)
        elif self.standing and not any(each.answers for each in self.lines) and self._may_take_back(text):
            line.ask(self._about_standing(text))

    def _about_standing(self, text: str) -> Question:
        echoes = tuple(order.echo for order in self.standing)
        if not cues.takes_back(text):
            cause = "This may be about the orders that you have sent, and the judge cannot tell how."
            return Question(line=text, cause=cause, kind="doubt", doubts=echoes)
        fixes = (*(f"cancel {echo}" for echo in echoes[:_MOST_OFFERS]), *(["clear"] if echoes[1:] else []))
        cause = "This seems to take an order back, but it is not plain which."
        return Question(line=text, cause=cause, fixes=fixes, kind="doubt", doubts=echoes)

    def _salutes(self, line: Line, below: Sequence[Line]) -> bool:
        """An opening line that ends in a comma and stands apart is a greeting, in whatever words."""
        text = line.text
        set_off = line.paragraph != below[0].paragraph or courtesy.may_greet(text)
        apart = line is self.lines[0] and text.endswith(",") and set_off
        found = self.words.mentions(text)
        return apart and not (found.words or found.names or hedges(text) or cues.points_at_an_order(text))

    def _is_about_them(self, line: Line, beside: Sequence[Line]) -> bool:
        """Prose that opens a paragraph is a covering remark, unless it is a label or asks something."""
        close = [each for each in beside if each.paragraph == line.paragraph]
        if close and _has_a_figure(line, close) and not self.words.mentions(line.text):
            return True
        follows = any(each in self.lines[: self.lines.index(line)] for each in close)
        if (
            not close
            or courtesy.small_talk(line.text)
            or self.words.names_in(line.text)
            or cues.takes_back(line.text)
            or self.words.is_any_order(line.text)
        ):
            return False
        return (follows or not line.text.endswith((".", "!"))) and cues.points_at_an_order(line.text)

    def _may_take_back(self, text: str) -> bool:
        speaks_of_one = cues.points_at_an_order(text) or self._refigures(text)
        return cues.bears_on_an_order(text) or (speaks_of_one and not courtesy.small_talk(text))

    def _refigures(self, text: str) -> bool:
        """It has a number beside a name from an order that stands, though the game knows no such name."""
        names = {name for order in self.standing for name in _NAME.findall(order.echo)} - {"I"}
        return bool(_NUMBER.search(text) and names.intersection(_NAME.findall(text)))

    def _bears_on(self, line: Line, above: Line) -> bool:
        """Prose that speaks of some other order is asked about by itself."""
        names, verbs = set(self.words.names_in(line.text)), self.words.mentions(line.text).verbs
        its_own = names and verbs and not names & set(self.words.names_in(above.text))
        if self.words.noted(line.text):  # The game's notation knows it, and says what is amiss with it.
            return False
        return cues.is_condition(line.text) or (cues.bears_on_an_order(line.text) and not its_own)

    def _continues(self, line: Line, above: Line) -> bool:
        if line.paragraph != above.paragraph or not above.orders:
            return False
        one_name = len(bare(line.text).split()) == 1 and self.words.names_in(line.text)
        return cues.carries_on(line.text) or bool(one_name and line.row != above.row)

    def _above(self, at: int) -> list[Line]:
        """The nearest line above that answers. Among free text it must be the very next."""
        found = (
            each
            for each in reversed(self.lines[:at])
            if each.answers or (self.words.text and each.fate is Fate.PROSE)
        )
        return [line] if (line := next(found, None)) and self._binds(line) else []

    def _below(self, at: int) -> list[Line]:
        """The answering lines that follow directly, to the end of their paragraph."""
        found: list[Line] = []
        for line in self.lines[at + 1 :]:
            if not self._binds(line) or (found and line.paragraph != found[0].paragraph):
                break
            found.append(line)
        return found

    def _disown(self, prose: Line, lines: Sequence[Line]) -> None:
        said = [self.words.echo(order) for line in lines for order in line.orders] or ["pass"]
        named = listing([f'"{each}"' for each in said])
        cause = (
            f"This may deny, put off or limit {named}, which {'were' if said[1:] else 'was'} therefore not "
            "taken. The judge cannot keep a condition. To give an order all the same, send it again by "
            "itself."
        )
        for line in lines:
            line.orders, line.passes, line.keyword, line.cancels = (), None, "", ()
        prose.ask(Question(line=prose.text, cause=cause, kind="doubt", lines=tuple(said)))
