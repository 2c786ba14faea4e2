"""A command of a moderator who also plays waits as a proposal, until another player agrees."""

import re

from ...engine import Refused
from ...engine.grammar.words import bare
from ..game.anonymity import withheld
from ..game.events import ProposalWithdrawn, Proposed
from ..game.record import Member, Proposal
from ..updates import Update
from .base import Command, Found, Request
from .context import Context


def _moderators(request: Request) -> list[Member]:
    record = request.game.record
    return (
        record.same_person(request.member, "moderator") if request.member else record.with_role("moderator")
    )


def needs_agreement(request: Request) -> bool:
    record, moderators = request.game.record, _moderators(request)
    others = [
        each
        for each in record.with_role("player")
        if each.confirmed and not record.same_person(each, "moderator")
    ]
    return bool(others and moderators) and all(record.same_person(each, "player") for each in moderators)


def propose(request: Request, found: Found) -> None:
    game, record = request.game, request.game.record
    request.require_unfinished()
    number, agenda, by = record.log.length + 1, game.agenda(), _moderators(request)[0]
    call = request.call if request.member else agenda.call if agenda else 0
    record.proposals[number] = Proposal(by=by.id, line=found.line, block=found.block, call=call)
    shown = withheld(record, re.sub(r"\S+@\S+", "a new address", found.line))
    game.log.announce(
        Proposed(number=number, command=shown, detail=request.block if found.command.name == "amend" else [])
    )
    request.say("acknowledged")


def remind_of_waiting(request: Request) -> None:
    """A mail that says nothing else may be meant as agreement, so its author is told the words for that."""
    record, member = request.game.record, request.me()
    if record.proposals and member.role == "player" and not record.same_person(member, "moderator"):
        request.say("how_to_agree", numbers=list(record.proposals))


def _number(request: Request, verb: str) -> int:
    waiting = request.game.record.proposals
    number = int(request.words["number"] or (next(iter(waiting)) if len(waiting) == 1 else 0))
    if number not in waiting:
        raise Refused(
            f'Write "{verb} NUMBER". Waiting for agreement: {", ".join(map(str, waiting)) or "nothing"}.'
        )
    return number


def agreed(request: Request) -> tuple[Proposal, Request]:
    """Take the proposal that is agreed to. It is to be carried out as its moderator's request."""
    game, record = request.game, request.game.record
    request.my_seat()
    number, member = _number(request, "agree"), request.me()
    if bare(request.line) == "i agree" and (
        member.unsent or Context(game, member, request.agenda_id).has_questions
    ):
        raise Refused(
            "That may be meant for the moderator's proposal, or for what the judge has asked you. "
            f'For the proposal, write "agree {number}".'
        )
    proposal = record.proposals.pop(number)
    if record.same_person(member, "moderator"):
        raise Refused("It takes a player who does not moderate to agree.")
    moderator = record.member(proposal.by)
    update = game.update(moderator) if moderator else Update()
    return proposal, Request(
        request.transaction,
        game,
        moderator,
        update,
        call=proposal.call,
        agreed=request.by,
        budget=request.budget,
    )


def withdraw(request: Request) -> None:
    number = _number(request, "withdraw proposal")
    del request.game.record.proposals[number]
    request.game.log.announce(ProposalWithdrawn(number=number))
    request.say("acknowledged")


WITHDRAW = Command(
    "withdraw proposal [NUMBER]",
    "Take back a command that waits for a player to agree.",
    r"(?:i )?(?P<verb>withdraw|cancel|retract|drop|take back) (?:(?:my |the |that )?(?P<named>proposal) ?)?"
    r"#?(?P<number>\d{1,9})?(?:,? because .+)?",
    withdraw,
    moderator=True,
    when=lambda game, words: (
        bool(words["named"])
        or (words["verb"].lower() != "cancel" and int(words["number"] or 0) in game.record.proposals)
    ),
)
