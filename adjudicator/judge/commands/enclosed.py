"""A command that came with orders: tried now without dice, and carried out when they are published."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from ...engine import Refused, Seat
from ...engine.agenda.enclosure import Enclosure, Waiting
from ...engine.events import Opened
from ..game.hosted import HostedGame
from ..game.record import MAIN
from ..game.transaction import Transaction
from ..updates import Update
from .base import Found, Request, TrialEnds, plain_line
from .card_wishes import is_at_random
from .registry import COMMANDS
from .running import refuse, run


class EnclosedCommand(Enclosure):
    """A command as it was read, so that a later release cannot read it another way."""

    usage: str
    line: str
    words: dict[str, str]
    block: list[str]
    member: int

    @classmethod
    def of(cls, found: Found, member: int) -> "EnclosedCommand":
        return cls(
            text=re.sub("([,:;]);", r"\1", "; ".join(filter(None, [found.line, *found.block]))),
            within=plain_line(found.line) if found.stays else "",
            usage=found.command.usage,
            line=found.line,
            words=found.words or {},
            block=found.block,
            member=member,
        )

    def release(self, game: Any, waiting: Waiting) -> None:
        """The rules are running, so nothing here may be undone: each such command checks before it acts."""
        assert isinstance(game, HostedGame)
        record = game.record
        command = next(each for each in COMMANDS if each.usage == self.usage)
        audience = waiting.to if waiting.agenda != MAIN else None
        to = (waiting.seat,) if command.may_hide and not is_at_random(self.words) else audience
        game.log.write_down(Opened(seals=[self.seal], printed=False, to=to, turn=record.turn), waiting.agenda)
        if not (member := record.member(self.member) or record.holder(waiting.seat)):
            return
        request = Request(
            Transaction(game.host, game.db), game, member, game.update(member), seat=waiting.seat
        )
        request.released_in, request.audience = waiting.agenda, audience
        try:
            run(request, Found(command, self.line, self.words, self.block))
        except Refused as refusal:
            refuse(request, self.line, refusal)

    def rehearse(self, game: Any, seat: Seat, agenda: int) -> None:
        command = next(each for each in COMMANDS if each.usage == self.usage)
        member = game.record.member(self.member) or game.record.holder(seat)
        request = Request(Transaction(game.host, game.db), game, member, Update(), seat=seat)
        request.released_in = agenda
        with suppress(Refused):
            run(request, Found(command, self.line, self.words, self.block))


def sound_among(request: Request, commands: Sequence[Found]) -> list[Found]:
    """Those that could be carried out now, one after another. Their author is told of the others."""
    sound, refused = list[Found](), list[tuple[Found, Refused]]()
    trial = replace(request, update=Update(), is_trial=True)
    with request.transaction.trial():
        for found in commands:
            try:
                with suppress(TrialEnds):
                    request.budget.spend("work", found.command.cost)
                    request.budget.spend("text", sum(map(len, (found.line, *found.block))))
                    run(trial, found)
                sound.append(found)
            except Refused as refusal:
                refused.append((found, refusal))
    for found, why in refused:
        refuse(request, found.line, why)
    return sound
