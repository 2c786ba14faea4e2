"""Sending a draft or a typed command to the judge, once and only to the call that it was written for."""

from base64 import b64encode
from collections.abc import Sequence

from ...engine import Refused
from ...engine.effort import TooMuchWork, at_most
from ...judge import api
from ...judge.updates import Origin, Update
from ...reports.story import show_position, tell
from ..door import Door, Visitor
from ..rendering import blocks_html
from .asking import MOST_STEPS, Send
from .desk import Desk
from .showing import Data
from .sitting import Sitting, sent_lines

CLOSED = "Nothing was sent: that call has closed meanwhile."
_CHANGED = (
    "Nothing was sent: other orders of yours have come in for this call meanwhile. "
    "They are shown below your draft. To replace them, send again."
)


def message_from(sitting: Sitting, lines: Sequence[str], once: str, *, confirmed: bool) -> api.Message:
    member, game = sitting.member, sitting.game
    assert member
    address = sitting.visitor.address or next(iter(member.confirmed), "")
    # A seat's first message stirs the dice. At home it must not, or --seed would repeat nothing.
    references = () if game.host.is_local else (f"<{once}@page.invalid>",)
    return api.Message(lines, game.now, Origin(address, references), confirmed=confirmed)


def is_new(sitting: Sitting, once: str) -> bool:
    if not (member := sitting.member):
        raise Refused("Only the members of a game can write to it.")
    return member.note_from_page(once)


def _lines_to_send(desk: Desk, drafter: api.Drafter, author: api.Author) -> list[str]:
    """The draft's rolls and cards take the place of those that wait. They stand below the end of its text."""
    commands = [*(f"cancel {line}" for line in api.waiting_commands(drafter.sent)), *desk.command_lines]
    orders = drafter.message(desk.order_lines or ([""] if commands else []))
    if not (lines := [*orders, *commands]):
        raise Refused("Nothing was sent: the draft is empty.")
    if (contents := api.read(author, lines)).too_long:
        raise TooMuchWork
    if strays := [each.line for each in contents.commands if not (each.stays or each.line in commands)]:
        raise Refused(f'Nothing was sent: "{strays[0]}" is a command. Take it out of the draft.')
    return lines


def send(door: Door, visitor: Visitor, asked: Send) -> Data:
    with door.changing(visitor) as transaction:
        sitting = Sitting(visitor, transaction.named(visitor.game), asked.who)
        if not is_new(sitting, asked.once):
            return {"html": ""}
        with at_most(MOST_STEPS):
            desk = Desk(sitting, asked)
        drafter, author = desk.drafter, sitting.author(desk.sheet.agenda)
        if not (drafter and author) or desk.sandbox or desk.moment != asked.moment:
            raise Refused(CLOSED)
        if asked.stamp != sitting.stamp(drafter) and desk.draft.lines != sent_lines(drafter):
            raise Refused(_CHANGED)
        if not desk.draft.is_sound or desk.draft.lines != asked.lines:
            raise Refused("Nothing was sent: the draft needs another look, since the game has changed.")
        lines = _lines_to_send(desk, drafter, author)
        if api.awaited_round(sitting.game):
            raise Refused("Nothing was sent: the game waits for its dice. Your draft is kept.")
        if desk.command_lines:
            desk.commands.try_out(transaction, author)
        outcome = door.submit(transaction, author, message_from(sitting, lines, asked.once, confirmed=True))
        if outcome.receipt and (late := outcome.receipt.taken.too_late):
            raise Refused(f"Nothing was sent. {late[0].cause}")
        return answer_to(sitting, sitting.game.update(author.member))


def _command_lines(sitting: Sitting, asked: Send) -> tuple[api.Author, list[str], bool]:
    """Gives the author, the lines, and whether they only ask something. Orders belong in the draft."""
    if not (author := sitting.author(asked.sheet.agenda if asked.sheet else api.MAIN)):
        raise Refused("Only the members of a game can write to it.")
    lines = list(asked.typed)
    if any(each.command.block for each in api.read(author, lines).commands):
        lines.append("done")
    contents = api.read(author, lines)
    if contents.has_orders or not contents.commands:
        raise Refused("Type a command by itself, with no orders beside it.")
    return author, lines, all(each.command.reads for each in contents.commands)


def say(door: Door, visitor: Visitor, asked: Send) -> Data:
    with api.view(visitor.host, visitor.game) as (game, _):
        sitting = Sitting(visitor, game, asked.who)
        author, lines, only_asks = _command_lines(sitting, asked)
        if only_asks:  # Nothing is stored, so no letter is sent.
            api.submit(
                api.Transaction(game.host, game.db), author, message_from(sitting, lines, "", confirmed=True)
            )
            return answer_to(sitting, game.update(author.member))
    with door.changing(visitor) as transaction:
        sitting = Sitting(visitor, transaction.named(visitor.game), asked.who)
        if not is_new(sitting, asked.once):
            return {"html": ""}
        author, lines, _ = _command_lines(sitting, asked)
        door.submit(transaction, author, message_from(sitting, lines, asked.once, confirmed=False))
        return answer_to(sitting, sitting.game.update(author.member))


def answer_to(sitting: Sitting, update: Update) -> Data:
    writer = sitting.writer()
    for macro, values in update.notices:
        writer.write(macro, **values)
    tell(writer, update.retold)
    if update.position and sitting.main:
        show_position(writer, sitting.main.ruleset, sitting.view, sitting.viewer)
    files = [{"name": each.name, "data": b64encode(each.data).decode()} for each in update.attachments]
    return {"html": blocks_html(writer.page.blocks), "files": files}
