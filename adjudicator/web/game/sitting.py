"""One visitor before one game: who they are, which calls they may answer, and how the game stands."""

import json
from contextlib import suppress
from functools import cached_property
from typing import Any

from ...engine import Refused, Ruleset, Seat
from ...engine.agenda.agenda import Agenda
from ...engine.page import Page
from ...judge import api
from ...reports.writer import Writer
from ..door import Visitor
from .asking import Sheet


class MovedOn(Exception):
    """The browser shows another seat than the one that is now let in."""


class Sitting:
    """All that the board shows comes through here, as this visitor's view or as what is public."""

    def __init__(self, visitor: Visitor, game: api.HostedGame, who: str = "") -> None:
        self.visitor, self.game = visitor, game
        self.member = game.record.member(visitor.member)
        self.seat: Seat | None = self.member.seat if self.member else None
        self.who = self.digest(visitor.member, self.seat, self.member and self.member.epoch)
        """Names the browser's drafts, and is no secret."""
        if (who and who != self.who) or (visitor.member is not None and not self.member):
            raise MovedOn

    def digest(self, *values: object) -> str:
        return self.game.host.vault.tag("page", json.dumps([self.game.name, *values], default=str)).hex()[:20]

    @cached_property
    def main(self) -> Agenda | None:
        return self.game.agenda()

    @cached_property
    def viewer(self) -> Seat | None:
        return self.seat if self.main and self.seat in self.main.save.state.seats else None

    @property
    def view(self) -> Any:
        return self.game.main().view(self.viewer)

    def writer(self) -> Writer:
        return api.new_writer(self.game, self.member)

    def author(self, agenda: int) -> api.Author | None:
        return api.Author(self.game, self.member, agenda, self.game.calls(agenda)) if self.member else None

    @cached_property
    def drafters(self) -> dict[Sheet, api.Drafter]:
        """The calls that the visitor may answer: each agenda's open one, and then its coming ones."""
        found: dict[Sheet, api.Drafter] = {}
        for number, agenda in self.game.open_agendas():
            if self.seat and (author := self.author(number)) and author.agenda():
                found[Sheet(agenda=number)] = now = api.Drafter(agenda, self.seat)
                for name, about in now.later_calls:
                    found[Sheet(agenda=number, name=name, about=about)] = api.Drafter(
                        agenda, self.seat, name, about
                    )
        return found

    def drafter_for(self, sheet: Sheet) -> api.Drafter | None:
        """Also for a coming call that is not offered, but may be named."""
        if sheet not in self.drafters and (now := self.drafters.get(Sheet(agenda=sheet.agenda))):
            with suppress(Refused):
                named = api.Drafter(now.agenda, now.seat, sheet.name, sheet.about)
                if not named.is_open:
                    return named
        return self.drafters.get(sheet)

    def takes_files(self, drafter: api.Drafter) -> bool:
        """In a game without press, only a move that is written out in words may have one."""
        ask = drafter.ask
        return bool(self.visitor.files_at and ask and (ask.text or self.game.record.terms.press != "none"))

    @property
    def first_sheet(self) -> Sheet:
        """The call in which the seat is awaited, if there is one."""
        now = [sheet for sheet, drafter in self.drafters.items() if drafter.is_open]
        awaited = (sheet for sheet in now if self.seat in self.drafters[sheet].agenda.awaited())
        return next(awaited, Sheet() if self.main or not now else now[0])

    def moment(self, sheet: Sheet, drafter: api.Drafter | None) -> str:
        """Stays the same for as long as a draft for that call can be sent."""
        if not (drafter and drafter.ask):
            return f"{sheet.agenda}/any time"
        when = drafter.agenda.call if drafter.is_open else drafter.agenda.save.state.turn
        return f"{sheet.agenda}/{when}/{drafter.heading}"

    def stamp(self, drafter: api.Drafter | None) -> str:
        return self.digest(sent_lines(drafter))

    @cached_property
    def header(self) -> dict[str, Any]:
        game, record, main = self.game, self.game.record, self.main
        agendas = game.open_agendas()
        number, agenda = agendas[0] if agendas else (api.MAIN, None)
        asks = agenda.asks() if agenda else {}
        ask = asks.get(self.seat or "") or next(iter(asks.values()), None)
        deadline = record.waits[number].deadline if agenda else None
        ending = main.save.ending if main else None
        is_frozen = bool(api.awaited_round(game))
        asked_later = api.not_yet_asked(game, number) if agenda else ()
        return {
            "turn": record.turn,
            "phase": ask.heading if ask else "" if record.phase != "lobby" else "waiting for players",
            "you": record.title(self.member) if self.member else "",
            "awaited": [
                {"name": record.name(seat), "you": seat == self.seat}
                for seat in (agenda.awaited() if agenda and not is_frozen else ())
                if seat not in asked_later
            ],
            "deadline": game.time_for(self.member, deadline) if deadline else "",
            "paused": bool(record.paused),
            "frozen": is_frozen,
            "over": record.phase == "finished",
            "winners": [record.name(seat) for seat in ending.winners] if ending else [],
            "reason": ending.reason if ending else "",
        }

    @property
    def version(self) -> str:
        """Changes when, and only when, something that this visitor may see does."""
        calls = [(self.moment(*each), sent_lines(each[1])) for each in self.drafters.items()]
        view = (self.main.call, self.view.model_dump_json(warnings=False)) if self.main else None
        ledger = self.game.ledger
        latest = [entry["n"] for entry in ledger.entries(self.seat, max(0, ledger.log.length - 1))]
        return self.digest(self.who, self.header, calls, view, latest)


def sent_lines(drafter: api.Drafter | None) -> list[str]:
    """What stands for the seat: its orders, and then the rolls and cards that wait with them."""
    return [*drafter.sent_lines, *api.waiting_commands(drafter.sent)] if drafter else []


def page_class(ruleset: Ruleset[Any]) -> type[Page[Any]]:
    return ruleset.page() or Page
