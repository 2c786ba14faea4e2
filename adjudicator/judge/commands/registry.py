"""All the commands, and finding them in a message."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from itertools import takewhile

from ...engine import Refused
from ...engine.reading.courtesy import greeting
from ..game.freezing import thaw
from ..game.hosted import HostedGame
from ..game.transaction import Transaction
from . import (
    absence,
    asking,
    beacon,
    blocks,
    cancelling,
    cards,
    correcting,
    dice,
    escrows,
    explaining,
    files,
    hands,
    helping,
    inquiries,
    membership,
    moderating,
    other_judges,
    preferences,
    press,
    proposals,
    reseating,
    resembling,
    secrets,
    signing_in,
    unsent,
    voting,
)
from .asides import held_for_asides
from .base import Command, Found, Request
from .context import Context
from .picking import Picked, Read, below, pick_out, tidied
from .running import carry_out_due, run
from .signatures import signature_at


def _as_found(line: str) -> Found:
    """A line that was stored when it had been read as a command."""
    return next(found for command in COMMANDS if (found := command.read(line)) and found.is_exact)


def _agree(request: Request) -> None:
    proposal, as_moderator = proposals.agreed(request)
    run(as_moderator, replace(_as_found(proposal.line), block=proposal.block))
    request.say("acknowledged")


def _settle(request: Request) -> None:
    member, how = request.me(), request.words["how"]
    waiting, member.unsent = member.unsent, []
    if how == "drop":
        request.say("done", text="It is dropped, and nothing was sent.")
    elif how == "orders":
        member.unsent = [held for held in waiting if not held.written]
    for held in waiting if how in ("send", "all") else ():
        found, more = _as_found(held.line), held.left_out if how == "all" else []
        if found.command.block:
            found.block = [*held.block, *more]
        else:
            found = _as_found(" ".join([held.line, *filter(None, more)]))
        # One that moves a seat had its code before it was held.
        run(replace(request, call=held.call, unconfirmed=None), replace(found, files=held.files))


SETTLE = Command("send it", 'Send a text that the judge has shown you. "drop it" drops it.', "(?!)", _settle)
COMMANDS: tuple[Command, ...] = (
    helping.command(lambda: COMMANDS),
    *asking.COMMANDS,
    inquiries.ODDS,
    *dice.COMMANDS,
    *cards.COMMANDS,
    *hands.COMMANDS,
    *escrows.COMMANDS,
    *press.COMMANDS,
    SETTLE,
    *files.COMMANDS,
    *secrets.COMMANDS,
    cancelling.CANCEL,
    *absence.COMMANDS,
    *voting.COMMANDS,
    preferences.PREFER,
    *membership.COMMANDS,
    *beacon.players_commands(lambda request: thaw_game(request.transaction, request.game, None)),
    signing_in.SIGN_IN,
    *explaining.COMMANDS,
    Command(
        "agree NUMBER",
        "Let a command of a moderator who also plays go ahead.",
        r"(?:i )?agree(?: (?:to |with )?(?:proposal )?#?(?P<number>\d{1,9})(?:,? thank.{,30})?)?",
        _agree,
        when=lambda game, words: bool(words["number"] or game.record.proposals),
    ),
    proposals.WITHDRAW,
    *moderating.COMMANDS,
    *reseating.COMMANDS,
    *beacon.MODERATORS_COMMANDS,
    *correcting.COMMANDS,
)


def thaw_game(transaction: Transaction, game: HostedGame, signature: str | None) -> None:
    thaw(game, signature, lambda due: carry_out_due(transaction, game, due, COMMANDS))


def _reader(context: Context) -> Read:
    """Reads the lines of one message. The open call comes first, then commands, then what resembles one."""
    game, member = context.game, context.member
    assert game
    decks: list[str] = []
    has_seat = member is not None and member.role != "moderator"
    moderates = member is None or bool(game.record.same_person(member, "moderator"))

    def as_written(line: str) -> Found | None:
        near = None
        for found in filter(None, (command.read(line) for command in COMMANDS)):
            command, words = found.command, found.words
            if (
                words is None
                and command.moderator
                and has_seat
                and not resembling.lacks_reason(line, context)
            ):
                continue
            if words is not None and not (command.when(game, words) or cards.is_for(decks, found)):
                continue
            gives_way = command.may_hide or command is secrets.SECRET
            if gives_way and (context.is_typed_order(line) or context.has_heading(line)):
                continue
            if command.moderator and not moderates:
                near = near or resembling.only_the_moderator(found)
            elif words is None:
                near = near or found
            else:
                decks.extend(
                    [cards.name_of_new(words, game.record.name(context.seat))]
                    if command is cards.MAKE
                    else []
                )
                return found
        inquiry = inquiries.inquiry_in(game, context.seat or None, line)
        return inquiry if inquiry and not context.is_typed_order(line) else near

    @cache
    def read(line: str) -> Found | None:
        line, doubt = other_judges.in_our_words(line, context)
        found = press.of_another_kind(game, line) or cancelling.cancel_in(line, context) or as_written(line)
        if not (found and found.is_exact):
            found = other_judges.answered(line, context) or found
        found = found or resembling.misspelt(line, COMMANDS, as_written, context)
        found = found or dice.mentioned_in(line, context) or hands.mentioned_in(line, context)
        found = found or voting.mentioned_in(line, context) or preferences.bare_list(line, context)
        if found and found.command in (press.PRESS, press.ANONYMOUS):
            return press.to_likely_readers(replace(found, doubt=doubt or found.doubt), context)
        if found and found.command is preferences.PREFER:
            return found
        if found and not found.command.block and context.answers_call(line):
            return None
        return None if found and membership.is_only_assent(found, context) else found

    return read


def commands_in(
    context: Context,
    lines: Sequence[str],
    breaks: Sequence[int] = (),
    *,
    call: int | None = None,
    press_from: str = "",
) -> Picked:
    """The message answers `call`, or else the press that `press_from` wrote."""
    read, settles = _reader(context), []
    above_text = takewhile(
        lambda line: not (line and (found := read(line)) and found.command.block), tidied(lines)
    )
    if not press_from and (settled := unsent.settled_by(above_text, context, call)):
        at, how = settled
        settles = [Found(SETTLE, lines[at], {"how": how})]
        lines = [*lines[:at], "", *lines[at + 1 :]]
        if how == "orders" and context.member:
            written = [line for each in context.member.unsent for line in each.written]
            lines, breaks = [*lines[:at], *written, *lines[at:]], ()
    picked = pick_out(lines, breaks, read, context)
    if press_from and _is_for_the_writer(picked):
        found = press.PRESS.read(f"press to {press_from}")
        assert found
        found = blocks.reply(found, below(tidied(lines), 0, breaks, read, context))
        return Picked([held_for_asides(found, context)], [""] * len(lines))
    picked.commands = [*settles, *dice.as_one_request(picked.commands)]
    return picked


def command_from_form(context: Context, lines: Sequence[str]) -> Found:
    """The first line is the command. The rest was typed in a box of its own, so all of it is its text."""
    line, *text = lines
    if not (found := _reader(context)(line)):
        raise Refused(f'"{line[:60]}" is not a command that the judge knows.')
    if any(text) and not found.command.block:
        raise Refused("That command takes no lines below it. Send one command at a time.")
    return replace(found, block=text)


def _is_for_the_writer(picked: Picked) -> bool:
    """A reply to press is press, unless it addresses a message itself or has nothing but commands."""
    if any(found.command.block for found in picked.commands):
        return False
    prose = [line for line in tidied(picked.rest) if line and not greeting(line)]
    if any(not blocks.is_talk(found.line) and not found.stays for found in picked.commands):
        return signature_at(prose, begun=True) > 0
    return bool(picked.commands) or any(line and not blocks.is_end(line) for line in tidied(picked.rest))
