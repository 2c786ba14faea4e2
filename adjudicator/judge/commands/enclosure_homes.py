"""Which of a seat's answers each file, roll and card of a message belongs to."""

from collections.abc import Sequence
from functools import cached_property
from itertools import takewhile

from ...engine import Ask
from ...engine.agenda.enclosure import Enclosure
from ...engine.agenda.save import Answer, place
from ...engine.reading.courtesy import greeting
from ...engine.reading.homes import Part, parts_of
from ...engine.reading.keywords import keyword
from ...engine.reading.routing import Router, Target
from ...engine.reading.submission import Revision, Submission
from ..game.events import NamedFile
from .attaching import is_named_in
from .base import Found, Request
from .card_wishes import is_done_openly
from .context import Context
from .dice import ROLL, SERVER_ROLL
from .enclosed import EnclosedCommand
from .hands import COMMANDS as CARD_COMMANDS
from .hands import PLAY

CallKey = tuple[int, str, str]


def key_of(target: Target) -> CallKey:
    return target.call, target.ask.name, place(target.about)


def says_something(answer: Answer) -> bool:
    return bool(answer.orders or answer.passed or answer.draft or answer.questions)


def is_played_card(enclosure: Enclosure) -> bool:
    return isinstance(enclosure, EnclosedCommand) and enclosure.usage == PLAY.usage


def moves_card(enclosure: Enclosure) -> bool:
    return isinstance(enclosure, EnclosedCommand) and any(
        enclosure.usage == each.usage for each in CARD_COMMANDS
    )


class Homes:
    """A message's parts, and the calls that they answer. It follows the submission as that is revised."""

    def __init__(self, request: Request, submission: Submission, lines: Sequence[str]) -> None:
        self._request, self._submission, self._lines = request, submission, lines
        self._agenda, self._seat = request.game.agendas[request.agenda_id], submission.seat
        self._router = Router(self._agenda, self._seat, self._agenda.call)
        self.parts = parts_of(self._agenda, self._seat, lines, request.call)
        if self._seat in request.game.record.waits[request.agenda_id].first:
            for part in self.parts:  # The host's answer to the open call is final.
                part.target = None if part.target and part.target.call else part.target

    def revision(self, target: Target) -> Revision | None:
        return next((r for r in self._submission.revisions if key_of(r.target) == key_of(target)), None)

    def standing(self, target: Target) -> Answer:
        """The answer as it was before this message, which may be blank."""
        return target.standing(self._agenda.save, self._seat) or target.blank()

    def answer(self, target: Target) -> Answer:
        """The answer as this message leaves it."""
        return revision.answer if (revision := self.revision(target)) else self.standing(target)

    def every_call(self) -> list[Target]:
        return self._router.targets()

    @property
    def _answered_parts(self) -> list[Part]:
        revisions = ((part, self.revision(part.target)) for part in self.parts if part.target)
        return [part for part, revision in revisions if revision and says_something(revision.answer)]

    @property
    def answered(self) -> list[Target]:
        """The calls that the message has orders for, from the top down."""
        under_headings = {key_of(part.target): part.target for part in self._answered_parts if part.target}
        return list(under_headings.values()) or [
            each.target for each in self._submission.revisions if says_something(each.answer)
        ]

    @property
    def with_moves(self) -> list[Target]:
        """Those of them that it does not pass."""
        return [each for each in self.answered if not self.answer(each).passed]

    @cached_property
    def has_lost_orders(self) -> bool:
        """Does it hold a move that no call takes? A remark beside a roll is none."""
        request, lines = self._request, [line for line in self._lines if line]
        text = takewhile(lambda line: keyword(line) != "done", lines)
        is_closed_text = (
            "done" in map(keyword, lines) and not self.parts[0].target and not all(map(greeting, text))
        )
        untaken = [line for each in self._submission.too_late for line in each.lines]
        untaken += [each.line for each in self._submission.questions]
        return is_closed_text or any(map(Context(request.game, request.member).is_order, untaken))

    @property
    def of_unnamed_files(self) -> Target | None:
        """A board file shows every move of its mail, so it goes with the one that is published last."""
        if not self.answered:
            targets = (part.target for part in reversed(self.parts) if part.target)
            return None if self._submission.too_late else next(targets, None)
        moves = [each for each in self.with_moves if each.ask.text]
        certain = [each for each in moves if each.ask.about != Ask.ANYWHERE or each.ask.recurs]
        return max(certain, key=self._place_in_turn) if certain else (self.with_moves or self.answered)[0]

    def _place_in_turn(self, target: Target) -> tuple[bool, int, int, int]:
        """Open calls come first, and then the coming ones, round by round."""
        names = [ask.name for ask in self._router.coming]
        step = names.index(target.ask.name) if not target.call and target.ask.name in names else 0
        number = target.about.rpartition(" ")[2]
        later_round = int(number) if target.ask.recurs and number.isdecimal() and len(number) < 5 else 0
        return not target.call, step, later_round, self.answered.index(target)

    def naming(self, file: NamedFile) -> Target | None:
        """The call in whose text the file is named."""
        parts = self._answered_parts
        return next(
            (p.target for p in parts if is_named_in(file, self._lines[p.rows.start : p.rows.stop])), None
        )

    def part_with(self, found: Found) -> Part:
        return next((part for part in self.parts if found.row in part.rows), self.parts[0])

    def answers_its_call(self, found: Found) -> bool:
        """An open call that takes no order, such as one for discards, is waiting for just this command."""
        target = self.part_with(found).target
        return bool(target and target.call and not (target.ask.kinds or target.ask.text or target.ask.sealed))

    def of_command(self, found: Found) -> Target | None:
        """`None` if it is to be carried out at once, or stands under a heading that no call takes."""
        part = self.part_with(found)
        is_open_card = found.command is PLAY and is_done_openly(found.words or {})
        if is_open_card and not (
            part.has_heading or any(each.changes for each in self._submission.revisions)
        ):
            return None
        if part.has_heading or part in self._answered_parts:
            return part.target
        if answered := self.answered:
            return answered[0]
        if found.command in (ROLL, SERVER_ROLL):
            return self._held()
        is_lone_card = found.command is PLAY and found.is_exact
        return self._of_lone_card() if is_lone_card and not self.has_lost_orders else None

    def _held(self) -> Target | None:
        """A move that its author holds open could be changed after a roll, so the roll belongs to it."""
        answer = self._agenda.answer(self._seat)
        is_held = answer and answer.held and answer.orders and not self._submission.too_late
        return self._router.answered if is_held else None

    def _of_lone_card(self) -> Target | None:
        """It may answer a sealed call, or correct a card that waits, so nobody may see it yet."""
        replied_to = self.parts[0].target
        for target in [replied_to] if replied_to else self.every_call():
            is_sealed_text = target.call and target.ask.sealed and target.ask.text
            if is_sealed_text or any(map(is_played_card, self.standing(target).enclosures)):
                return target
        return None
