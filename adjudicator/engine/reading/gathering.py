"""What a message says to each call, gathered while its sections are read."""

from collections.abc import Sequence
from functools import cache

from ..agenda.agenda import Agenda
from ..agenda.save import Answer, Question
from ..grammar.words import bare
from ..model import Seat
from .anytime import take_anytime
from .call_words import CallWords
from .lines import Fate, Line
from .noting import unfolded
from .routing import Router, Target
from .section_reader import read_section
from .sections import Section, split
from .submission import Submission


class Gathering:
    """One message's lines by the call that they are for. `call` is the call that it replies to."""

    def __init__(self, agenda: Agenda, seat: Seat, call: int) -> None:
        self.agenda, self.seat = agenda, seat
        self.router, self.submission = Router(agenda, seat, call), Submission(seat)
        self.words = cache(self._words)
        self.said: dict[Target, list[Line]] = {}
        self.settled: list[Question] = []
        self.in_general: set[Target] = set()
        """The calls that were named without a place."""

    def _words(self, target: Target | None) -> CallWords:
        return CallWords(self.agenda, self.seat, target.ask if target else None)

    def split(self, lines: Sequence[str], breaks: Sequence[int] = ()) -> list[Section]:
        words, answered = self.words(None), self.router.answered
        calls = self.agenda.ruleset.calls_in(words.view)
        if words.notation:
            lines, breaks = unfolded(words.notation, lines, breaks)
        above = answered.ask.name if answered else ""
        sections = split(lines, calls, above, words.is_any_order, breaks, words.label_words)
        for section in (each for each in sections if each.about.lower().startswith(("for ", "from ", "of "))):
            if set(words.without_own_name(bare(section.about)).split()[1:]) <= {"we", *words.turn}:
                section.about = ""  # "Reinforcements for Austria:" names no place.
        return sections

    def standing(self, target: Target | None) -> Answer | None:
        return target.standing(self.agenda.save, self.seat) if target else None

    def lines_of(self, section: Section, target: Target | None) -> list[Line]:
        """Read a section for a call. What belongs to no call goes into the submission at once."""
        words, submission = self.words(target), self.submission
        lines = read_section(section, words, self.router.asks, self.standing(target))
        for line in lines:
            if not self.agenda.save.ending:
                take_anytime(line, words, submission)
            submission.inferred |= line.inferred or words.is_guess(line.orders)
            submission.ready |= line.keyword == "ready"
        return lines

    def add(self, target: Target | None, line: Line) -> None:
        """A question that belongs to no call holds up the one that is replied to, if that is open."""
        if target := target or (self.router.answered if line.question else None):
            self.said.setdefault(target, []).append(line)
        elif line.question:
            self.submission.questions.append(line.question)

    def ask(self, target: Target | None, question: Question) -> None:
        self.add(target, Line(question.line, Fate.QUESTION, question=question))
