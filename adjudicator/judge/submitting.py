"""A member's message: its orders go into escrow, and its commands are carried out."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from .commands.base import Found, Request
from .commands.enclosing import Brought, enclose, once_closed
from .commands.proposals import remind_of_waiting
from .commands.registry import COMMANDS
from .commands.running import carry_out_all, carry_out_within_budget, rehearse_due
from .commands.voting import remind_of_votes
from .game import host_first, host_seats, play, review
from .game.absences import note_return
from .game.freezing import awaited_round
from .game.hosted import HostedGame
from .game.record import MAIN
from .game.telling import is_news
from .game.transaction import Transaction
from .messages import MOST_STEPS, Author, Contents, Message, contents_of, read
from .updates import Outcome, Update

_TOO_MUCH = (
    f"Reading it would take more than the limit of {MOST_STEPS:,} steps, so nothing in it counts, and all "
    "that you sent before stands. Send your orders again without other text or quotes, or in several mails."
)


def submit(transaction: Transaction, author: Author, message: Message, *, obey: bool = True) -> Outcome:
    """Take a message's orders and then, unless told not to `obey`, carry out its commands."""
    game, member = author.game, author.member
    update = game.update(member)
    update.agenda_id, update.origin = author.agenda_id, message.origin
    if not (frozen := awaited_round(game)):
        note_return(game, member)
        host_seats.take_note(game)
    contents = contents_of(author, message)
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
            contents = contents_of(author, message)  # They may have ended the game, or begun it.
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
        if commands and not update.receipt and not update.says("you_are_in") and contents.talk:
            update.say("passed_over", said=contents.talk)
        if not (commands or contents.says_something):
            remind_of_waiting(request)
            remind_of_votes(request)
        outcome.others_told = len(_obey(request, later, told, is_frozen=bool(frozen)) - {member.id})
        if any(found.command.throws for found in later):
            _note_answer_by_cards(author, outcome)
    return outcome


def _note_answer_by_cards(author: Author, outcome: Outcome) -> None:
    """Cards move after the receipt is made, and may be all that the open call was waiting for."""
    receipt, agenda = outcome.receipt, author.agenda()
    if not receipt or receipt.is_in is not False:
        return
    is_open = bool(agenda and agenda.frame(receipt.call))
    if agenda and is_open and (agenda.call != receipt.call or author.member.seat in agenda.awaited()):
        return
    receipt.is_in, receipt.closed = True, not is_open
    receipt.stands = [each for each in receipt.stands if not each.is_open]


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
        update.notices = once_closed(update.notices)
        receipt.stands = [replace(each, notes=[]) if each.is_open else each for each in receipt.stands]
    if call == game.calls(agenda_id) and not taken.answered and (taken.too_late or author.call != call):
        play.put_call(game, agenda_id, [member] if seat in agenda.awaited() else [])
    return outcome
