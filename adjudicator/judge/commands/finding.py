"""Finding the commands in a message, and telling them from its orders and its talk."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from itertools import takewhile

from ...engine import Refused
from ...engine.reading.courtesy import greeting
from . import (
    absence,
    blocks,
    cancelling,
    cards,
    dice,
    hands,
    inquiries,
    membership,
    other_judges,
    preferences,
    press,
    resembling,
    secrets,
    unsent,
    voting,
)
from .asides import held_for_asides
from .base import Found
from .context import Context
from .picking import Picked, below, pick_out, tidied
from .press_readers import to_likely_readers
from .registry import COMMANDS, SETTLE
from .signatures import signature_at

_OFTEN_SAID = (*voting.COMMANDS, *absence.COMMANDS)


class _LineReader:
    """Reads the lines of one message. The open call comes first, then commands, then what resembles one."""

    def __init__(self, context: Context) -> None:
        assert context.game
        self._context, self._game, member = context, context.game, context.member
        self._has_seat = member is not None and member.role != "moderator"
        self._moderates = member is None or bool(self._game.record.same_person(member, "moderator"))
        self._new_decks: list[str] = []
        """The decks that earlier lines of this message make."""

    def read(self, line: str) -> Found | None:
        context = self._context
        line, doubt = other_judges.in_our_words(line, context)
        found = press.of_another_kind(self._game, line) or cancelling.cancel_in(line, context)
        found = found or self._as_written(line)
        if not (found and found.is_exact):
            found = other_judges.answered(line, context) or found
        if not (found := found or self._resembled(line)):
            return None
        if found.command in (press.PRESS, press.ANONYMOUS):
            return to_likely_readers(replace(found, doubt=doubt or found.doubt), context)
        if found.command is preferences.PREFER:
            return found
        is_for_the_call = not found.command.block and context.answers_call(line)
        return None if is_for_the_call or membership.is_only_assent(found, context) else found

    def _resembled(self, line: str) -> Found | None:
        context = self._context
        return (
            resembling.misspelt(line, COMMANDS, self._as_written, context)
            or dice.mentioned_in(line, context)
            or hands.mentioned_in(line, context)
            or secrets.mentioned_in(line, context)
            or voting.mentioned_in(line, context)
            or preferences.bare_list(line, context)
            or press.meant_as_press(line, context)
        )

    def _as_written(self, line: str) -> Found | None:
        """The first command that the line is exactly; or else a question, or a command written wrongly."""
        context, near = self._context, None
        for found in filter(None, (command.read(line) for command in COMMANDS)):
            if not self._may_be_meant(found):
                continue
            if found.command.moderator and not self._moderates:
                near = near or resembling.only_the_moderator(found)
            elif found.words is None:
                near = near or found
            else:
                if found.command is cards.MAKE:
                    self._new_decks.append(
                        cards.name_of_new(found.words, self._game.record.name(context.seat))
                    )
                return found
        inquiry = inquiries.inquiry_in(self._game, context.seat or None, line)
        return inquiry if inquiry and not context.is_typed_order(line) else near

    def _may_be_meant(self, found: Found) -> bool:
        """A player's move or order may happen to read like a command."""
        context, command, line = self._context, found.command, found.line
        if found.words is None:
            if command.moderator and self._has_seat and not resembling.lacks_reason(line, context):
                return False
        elif not (command.when(self._game, found.words) or cards.is_for(self._new_decks, found)):
            return False
        gives_way = command.may_hide or command is secrets.SECRET
        return not (gives_way and (context.is_typed_order(line) or context.has_heading(line)))


def commands_in(
    context: Context,
    lines: Sequence[str],
    breaks: Sequence[int] = (),
    *,
    call: int | None = None,
    press_from: str = "",
) -> Picked:
    """The message answers `call`, or else the press that `press_from` wrote."""
    read, settles = cache(_LineReader(context).read), []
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
    if press_from and _is_for_the_writer(picked, lines):
        found = press.PRESS.read(f"press to {press_from}")
        assert found
        found = blocks.reply(found, below(tidied(lines), 0, breaks, read, context))
        return Picked([held_for_asides(found, context), *_only_said(picked)], [""] * len(lines))
    picked.commands = [*settles, *dice.as_one_request(picked.commands)]
    return picked


def command_from_form(context: Context, lines: Sequence[str]) -> Found:
    """The first line is the command. The rest was typed in a box of its own, so all of it is its text."""
    line, *text = lines
    if not (found := _LineReader(context).read(line)):
        raise Refused(f'"{line[:60]}" is not a command that the judge knows.')
    if any(text) and not found.command.block:
        raise Refused("That command takes no lines below it. Send one command at a time.")
    return replace(found, block=text)


def _only_said(picked: Picked) -> list[Found]:
    """`I accept a draw` in a reply to press is no vote, and its author must not think that it was."""
    cause = (
        "In a reply to press, those words are only for its writer. For the judge to act on them, send them "
        "in reply to a letter that is not press."
    )
    return [
        Found(found.command, found.line, None, refusal=cause)
        for found in picked.commands
        if found.is_exact and blocks.is_talk(found.line) and found.command in _OFTEN_SAID
    ]


def _is_for_the_writer(picked: Picked, lines: Sequence[str]) -> bool:
    """A reply to press is press, unless it addresses a message itself or has nothing but commands."""
    if any(found.command.block for found in picked.commands):
        return False
    prose = [line for line in tidied(picked.rest) if line and not greeting(line)]
    if any(not blocks.is_talk(found.line) and not found.stays for found in picked.commands):
        opening = next(line for line in tidied(lines) if line and not greeting(line))
        return opening in prose or signature_at(prose, begun=True) > 0  # No signature opens a message.
    return bool(picked.commands) or any(line and not blocks.is_end(line) for line in tidied(picked.rest))
