"""What the moderator's commands share: each gives a reason, and is published and logged."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Literal

from ...engine import fold
from ...engine.agenda.agenda import Agenda
from ..game.events import Moderated
from ..game.hosted import HostedGame
from ..game.record import Member
from .base import Command, Request, plain_line

BECAUSE = r",? (?:because(?: of)?|reason:) (?P<reason>.+)"
_CORRECTIONS = ("ruling", "adjust", "redo", "rewind", "rollback")


def publish(request: Request, what: str, detail: Sequence[str] = ()) -> None:
    game, dispute = request.game, request.dispute
    command = fold(plain_line(request.line)).split()[0].strip(":")
    disputed = game.record.disputes.pop(dispute) if dispute else None
    game.log.announce(
        Moderated(
            command=command,
            what=what,
            reason=request.reason,
            detail=list(detail),
            agreed=request.agreed,
            dispute=dispute,
            disputed_entry=disputed,
        )
    )
    request.say("acknowledged")
    request.update.unsay("disputes_open")
    if game.record.disputes and command in _CORRECTIONS:
        request.say("disputes_open", numbers=list(game.record.disputes))


def ruled(
    usage: str,
    text: str,
    pattern: str,
    run: Callable[[Request], None],
    block: Literal["", "text", "turn"] = "",
    when: Callable[[HostedGame, Mapping[str, str]], bool] = lambda game, words: True,
    moves_seat: Callable[[HostedGame, Member, Mapping[str, str]], bool] = lambda game, member, words: False,
) -> Command:
    verbs = re.match(r"\(\?:[^)]*\)|\w+", pattern)[0]  # type: ignore[index]
    return Command(
        f"{usage} because REASON",
        text,
        pattern + BECAUSE,
        run,
        trigger=rf"(?!let |wait ){verbs}(?: |$)|" + re.sub(r"\(\?P<\w+>", "(?:", pattern) + "$",
        block=block,
        moderator=True,
        reasoned=True,
        when=when,
        moves_seat=moves_seat,
    )


def in_play(request: Request) -> Agenda:
    request.require_unfinished()
    return request.game.main()
