"""Running an agenda when nobody is awaited, and what follows: new calls, an ending, or a pause."""

import logging
from collections.abc import Callable, Iterable
from copy import deepcopy
from datetime import timedelta
from typing import Any

from ...engine import Ruleset, Seat, Settings, Setup
from ...engine.agenda.agenda import Agenda, begin
from ...engine.agenda.save import Frame, Save
from ...engine.events import Audience, Finished
from ...engine.runner import Runner
from ..faults import described, time_limit
from . import checkpoints, host_seats
from .beginnings import log_setup
from .due import Due, DueRun, RoundNeeded
from .events import GameBegan, Paused, SeatsAwarded, SeatsDrawn
from .hosted import HostedGame
from .lengths import in_words
from .record import MAIN, Member, Wait
from .scores import announce_scores
from .side.auction import Bidding
from .side.lottery import Drawing

log = logging.getLogger(__name__)
_MOST_FALLBACKS = 50
"""The most calls in a row that fall back at once. Without it, absent seats could play a game out."""


def answerers(game: HostedGame, agenda_id: int, seat: Seat) -> list[Member]:
    """The holder, and the deputy while the holder is away or overdue."""
    record = game.record
    holder, deputy, wait = record.holder(seat), record.deputy(seat), record.waits.get(agenda_id)
    away = holder and holder.away_until and holder.away_until > game.now
    overdue = wait and f"{seat} overdue" in wait.done
    return [member for member in (holder, deputy if away or overdue else None) if member]


def put_call(game: HostedGame, agenda_id: int, members: Iterable[Member]) -> None:
    for member in members:
        if agenda_id not in (calls := game.update(member).calls):
            calls.append(agenda_id)


def put_open_calls(game: HostedGame, member: Member) -> None:
    for agenda_id, agenda in game.open_agendas():
        if member.seat in agenda.awaited() and member in answerers(game, agenda_id, member.seat):
            put_call(game, agenda_id, [member])


def restart_clock(game: HostedGame, agenda_id: int) -> None:
    wait = game.record.waits[agenda_id]
    wait.deadline = game.terms(agenda_id).deadline_from(game.now, wait.deadline)
    wait.opened, wait.accepted, wait.done, wait.outage_ended = game.now, {}, [], None
    wait.fresh_graces = 0


def note_answer(game: HostedGame, agenda_id: int) -> None:
    """Each answer to the open call restarts the time in which answers may still be corrected."""
    wait, settle = game.record.waits[agenda_id], game.terms(agenda_id).settle
    if settle:
        wait.settles = game.now + settle
        if wait.deadline and wait.deadline > game.now:
            wait.settles = min(wait.settles, wait.deadline)


def may_proceed(game: HostedGame, agenda_id: int) -> bool:
    """A pause stops every agenda, though answers are still taken. So does a freeze, and none are."""
    agenda = game.agenda(agenda_id)
    return bool(agenda and not agenda.save.ending and not game.record.paused and not game.ledger.is_bound)


def waits_for_round(game: HostedGame, agenda_id: int) -> DueRun | None:
    due = game.record.log.due
    return due.runs.get(agenda_id) if due else None


def proceed(game: HostedGame, agenda_id: int, *, at_once: bool = False) -> None:
    """Run the rules as far as they go. An absent seat falls back once nobody else is awaited."""
    _run_if_due(game, agenda_id, at_once=at_once)
    for _ in range(_MOST_FALLBACKS if agenda_id == MAIN and game.record.falling_back else 0):
        awaited = game.main().awaited() if may_proceed(game, MAIN) and game.may_run else []
        if not awaited or not set(awaited) <= set(game.record.falling_back) or waits_for_round(game, MAIN):
            return
        game.escrow().fall_back(awaited)
        _run_if_due(game, MAIN, at_once=False)


def _run_if_due(game: HostedGame, agenda_id: int, *, at_once: bool) -> None:
    """Run the rules if they can run. An error in them pauses the game, and undoes only their own work."""
    agenda = game.agenda(agenda_id)
    if not agenda or not may_proceed(game, agenda_id) or not game.may_run:
        return
    settles = game.record.waits[agenda_id].settles
    wanted = game.record.log.due and game.record.log.due.runs.pop(agenda_id, None)
    close = at_once or not settles or settles <= game.now or bool(wanted and wanted.may_close)
    awaited = agenda.awaited()
    if (
        agenda.save.actions
        or (close and not awaited and not agenda.under_review())
        or agenda.save.computers.keys() & awaited
    ):
        advance(game, agenda_id, close=close)


class _HostAnswered(Exception):
    """Ends a run just before a call closes on the host's advance answer.

    A host who has seen the round could hold that answer back, and so choose other dice. So in a game with
    a beacon, such a call starts a run of its own.
    """


def advance(game: HostedGame, agenda_id: int, *, close: bool) -> None:
    """Run the rules until someone is needed. If they need the beacon, leave that whole run as due."""
    while _run_once(game, agenda_id, close=close) and not game.ledger.has_round:
        continue


def _run_once(game: HostedGame, agenda_id: int, *, close: bool) -> bool:
    """Says whether it stopped at the host's advance answer."""
    record, first_call = game.record, game.agendas[agenda_id].call
    closes, stopped = 0, False

    def rules(runner: Runner) -> None:
        nonlocal stopped

        def on_close(frame: Frame, keep: Callable[[Frame], None] = runner.on_close) -> None:
            nonlocal closes
            answered = (seat for seat, answer in frame.answers.items() if answer.is_in)
            if frame.call == first_call:
                closes = first_call
            elif record.log.beacon and any(seat in record.host_seats for seat in answered):
                raise _HostAnswered
            if game.ledger.needs_round and runner.agenda.ruleset.hides_dice:
                raise RoundNeeded
            keep(frame)

        runner.on_close = on_close
        try:
            runner.advance(close=close)
        except _HostAnswered:
            stopped = True

    try:
        run(game, agenda_id, rules)
    except RoundNeeded:
        record.log.due = record.log.due or Due()
        record.log.due.runs[agenda_id] = DueRun(may_close=close, closes=closes)
    return stopped


def run(game: HostedGame, agenda_id: int, rules: Callable[[Runner], None]) -> bool:
    """Gives false if the rules met an error. If they need a round, it undoes their work and raises."""
    host_seats.take_note(game)
    agenda, ledger, runner = game.agendas[agenda_id], game.ledger, game.runner(agenda_id)
    game.log.drain(agenda_id)
    ledger.renew()
    before, mark = agenda.save.dump(), ledger.mark()
    awaited, undo_enclosures = (agenda.call, agenda.awaited()), _before_enclosures(game, agenda_id)
    saves: list[tuple[int, str, str]] = []
    if agenda_id == MAIN:
        runner.on_close = lambda frame: saves.append((frame.call, agenda.save.state.turn, agenda.save.dump()))
    try:
        with time_limit():
            rules(runner)
    except Exception as error:
        if game.host.is_local:
            raise
        ledger.back_to(mark)
        undo_enclosures()
        game.agendas.put(agenda_id, Save.load(agenda.ruleset, before))
        if isinstance(error, RoundNeeded):
            raise
        pause_for_error(game, described(error))
        return False
    game.log.drain(agenda_id)
    checkpoints.keep(game, saves, mark[0].length)
    if agenda.save.ending:
        _ended(game, agenda_id, agenda)
    else:
        await_answers(game, agenda_id, awaited)
    return True


def _before_enclosures(game: HostedGame, agenda_id: int) -> Callable[[], None]:
    """Gives a function that undoes what the commands which came with answers do outside their agenda."""
    record, save = game.record, game.agendas[agenda_id].save
    if not (
        save.enclosed or any(each.enclosures for seat in save.state.seats for each in save.answers_of(seat))
    ):
        return lambda: None
    fields = deepcopy({key: getattr(record, key) for key in ("turn", "turns", "decks", "card_decks")})
    main, unsay = game.agenda() if agenda_id != MAIN else None, game.updates.snapshot()
    main_save = main.save.dump() if main else ""

    def undo() -> None:
        vars(record).update(fields)
        unsay()
        if main:
            game.agendas.put(MAIN, Save.load(main.ruleset, main_save))

    return undo


def await_answers(game: HostedGame, agenda_id: int, before: tuple[int, list[Seat]]) -> None:
    """Put the open call to those who were not awaited in it `before`."""
    agenda, wait = game.agendas[agenda_id], game.record.waits[agenda_id]
    if agenda.call != wait.call:
        wait.call, wait.arrived, wait.settles = agenda.call, {}, None
        wait.first, wait.host_awaited = {}, False
        restart_clock(game, agenda_id)
        if agenda_id == MAIN:
            game.record.fresh_starts = []
    # A seat that the rules answer for is not awaited, but may answer for itself while others are.
    optional = [
        seat for seat, ask in agenda.asks().items() if ask.given is not None and not agenda.answer(seat)
    ]
    for seat in dict.fromkeys([*agenda.awaited(), *(optional if agenda.call != before[0] else ())]):
        if agenda.call != before[0] or seat not in before[1]:
            put_call(game, agenda_id, answerers(game, agenda_id, seat))


def pause_for_error(game: HostedGame, fault: str) -> None:
    log.error("game %s is paused: %s", game.name, fault)
    game.record.paused = game.record.paused or game.now
    game.log.announce(Paused(cause="The rules met an error. Every answer stands, and no roll was used."))
    game.tell_moderators("rules_failed", fault=fault)


def _ended(game: HostedGame, agenda_id: int, agenda: Agenda) -> None:
    if agenda_id == MAIN:
        wind_up(game)
        return
    close_side_agenda(game, agenda_id)
    if isinstance(state := agenda.save.state, Bidding | Drawing):
        _take_seats(game, state)


def close_side_agenda(game: HostedGame, agenda_id: int) -> None:
    del game.record.waits[agenda_id]
    if not game.ruleset:
        wind_up(game)


def wind_up(game: HostedGame) -> None:
    record = game.record
    record.waits = {MAIN: Wait()} if MAIN in record.waits else {}
    record.phase, record.paused, record.proposals = "finished", None, {}
    announce_scores(game)
    game.ledger.disclose()


def end_game(game: HostedGame, winners: Iterable[Seat], reason: str) -> None:
    if agenda := game.agenda():
        agenda.save.enclosed = [each for each in agenda.save.enclosed if each.enclosure.is_a_thing]
        runner, seats = game.runner(), list(winners)
        game.log.ruled("finish", winners=seats, reason=reason)
        runner.do(lambda rules: agenda.ruleset.conclude(rules, seats, reason))
        game.log.drain(MAIN)
    else:
        game.log.announce(Finished(winners=[], reason=reason))
    wind_up(game)


def open_side_agenda(
    game: HostedGame, wait: Wait, ruleset: Ruleset[Any], settings: Settings, to: Audience = None
) -> int:
    """`to` is who may see its settings."""
    record, setup = game.record, Setup(tuple(ruleset.seats_for(settings)))
    agenda_id = record.last_agenda = record.last_agenda + 1
    record.waits[agenda_id] = wait
    game.agendas.put(agenda_id, begin(ruleset, settings, setup))
    log_setup(game, agenda_id, ruleset, settings, setup, to)
    proceed(game, agenda_id)
    return agenda_id


def game_settings(game: HostedGame) -> Settings:
    assert game.ruleset
    return game.ruleset.settings.model_validate(game.record.settings)


def start(game: HostedGame, setup: Setup | None = None) -> None:
    """Begin, by default with the seats that are held. Raises `Refused` if the rules will not have them."""
    record, ruleset, settings = game.record, game.ruleset, game_settings(game)
    assert ruleset
    held = [member.seat for member in record.with_role("player") if member.seat]
    setup = setup or Setup((*held, *record.computers))
    save = begin(ruleset, settings, setup)
    save.computers = dict(record.computers)
    save.state.card_decks, record.card_decks = record.card_decks, {}
    record.seats, record.phase, record.digested = dict(save.state.seats), "playing", game.now
    record.waits[MAIN] = Wait()
    game.agendas.put(MAIN, save)
    unused = set() if record.list_address else {"list_limit", "subscribed"}
    unused |= set() if game.host.policy.page_url else {"casebook"}
    shown = {**record.terms.model_dump(mode="json", exclude=unused), **record.settings}
    shown["beacon"] = "on" if record.log.beacon or host_seats.wants_beacon(record) else ""
    shown |= {key: in_words(value) for key, value in record.terms if isinstance(value, timedelta)}
    game.log.announce(
        GameBegan(
            title=ruleset.title,
            seats={seat: "computer" if seat in record.computers else "player" for seat in record.seats},
            settings={key: text for key, value in shown.items() if (text := setting_text(value))},
        )
    )
    log_setup(game, MAIN, ruleset, settings, setup)
    proceed(game, MAIN)


def setting_text(value: Any) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, dict):
        return str(value.get("name", ""))
    return (
        ",".join(map(str, value)) if isinstance(value, list | tuple) else "" if value is None else str(value)
    )


def _take_seats(game: HostedGame, shared: Bidding | Drawing) -> None:
    """Each bidder or numbered player becomes the seat that was won, even one who has left meanwhile."""
    record = game.record
    assert game.ruleset
    names = game.ruleset.seats_for(game_settings(game))
    awards = [(names[seat][0], record.name(who), figure) for seat, (who, figure) in shared.awards.items()]
    is_auction = isinstance(shared, Bidding)
    game.log.announce(SeatsAwarded(awards=awards) if is_auction else SeatsDrawn(awards=awards))
    won = {who: seat for seat, (who, _) in shared.awards.items()}
    record.computers = {won.get(seat, seat): bot for seat, bot in record.computers.items()}
    for member in record.members:
        member.seat = won.get(member.seat or "", member.seat)
    bids = {seat: bid for seat, (_, bid) in shared.awards.items() if is_auction}
    start(game, Setup(tuple(won.get(seat, seat) for seat in record.seats), bids))
