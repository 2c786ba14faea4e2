"""What the clock does to a game: reminders, deadlines, fallbacks and the weekly digest."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial

from ...engine import Seat
from ...engine.agenda.agenda import Agenda
from . import host_first, play, review
from .absences import begin_booked
from .events import Late
from .freezing import awaited_round
from .hosted import HostedGame
from .lengths import DAY
from .record import MAIN, Member

WEEK = 7 * DAY
CLOCK_SLACK = timedelta(hours=2)
"""A clock that is put back by no more than this only makes deadlines that much later."""
_BRIEF_OUTAGE = timedelta(minutes=15)
"""If each of these restarted the grace, a server that fails once a day would let nobody ever be late."""
_MOST_FRESH_GRACES = 3
"""With no limit, a machine that sleeps every night would let nobody ever be late."""
_PROMPT = timedelta(minutes=1)
"""A call accepted within this, or a tenth of its time if less, keeps the deadline that it states."""


@dataclass(frozen=True)
class Timer:
    """Something that the clock will do."""

    at: datetime
    fire: Callable[[], None]
    agenda_id: int = MAIN
    seat: Seat | None = None
    """If set, the timer waits until this seat's call has been sent."""
    is_review: bool = False
    """It waits for the seat's receipt instead."""


def deadline_of(game: HostedGame, agenda_id: int, seat: Seat) -> datetime | None:
    """The call's deadline, put off by any delay in sending it and by an absence without a deputy."""
    record, wait = game.record, game.record.waits[agenda_id]
    if not (wait.deadline and wait.opened) or seat in host_first.not_yet_asked(game, agenda_id):
        return None
    length = wait.deadline - wait.opened
    delay = wait.accepted.get(seat, wait.opened) - wait.opened
    deadline = wait.deadline + (delay if delay > min(_PROMPT, length / 10) else timedelta())
    holder = record.holder(seat)
    if holder and holder.away_until and holder.away_until > wait.opened and not record.deputy(seat):
        deadline = max(deadline, holder.away_until + min(length, DAY))
    return deadline


def _timers(game: HostedGame) -> Iterator[Timer]:
    record = game.record
    for member in (each for each in record.members if each.booked and record.phase != "finished"):
        yield Timer(member.booked[0][0], partial(begin_booked, game, member))
    for agenda_id in list(record.waits):
        agenda, wait = game.agenda(agenda_id), record.waits[agenda_id]
        if not agenda or not play.may_proceed(game, agenda_id) or play.waits_for_round(game, agenda_id):
            continue
        awaited = agenda.awaited()
        for seat, at in review.ends(game, agenda_id).items():
            yield Timer(at, partial(review.finish, game, agenda_id, seat), agenda_id, seat, is_review=True)
        if not (awaited or agenda.under_review()) or agenda.save.actions:
            yield Timer(
                (not agenda.save.actions and wait.settles) or game.now,
                partial(play.proceed, game, agenda_id),
            )
        if wait.host_awaited and not host_first.still_to_answer(game, agenda_id):
            continue  # The others' time starts when this transaction ends.
        for seat in awaited:
            yield from _seat_timers(game, agenda_id, agenda, seat)
    if record.terms.digest and record.digested and record.phase == "playing" and not record.paused:
        yield Timer(record.digested + WEEK, partial(_digest, game))


def _seat_timers(game: HostedGame, agenda_id: int, agenda: Agenda, seat: Seat) -> Iterator[Timer]:
    wait, terms = game.record.waits[agenda_id], game.terms(agenda_id)
    if not (deadline := deadline_of(game, agenda_id, seat)) or not wait.opened:
        return
    stages = [
        ("reminded", deadline - terms.remind, _remind),
        ("overdue", deadline, _overdue),
        ("late", max(deadline, wait.outage_ended or deadline) + terms.grace, _late),
    ]
    if not terms.remind or terms.remind >= deadline - wait.opened:
        del stages[0]
    for stage, at, fire in stages:
        if f"{seat} {stage}" not in wait.done:
            yield Timer(at, partial(_fire, game, agenda_id, agenda, seat, stage, fire), agenda_id, seat)
            return


Stage = Callable[[HostedGame, int, Agenda, Seat], None]


def _fire(game: HostedGame, agenda_id: int, agenda: Agenda, seat: Seat, stage: str, fire: Stage) -> None:
    game.record.waits[agenda_id].done.append(f"{seat} {stage}")
    fire(game, agenda_id, agenda, seat)


def _nudge(game: HostedGame, agenda_id: int, seat: Seat, stage: str) -> None:
    for member in play.answerers(game, agenda_id, seat):
        update = game.update(member)
        update.unsay("reminder")
        falls_back, is_deputy = game.terms(agenda_id).late == "fallback", member.role == "deputy"
        update.say("reminder", stage=stage, seat=seat, falls_back=falls_back, is_deputy=is_deputy)
        play.put_call(game, agenda_id, [member])


def _remind(game: HostedGame, agenda_id: int, agenda: Agenda, seat: Seat) -> None:
    _nudge(game, agenda_id, seat, "soon")


def _overdue(game: HostedGame, agenda_id: int, agenda: Agenda, seat: Seat) -> None:
    if answer := agenda.answer(seat):
        answer.held = False
    if seat in agenda.awaited():
        _nudge(game, agenda_id, seat, "overdue")


def _late(game: HostedGame, agenda_id: int, agenda: Agenda, seat: Seat) -> None:
    if answer := agenda.answer(seat):
        answer.held = False
    if seat not in agenda.awaited():
        return
    holder = game.record.holder(seat)
    if game.terms(agenda_id).late == "fallback" and (not holder or holder.reachable or not holder.confirmed):
        for member in play.answerers(game, agenda_id, seat):
            update = game.update(member)
            update.unsay("reminder")
            update.say("fell_back", call=agenda.asks()[seat].heading)
        game.escrow(agenda_id).fall_back([seat])
        game.record.waits[agenda_id].settles = None
        game.log.drain(agenda_id)
    else:
        _nudge(game, agenda_id, seat, "late")
        game.log.announce(Late(seats=[seat], call=agenda.asks()[seat].heading))
        _ask_moderators(game, agenda_id, agenda)


def _ask_moderators(game: HostedGame, agenda_id: int, agenda: Agenda) -> None:
    """One notice names every seat that is late for the game's own call."""
    late = [seat for seat in agenda.awaited() if f"{seat} late" in game.record.waits[agenda_id].done]
    for moderator in game.record.with_role("moderator"):
        update = game.update(moderator)
        if agenda_id == MAIN:
            update.unsay("seats_are_late")
            update.say("seats_are_late", seats=late, call=agenda.call)
        else:
            update.say("late_on_the_side", seats=late, subject=agenda.save.state.turn)


def _digest(game: HostedGame) -> None:
    game.record.digested = game.now
    if rows := awaited_rows(game):
        game.updates.public.say("digest", rows=rows)


def awaited_rows(game: HostedGame) -> list[dict[str, object]]:
    rows: list[dict[str, object]] = []
    for agenda_id, agenda in game.open_agendas():
        opened = game.record.waits[agenda_id].opened or game.now
        for seat in agenda.awaited():
            deadline, holder = deadline_of(game, agenda_id, seat), game.record.holder(seat)
            away = holder and holder.away_until and holder.away_until > game.now
            late = deadline and deadline < game.now and not game.ledger.is_frozen
            note = "vacant" if not holder else "away" if away else "late" if late else ""
            if agenda_id == MAIN and seat in game.record.falling_back:
                note = "falls back"
            if seat in host_first.not_yet_asked(game, agenda_id):
                note = "asked after the host"
            rows.append(
                {
                    "seat": seat,
                    "call": agenda.asks()[seat].heading if agenda_id == MAIN else agenda.save.state.turn,
                    "days": (game.now - opened).days,
                    "deadline": deadline,
                    "note": note,
                }
            )
    return rows


def _is_sent(game: HostedGame, agenda_id: int, seat: Seat) -> bool:
    """Learn when the server took the seat's call. A seat that was sent none has nothing to wait for."""
    wait, holder = game.record.waits[agenda_id], game.record.holder(seat)
    if seat not in wait.accepted and wait.opened:
        member = holder.id if holder else -1
        if (reached := review.reached_at(game, member, wait.opened, (agenda_id, wait.call))) is None:
            return False
        wait.accepted[seat] = reached
    return True


def not_reached(game: HostedGame, member: Member) -> bool:
    """An update has come back. Stop the clocks that ran from it, and say whether a call's was among them."""
    stopped = False
    for agenda_id, wait in game.record.waits.items():
        for each in wait.reviews.values():
            if each.member == member.id:
                each.reached = review.reached_at(game, member.id, each.since)
        if member.role != "player" or not member.seat or not wait.opened:
            continue
        if review.reached_at(game, member.id, wait.opened, (agenda_id, wait.call)) is None:
            wait.accepted.pop(member.seat, None)
            wait.done = [stage for stage in wait.done if stage.rpartition(" ")[0] != member.seat]
            stopped = stopped or member.seat in game.agendas[agenda_id].awaited()
    return stopped


def next_due(game: HostedGame) -> datetime | None:
    if due := awaited_round(game):
        return due.time
    times = [game.record.log.restored, *(timer.at for timer in _timers(game))]
    return min(filter(None, times), default=None)


def _mend_false_times(game: HostedGame) -> None:
    """What began in the future was timed by a clock that has since been put right."""
    record, horizon = game.record, game.now + CLOCK_SLACK
    for agenda_id, wait in record.waits.items():
        if wait.opened and wait.opened > horizon:
            wait.deadline, wait.settles = None, wait.settles and game.now
            play.restart_clock(game, agenda_id)
            for seat in agenda.awaited() if (agenda := game.agenda(agenda_id)) else ():
                play.put_call(game, agenda_id, play.answerers(game, agenda_id, seat))
    for each in (each for wait in record.waits.values() for each in wait.reviews.values()):
        if each.since > horizon:
            each.since = each.reached = game.now
    if record.digested and record.digested > horizon:
        record.digested = game.now


def _allow_for_outage(game: HostedGame, agenda_id: int, began: datetime, ended: datetime) -> None:
    """Grace starts afresh after an outage that ate into it. A brief one adds only its length."""
    wait, agenda = game.record.waits[agenda_id], game.agenda(agenda_id)
    if not (agenda and wait.opened and wait.opened < ended) or wait.last_outage == ended:
        return
    deadlines = list(filter(None, (deadline_of(game, agenda_id, seat) for seat in agenda.awaited())))
    earlier, grace = wait.outage_ended, game.terms(agenda_id).grace
    if any(each < ended and began < max(each, earlier or each) + grace for each in deadlines):
        is_brief = ended - began < min(_BRIEF_OUTAGE, grace / 10)
        if is_brief:
            start = earlier or max(each for each in deadlines if each < ended)
            wait.outage_ended = min(start + (ended - began), ended)
        elif wait.fresh_graces < _MOST_FRESH_GRACES:
            wait.outage_ended, wait.fresh_graces = ended, wait.fresh_graces + 1
        wait.last_outage = ended


def tick(game: HostedGame, fetched: datetime | None, outage: tuple[datetime, datetime] | None) -> None:
    """Fire what was due when the mailbox was last read in full. Each timer fires once."""
    if game.ledger.is_frozen:
        return
    _mend_false_times(game)
    if fetched and fetched >= min(game.record.log.restored or fetched, game.now):
        game.ledger.renew()
    for agenda_id in game.record.waits:
        review.note_receipts(game, agenda_id)
        if outage:
            _allow_for_outage(game, agenda_id, *outage)
    # A call that this tick opens has not been sent, so none of its timers may fire yet.
    sent = {
        (agenda_id, agenda.call, seat)
        for agenda_id, agenda in game.open_agendas()
        for seat in agenda.awaited()
        if _is_sent(game, agenda_id, seat)
    }

    def ripe(timer: Timer) -> bool:
        if timer.seat is None:
            return timer.at <= game.now
        if fetched is None or timer.at > fetched:
            return False
        if timer.is_review:
            return bool(game.record.waits[timer.agenda_id].reviews[timer.seat].reached)
        return (timer.agenda_id, game.calls(timer.agenda_id), timer.seat) in sent

    while timer := next(filter(ripe, _timers(game)), None):
        timer.fire()
