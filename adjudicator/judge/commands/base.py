"""What a command is: its words, one as it was found in a message, and one as it is carried out."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any, Literal

from ...engine import Refused, Seat
from ...engine.catalog import find_seat
from ...engine.events import Audience
from ...engine.grammar.words import tidy, unbulleted
from ..game.events import NamedFile
from ..game.hosted import HostedGame
from ..game.record import MAIN, Member
from ..game.transaction import Transaction
from ..updates import Update
from .budget import LOOK_UP, Budget


class Unclear(Refused):
    """A command that could be meant in more than one way, with what to send for each."""

    def __init__(self, cause: str, offers: Sequence[str]) -> None:
        super().__init__(cause)
        self.offers = list(dict.fromkeys(offers))


class TrialEnds(Exception):
    """A command on trial has come to its dice, and has found nothing wrong so far."""


@dataclass
class Request:
    """One command as it is carried out: who gave it, in which game, and its words."""

    transaction: Transaction
    game: HostedGame
    member: Member | None
    """`None` at the command line."""
    update: Update
    line: str = ""
    words: dict[str, str] = field(default_factory=dict)
    block: list[str] = field(default_factory=list)
    seat: Seat | None = None
    """Whose secrets the asker may see."""
    agenda_id: int = MAIN
    call: int = 0
    address: str = ""
    budget: Budget = field(default_factory=Budget)
    """Shared by all the commands of one mail."""
    reason: str = ""
    agreed: str = ""
    unconfirmed: list[str] | None = None
    """If the mail has only a key to prove it: its lines that would move a seat, and so wait for a code."""
    dispute: int | None = None
    files: list[NamedFile] = field(default_factory=list)
    is_trial: bool = False
    """It came with orders, and is only being checked. What dice would give must stay unknown."""
    released_in: int | None = None
    """The agenda that is running, and has just published the orders that it came with."""
    audience: Audience = None
    """Who sees its rolls."""

    @property
    def by(self) -> str:
        return self.game.record.title(self.member) if self.member else "the moderator"

    def say(self, macro: str, /, **values: Any) -> None:
        self.update.say(macro, **values)

    def me(self) -> Member:
        if self.member is None:
            raise Refused("That command comes by mail, from a member of the game.")
        return self.member

    def my_seat(self) -> Seat:
        if not self.seat or self.me().role != "player":
            raise Refused("Only the holder of a seat can do that.")
        return self.seat

    def seat_named(self, typed: str) -> Seat:
        return find_seat(self.game.record.seats, typed)

    def require_mail(self) -> None:
        if self.game.host.is_local:
            raise Refused("That is for a game by mail. Here everyone plays at one keyboard.")

    def private_address(self, typed: str) -> str:
        self.require_mail()
        if (address := self.game.host.policy.outsider(typed)) == self.game.record.list_address:
            raise Refused("That is the list's address. Private letters cannot go there.")
        self.transaction.refuse_a_list(address)
        return address

    def require_unfinished(self) -> None:
        if self.game.record.phase == "finished":
            raise Refused("The game is over, and its secrets are out.")


@dataclass(frozen=True)
class Command:
    """Something that a member may ask of the judge itself, in any game."""

    usage: str
    help: str
    pattern: str
    """Matches the whole line, in any case. Its named groups are the request's `words`."""
    run: Callable[[Request], None]
    trigger: str = ""
    """A line that starts like this, but does not match, is a mistake to report."""
    block: Literal["", "message", "text", "turn", "rest", "secret"] = ""
    """It takes the lines below: a `message`, a `secret`, a `text` or a `turn` up to `done`, or the `rest`."""
    follows: Callable[[str, Sequence[str]], int] | None = None
    """Given its line and those below, how many of them it takes."""
    throws: bool = False
    """It rolls, moves cards or reveals. If it comes with orders, it waits until those are published."""
    throws_openly: bool = False
    """Its words hold no secret, so they are published while its dice wait for a beacon."""
    while_frozen: bool = False
    """It may be given while the game waits for a round of the beacon."""
    may_hide: bool = False
    """Its line may name a secret, and so is never left in a text that is to be published."""
    moderator: bool = False
    reasoned: bool = False
    """It needs a reason, is published, and needs a second player if the moderator plays."""
    wordy: bool = False
    """Its text runs on to the next empty line."""
    reads: bool = False
    """It changes nothing, so the command line may run it too."""
    retells: bool = False
    """It only sends its asker something again, though the command line has no use for it."""
    before_orders: bool = False
    """It is carried out before the message's orders, which may end the turn that it is about."""
    work: int = 0
    """Its share of a mail's budget, if that is not the usual one."""
    moves_seat: Callable[[HostedGame, Member, Mapping[str, str]], bool] = lambda game, member, words: False
    """Would it change who can act for a seat, or moderate? A forwarded letter must not be enough for that."""
    when: Callable[[HostedGame, Mapping[str, str]], bool] = lambda game, words: True
    """Tells the command from a line of a game's free text that happens to match."""

    @cached_property
    def name(self) -> str:
        return re.match(r"[a-z ]+", self.usage)[0].strip()  # type: ignore[index]

    @property
    def changes_nothing(self) -> bool:
        return self.reads or self.retells

    @property
    def cost(self) -> int:
        return self.work or (LOOK_UP if self.changes_nothing or self.reasoned or self.wordy else 1)

    @cached_property
    def _compiled(self) -> tuple[re.Pattern[str], re.Pattern[str] | None, bool]:
        """Its pattern, its trigger, and whether it is first tried on the line as that was written."""
        trigger = re.compile(self.trigger, re.I) if self.trigger else None
        return re.compile(self.pattern, re.I), trigger, self.wordy or self.block in ("message", "secret")

    def read(self, line: str) -> "Found | None":
        pattern, trigger, as_written = self._compiled
        for each in _wordings(line, as_written):
            if found := pattern.fullmatch(each):
                return Found(
                    self, line, {key: (said or "").strip() for key, said in found.groupdict().items()}
                )
        return Found(self, line, None) if trigger and trigger.match(plain_line(line)) else None


@dataclass
class Found:
    """A command in a message, with the lines that belong to it."""

    command: Command
    line: str
    words: dict[str, str] | None
    """`None` if the line only resembles the command."""
    block: list[str] = field(default_factory=list)
    refusal: str = ""
    """Why it cannot be carried out as it was written."""
    stays: bool = False
    """Its line may be free text or prose, and is left for the rules too."""
    doubt: str = ""
    """Why its text must wait until its author has seen it."""
    left_out: list[str] = field(default_factory=list)
    """The lines that may or may not be the end of its text."""
    written: list[str] = field(default_factory=list)
    """The whole of a reply to press that may have been meant as orders."""
    row: int = 0
    """Its line's index in the message."""
    files: list[NamedFile] = field(default_factory=list)

    @property
    def is_exact(self) -> bool:
        return self.words is not None and not self.refusal


_LONGEST = 1000
_GREETED = re.compile(r"^(?:hi|hello|hey|dear)(?: judge| there)?[,!] |(?<=\?) (?:thanks|thank you)\W*$", re.I)
_ASKS = re.compile(r"(?:can|could|would|will) you (?:please |kindly )?(.+?)\??", re.I)
_COURTESY = re.compile(
    r"^(?:please,? )?(?:(?:(?:send|show|give|tell) me|what(?: is|['’]?s)) (?:the |my |a )?"
    r"(?=(?:game |current )?(?:status|map|log|history)))?"
    r"|(?:,? please|[,.] thanks|[,.] thank you)\W*$",
    re.I,
)


@lru_cache(maxsize=1)
def plain_line(line: str) -> str:
    """The line without the bullet, the stress and the courtesy that people put around a command."""
    text = _GREETED.sub("", unbulleted(tidy(line[: 4 * _LONGEST]))[:_LONGEST])
    text = _COURTESY.sub("", asked[1] if (asked := _ASKS.fullmatch(text)) else text)
    return text.strip('*_"“”') if text[:1] in "*_" else text


@lru_cache(maxsize=2)
def _wordings(line: str, as_written: bool) -> tuple[str, ...]:
    text = plain_line(line)
    return tuple(dict.fromkeys([*([tidy(line)] if as_written else []), text.rstrip(".! "), text]))
