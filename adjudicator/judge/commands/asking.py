"""Commands that ask how things stand: status, map, history, resend and the log."""

from datetime import datetime

from ...engine import Refused, fold
from ...engine.edits import look_up_seen
from ...engine.escrow.receipt import receipt_for
from ...engine.escrow.taken import Taken
from ...engine.grammar.words import suggest
from ...engine.sight import as_seen
from ..game import checkpoints, review
from ..game.deadlines import awaited_rows
from ..game.decks import hands_of
from ..game.freezing import awaited_round
from ..game.hosted import HostedGame
from ..game.lobby import lobby_facts
from ..game.play import put_open_calls
from ..game.record import MAIN
from ..game.telling import is_news, log_file
from .base import Command, Request
from .voting import standing_votes

_RETOLD_AT_MOST = 5000
_HOW_IT_STANDS = (
    r"whom? (?:are we|are you|is it) (?:still )?waiting (?:for|on)|whose (?:turn|move) is it"
    r"|who(?: is|['’]s) (?:late|awaited)|(?:when|what)(?: is|['’]s) (?:the|my) (?:next )?deadline"
    r"|when are (?:my )?orders due|(?:did you (?:get|receive)|do you have) my (?:orders|mail|moves?)"
)


def _when_it_closes(game: HostedGame) -> datetime | None:
    """If all are in, the end of the last review or of the time for corrections."""
    main = game.agenda()
    if not (main and main.call) or main.awaited() or game.record.paused:
        return None
    ends = [*review.ends(game, MAIN).values(), game.record.waits[MAIN].settles]
    return max(filter(None, ends), default=None)


def status(request: Request) -> None:
    game, record = request.game, request.game.record
    if record.phase == "lobby" and game.ruleset and not record.waits:
        request.say("lobby", **lobby_facts(game, request.member))
        return
    main = game.agenda()
    request.say(
        "status",
        turn=record.turn,
        call=main.call if main else 0,
        rows=awaited_rows(game),
        paused=bool(record.paused),
        closes=_when_it_closes(game),
        ending=main and main.save.ending,
        disputes=record.disputes,
        proposals=list(record.proposals),
        hands=hands_of(game, request.seat),
        last_turn=record.terms.last_turn,
        votes=standing_votes(game, request.seat)
        if request.member and request.member.role == "player"
        else [],
    )
    if due := awaited_round(game):
        request.say("waiting_for_round", due=due)
    request.update.position = True
    agenda = game.agenda(request.agenda_id) or main
    if request.member and request.seat and agenda and request.seat in agenda.save.state.seats:
        if not request.update.receipt and not agenda.save.ending:
            request.update.receipt = receipt_for(agenda, request.seat, Taken())
            request.update.agenda_id = request.agenda_id if game.agenda(request.agenda_id) else MAIN
        if request.update.receipt:
            request.update.receipt.spoken = False
        put_open_calls(game, request.member)


def show_map(request: Request) -> None:
    agenda = request.game.main()
    if not agenda.ruleset.figures(agenda.view(request.seat), request.seat):
        raise Refused('The judge keeps no map for this game. "status" shows what it does keep.')
    request.say("headed", text="The map")
    request.update.position = True


def history(request: Request) -> None:
    """A turn's reports again; by default this turn's and the last's."""
    entries = [entry for entry in request.game.ledger.entries(request.seat) if is_news(entry)]
    turns = list(dict.fromkeys(entry.get("turn", "") for entry in entries))
    wanted = turns[-2:]
    if typed := request.words.get("turn"):
        exact = [turn for turn in turns if fold(turn) == fold(typed)]
        wanted = exact or [turn for turn in turns if set(fold(typed).split()) <= set(fold(turn).split())]
        if not wanted:
            raise Refused(f'There has been no turn "{typed}". {suggest(typed, turns[::-1])}')
    request.say("headed", text="History" + (f" of {typed}" if typed else ""))
    retold = {entry["n"]: entry for entry in request.update.retold}
    retold |= {entry["n"]: entry for entry in entries if entry.get("turn", "") in wanted}
    request.update.retold = [retold[number] for number in sorted(retold)][-_RETOLD_AT_MOST:]


def resend(request: Request) -> None:
    history(request)
    request.update.position = True
    put_open_calls(request.game, request.me())


def send_log(request: Request) -> None:
    request.say("log_attached", game=request.game.name, seat=request.seat)
    request.update.attachments[:] = [log_file(request.game, request.seat)]


def show_state(request: Request) -> None:
    game, path, call = request.game, request.words["path"], request.words["call"]
    state = (checkpoints.at(game, int(call)) if call else game.main().save).state
    seen = as_seen(game.main().ruleset, state, request.seat)
    request.say("state", path=path, value=look_up_seen(state.view(request.seat), seen, path))


COMMANDS = (
    Command(
        "status",
        "Who is awaited, what you have sent, and the position.",
        rf"(?:(?:game |current )?(?:status|summary)|standing(?: orders)?|{_HOW_IT_STANDS})\??",
        status,
        reads=True,
    ),
    Command("map", "Your map, where the judge keeps one.", r"map\??", show_map, retells=True),
    Command(
        "history [TURN]",
        "The reports of that turn, or of this one and the last.",
        r"history(?: (?:of |for )?(?P<turn>(?:\w+ ){0,3}\d+))?",
        history,
        reads=True,
    ),
    Command(
        "resend",
        "The latest reports and your open calls, in case a letter was lost.",
        r"re-?send",
        resend,
        retells=True,
    ),
    Command(
        "log",
        "The signed log as a file, with what your seat may see.",
        r"log|export(?: log)?",
        send_log,
        retells=True,
    ),
    Command(
        "show state [PATH] [at call NUMBER]",
        "The game's state as you may see it, by the paths that a moderator adjusts.",
        r"show state(?: (?P<path>\S+))?(?: at call (?P<call>\d{1,9}))?",
        show_state,
        reads=True,
    ),
)
