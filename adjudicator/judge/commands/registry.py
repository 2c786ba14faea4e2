"""All the commands, in the order in which a line is tried against them."""

from dataclasses import replace

from ..game.freezing import thaw
from ..game.hosted import HostedGame
from ..game.transaction import Transaction
from . import (
    absence,
    asking,
    beacon,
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
    preferences,
    press,
    proposals,
    reseating,
    secrets,
    signing_in,
    voting,
)
from .base import Command, Found, Request
from .running import carry_out_due, run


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
