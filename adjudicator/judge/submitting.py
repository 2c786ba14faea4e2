"""A member's message: its orders go into escrow, and its commands are carried out."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from datetime import datetime

from ..engine import Action, Ask, Seat
from ..engine.agenda.agenda import Agenda
from ..engine.effort import TooMuchWork, at_most, spend_on
from ..engine.reading import reader
from ..engine.reading.margins import Margins
from ..engine.reading.submission import Submission
from .commands.base import Found, Request
from .commands.context import Context
from .commands.due_commands import may_run_while_frozen
from .commands.enclosing import Brought, enclose, only_lists_enclosures
from .commands.files import BOARD
from .commands.membership import join, watch
from .commands.preferences import PREFER
from .commands.proposals import remind_of_waiting
from .commands.registry import COMMANDS, command_from_form, commands_in
from .commands.running import carry_out_all, carry_out_within_budget, rehearse_due
from .commands.secrets import SECRET
from .game import host_first, host_seats, play, review
from .game.absences import note_return
from .game.anonymity import withheld
from .game.freezing import awaited_round
from .game.hosted import HostedGame
from .game.record import MAIN, Member
from .game.telling import is_news
from .game.transaction import Transaction
from .updates import Attachment, Origin, Outcome, Update

MOST_STEPS = 300_000
GLANCE = 15_000
"""The steps for a message that proves nothing, which anyone could send."""
_TOO_MUCH = (
    f"Reading it would take more than the limit of {MOST_STEPS:,} steps, so nothing in it counts, and all "
    "that you sent before stands. Send your orders again without other text or quotes, or in several mails."
)


@dataclass
class Author:
    """A member, and the call that the member is answering."""

    game: HostedGame
    member: Member
    agenda_id: int = MAIN
    call: int = 0
    press_from: str = ""
    """Who wrote the press that the member is replying to, if it is press."""

    def agenda(self) -> Agenda | None:
        """Where this member's orders go, if anywhere."""
        agenda, seat = self.game.agenda(self.agenda_id), self.member.seat or ""
        seated = agenda and seat in agenda.save.state.seats
        return agenda if seated and self.member in play.answerers(self.game, self.agenda_id, seat) else None

    def seat_seen(self) -> Seat | None:
        """The seat whose secrets this member may see now. A deputy may only while standing in."""
        return self.member.seat if self.member.role == "player" or self.agenda() else None


@dataclass
class Message:
    """What a member wrote at one time, in a mail or at the keyboard."""

    lines: Sequence[str]
    arrived: datetime
    origin: Origin = field(default_factory=Origin)
    doubtful: Sequence[str] = ()
    """Lines that were typed into a quote of our own words."""
    breaks: Sequence[int] = ()
    """Each index in `lines` at which a separate stretch begins. No block runs across one."""
    dropped: Sequence[str] = ()
    """Lines below a signature, or quoted with no sign of being older mail."""
    unread: Sequence[str] = ()
    """A sentence for each part that could not be read."""
    may_be_forged: bool = False
    """Whoever was shown one of the member's letters could have sent it."""
    confirmed: bool = False
    """Its author saw the receipt before sending it, and so needs no review."""
    is_form: bool = False
    """Its first line is a command, and the rest is that command's text. Nothing in it is an order."""
    files: Sequence[Attachment] = ()
    """As they came. The judge makes their names safe, and refuses those that are past a limit."""


@dataclass
class Contents:
    """What a message says."""

    game: HostedGame
    commands: list[Found]
    submission: Submission | None
    """`None` if its author can give no orders."""
    too_long: bool = False
    """It was too much work to read, so nobody knows what it says."""
    rest: Sequence[str] = ()
    """Its lines, with a blank in the place of each command."""

    @property
    def has_orders(self) -> bool:
        return bool(self.submission and self.submission.counts)

    @property
    def says_something(self) -> bool:
        return bool(self.commands) or self.has_orders or self.too_long

    @property
    def takes_text_files(self) -> bool:
        """Is a text file that comes with it the thing to keep or to publish, and no part of the message?"""
        return any(found.command in (BOARD, SECRET) for found in self.commands)

    @property
    def only_joins(self) -> bool:
        harmless = (join, watch, PREFER.run)
        return not self.has_orders and all(found.command.run in harmless for found in self.commands)

    @property
    def may_be_heard_while_frozen(self) -> bool:
        allowed = all(may_run_while_frozen(found.command) for found in self.commands)
        return bool(self.commands) and allowed and not self.has_orders

    @property
    def commands_before_orders(self) -> list[Found]:
        """A question with no orders beside it keeps its place among the commands."""
        early = [found for found in self.commands if found.command.before_orders and found.is_exact]
        return [found for found in early if self.has_orders or not found.command.reads]

    def moving_seat(self, member: Member) -> list[str]:
        """The lines that would change who can act for a seat, or moderate."""
        game, exact = self.game, (found for found in self.commands if found.is_exact)
        return [found.line for found in exact if found.command.moves_seat(game, member, found.words or {})]

    @property
    def has_actions(self) -> bool:
        return bool(self.submission and any(isinstance(order, Action) for order in self.submission.anytime))

    @property
    def calls_newly_answered(self) -> list[Ask]:
        """The calls for which it has a pass or whole orders that do not stand already."""
        revisions = self.submission.revisions if self.submission else []
        return [each.target.ask for each in revisions if any(change.new for change in each.changes)]


def read(
    author: Author, lines: Sequence[str], margins: Margins | None = None, steps: int = MOST_STEPS
) -> Contents:
    """What the lines mean. Nothing is changed."""
    margins = margins or Margins()
    try:
        with at_most(steps):
            spend_on(lines)
            return _read(author, lines, margins)
    except TooMuchWork:
        return Contents(author.game, [], None, too_long=True)


def _read(author: Author, lines: Sequence[str], margins: Margins) -> Contents:
    agenda, seat = author.agenda(), author.member.seat or ""
    context = Context(author.game, author.member, author.agenda_id)
    picked = commands_in(context, lines, margins.breaks, call=author.call, press_from=author.press_from)
    margins, rest = replace(margins, in_press=picked.doubtful), picked.rest
    if (record := author.game.record).terms.anonymous:
        rest, doubtful, dropped, in_press = (
            [withheld(record, line) for line in each]
            for each in (rest, margins.doubtful, margins.dropped, margins.in_press)
        )
        margins = replace(margins, doubtful=doubtful, dropped=dropped, in_press=in_press)
    submission = reader.read(agenda, seat, rest, author.call, margins) if agenda else None
    return Contents(author.game, picked.commands, submission, rest=rest)


def _contents(author: Author, message: Message) -> Contents:
    if not message.is_form:
        margins = Margins(message.breaks, message.doubtful, message.dropped, message.unread)
        return read(author, message.lines, margins)
    context = Context(author.game, author.member, author.agenda_id)
    return Contents(author.game, [command_from_form(context, message.lines)], None)


def submit(transaction: Transaction, author: Author, message: Message, *, obey: bool = True) -> Outcome:
    """Take a message's orders and then, unless told not to `obey`, carry out its commands."""
    game, member = author.game, author.member
    update = game.update(member)
    update.agenda_id, update.origin = author.agenda_id, message.origin
    if not (frozen := awaited_round(game)):
        note_return(game, member)
        host_seats.take_note(game)
    contents = _contents(author, message)
    if frozen and not contents.may_be_heard_while_frozen:
        update.say("not_while_frozen", due=frozen)
        return Outcome()
    if contents.too_long:
        return _refuse_unread(author, message)
    request = Request(transaction, game, member, update, agenda_id=author.agenda_id, call=author.call)
    request.address, request.seat = message.origin.address, author.seat_seen()
    commands, told = contents.commands, set[int]()
    first = contents.commands_before_orders
    if obey and first:
        with _noting_who_is_told(game, told):
            carry_out_within_budget(request, first)
        if not (message.is_form or all(found.command.reads for found in first)):
            contents = _contents(author, message)  # They may have ended the game, or begun it.
    if contents.submission:
        contents.submission = host_first.within_rights(game, author.agenda_id, contents.submission)
    later = [found for found in commands if found not in first]
    brought = Brought(later, message.files, contents.rest, author.press_from, obey, message.confirmed)
    later = enclose(request, None if frozen else contents.submission, brought)
    outcome = _take_orders(author, contents, message) if contents.submission and not frozen else Outcome()
    commands = commands or later
    outcome.commands = len(commands)
    if obey:
        request.seat = author.seat_seen()
        request.unconfirmed = outcome.unconfirmed if _needs_codes(message, commands) else None
        if not _needs_receipt(update, outcome, commands):
            update.receipt = None
        if not (commands or contents.says_something):
            remind_of_waiting(request)
        outcome.others_told = len(_obey(request, later, told, is_frozen=bool(frozen)) - {member.id})
    return outcome


def _refuse_unread(author: Author, message: Message) -> Outcome:
    """It may have been a correction, so a seat that is in holds the call open."""
    game = author.game
    game.update(author.member).say("unread", text=_TOO_MUCH)
    contents = read(author, ["hold"] if _is_in(author) else [])
    if not contents.submission:
        return Outcome()
    contents.submission = host_first.within_rights(game, author.agenda_id, contents.submission)
    return _take_orders(author, contents, message)


def _needs_codes(message: Message, commands: Sequence[Found]) -> bool:
    """A moderator's form comes from a browser that has signed in, which no forwarded letter allows."""
    return message.may_be_forged and not (
        message.is_form and all(each.command.moderator for each in commands)
    )


def _needs_receipt(update: Update, outcome: Outcome, commands: Sequence[Found]) -> bool:
    """Nobody is told that "no order was found" in a mail that gave commands, or accepted an invitation."""
    if outcome.has_orders or outcome.is_under_review:
        return True
    if commands:
        return any(found.command.name == "status" for found in commands)
    return not update.says("you_are_in") or bool(outcome.receipt and outcome.receipt.questions)


def _obey(request: Request, commands: Sequence[Found], told: set[int], *, is_frozen: bool) -> set[int]:
    """Gives the members who get an update because of the message's commands."""
    game = request.game
    with _noting_who_is_told(game, told):
        carry_out_all(request, commands)
    rehearse_due(request, COMMANDS)
    if (due := game.record.log.due) and due.commands and not is_frozen:
        return told | {each.id for each in game.record.members}
    return told


@contextmanager
def _noting_who_is_told(game: HostedGame, members: set[int]) -> Iterator[None]:
    entries, told = len(game.ledger.fresh), _told(game)
    yield
    members |= {each for each, count in _told(game).items() if count > told.get(each, 0)}
    if any(to is None and is_news(entry) for entry, to in game.ledger.fresh[entries:]):
        listed = game.record.list_member
        members |= {listed.id} if listed else {each.id for each in game.record.members}


def _is_in(author: Author) -> bool:
    agenda = author.agenda()
    answer = agenda and agenda.answer(author.member.seat or "")
    return bool(agenda and answer and answer.is_in and agenda.call == author.call)


def _told(game: HostedGame) -> dict[int, int]:
    return {member: len(update.notices) for member, update in game.updates.members.items()}


def _take_orders(author: Author, contents: Contents, message: Message) -> Outcome:
    submission = contents.submission
    assert submission
    game, member, agenda_id, seat = author.game, author.member, author.agenda_id, submission.seat
    agenda = game.agendas[agenda_id]
    if not (game.record.hides_writers and contents.commands):  # The entry would name the seat that wrote.
        game.ledger.stir(seat, "".join(message.origin.references[-1:]))
    reviews = bool(game.record.terms.review) and not message.confirmed
    receipt = game.escrow(agenda_id).apply(submission, review=reviews)
    game.update(member).receipt, taken = receipt, receipt.taken
    if taken.reviewed:
        review.begin(game, agenda_id, member, seat)
    answer, call = agenda.answer(seat), agenda.call
    outcome = Outcome(receipt, call, too_late=bool(taken.too_late))
    outcome.advance_orders = any(each is not answer for each in taken.answered)
    if answer and any(answer is each for each in taken.answered):
        answer.how = "deputy" if member.role == "deputy" else answer.how
        outcome.is_in = answer.is_in
        if answer.is_in:  # The time of a correction would show that there was one.
            game.record.waits[agenda_id].arrived.setdefault(seat, message.arrived)
        play.note_answer(game, agenda_id)
    if taken.answered:
        game.log.note_answers(agenda_id, seat)
    if agenda_id == MAIN:
        game.record.between += [(call, seat, action) for action in taken.actions]
    play.proceed(game, agenda_id)
    receipt.closed = not (now := game.agenda(agenda_id)) or not now.frame(call)
    receipt.closed |= bool((waiting := play.waits_for_round(game, agenda_id)) and waiting.closes)
    if receipt.closed:  # The report tells what did happen, in place of what would.
        receipt.figures = []
        update = game.update(member)
        update.notices = [each for each in update.notices if not only_lists_enclosures(each)]
        receipt.stands = [replace(each, notes=[]) if each.is_open else each for each in receipt.stands]
    if call == game.calls(agenda_id) and not taken.answered and (taken.too_late or author.call != call):
        play.put_call(game, agenda_id, [member] if seat in agenda.awaited() else [])
    return outcome
