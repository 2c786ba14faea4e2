"""`orders for SEAT`: the moderator answers for a seat, and learns nothing of it by doing so."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from ...engine import FreeText, Order, Refused, Seat, listing
from ...engine.agenda.agenda import Agenda
from ...engine.agenda.save import Answer
from ...engine.grammar.resembling import anywhere, as_a_whole
from ...engine.reading.keywords import keyword
from ...engine.reading.reader import read
from ...engine.reading.sections import split
from ...engine.sight import as_seen
from .base import Request
from .rulings import in_play, publish


@dataclass
class _Reading:
    """The moderator's lines, read as if the seat had sent none."""

    answer: Answer | None
    ahead: list[Answer]
    faulty: list[str]
    causes: list[str]
    """What is wrong with them, which may tell the seat's secrets."""
    outlasts_turn: bool
    """They held a standing order or an action."""


def _read_apart(request: Request, seat: Seat) -> _Reading:
    """All that the seat has sent is put aside meanwhile, and is then put back as it was."""
    agenda = request.game.main()
    save, answers, told = agenda.save, agenda.save.agenda[-1].answers, len(agenda.records)
    stores: list[dict[Seat, Any]] = [answers, save.ahead, save.questions, save.previous, save.state.standing]
    own, actions = [store.pop(seat, None) for store in stores], list(save.actions)
    agenda.changed()
    submission = read(agenda, seat, [*request.block, "done"])
    request.game.escrow().hold(submission)
    answer, ahead = answers.get(seat), save.ahead.get(seat, [])
    questions = [*save.questions.get(seat, ())]
    questions += [each for one in (answer, *ahead) if one for each in one.questions]
    faulty, causes = [each.line for each in questions], [each.cause for each in questions]
    faulty += [line for _, lines in submission.too_late for line in lines if line != "done"]
    outlasts = bool(save.state.standing.get(seat)) or save.actions != actions
    for store, kept in zip(stores, own, strict=True):
        store.pop(seat, None)
        store.update({} if kept is None else {seat: kept})
    save.actions, agenda.records[told:] = actions, []
    agenda.changed()
    return _Reading(answer, [each for each in ahead if each.is_in], faulty, causes, outlasts)


def _has_secrets(agenda: Agenda, seat: Seat) -> bool:
    own, public = (as_seen(agenda.ruleset, agenda.save.state, each) for each in (seat, None))
    return {**own, "standing": None} != {**public, "standing": None}


def _not_awaited(request: Request, seat: Seat) -> Refused:
    name = request.game.record.name(seat)
    return Refused(f'{name} is not awaited in the call that you answered. Send "status".')


def _will_not_do(lines: list[str], causes: Sequence[str] = ()) -> Refused:
    listed = "; ".join(filter(None, lines))
    cause = f"these lines will not do: {listed}" if listed else "that is not a whole answer"
    return Refused(" ".join([f"Nothing was taken: {cause}.", *causes[:5], "Send it all again."]))


def _rows(answers: Sequence[Answer]) -> list[tuple[str, list[str]]]:
    return [(each.heading, [order.echo for order in each.orders] or ["pass"]) for each in answers]


def _in_the_open(request: Request, seat: Seat) -> tuple[_Reading, str]:
    """The seat knows no more than the public, so the moderator may hear of every fault."""
    agenda, reading = request.game.main(), _read_apart(request, seat)
    if reading.outlasts_turn:
        raise Refused("A moderator can answer only this turn's calls for a seat.")
    if reading.faulty:
        raise _will_not_do(reading.faulty, reading.causes)
    answer = reading.answer = reading.answer if reading.answer and reading.answer.is_in else None
    if seat not in agenda.awaited() and (answer or not reading.ahead):
        raise _not_awaited(request, seat)
    if not (answer or reading.ahead):
        raise _will_not_do([])
    request.say("ordered_as_read", seat=seat, answers=_rows([*filter(None, [answer]), *reading.ahead]))
    calls = [f"call {agenda.call}"] if answer else []
    return reading, listing([*calls, *(each.heading for each in reading.ahead)])


def _refuse_orders_in_reason(request: Request) -> None:
    """The reason is published at once. Only public names are tried, so a refusal tells no secret."""
    agenda, reason = request.game.main(), request.reason
    if ": " in reason or anywhere(reason, _typed_orders(agenda), agenda.view(None).names).evidence > 1:
        raise Refused(
            "Nothing was taken: the reason would be published, and it may hold an order. Send it again with "
            'a plain reason, the orders on lines of their own below it, and then "done".'
        )


def _typed_orders(agenda: Agenda) -> list[type[Order]]:
    return [kind for kind in agenda.ruleset.orders if not issubclass(kind, FreeText)]


def _answers_open_call(request: Request, seat: Seat) -> bool:
    """Going by its headings and by the public's names alone. Refuses a line that is like no order at all."""
    agenda = request.game.main()
    rules, public, ask = agenda.ruleset, agenda.view(None), agenda.asks().get(seat)
    sections = [
        each for each in split(request.block, rules.calls_in(public), "", lambda _: False) if any(each.lines)
    ]
    kinds = _typed_orders(agenda)

    def is_no_order(line: str) -> bool:
        names = public.names
        like = as_a_whole(line, kinds, names).evidence or anywhere(line, kinds, names).evidence > 1
        may_name_a_secret = len(line.split()) > 1 and not line.islower()
        return not (like or keyword(line) or may_name_a_secret)

    open_call = [each for each in sections if each.name in ("", ask.name if ask else "")]
    unknown = [line for each in open_call for line in each.lines if line and is_no_order(line)]
    if not sections or (unknown and not (ask and ask.text)):
        raise _will_not_do(unknown)
    return bool(open_call)


def _blind(request: Request, seat: Seat) -> tuple[_Reading, str]:
    """Whether a line fits would tell the seat's secrets, so the call is answered with those that do."""
    agenda, answers_now = request.game.main(), _answers_open_call(request, seat)
    if answers_now and seat not in agenda.awaited():
        raise _not_awaited(request, seat)
    reading, answers = _read_apart(request, seat), agenda.save.agenda[-1].answers
    if answers_now:
        told = len(agenda.records)
        answers.pop(seat, None)
        answers.update({seat: reading.answer} if reading.answer else {})
        request.game.escrow().fall_back([seat])
        del agenda.records[told:]  # The log would say whether the rules' default had to stand in.
    reading.answer = answers[seat] if answers_now else None
    request.say("ordered_blind", seat=seat)
    return reading, f"call {agenda.call}" if answers_now else "later calls"


def orders_for(request: Request) -> None:
    """The seat's own advance orders prevail, and the moderator never learns of them."""
    game, agenda = request.game, in_play(request)
    seat, save = request.seat_named(request.words["seat"]), agenda.save
    if request.member and request.call not in (0, agenda.call):
        raise _not_awaited(request, seat)
    _refuse_orders_in_reason(request)
    reading, calls = (_blind if _has_secrets(agenda, seat) else _in_the_open)(request, seat)
    answer, ahead = reading.answer, reading.ahead
    given = [*filter(None, [answer]), *ahead]
    for each in given:
        each.how = "moderator"
    if answer:
        save.agenda[-1].answers[seat] = answer
    own = [each for each in save.ahead.get(seat, []) if each.how != "moderator"]
    merged = {each.heading: each for each in (*save.ahead.get(seat, []), *ahead, *own)}
    save.ahead |= {seat: list(merged.values())} if merged else {}
    publish(request, f"answers {calls} for {game.record.name(seat)}")
    if holder := game.record.holder(seat):
        used = [each for each in given if each is answer or merged[each.heading] is each]
        game.update(holder).say(
            "ordered_for_you", answers=_rows(used), left_out=list(filter(None, reading.faulty))
        )
