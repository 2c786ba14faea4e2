"""Freezing a game until the beacon's round is out, and running its rules with that round."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta

from ...audit import dice
from ...engine import Seat
from ...engine.agenda.enclosure import Enclosure
from ...engine.model import tagged
from ..host import stamp
from . import play
from .due import Due
from .hosted import HostedGame
from .transaction import Transaction

LATE_AFTER = timedelta(minutes=15)
"""A round that is so long overdue is worth telling of. A host may well look only every five minutes."""


@dataclass(frozen=True)
class Awaited:
    """The round for which a frozen game waits."""

    round: int
    time: datetime
    chain: str
    beacon: str
    is_quicknet: bool
    is_late: bool


def awaited_round(game: HostedGame) -> Awaited | None:
    beacon, due = game.record.log.beacon, game.record.log.due
    if not (beacon and due and due.round):
        return None
    time = beacon.time_of(due.round)
    return Awaited(
        due.round, time, beacon.chain, beacon.name, beacon.is_quicknet, game.now > time + LATE_AFTER
    )


def freeze_if_due(game: HostedGame) -> None:
    """At the end of a transaction: commit the host to all that the round will decide, and tell every seat."""
    record, ledger, due = game.record, game.ledger, game.record.log.due
    if not due or due.round:
        return
    due.runs = {number: run for number, run in due.runs.items() if play.may_proceed(game, number)}
    if record.phase == "finished" or not (due.runs or due.commands) or not record.log.beacon:
        record.log.due = None
        return
    ledger.renew()
    game.updates.thawed, enclosed = False, _enclosed_rolls(game, due)
    for seat in record.seats:
        held = {**_held_for(game, due, seat), "enclosed": enclosed.get(seat, {})}
        ledger.append({"kind": "frozen", "seat": seat, **held}, (seat,))
    if due.commands:
        ledger.append({"kind": "frozen", "rolls": due.hidden_rolls}, ())
    due.round, due.since = record.log.beacon.round_after(game.now), game.now
    ledger.append(
        {
            "kind": "due",
            "round": due.round,
            "runs": [
                {"agenda": number, "closes": run.closes, "roots": _roots(game, number, run.closes)}
                for number, run in due.runs.items()
            ],
            "requests": [{"by": each.by, "lines": each.published} for each in due.commands],
            "rolls": due.open_rolls,
        }
    )
    _tell_seats(game, due)


def _enclosed_rolls(game: HostedGame, due: Due) -> dict[Seat, dict[str, int]]:
    """How many rolls each command makes that came with an answer. One more or less would shift the rest."""
    enclosed: list[tuple[int, Seat, Enclosure]] = []
    for number in due.runs:
        save = game.agendas[number].save
        enclosed += [(number, waiting.seat, waiting.enclosure) for waiting in save.enclosed]
        for seat in save.state.seats:
            enclosed += [
                (number, seat, each) for answer in save.answers_of(seat) for each in answer.enclosures
            ]
    if not enclosed:
        return {}
    ledger, transaction, counts = game.ledger, Transaction(game.host, game.db), dict[Seat, dict[str, int]]()
    transaction.games[game.row.id], ledger.has_round = game, True
    with transaction.trial():
        for number, seat, enclosure in enclosed:
            start = len(ledger.fresh)
            enclosure.rehearse(game, seat, number)
            rolls = sum(entry["kind"] == "roll" for entry, _ in ledger.fresh[start:])
            counts.setdefault(seat, {})[enclosure.seal] = rolls
    ledger.has_round, ledger.log.due = False, due
    return counts


def _roots(game: HostedGame, agenda_id: int, call: int) -> dict[Seat, str]:
    """Those that the call will close with, so that anyone can see at once that no answer has changed."""
    agenda = game.agendas[agenda_id]
    answers = {seat: agenda.answer(seat) for seat in (agenda.asks() if call == agenda.call else ())}
    return {
        seat: game.ledger.root(agenda_id, call, answer.seals)
        for seat, answer in answers.items()
        if answer and answer.is_in
    }


def _held_for(game: HostedGame, due: Due, seat: Seat) -> dict[str, object]:
    """The seals of each answer that these runs might use, and the seat's actions."""
    seals, actions = list[list[str]](), list[object]()
    for save in (game.agendas[number].save for number in due.runs):
        answers = [frame.answers[seat] for frame in save.agenda if seat in frame.answers]
        seals += [answer.seals for answer in (*answers, *save.ahead.get(seat, ()))]
        actions += [tagged(action) for actor, action in save.actions if actor == seat]
    return {"answers": seals, "actions": actions}


def _tell_seats(game: HostedGame, due: Due) -> None:
    """Each seat gets a letter of its own, since a list would only delay the proof that it carries."""
    record, asked = game.record, [each.member for each in due.commands]
    calls = [
        " and ".join(dict.fromkeys(ask.heading for ask in game.agendas[number].asks().values()))
        for number, run in due.runs.items()
        if run.closes
    ]
    requests = [(each.by, "; ".join(filter(None, each.published))) for each in due.commands]
    for member in record.members:
        has_written = member.id in game.updates.members and game.update(member).is_personal
        if member.role == "player" or member.id in asked or has_written:
            game.update(member).say("dice_are_due", due=awaited_round(game), calls=calls, requests=requests)


def thaw(game: HostedGame, signature: str | None, carry_out: Callable[[Due], None]) -> None:
    """Do what was due, and nothing else, with the round's `signature`; or with none, once the beacon is left.

    Even a pause does not stop it, since the same run with any other round would be a re-roll.
    """
    record, ledger, due = game.record, game.ledger, game.record.log.due
    assert due
    record.log.due, game.updates.thawed = None, True
    for wait in record.waits.values():
        wait.deadline = wait.deadline and wait.deadline + max(game.now - (due.since or game.now), timedelta())
    if signature:
        record.log.start = dice.stirred(record.log.start, signature)
        ledger.append({"kind": "round", "round": due.round, "signature": signature})
        ledger.has_round, record.leaving = True, None
    carry_out(due)
    for number, run in due.runs.items():
        if number in record.waits and game.may_run:
            play.advance(game, number, close=run.may_close)
    if signature:
        game.log.drain_all()
        ledger.spend_round()
    for number in list(record.waits):
        play.proceed(game, number)


def status_of(game: HostedGame) -> dict[str, object] | None:
    due = awaited_round(game)
    return {"round": due.round, "time": stamp(due.time), "late": due.is_late} if due else None
