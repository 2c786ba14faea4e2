"""Sealing a message's files, rolls and cards with its orders, and correcting those that wait already."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from ...engine import Action, FreeText, fold
from ...engine.agenda.enclosure import Enclosure
from ...engine.agenda.save import Answer
from ...engine.escrow.enclosures import still_asked_for
from ...engine.grammar.printing import write
from ...engine.reading.homes import Part
from ...engine.reading.keywords import keyword
from ...engine.reading.reader import read
from ...engine.reading.routing import Target
from ...engine.reading.submission import Revision, Submission
from ..game import files
from ..game.events import NamedFile
from ..game.file_names import ending_of, kind_of, may_be_a_logo
from ..game.files import EnclosedFile
from ..game.record import MAIN
from ..updates import Attachment, Notice
from .attaching import share_out, take_files
from .base import Found, Request
from .cancelling import CANCEL, is_meant
from .dice import WITNESS
from .enclosed import EnclosedCommand, sound_among
from .enclosure_homes import CallKey, Homes, is_played_card, key_of, moves_card, says_something
from .hands import PLAY, without_needless_warnings

MOST_COMMANDS = 100
_FILE_IS_THE_MOVE = ['"See the attached file."', "done"]
_CARD_IS_THE_MOVE = ['"See the card."', "done"]
_NOT_TAKEN = (
    "It came with orders that were not taken, so it was not carried out. If you mean it, send it by itself."
)
_NO_CALL = (
    "No call takes an answer under that heading now, so it was not carried out. Send it when you are asked, "
    "or by itself and with no heading to have it done at once."
)
_TOO_SOON = (
    "It came with orders that are not published yet, and cannot wait with them, so it was not carried out. "
    "Put it in the text of a move, or send it by itself to have it done at once."
)


@dataclass
class Brought:
    """What a message has beside its orders."""

    commands: Sequence[Found]
    files: Sequence[Attachment]
    rest: Sequence[str]
    """Its lines, with a blank in the place of each command."""
    press_from: str
    may_command: bool
    keeps_enclosures: bool = False
    """Its author has them in sight, and takes them back one by one, so new orders do not wipe them."""


@dataclass
class _Wanted:
    """What a message brings for one answer, and takes from it."""

    target: Target
    new: list[Enclosure] = field(default_factory=list)
    cancelled: list[Enclosure] = field(default_factory=list)


def _replaces_file(new: NamedFile, old: NamedFile, *, as_well: bool) -> bool:
    """A move has one board. Any other file takes the place of its like, unless it comes `as_well`."""
    if new == old or kind_of(new.name) == kind_of(old.name) == "board":
        return True
    are_pictures = kind_of(new.name) == kind_of(old.name) == "picture"
    return not as_well and (are_pictures or ending_of(new.name) == ending_of(old.name))


def _purpose(command: Enclosure) -> str:
    """A later command with the same purpose corrects an earlier one."""
    if is_played_card(command):
        return PLAY.usage
    return fold(command.text).partition(" for ")[2] or fold(command.text)


def _within_limits(
    kept: list[Enclosure], new: Sequence[Enclosure]
) -> tuple[list[Enclosure], list[Enclosure]]:
    """Those that one answer may hold, and those that it may not."""
    taken, refused = list(kept), list[Enclosure]()
    for each in new:
        sizes = [one.file.size for one in (*taken, each) if isinstance(one, EnclosedFile)]
        fits = len(sizes) <= files.MOST_FILES and sum(sizes) <= files.MOST_BYTES
        (taken if fits and len(taken) - len(sizes) < MOST_COMMANDS else refused).append(each)
    return taken, refused


class _Encloser:
    """Revises a submission before the escrow applies it."""

    def __init__(self, request: Request, submission: Submission, brought: Brought) -> None:
        self._request, self._submission = request, submission
        self._lines, self._keeps = brought.rest, brought.keeps_enclosures
        self._agenda, self._wanted = request.game.agendas[request.agenda_id], dict[CallKey, _Wanted]()
        self.homes = Homes(request, submission, brought.rest)

    def _for(self, target: Target) -> _Wanted:
        return self._wanted.setdefault(key_of(target), _Wanted(target))

    @property
    def may_take_files(self) -> bool:
        """In a game without press, only a move that is written out in words may have a file."""
        home = self.homes.of_unnamed_files
        return bool(home and (home.ask.text or self._request.game.record.terms.press != "none"))

    def take_files(self, taken: Sequence[NamedFile]) -> None:
        for file in taken:
            named = self.homes.naming(file)
            target = named or self.homes.of_unnamed_files
            assert target
            self._for(target).new.append(EnclosedFile.of(file))
            self._submission.inferred |= not named and len(self.homes.with_moves) > 1

    def take_commands(self, commands: Sequence[Found]) -> list[Found]:
        """Gives those that do not wait for the orders."""
        as_read = list(self._submission.revisions)
        for found in (each for each in commands if each.command is PLAY and each.is_exact):
            part = self.homes.part_with(found)
            is_closed = part.has_heading and (
                found.row == part.rows.start or part is not self.homes.parts[-1]
            )
            if is_closed or self._says_done(part):
                self._write_move(part, _CARD_IS_THE_MOVE)
        now, waiting = self._sort_out(commands)
        sound = sound_among(self._request, [found for found, _ in waiting]) if waiting else []
        self._submission.inferred |= len(sound) < len(waiting)
        for found, target in waiting:
            if any(found is each for each in sound):
                self._for(target).new.append(EnclosedCommand.of(found, self._request.me().id))
        self._take_back_moves_without_cards(as_read)
        self._forget_those_done(now)
        return now

    def _take_back_moves_without_cards(self, as_read: Sequence[Revision]) -> None:
        """A card that was refused is no move, so its answer is again as it was read."""
        played = {key for key, wanted in self._wanted.items() if any(map(is_played_card, wanted.new))}
        self._submission.revisions = [
            *(each for each in as_read if key_of(each.target) not in played),
            *(each for each in self._submission.revisions if key_of(each.target) in played),
        ]

    def _sort_out(self, commands: Sequence[Found]) -> tuple[list[Found], list[tuple[Found, Target]]]:
        """The commands for now, and those that wait, each with its call."""
        now, waiting = list[Found](), list[tuple[Found, Target]]()
        for found in commands:
            if found.command is CANCEL:
                self._cancel((found.words or {})["what"])
            elif not found.command.throws or found.command is WITNESS or self.homes.answers_its_call(found):
                now.append(found)
            elif target := self.homes.of_command(found):
                waiting.append((found, target))
            elif found.is_exact and (self.homes.part_with(found).has_heading or self.homes.has_lost_orders):
                cause = _NOT_TAKEN if self.homes.has_lost_orders else _NO_CALL
                self._request.say("refused", line=found.line[:200], cause=cause)
            else:
                now.append(found)
        return now, waiting

    def _cancel(self, typed: str) -> None:
        for target in self.homes.every_call():
            if meant := [each for each in self.homes.standing(target).enclosures if is_meant(typed, each)]:
                self._for(target).cancelled += meant

    def _forget_those_done(self, now: Sequence[Found]) -> None:
        """A roll or a card that waited for orders which never came may be sent again, and counts once."""
        exact = (found for found in now if found.command.throws and found.is_exact)
        lines = {re.sub(",? (?:openly|face up)", "", fold(found.line)) for found in exact}
        for target in self.homes.every_call() if lines else ():
            standing = self.homes.standing(target)
            done = [each for each in standing.enclosures if fold(each.text) in lines]
            is_answered = standing.orders or standing.passed
            if done := [each for each in done if moves_card(each) or not is_answered]:
                self._for(target).cancelled += done

    def hold_back_actions(self) -> None:
        """What is part of a move, such as its cost or its battle, is not done without that move."""
        homes, battles = self.homes, self._agenda.ruleset.battles
        is_lost = homes.has_lost_orders or any(part.has_heading and not part.target for part in homes.parts)
        is_early = any(each.ask.sealed or not each.call for each in homes.with_moves)
        names = self._agenda.view(self._submission.seat).names
        for action in [each for each in self._submission.anytime if isinstance(each, Action)]:
            if (is_lost and (action.incidental or type(action) in battles)) or (
                is_early and action.incidental
            ):
                self._submission.anytime.remove(action)
                self._submission.inferred = True
                self._request.say(
                    "refused", line=write(action, names), cause=_NOT_TAKEN if is_lost else _TOO_SOON
                )

    def finish(self) -> None:
        """Put it all into the submission, and tell the author what has changed."""
        for revision in self._submission.revisions:
            if self.homes.standing(revision.target).enclosures:
                self._for(revision.target)
        for wanted in self._wanted.values():
            before = self.homes.standing(wanted.target)
            if not (revision_of_it := self.homes.revision(wanted.target)):
                revision_of_it = Revision(wanted.target, before.model_copy(deep=True))
                self._submission.revisions.append(revision_of_it)
                self._submission.inferred |= any(map(is_played_card, wanted.new))
            self._revise(revision_of_it, before, wanted)

    def _kept(self, revision: Revision, before: Answer, wanted: _Wanted) -> list[Enclosure]:
        """Those of the answer's earlier enclosures that stay."""
        answer = revision.answer
        # A pass wipes an answer, but a file that was sent ahead of it was waiting for just that.
        stay = self._keeps or (answer.passed and not (before.orders or before.passed))
        old = answer.enclosures or (before.enclosures if stay else [])
        texts = [*(order.echo for order in answer.orders), *answer.draft]
        texts += [line for question in answer.questions for line in (question.line, *question.lines)]
        kept = [each for each in old if each not in wanted.cancelled and still_asked_for(each, texts)]
        return [each for each in kept if not self._is_replaced(each, revision, wanted.new)]

    def _revise(self, revision: Revision, before: Answer, wanted: _Wanted) -> None:
        answer, kept = revision.answer, self._kept(revision, before, wanted)
        answer.enclosures, refused = _within_limits(kept, wanted.new)
        again = [each.text for each in answer.enclosures if not each.seal]
        gone = [each for each in before.enclosures if each not in kept and each.text not in again]
        new = [each for each in answer.enclosures if each not in kept]
        is_corrected = (before.orders or before.passed) and any(change.old for change in revision.changes)
        stale = kept if is_corrected and any(not each.within for each in kept) else []
        names = [each.file.name for each in new if isinstance(each, EnclosedFile)]
        unread = [name for name in names if kind_of(name) == "document"]
        dropped = [each for each in gone if each not in wanted.cancelled]
        loses = any(is_played_card(each) or (each.is_a_thing and not names) for each in dropped)
        self._submission.inferred |= bool(
            refused or stale or unread or loses or any(map(may_be_a_logo, names))
        )
        if new or gone or refused or stale:
            self._request.say(
                "enclosed",
                call=answer.heading if self._request.agenda_id == MAIN else "",
                new=new,
                gone=gone,
                stale=stale,
                refused=refused,
                unread=unread,
                card=any(map(is_played_card, new)),
                is_unfinished=not (answer.orders or answer.passed),
                lacks_orders=not says_something(answer),
                takes_text=bool(revision.target.ask.text),
            )

    def _is_replaced(self, old: Enclosure, revision: Revision, new: Sequence[Enclosure]) -> bool:
        as_well = any("as well" in fold(line) for line in (*self._lines, *(each.text for each in new)))
        if isinstance(old, EnclosedFile):
            later = (each.file for each in new if isinstance(each, EnclosedFile))
            return any(_replaces_file(file, old.file, as_well=as_well) for file in later)
        if not (commands := [each for each in new if isinstance(each, EnclosedCommand)]):
            return False
        said = {*map(fold, self._lines), *(fold(change.new) for change in revision.changes)}
        only_adds = as_well or (revision.changes and not any(change.old for change in revision.changes))
        if revision.answer.orders and all(fold(order.echo) in said for order in revision.answer.orders):
            return True  # The whole move was sent again.
        return not only_adds and _purpose(old) in map(_purpose, commands)

    def let_enclosure_be_the_move(self) -> None:
        """A file or a card that waits, and the word `done`, are a whole answer."""
        part = next((each for each in reversed(self.homes.parts) if each.target), None)
        if not (part and part.target and self._says_done(part)):
            return
        waiting = self.homes.answer(part.target).enclosures
        has_file = any(isinstance(each, EnclosedFile) for each in waiting)
        words = _FILE_IS_THE_MOVE if has_file else _CARD_IS_THE_MOVE
        if (has_file or any(map(is_played_card, waiting))) and self._write_move(part, words):
            for notice in (each for each in self._request.update.notices if each.macro == "enclosed"):
                notice.values["lacks_orders"] = notice.values["is_unfinished"] = False

    def _says_done(self, part: Part) -> bool:
        lines = (self._lines[row].rpartition(":")[2].strip() for row in part.rows)
        return any(keyword(line) in ("done", "ready") for line in lines)

    def _write_move(self, part: Part, words: Sequence[str]) -> bool:
        """Give these words to an answer that takes free text and has no move. Says whether it did."""
        if not (part.target and part.target.ask.text):
            return False
        answer = self.homes.answer(part.target)
        if answer.passed or answer.draft or answer.questions or not all(o.incidental for o in answer.orders):
            return False
        heading = [self._lines[part.rows.start].partition(":")[0] + ":"] if part.has_heading else []
        before = self.homes.standing(part.target)  # The message has taken back or settled all that it had.
        wiped = ["clear"] if before.orders or before.draft or before.questions else []
        lines = [*heading, *wiped, *words]
        for move in read(self._agenda, self._submission.seat, lines, self._request.call).revisions:
            text = [order for order in move.answer.orders if not order.incidental]
            if key_of(move.target) == key_of(part.target) and all(isinstance(o, FreeText) for o in text):
                move.answer.orders = [*text, *answer.orders]
                move.answer.enclosures, move.answer.held = answer.enclosures, answer.held
                if old := self.homes.revision(part.target):
                    move.changes += [each for each in old.changes if each.new and not each.old]
                self._submission.revisions = [*(r for r in self._submission.revisions if r is not old), move]
                return True
        return False


def enclose(request: Request, submission: Submission | None, brought: Brought) -> list[Found]:
    """Seal with the orders what belongs to them. Gives the commands for now, with their files."""
    agenda = request.game.agenda(request.agenda_id) if submission else None
    waits = agenda and any(each.enclosures for each in agenda.save.answers_of(request.me().seat or ""))
    acts = submission and any(isinstance(order, Action) for order in submission.anytime)
    if not (brought.files or waits or acts or any(found.command.throws for found in brought.commands)):
        return list(brought.commands)
    taken, some_refused = take_files(request, brought.files)
    encloser = _Encloser(request, submission, brought) if submission else None
    commands, left = share_out(
        without_needless_warnings(brought.commands),
        taken,
        may_enclose=bool(encloser and encloser.may_take_files),
        has_orders=bool(encloser and encloser.homes.answered),
        press_from=brought.press_from,
    )
    if submission and encloser:
        encloser.take_files(left)
        submission.inferred |= some_refused or bool(left and any(found.command.block for found in commands))
        commands = encloser.take_commands(commands) if brought.may_command else commands
        if acts:
            encloser.hold_back_actions()
        encloser.finish()
        encloser.let_enclosure_be_the_move()
    return commands


def once_closed(notices: Sequence[Notice]) -> list[Notice]:
    """The receipt lists what went with the orders, and it is too late to change that."""
    for notice in (each for each in notices if each.macro == "enclosed"):
        notice.values["stale"] = []
    return [
        each
        for each in notices
        if each.macro != "enclosed" or any(each.values[key] for key in ("gone", "refused", "unread"))
    ]
