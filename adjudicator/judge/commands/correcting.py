"""The moderator's corrections: adjusting the state, resolving a call again, and reopening one."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from itertools import dropwhile

from ...engine import Refused
from ...engine.agenda.agenda import Agenda
from ...engine.agenda.save import Frame, Save
from ...engine.cards import CardEvent
from ...engine.events import Audience
from ...engine.reading.reader import read
from ...engine.runner import Runner
from ...reports.explain import call_before
from ..game import ballot, checkpoints, decks, play
from ..game.beginnings import log_position
from ..game.events import NotRepeated
from ..game.hosted import HostedGame
from ..game.log_writer import roll_key
from ..game.old_rolls import OldRolls
from ..game.record import MAIN
from ..updates import Entry
from . import adjusting
from .base import Request, Unclear
from .budget import HEAVY
from .earlier_calls import first_to_roll_with
from .rulings import in_play, publish, ruled


def adjust(request: Request) -> None:
    agenda = in_play(request)
    changes, awaited = adjusting.in_full(request), agenda.awaited()
    publish(request, "adjusts the position", adjusting.adjust(request.game, changes))
    request.game.record.between.append((agenda.call, None, changes))
    play.await_answers(request.game, MAIN, (agenda.call, awaited))


def _call_of(game: HostedGame, number: int) -> int:
    """The call that led to an entry of the log, or to the entry that a dispute is about."""
    entries, number = list(game.ledger.entries(None)), game.record.disputes.get(number, number)
    target = next((entry for entry in entries if entry["n"] == number and not entry.get("agenda")), {})
    if not (closed := [target] if "call" in target else call_before(entries, target)):
        raise Refused(f'No call led to entry {number}. "search log WORD" finds entries.')
    return int(closed[0]["call"])


def _checkpoints(request: Request, *, sure: bool = False) -> tuple[int, dict[int, Save]]:
    """A number too high for a call is an entry's. With `sure`, that entry's call is offered and not taken."""
    game, typed = request.game, request.words["call"]
    call, kind = int(typed), request.words["kind"].lower()
    if kind == "entry" or (not kind and game.main().save.calls < call <= game.record.log.length):
        call = _call_of(game, call)
        if sure and not kind:
            offer = request.line.replace(typed, str(call), 1)
            raise Unclear(f"{typed} is the number of an entry, which followed call {call}.", [offer])
    return call, checkpoints.since(game, call)


def _go_back(game: HostedGame, act: str, call: int, then: Save) -> Agenda:
    game.log.ruled(act, call=call)
    game.log.drain(MAIN)
    checkpoints.carry_over(then, game.main().save, is_redo=act == "redo")
    game.record.turn = then.state.turn
    ballot.let_lapse(game)
    agenda = game.agendas.put(MAIN, then)
    if checkpoints.log_length(game, call) < game.record.log.released:
        log_position(game)
    return agenda


def rewind(request: Request) -> None:
    game = request.game
    now = in_play(request).save.state
    call, saves = _checkpoints(request, sure=True)
    agenda = _go_back(game, "rewind", call, saves[call])
    undone = [text.partition("\n")[0] for at, seat, text in game.record.between if at > call and not seat]
    checkpoints.drop_since(game, call)
    publish(
        request,
        f"rewinds to call {call}, which is asked again; all since is void, and the dice will be fresh",
        [f"undone: {'the amendment' if text == 'amend' else text}" for text in undone],
    )
    decks.put_back(game, agenda.save.state, now, call)
    play.run(game, MAIN, Runner.advance)


class RecordedDice:
    """Gives each roll the faces that the same roll had before. A roll that is new gets new dice."""

    def __init__(self, game: HostedGame, rolls: OldRolls) -> None:
        self.rolls, self.ledger, self.reused = rolls, game.ledger, game.log.reused_rolls

    def throw(
        self, count: int, sides: int, *, to: Audience, purpose: str = ""
    ) -> tuple[int, tuple[int, ...]]:
        if roll := self.rolls.take(count, sides, to, purpose):
            self.reused[roll_key(roll)] = roll
            return roll["number"], tuple(roll["faces"])
        return self.ledger.throw(count, sides, to=to)


def _since_closing(game: HostedGame, call: int) -> list[Entry]:
    entries = game.ledger.entries(None, checkpoints.log_length(game, call), everything=True)
    return list(
        dropwhile(lambda e: (e["kind"], e.get("call"), e.get("agenda")) != ("closed", call, None), entries)
    )


class _RulesFail(Refused):
    """Undoes a redo that met an error."""


def redo(request: Request) -> None:
    """Whether the rules fail may depend on what is hidden, so that is a public outcome and no refusal."""
    try:
        with request.transaction.undoable():
            _redo(request)
    except _RulesFail:
        publish(request, "tries to resolve a call again, but the rules fail with that change, so all stands")


def _redo(request: Request) -> None:
    game, current = request.game, in_play(request).save
    call, saves = _checkpoints(request)
    since = _since_closing(game, call)
    if any(entry.get("rule") == CardEvent.rule and entry["step"] for entry in since):
        # The players have seen and played those cards, so the rules cannot deal them again.
        raise Refused(f'The rules have moved cards since call {call}. "rewind to {call}" puts them back.')
    rolls = OldRolls(since)
    _drop_spent_enclosures(since, saves.values())
    later = [*list(saves.values())[1:], current]
    between = [each for each in game.record.between if each[0] > call]
    headings = {each.agenda[-1].call: _headings(game, each) for each in later}
    agenda = _go_back(game, "redo", call, saves[call])
    changes = adjusting.in_full(request)
    _refuse_late_start(request, call, saves[call], changes)
    told = adjusting.adjust(game, changes)
    checkpoints.drop_since(game, call)
    publish(request, f"resolves call {call} again, with the same orders and the same rolls", told)

    def answer_as_before(runner: Runner, frame: Frame) -> None:
        """Where the game comes to a call that it had before, that call's answers stand."""
        asked = {seat: ask.heading for seat, ask in agenda.asks(frame).items()}
        if (
            at := next((n for n, each in enumerate(later) if headings[each.agenda[-1].call] == asked), None)
        ) is None:
            return
        old = later[at]
        del later[: at + 1]
        frame.answers, agenda.save.ahead = old.agenda[-1].answers, old.ahead
        _repeat(game, runner, between, old.agenda[-1].call)

    def replay(runner: Runner) -> None:
        runner.dice, runner.on_open = RecordedDice(game, rolls), partial(answer_as_before, runner)
        runner.advance()
        _repeat(game, runner, between, current.calls)
        runner.advance()

    if not play.run(game, MAIN, replay):
        raise _RulesFail
    game.log.reused_rolls.clear()


def _refuse_late_start(request: Request, call: int, save: Save, changes: str) -> None:
    """A battle takes several calls, and its last would leave the rounds as they were. `redo call` insists."""
    if request.words["kind"].lower() == "call":
        return
    for path in adjusting.paths_in(changes):
        if first := first_to_roll_with(request.game, call, save, path):
            cause = (
                f"Dice were thrown with the old {path} from call {first} on, and a redo from call {call} "
                f'would leave those results as they are. To change them too, begin with "redo call {first}".'
            )
            offers = [f"redo call {each} with {changes} because {request.reason}" for each in (first, call)]
            raise Unclear(cause, offers)


def _drop_spent_enclosures(since: Sequence[Entry], saves: Iterable[Save]) -> None:
    """Files that have gone out, and rolls that players made with their orders, stand as they are."""
    spent = {order["seal"] for entry in since if entry["kind"] == "opened" for order in entry["orders"]}
    for save in saves:
        save.enclosed = [each for each in save.enclosed if each.enclosure.seal not in spent]
        for answer in (answer for seat in save.state.seats for answer in save.answers_of(seat)):
            answer.enclosures = [each for each in answer.enclosures if each.seal not in spent]


def _headings(game: HostedGame, save: Save) -> dict[str, str]:
    agenda = Agenda(game.agendas.rules_of(MAIN), save)
    return {seat: ask.heading for seat, ask in agenda.asks().items()}


def _repeat(game: HostedGame, runner: Runner, between: list[tuple[int, str | None, str]], until: int) -> None:
    """Do again what seats and the moderator did to the state between calls, where it still fits."""
    agenda = runner.agenda
    while between and between[0][0] <= until and not agenda.save.ending:
        _, seat, text = between.pop(0)
        game.record.between.append((agenda.call, seat, text))
        try:
            if seat:
                runner.escrow.hold(read(agenda, seat, [text]))
                runner.run_actions()
            elif text.startswith("amend\n"):
                if not adjusting.amend(game, text.partition("\n")[2]):
                    game.log.announce(NotRepeated(text="amend"))
            else:
                adjusting.adjust(game, text)
        except Refused:
            # A seat's action may have been secret.
            if not seat:
                game.log.announce(NotRepeated(text=text.partition("\n")[0]))
            elif holder := game.record.holder(seat):
                game.update(holder).say("not_repeated", text=text)
    runner.escrow.recheck_all()


COMMANDS = (
    ruled(
        "adjust PATH = VALUE",
        'Change the state, if it stays valid. "show state" lists the paths.',
        r"adjust (?P<changes>.+?)",
        adjust,
    ),
    replace(
        ruled(
            "redo CALL-NUMBER with PATH = VALUE",
            "Resolve that call and those after it again, with a corrected fact, the same orders "
            "and the recorded rolls.",
            r"redo (?:(?P<kind>call|entry) )?#?(?P<call>\d{1,18})(?: with (?P<changes>.+?))?",
            redo,
        ),
        work=HEAVY,
    ),
    ruled(
        "rewind to CALL-NUMBER",
        "Ask that call again. All since is void, and the dice are fresh.",
        r"(?:rewind|rollback) (?:to )?(?:(?P<kind>call|entry) )?#?(?P<call>\d{1,18})",
        rewind,
    ),
)
