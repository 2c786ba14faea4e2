"""The rolls, cards and reveals in a draft, which go with its orders as those in a mail do."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..engine import Caution, Refused
from ..engine.agenda.save import Answer, Question
from ..engine.escrow.drafts import DraftLine
from ..engine.reading.keywords import quoted
from .commands.base import Found, Request
from .commands.context import Context
from .commands.enclosed import EnclosedCommand, sound_among
from .commands.finding import commands_in
from .commands.hands import without_needless_warnings
from .game.transaction import Transaction
from .messages import Author
from .updates import Update

_WAITS = "This is done when you send it, or with your orders when those are published."
_NO_ORDER = "This is a command that cannot go with orders. Take it out, and type it by itself."


@dataclass
class DraftedCommands:
    """What some lines of a draft hold other than orders."""

    rest: Sequence[str]
    """The lines that are left for the rules."""
    found: Sequence[Found] = ()

    @classmethod
    def among(cls, author: Author, lines: Sequence[str]) -> "DraftedCommands":
        context = Context(author.game, author.member, author.agenda_id)
        # Below "done", a roll is no part of a sealed text.
        picked = commands_in(context, ["done", *lines, "done"], (), call=author.call, press_from="")
        left = {
            each.row: "" if each.stays else picked.rest[each.row]
            for each in picked.commands
            if _has_own_line(each)
        }
        rest = (left.get(row, line) for row, line in enumerate(lines, 1))
        return cls([line for line in rest if line], without_needless_warnings(picked.commands))

    @property
    def own_lines(self) -> list[Found]:
        return list(filter(_has_own_line, self.found))

    @property
    def may_go_with_orders(self) -> bool:
        return all(map(_may_wait, self.own_lines))

    @property
    def entries(self) -> list[DraftLine]:
        return list(map(_entry, self.own_lines))

    @property
    def cautions(self) -> list[Caution]:
        """Of free text that names a card or a roll, and does not ask for it."""
        return [
            Caution(f'"{quoted(each.line) or each.line}": {each.refusal}')
            for each in self.found
            if not _has_own_line(each)
        ]

    def try_out(self, transaction: Transaction, author: Author) -> None:
        """Raises `Refused` if one could not be carried out. Nothing is changed, and no die is thrown."""
        update = Update()
        request = Request(transaction, author.game, author.member, update, agenda_id=author.agenda_id)
        request.call, request.seat = author.call, author.seat_seen()
        sound_among(request, self.own_lines)
        for macro, values in update.notices:
            if macro == "refused":
                raise Refused(f'Nothing was sent, because of "{values["line"]}". {values["cause"]}')


def _has_own_line(found: Found) -> bool:
    """A line that begins as a roll or a card command does is no free text, even if it cannot be read."""
    is_a_slip = found.command.throws and found.line.lower().startswith(f"{found.command.name} ")
    return is_a_slip or not found.stays


def _may_wait(found: Found) -> bool:
    return found.command.throws and not found.block


def _entry(found: Found) -> DraftLine:
    if _may_wait(found) and not found.refusal:
        return DraftLine(found.line, notes=[_WAITS])
    return DraftLine(found.line, question=Question(line=found.line, cause=found.refusal or _NO_ORDER))


def waiting_commands(answer: Answer | None) -> list[str]:
    """The lines of those that have been sent with this answer."""
    enclosed = answer.enclosures if answer else ()
    return [
        each.line
        for each in enclosed
        if isinstance(each, EnclosedCommand) and not (each.within or each.block)
    ]
