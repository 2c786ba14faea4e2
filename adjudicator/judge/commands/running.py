"""Carrying out a message's commands. One that is refused changes nothing, and its author is told why."""

import re
from collections.abc import Callable, Sequence
from contextlib import nullcontext, suppress
from copy import deepcopy
from dataclasses import replace

from ...engine import Refused
from ..game import play
from ..game.anonymity import withheld
from ..game.due import Due, RoundNeeded
from ..game.hosted import HostedGame
from ..game.transaction import Transaction
from ..updates import Update
from . import due_commands, proposals, unsent
from .base import Command, Found, Request, Unclear, plain_line
from .budget import Budget
from .signatures import is_prose

_DISPUTE = re.compile(r"\(?(?:(?:for|on|settling|see) )?dispute #?(\d{1,9})\)?", re.I)
_REASON_APART = re.compile(r"(.+?)(?:,? (?:as|since)|[,.;:]| [-–—]+) ([^\d=@][^=@]*)", re.I)
_ADDRESSES = ("address", "who")
"""The words of a command that say where the judge is to write. They are never published."""


def run(request: Request, found: Found) -> None:
    command, record = found.command, request.game.record
    if found.words is None or found.refusal:
        raise Refused(found.refusal) if found.refusal else _how_to_write(found)
    due_commands.refuse_if_frozen(request, command)
    request = replace(request, line=found.line, words=found.words, block=found.block, files=found.files)
    if record.terms.anonymous and command.name != "create":
        _withhold_addresses(request)
    if command.reasoned:
        request.reason = request.words["reason"]
        if (named := _DISPUTE.search(found.line)) and int(named[1]) in record.disputes:
            request.dispute = int(named[1])
        elif named and found.words.get("on"):
            raise Refused(
                f"Dispute {named[1]} is not open. Open: {', '.join(map(str, record.disputes)) or 'none'}."
            )
    if request.unconfirmed is not None and command.moves_seat(request.game, request.me(), found.words):
        _try_out(request, command)
        request.unconfirmed.append(found.line)
    elif found.doubt and request.member:
        _try_out(replace(request, block=[*found.block, *found.left_out]), command)
        unsent.hold(request, found)
    elif command.reasoned and not request.agreed and proposals.needs_agreement(request):
        _try_out(request, command)
        proposals.propose(request, found)
    else:
        command.run(request)


def _how_to_write(found: Found) -> Refused:
    command, typed = found.command, plain_line(found.line).rstrip(".!:, ")[:200]

    def would_do(line: str) -> bool:
        return command.reasoned and bool((mended := command.read(line)) and mended.is_exact)

    parts = None if command.block else _REASON_APART.fullmatch(typed)
    if parts and is_prose(parts[2]) and would_do(offer := f"{parts[1]} because {parts[2]}"):
        return Unclear('Its reason, which is published, must follow the word "because".', [offer])
    if would_do(with_reason := f"{typed} because REASON"):
        return Refused(f'It needs a reason, which is published. Send it again as "{with_reason}".')
    return Refused(f'Write it as "{command.usage}".')


def _withhold_addresses(request: Request) -> None:
    record = request.game.record
    words = {
        key: said if key in _ADDRESSES else withheld(record, said) for key, said in request.words.items()
    }
    block = [withheld(record, line) for line in request.block]
    if (words, block) != (request.words, request.block):
        request.update.unsay("address_withheld")
        request.say("address_withheld")
    request.line, request.words, request.block = withheld(record, request.line), words, block


def refuse(request: Request, line: str, refusal: Refused) -> None:
    request.say("refused", line=line[:200], cause=str(refusal))
    if isinstance(refusal, Unclear):
        request.say("offers", offers=refusal.offers)


def _try_out(request: Request, command: Command) -> None:
    """Its author hears of a mistake now, and not once it has been agreed to."""
    with suppress(RoundNeeded), request.transaction.trial():
        command.run(replace(request, update=Update(), budget=deepcopy(request.budget)))


def _attempt(request: Request, found: Found, check: Callable[[], None] = lambda: None) -> bool:
    try:
        if not found.command.changes_nothing:
            request.budget.spend("text", sum(map(len, (found.line, *found.block))))
        with nullcontext() if found.command.changes_nothing else request.transaction.undoable():
            run(request, found)
            check()
    except Refused as refusal:
        refuse(request, found.line, refusal)
        if found.files:
            request.say(
                "files_refused", refused=[(file.name, "It was to go with that.") for file in found.files]
            )
        return False
    return True


def carry_out(request: Request, found: Found) -> bool:
    game = request.game
    try:
        if found.is_exact and not found.doubt and due_commands.follows_one_that_waits(request, found.command):
            raise RoundNeeded
        if not _attempt(request, found):
            return False
    except RoundNeeded:
        due_commands.keep(request, found)
        return True
    for agenda_id in list(game.record.waits):
        if not found.command.changes_nothing:
            play.proceed(game, agenda_id)
    return True


def carry_out_due(transaction: Transaction, game: HostedGame, due: Due, commands: Sequence[Command]) -> None:
    """With a round, a command may make only the rolls that were frozen for it."""
    start = len(game.ledger.fresh)
    for request, found in due_commands.as_given(transaction, game, due.commands, commands):
        _attempt(request, found, lambda: due_commands.require_as_frozen(game, due, start))


def rehearse_due(request: Request, commands: Sequence[Command]) -> None:
    """Try the commands that wait for a round, and undo them, to list the rolls that they will make."""
    game, ledger = request.game, request.game.ledger
    if not (due := ledger.log.due) or not due.commands or ledger.is_frozen:
        return
    ledger.renew()
    start, ledger.has_round = len(ledger.fresh), True
    try:
        with request.transaction.trial():
            for given, found in due_commands.as_given(request.transaction, game, due.commands, commands):
                _attempt(replace(given, update=Update()), found)
            due.open_rolls, due.hidden_rolls = due_commands.rolls_since(game, start)
    finally:
        ledger.has_round = False
    ledger.log.due = due


def affordable(budget: Budget, commands: Sequence[Found]) -> tuple[list[Found], list[tuple[str, str]]]:
    """Those that one mail may hold, and the line and the cause of the first that it may not.

    A question that is asked twice running is answered once.
    """
    taken, asked = list[Found](), list[Found]()
    for found in commands:
        if any((each.command, each.line) == (found.command, found.line) for each in asked):
            continue
        try:
            budget.spend("work", found.command.cost)
        except Refused as refusal:
            return taken, [(found.line[:200], f"{refusal} Send this one and those below it in another.")]
        taken.append(found)
        asked = [*asked, found] if found.command.changes_nothing else []
    return taken, []


def carry_out_within_budget(request: Request, commands: Sequence[Found]) -> None:
    taken, refused = affordable(request.budget, commands)
    for found in taken:
        carry_out(request, found)
    for line, cause in refused:
        request.say("refused", line=line, cause=cause)


def carry_out_all(request: Request, commands: Sequence[Found]) -> None:
    unsent.forget_older(request, commands)
    carry_out_within_budget(request, commands)
    unsent.ask_about(request)
