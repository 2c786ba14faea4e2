"""Getting each frozen game its round of the beacon, outside any transaction, and saying when that fails."""

import logging
from collections.abc import Iterator
from datetime import timedelta
from typing import NamedTuple

from sqlmodel import col, select

from ..audit.beacon import Beacon
from ..by_mail import clock
from ..judge import api
from ..judge.api import stamp
from ..store.database import read_note, write_note
from ..store.tables import GameRow
from .home import Home
from .relays import NoRound, fetch

log = logging.getLogger(__name__)
_FAULT = "beacon fault"
_SOONEST, _LATEST = timedelta(seconds=2), timedelta(minutes=15)


class _FrozenGame(NamedTuple):
    """A game that waits for a round of the beacon which should have been published by now."""

    game: int
    name: str
    beacon: Beacon
    due: api.Awaited


def _frozen(home: Home, *, to_try_now: bool) -> list[_FrozenGame]:
    host, now = home.host, home.host.clock()
    wanted = col(GameRow.due) <= now if to_try_now else col(GameRow.due).is_not(None)
    with host.database.reading() as db:
        games = api.Transaction(host, db).peek_at_sound(db.exec(select(GameRow.id).where(wanted)).all())
        return [
            _FrozenGame(game.row.id, game.name, beacon, due)
            for game in games
            if (beacon := game.record.log.beacon) and (due := api.awaited_round(game)) and due.time <= now
        ]


def fetch_from(home: Home, beacon: Beacon, number: int) -> str:
    config = home.config
    return fetch(config.beacon.relays_for(beacon), beacon, number, config.authorities(home.path))


def take_rounds(home: Home) -> int:
    """Gives the number of games that got their round. The others wait on for the same one."""
    taken, signatures, failed = 0, dict[tuple[Beacon, int], str](), dict[Beacon, str]()
    for each in _frozen(home, to_try_now=True):
        wanted = each.beacon, each.due.round
        if wanted not in signatures and each.beacon not in failed:
            try:
                signatures[wanted] = fetch_from(home, *wanted)
            except NoRound as error:
                failed[each.beacon] = str(error)
        if wanted in signatures:
            clock.take_round(home.host, each.game, each.due.round, signatures[wanted])
            taken += 1
        else:
            _try_later(home, each, failed[each.beacon])
    return taken


def _try_later(home: Home, frozen: _FrozenGame, cause: str) -> None:
    """The longer that a round is overdue, the less often it is asked for."""
    host, now = home.host, home.host.clock()
    log.warning("game %s waits on for round %d of the beacon: %s", frozen.name, frozen.due.round, cause)
    if frozen.due.is_late:
        clock.tell_of_late_round(host, frozen.game)
    with host.database.writing() as db:
        write_note(db, _FAULT, cause)
        row = db.get_one(GameRow, frozen.game, with_for_update=True)
        if row.due and row.due <= now:
            row.due = now + min(max((now - frozen.due.time) / 4, _SOONEST), _LATEST)


def overdue_rounds(home: Home) -> Iterator[str]:
    """A sentence for each game whose round is late."""
    late = [each for each in _frozen(home, to_try_now=False) if each.due.is_late]
    with home.host.database.reading() as db:
        cause = read_note(db, _FAULT)
    for each in late:
        yield (
            f"The game {each.name} has waited since {stamp(each.due.time)} for round {each.due.round} of the "
            f"beacon{f': {cause}' if cause else ''}. It waits for that same round, or until all its players "
            'write "leave beacon".'
        )


def beacons_in_use(home: Home) -> set[Beacon]:
    host = home.host
    with host.database.reading() as db:
        games = api.Transaction(host, db).peek_at_sound(db.exec(select(GameRow.id)).all())
        pinned = {game.record.log.beacon for game in games if game.record.phase != "finished"}
    is_set_up = bool(home.config.plays_as) or "beacon" in home.config.model_fields_set
    return {*filter(None, pinned), *([host.beacon] if is_set_up else [])}
