"""A member's message, and what it says. Reading one changes nothing."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from itertools import takewhile

from ..engine import Action, Ask, Seat
from ..engine.agenda.agenda import Agenda
from ..engine.effort import TooMuchWork, at_most, spend_on
from ..engine.reading import reader
from ..engine.reading.courtesy import contact, farewell, may_sign, polite, postscript
from ..engine.reading.margins import Margins
from ..engine.reading.submission import Submission
from .commands.base import Found
from .commands.blocks import is_end
from .commands.context import Context
from .commands.due_commands import may_run_while_frozen
from .commands.files import BOARD
from .commands.finding import command_from_form, commands_in
from .commands.membership import join, watch
from .commands.picking import tidied
from .commands.preferences import PREFER
from .commands.secrets import SECRET
from .game import play
from .game.anonymity import withheld
from .game.hosted import HostedGame
from .game.record import MAIN, Member
from .updates import Attachment, Origin

MOST_STEPS = 300_000
GLANCE = 15_000
"""The steps for a message that proves nothing, which anyone could send."""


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
    def talk(self) -> list[str]:
        """The sentences beside its commands, leaving out greetings and a signature."""
        taken = {found.line for found in self.commands}
        lines = [line for line in tidied(self.rest) if line and line not in taken and not is_end(line)]
        above = list(takewhile(lambda line: not farewell(line), lines))
        said = [*above, *(line for line in lines[len(above) :] if postscript(line))]
        return [line for line in said if not (polite(line) or may_sign(line) or contact(line))]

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


def contents_of(author: Author, message: Message) -> Contents:
    if not message.is_form:
        margins = Margins(message.breaks, message.doubtful, message.dropped, message.unread)
        return read(author, message.lines, margins)
    context = Context(author.game, author.member, author.agenda_id)
    return Contents(author.game, [command_from_form(context, message.lines)], None)
