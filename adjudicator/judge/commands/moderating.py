"""The moderator and the game's course: its clock, its settings, rulings and its end."""

import re
from datetime import datetime, timedelta

from ...audit.dice import ROLLS_LOST
from ...engine import Refused, Setup, fold
from ...engine.agenda.agenda import begin
from ...engine.catalog import read_settings
from ..game import host_first, play
from ..game.customs import fitted
from ..game.dates import moment_named
from ..game.founding import no_files
from ..game.lengths import in_words, months_or_minutes, span
from ..game.record import MAIN
from ..game.terms import Terms, term_name
from ..game.zones import clock_of
from . import adjusting
from .base import Command, Request, Unclear
from .context import Context
from .rulings import in_play, publish, ruled

_FOR_ONE_SEAT = re.compile(
    r"(?P<owner>.+?)(?:['’]s deadline)? (?=by|to|until)(?:by )?(?P<its>.+)|(?P<length>.+) for (?P<seat>.+)",
    re.I,
)
_TELLS_RESULT = re.compile(r"\b(?:won|wins?|winner|victor\w*|(?:a|the|to) draw|conced\w+)\b", re.I)


def _put_off(request: Request, agenda_id: int, by: timedelta) -> None:
    wait = request.game.record.waits[agenda_id]
    if wait.deadline:
        wait.deadline, wait.done, wait.fresh_graces = wait.deadline + by, [], 0


def _refuse_bare_m(request: Request, typed: str) -> None:
    """`1m` is taken for minutes only in a game that is played by the minute."""
    if not (short := re.fullmatch(r"(\d{1,7}) ?m", typed, re.I)):
        return
    deadline = request.game.record.terms.deadline
    is_slow = deadline is None or deadline >= timedelta(hours=1)
    if "month" in fold(request.reason) or (is_slow and 0 < int(short[1]) <= 12):
        raise Refused(months_or_minutes(short[1]))


def _new_deadline(request: Request, old: datetime) -> datetime:
    """A day that is named keeps the deadline's time of day."""
    game, typed = request.game, request.words["length"]
    if day := re.fullmatch(r"(?:to|until|till) (.+)", typed, re.I):
        clock = clock_of(game.record.terms.zone)
        return moment_named(day[1], game.now.astimezone(clock).date(), clock, old.astimezone(clock).time())
    _refuse_bare_m(request, typed)
    return max(old, game.now) + span(typed)


def _refuse_one_seat(request: Request) -> None:
    named = _FOR_ONE_SEAT.fullmatch(request.words["length"])
    if named and Context(request.game).seat_named(named["owner"] or named["seat"]):
        offer = f"extend {named['its'] or named['length']} because {request.reason}"
        raise Unclear("A call has one deadline, which is put off for everyone.", [offer])


def extend(request: Request) -> None:
    game, agenda = request.game, in_play(request)
    wait = game.record.waits[MAIN]
    if not (old := wait.deadline):
        raise Refused("The open call has no deadline.")
    try:
        new = _new_deadline(request, old)
    except ValueError as error:
        _refuse_one_seat(request)
        raise Refused(str(error)) from None
    if new < max(old, game.now):
        raise Refused(f"That is no later than the deadline, which is {game.time_for(None, old)}.")
    _put_off(request, MAIN, new - old)
    length = in_words(new - max(old, game.now))
    publish(request, f"extends call {agenda.call} by {length}, to {game.time_for(None, new)}")


def pause(request: Request) -> None:
    in_play(request)
    if request.game.record.paused:
        raise Refused("The game is paused already.")
    request.game.record.paused = request.game.now
    publish(request, "pauses the game")


def resume(request: Request) -> None:
    game, record = request.game, request.game.record
    if not record.paused:
        raise Refused("The game is not paused.")
    for agenda_id in record.waits:
        _put_off(request, agenda_id, game.now - record.paused)
    record.paused, game.row.attempts = None, 0
    publish(request, "resumes the game")
    if record.keys_in_doubt:
        record.keys_in_doubt = False
        game.ledger.new_chain(ROLLS_LOST)
        for agenda_id in record.waits:
            play.restart_clock(game, agenda_id)
        for member in record.members:
            member.change_keys()
            play.put_open_calls(game, member)


def force(request: Request) -> None:
    game, agenda, typed = request.game, in_play(request), fold(request.words["call"])
    names = {fold(each) for ask in agenda.asks().values() for each in (ask.name, ask.heading)}
    by_name = typed in names and (request.member is None or request.call == agenda.call)
    if typed != str(agenda.call) and not by_name:
        raise Refused(
            f"Nothing was forced: the open call is number {agenda.call}. "
            f'To close it, write "force {agenda.call} because {request.reason[:200]}".'
        )
    if game.record.paused:
        raise Refused("The game is paused. Resume it first.")
    if hosts := host_first.still_to_answer(game, MAIN):
        publish(request, f"closes call {agenda.call} for the host now, and the others are asked next")
        game.escrow().fall_back(hosts)
        return
    publish(request, f"closes call {agenda.call} now")
    game.escrow().fall_back([*agenda.awaited(), *agenda.under_review()])
    play.proceed(game, MAIN, at_once=True)


def amend(request: Request) -> None:
    agenda = in_play(request)
    if not adjusting.amend(request.game, "\n".join(request.block)):
        publish(request, "tries to amend the house rules, but they do not fit what is hidden", request.block)
        return
    request.game.escrow().recheck_all()
    request.game.record.between.append((agenda.call, None, "amend\n" + "\n".join(request.block)))
    publish(request, "amends the house rules", request.block)


def set_term(request: Request) -> None:
    record, key = request.game.record, term_name(request.words["key"])
    if key == "seating":
        raise Refused("How seats are shared out is fixed when the game is created.")
    if key == "anonymous":
        raise Refused("Whether the players are anonymous is fixed when the game is created.")
    if key in ("deadline", "grace", "absence"):
        _refuse_bare_m(request, request.words["value"])
    typed = read_settings(Terms, {key: request.words["value"]}, no_files)
    if key == "beacon":
        request.require_mail()
        if record.log.beacon and typed.beacon != "on":
            raise Refused('The game leaves the beacon only when every player has written "leave beacon".')
    record.terms = record.terms.model_copy(update={key: getattr(typed, key)})
    if key in ("last_turn", "scoring") and (ruleset := request.game.ruleset):
        agenda, settings = request.game.agenda(), play.game_settings(request.game)
        save = agenda.save if agenda else begin(ruleset, settings, Setup(tuple(ruleset.seats_for(settings))))
        record.terms = fitted(record.terms, ruleset, save.state)
    value = play.setting_text(record.terms.model_dump(mode="json")[key]) or "none"
    if isinstance(length := getattr(typed, key), timedelta):
        value = in_words(length)
    when = " for the calls to come" if key in ("deadline", "hour", "skip") else ""
    publish(request, f"sets {key} to {value}{when}")


def ruling(request: Request) -> None:
    publish(request, "rules")


def end(request: Request) -> None:
    request.require_unfinished()
    winners = [request.seat_named(name) for name in re.split(r", | and ", request.words["winners"]) if name]
    if not (winners or request.words["nobody"]) and _TELLS_RESULT.search(request.reason):
        raise Refused(
            'The game would end with no winner, but the reason speaks of a result. Write "end game won by '
            'SEAT because REASON", naming each seat of a draw, or "end game with no winner because REASON".'
        )
    publish(request, "ends the game")
    play.end_game(request.game, winners, "the moderator ended it")


COMMANDS = (
    ruled(
        "extend LENGTH",
        'Put off the open call\'s deadline. Also "extend until Friday".',
        r"extend (?:(?:the )?deadline )?(?:by |for )?(?P<length>.+?)",
        extend,
    ),
    ruled(
        "pause", "Stop the clock and the rules. Answers are still taken.", r"pause(?: (?:the )?game)?", pause
    ),
    ruled(
        "resume",
        "Go on, with deadlines put off by the pause.",
        r"(?:resume|unpause)(?: (?:the )?game)?",
        resume,
    ),
    ruled(
        "force CALL-NUMBER",
        "Close that call, if it is still open. The rules' default stands in for missing answers.",
        r"(?:force|process)(?: (?:call )?(?P<call>.+?))??",
        force,
    ),
    ruled(
        "amend",
        'Change the house rules, by the lines of a rules file below up to "done".',
        r"amend(?: (?:the )?(?:house )?rules)?",
        amend,
        "text",
    ),
    ruled(
        "set SETTING = VALUE",
        "Change a setting that all games have, such as deadline or late.",
        r"set (?:time ?(?=zone))?(?P<key>last[ -](?:turn|year)|\w+)(?: ?= ?| to | )(?P<value>.+?)",
        set_term,
    ),
    ruled(
        "end game [won by SEAT]",
        "End or abandon the game, and disclose all its secrets.",
        r"(?:end game|end the game|terminate)"
        r"(?:,? won by (?P<winners>.+?)|,? (?P<nobody>with no winner))?",
        end,
    ),
    Command(
        "ruling [on dispute NUMBER]: TEXT",
        "Publish a decision, and close that dispute.",
        r"ruling(?P<on> on dispute \d+)?(?::| because| -) (?P<reason>.+)",
        ruling,
        trigger=r"ruling\b",
        moderator=True,
        reasoned=True,
        wordy=True,
    ),
)
