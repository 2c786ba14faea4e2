"""Loading and storing a game's agendas: its own, and those of its escrows and its auction."""

import json
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import Any

from sqlalchemy import bindparam, delete, insert, select, update
from sqlmodel import Session, col

from ...engine import Ruleset
from ...engine.agenda.agenda import Agenda
from ...engine.agenda.save import Save
from ...engine.catalog import find_ruleset
from ...store.tables import AgendaRow, GameRow
from ...store.vault import Vault
from .record import NO_RULES, Record
from .side.auction import AUCTION
from .side.escrow import ESCROW
from .side.lottery import LOTTERY

SIDE_RULES: dict[str, Ruleset[Any]] = {"escrow": ESCROW, "auction": AUCTION, "lottery": LOTTERY}
# Every mail reads and writes a save, and building a statement costs more than running it.
_THIS = col(AgendaRow.game) == bindparam("of_game"), col(AgendaRow.number) == bindparam("agenda")
_READ, _WRITE = select(col(AgendaRow.sealed)).where(*_THIS), update(AgendaRow).where(*_THIS)


class Agendas:
    """One game's agendas by number, each loaded when it is first wanted."""

    def __init__(self, db: Session, vault: Vault, row: GameRow, record: Record) -> None:
        self._db, self._vault, self._row, self._record = db, vault, row, record
        self._loaded: dict[int, Agenda] = {}
        self._stored: dict[int, str] = {}

    @cached_property
    def ruleset(self) -> Ruleset[Any] | None:
        return None if self._row.ruleset == NO_RULES else find_ruleset(self._row.ruleset)

    def rules_of(self, number: int) -> Ruleset[Any]:
        ruleset = SIDE_RULES.get(self._record.waits[number].kind, self.ruleset)
        assert ruleset
        return ruleset

    def get(self, number: int) -> Agenda | None:
        """The game's own agenda stays after the game ends; the others do not."""
        if number not in self._record.waits:
            return None
        if number not in self._loaded:
            self.put(number, Save.load(self.rules_of(number), self._read(number)))
        return self._loaded[number]

    def _read(self, number: int) -> str:
        sealed = self._db.connection().execute(_READ, self._key(number)).scalar_one()
        self._stored[number] = self._vault.open(sealed, self._place(number)).decode()
        return self._stored[number]

    def as_stored(self, number: int) -> Any:
        """The save as plain data, for which its rules need not be installed."""
        return json.loads(self._read(number))

    def __getitem__(self, number: int) -> Agenda:
        agenda = self.get(number)
        assert agenda
        return agenda

    def put(self, number: int, save: Save) -> Agenda:
        agenda = self._loaded[number] = Agenda(self.rules_of(number), save)
        return agenda

    def loaded(self) -> Iterator[tuple[int, Agenda]]:
        return (each for each in self._loaded.items() if each[0] in self._record.waits)

    def snapshot(self) -> Callable[[], None]:
        """Gives a function that puts every agenda back as it is now."""
        saves = {number: agenda.save.dump() for number, agenda in self.loaded()}
        closed = {number: agenda for number, agenda in self._loaded.items() if number not in saves}

        def restore() -> None:
            self._loaded = closed
            for number, text in saves.items():
                self.put(number, Save.load(self.rules_of(number), text))

        return restore

    def store(self) -> None:
        connection = self._db.connection()
        for number, agenda in self._loaded.items():
            if number not in self._record.waits:
                connection.execute(delete(AgendaRow).where(*_THIS), self._key(number))
            elif (text := agenda.save.dump()) != self._stored.get(number):
                sealed = {"sealed": self._vault.seal(text, self._place(number))}
                if not connection.execute(_WRITE, self._key(number) | sealed).rowcount:
                    connection.execute(insert(AgendaRow), {"game": self._row.id, "number": number, **sealed})

    def _key(self, number: int) -> dict[str, object]:
        return {"of_game": self._row.id, "agenda": number}

    def _place(self, number: int) -> str:
        return f"agenda {self._row.id} {number}"
