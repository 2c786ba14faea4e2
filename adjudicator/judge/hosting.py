"""What the host does at the command line: founding a game, looking at one, and moderating."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from sqlmodel import col, func, select

from ..engine import File, Refused
from ..engine.catalog import find_seat
from ..reports.html import as_html
from ..reports.plain import as_text
from ..reports.story import show_position, tell
from ..store.tables import GameRow
from .commands.base import Request
from .commands.context import Context
from .commands.finding import commands_in
from .commands.running import carry_out
from .game.committing import transaction
from .game.deadlines import awaited_rows
from .game.files import load_file, sent_to
from .game.founding import Founding, found
from .game.freezing import awaited_round, status_of
from .game.hosted import HostedGame
from .game.record import MAIN
from .game.telling import is_news, new_writer
from .game.transaction import Transaction
from .host import Host
from .updates import Update


def new_game(host: Host, wish: Founding, open_file: Callable[[str], File]) -> str:
    with transaction(host) as opened:
        return found(opened, wish, open_file).name


def game_names(host: Host) -> list[str]:
    with host.database.reading() as db:
        return list(db.exec(select(GameRow.name).order_by(col(GameRow.name))))


@contextmanager
def view(host: Host, name: str, seat: str | None = None) -> Iterator[tuple[HostedGame, str | None]]:
    """A game, only to look at, and the id of the seat that was typed."""
    with host.database.reading() as db:
        game = Transaction(host, db).named(name, peek=True)
        yield game, find_seat(game.record.seats, seat) if seat else None


def status(host: Host, name: str) -> dict[str, Any]:
    with view(host, name) as (game, _):
        record, agenda = game.record, game.agenda()
        wait = record.waits.get(MAIN)
        ask = next(iter(agenda.asks().values()), None) if agenda else None
        ending = agenda.save.ending if agenda else None
        return {
            "name": game.name,
            "ruleset": game.row.ruleset,
            "turn": record.turn,
            "call": ask.name if ask else None,
            "about": ask.about if ask else "",
            "number": agenda.call if agenda else 0,
            "waiting_for": agenda.awaited() if agenda else [row["seat"] for row in awaited_rows(game)],
            "deadline": wait.deadline.isoformat() if wait and wait.deadline else None,
            "paused": bool(record.paused),
            "beacon": status_of(game),
            "finished": record.phase == "finished",
            "winners": ending.winners if ending else [],
            "log_length": record.log.length,
        }


def export(host: Host, name: str, seat: str | None = None) -> str:
    with view(host, name, seat) as (game, reader):
        return game.ledger.export(reader)


def export_files(host: Host, name: str, seat: str | None, out: Path) -> int:
    """Write every file that the seat may have, each under its entry's number and its name. Gives how many."""
    with view(host, name, seat) as (game, reader):
        sent = list(sent_to(game, reader))
        out.mkdir(0o700 if reader else 0o777, parents=True, exist_ok=True)
        for entry, file in sent:
            (out / f"{entry['n']}-{file.name}").write_bytes(load_file(game, file).data)
        return len(sent)


def _command(
    opened: Transaction, game: HostedGame, lines: Sequence[str], seat: str | None, *, reads: bool
) -> str:
    commands = commands_in(Context(game), [*lines, "done"]).commands
    if len(commands) != 1 or not (commands[0].command.reads if reads else commands[0].command.moderator):
        what = "question" if reads else "moderator's command"
        raise Refused(f'"{lines[0][:60]}" is not a {what} that the judge knows.')
    update = Update()
    if not carry_out(Request(opened, game, None, update, seat=seat), commands[0]):
        refusal, *offered = (values for macro, values in update.notices if macro in ("refused", "offers"))
        raise Refused("\n".join([refusal["cause"], *(line for each in offered for line in each["offers"])]))
    writer = new_writer(game, None)
    for macro, values in update.notices:
        writer.write(macro, **values)
    tell(
        writer,
        [*update.retold, *(entry for entry, to in game.ledger.fresh if to is None and is_news(entry))],
    )
    if update.position and (agenda := game.agenda()):
        show_position(writer, agenda.ruleset, agenda.view(seat), seat)
    return as_text(writer.page.blocks)


def ask(host: Host, name: str, line: str, seat: str | None = None) -> str:
    """Answer one of the mail commands that change nothing, for the public or for one seat."""
    with view(host, name, seat) as (game, reader):
        return _command(Transaction(host, game.db), game, [line], reader, reads=True)


def warm_up(host: Host) -> None:
    """Load each ruleset in use and compile its templates, so that the first player need not wait for it."""
    in_play = select(func.max(GameRow.name)).where(col(GameRow.due).is_not(None)).group_by(GameRow.ruleset)
    with suppress(Exception), host.database.reading() as db:  # A real mail will report any fault.
        as_html("", [])
        for name in db.exec(in_play).all():
            ask(host, name, "status")


def moderate(host: Host, name: str, lines: Sequence[str]) -> str:
    with transaction(host) as opened:
        said = _command(opened, game := opened.named(name), lines, None, reads=False)
    if due := awaited_round(game):
        said += f"The game waits for its dice, which will be thrown at {game.time_for(None, due.time)}.\n"
    return said
