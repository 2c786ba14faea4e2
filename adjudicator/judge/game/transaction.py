"""The games that one database transaction has opened, and undoing a part of its work."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from copy import deepcopy

from sqlalchemy import bindparam
from sqlmodel import Session, col, select

from ...engine import Refused
from ...engine.grammar.words import suggest
from ...store.removal import next_game_number
from ...store.tables import AddressRow, GameRow
from ...store.vault import Damaged
from ..host import Host
from .beginnings import name_release, note_release
from .due import RoundNeeded
from .hosted import HostedGame
from .record import NO_RULES, Record

_GAME = select(GameRow).where(GameRow.id == bindparam("game"))
_LOCKED_GAME = _GAME.with_for_update().execution_options(populate_existing=True)
"""A row that was read before the lock may be out of date."""


def games_knowing(db: Session, address: str, *, logs: bool = False) -> list[int]:
    """With `logs`, also the logs of rolls and escrows outside any game."""
    query = select(GameRow.id).join(AddressRow, col(AddressRow.game) == col(GameRow.id))
    query = query.where(AddressRow.address == address)
    return list(
        db.exec((query if logs else query.where(GameRow.ruleset != NO_RULES)).order_by(col(GameRow.id)))
    )


class Transaction:
    """Opens each game once. `api.transaction` commits all that were opened."""

    def __init__(self, host: Host, db: Session) -> None:
        self.host, self.db = host, db
        self.games: dict[int, HostedGame] = {}

    def open(self, number: int) -> HostedGame | None:
        """The game, locked against other workers."""
        if number not in self.games:
            query = _GAME if self.host.database.is_sqlite else _LOCKED_GAME
            if (row := self.db.exec(query, params={"game": number}).first()) is None:
                return None
            self.games[number] = HostedGame(self.host, self.db, row)
            note_release(self.games[number])
        return self.games[number]

    def peek(self, number: int) -> HostedGame:
        """A game that exists, only to look at: it is not locked, and changes to it are not stored."""
        return self.games.get(number) or HostedGame(self.host, self.db, self.db.get_one(GameRow, number))

    def peek_at_sound(self, numbers: Iterable[int]) -> Iterator[HostedGame]:
        """Leaves out a damaged game, so that it does not spoil its players' other games."""
        for number in numbers:
            try:
                yield self.peek(number)
            except Damaged:
                continue

    def refuse_a_list(self, address: str) -> None:
        """For an address that is to get private letters. Several games may share one list."""
        games = self.peek_at_sound(games_knowing(self.db, address))
        if any(game.record.list_address == address for game in games):
            raise Refused(f"{address} is a game's mailing list. Private letters cannot go there.")

    def is_sound(self, number: int) -> bool:
        """Could the game be opened, and stored again?"""
        try:
            self.peek(number).open_agendas()
        except Damaged:
            return False
        return True

    def number_of(self, name: str) -> int | None:
        return self.db.exec(select(GameRow.id).where(GameRow.name == name.lower())).first()

    def named(self, name: str, *, peek: bool = False) -> HostedGame:
        number = self.number_of(name)
        if number is None or (game := self.peek(number) if peek else self.open(number)) is None:
            names = list(self.db.exec(select(GameRow.name)))
            raise Refused(f'There is no game "{name}". {suggest(name, names)}')
        return game

    def create(self, name: str, ruleset: str, record: Record) -> HostedGame:
        """A new game with its log begun. One without rules has its number added to its name."""
        row = GameRow(name=name, ruleset=ruleset)
        if number := next_game_number(self.host.database, self.db):
            row.id = number
        self.db.add(row)
        self.db.flush()
        if ruleset == NO_RULES:
            row.name = f"{name}-{row.id}"
        game = self.games[row.id] = HostedGame(self.host, self.db, row, record)
        game.ledger.begin()
        name_release(game)
        return game

    @contextmanager
    def undoable(self) -> Iterator[None]:
        """If the block is refused, or must wait for the beacon, put everything back."""
        games = dict(self.games)
        restorers = [_snapshot(game) for game in games.values()]
        try:
            with self.db.begin_nested():
                yield
        except (Refused, RoundNeeded):
            self.games = games
            for restore in restorers:
                restore()
            raise

    @contextmanager
    def trial(self) -> Iterator[None]:
        """Put everything back when the block ends, however it ends."""
        with suppress(_Undo), self.undoable():
            yield
            raise _Undo


class _Undo(Refused):
    """Ends a trial."""


def _snapshot(game: HostedGame) -> Callable[[], None]:
    """Members keep their identity, since the caller still holds them."""
    game.log.drain_all()
    record, mark = game.record, game.ledger.mark()
    members = [(member, member.model_copy(deep=True)) for member in record.members]
    fields = deepcopy({key: value for key, value in record if key not in ("members", "log")})
    restore_agendas, restore_updates = game.agendas.snapshot(), game.updates.snapshot()

    def restore() -> None:
        vars(record).update(fields, members=[member for member, _ in members])
        for member, before in members:
            vars(member).update(vars(before))
        game.ledger.back_to(mark)
        game.log.reused_rolls.clear()
        restore_agendas()
        restore_updates()

    return restore
