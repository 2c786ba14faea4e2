"""One draft on the board: what it says, and the ruleset's page for it."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from ...engine import Figure, Order, Refused, Seat
from ...engine.agenda.agenda import Agenda
from ...engine.grammar.printing import write
from ...engine.page import Line, Page, Panel
from ...judge import api
from .asking import MOST_LINES, Look
from .plain_panels import cards_panels, choices_panel, form_panel, orders_panel
from .sitting import Sitting, page_class, sent_lines


class Desk:
    """The draft that a request holds, read against the game as it now is, or against the sandbox."""

    def __init__(self, sitting: Sitting, look: Look) -> None:
        self.sitting, self.look = sitting, look
        self.sheet, self.seat = look.sheet or sitting.first_sheet, sitting.viewer
        self.sandbox = self._open_sandbox() if look.sandbox is not None else None
        self.drafter = self._drafter()
        self.moment = "sandbox" if self.sandbox else sitting.moment(self.sheet, self.drafter)
        lines = self._lines(self.drafter) if self.drafter else []
        self.commands = self.commands_among(lines) if self._may_have_commands else api.DraftedCommands(lines)
        self.command_lines = [each.line for each in self.commands.own_lines]
        self.draft = self.drafter.read(self.commands.rest) if self.drafter else api.Draft()
        self.order_lines = self.draft.lines
        self.draft.entries += self.commands.entries
        self.draft.notes += self.commands.cautions

    @property
    def _may_have_commands(self) -> bool:
        """Only free text and cards put a command into a draft, so other drafts are not read twice."""
        if not (drafter := self.drafter):
            return False
        takes_text = drafter.ask and drafter.ask.text
        return bool(takes_text or drafter.agenda.save.state.card_decks or api.waiting_commands(drafter.sent))

    def commands_among(self, lines: Sequence[str]) -> api.DraftedCommands:
        author = self.sitting.author(self.sheet.agenda) if lines and not self.sandbox else None
        return api.DraftedCommands.among(author, lines) if author else api.DraftedCommands(lines)

    def _open_sandbox(self) -> Agenda | None:
        sitting = self.sitting
        if not (
            sitting.main and (call := page_class(sitting.main.ruleset)(sitting.view, self.seat).sandbox())
        ):
            return None
        return api.open_sandbox(sitting.main.ruleset, sitting.view, self.seat, call)

    def _drafter(self) -> api.Drafter | None:
        sitting, sheet = self.sitting, self.sheet
        if self.sandbox:
            seats = list(self.sandbox.asks())
            self.seat = next((each for each in (self.look.acting, self.seat, *seats) if each in seats), None)
            return api.Drafter(self.sandbox, self.seat) if self.seat else None
        if drafter := sitting.drafter_for(sheet):
            return drafter
        self.sheet = sitting.first_sheet
        return sitting.drafters.get(self.sheet)

    def _lines(self, drafter: api.Drafter) -> list[str]:
        look = self.look
        if self.sandbox:
            return (look.sandbox or {}).get(drafter.seat, [])
        return look.lines if look.lines is not None and look.moment == self.moment else sent_lines(drafter)

    def with_lines(self, lines: list[str]) -> "Desk":
        if len(lines) > MOST_LINES:
            raise Refused(f"A draft holds at most {MOST_LINES} lines.")
        if self.sandbox and self.seat:
            changes: dict[str, Any] = {"sandbox": {**(self.look.sandbox or {}), self.seat: lines}}
            return Desk(self.sitting, self.look.model_copy(update={**changes, "acting": self.seat}))
        changes = {"sheet": self.sheet, "moment": self.moment, "lines": lines}
        return Desk(self.sitting, self.look.model_copy(update=changes))

    def acting_as(self, seat: Seat) -> "Desk":
        return Desk(self.sitting, self.look.model_copy(update={"acting": seat}))

    @cached_property
    def other_desks(self) -> list["Desk"]:
        """In the sandbox, those of the other seats that have orders."""
        given = self.look.sandbox or {}
        seats = self.sandbox.asks() if self.sandbox else ()
        return [self.acting_as(seat) for seat in seats if seat != self.seat and given.get(seat)]

    @property
    def is_main(self) -> bool:
        """An escrow or an auction has rules of its own, of which the game's page knows nothing."""
        return bool(self.sandbox) or self.sheet.agenda == api.MAIN

    @cached_property
    def page(self) -> Page[Any]:
        agenda = self.sandbox or self.sitting.main
        if not agenda:
            return Page(None, self.seat)
        page = page_class(agenda.ruleset)(agenda.view(self.seat), self.seat, map=self.look.map)
        if self.drafter and self.is_main:
            page.ask, page.draft = self.drafter.ask, self.draft.orders
        page.stage = self.look.stage
        if (names := [stage.name for stage in page.stages()]) and page.stage not in names:
            return type(page)(page.view, page.seat, page.ask, page.draft, names[0], page.map)
        return page

    @cached_property
    def maps(self) -> Sequence[Figure]:
        if not (agenda := self.sandbox or self.sitting.main):
            return ()
        if own := self.page.maps():
            return own
        view = self.drafter.preview(self.draft) if self.drafter and self.is_main else self.page.view
        return agenda.ruleset.figures(view, self.seat)

    @cached_property
    def panels(self) -> list[Panel]:
        """The ruleset's, after those that the call needs and they lack."""
        own = list(self.page.panels()) if self.is_main else []
        holds_cards = self.drafter and self.is_main and not self.sandbox
        cards = cards_panels(self.page.view, self.seat or "") if holds_cards else []
        if not (self.drafter and (ask := self.drafter.ask)):
            return [*cards, *own]
        offered = [line for panel in own for option in panel.options for line in option.give]
        needed = []
        choices = self.page.choices() if self.is_main else ask.choices
        if any(choice not in offered for choice in choices):
            needed.append(choices_panel(choices, self.echo))
        if not self.has_own_page and (form := form_panel(ask)):
            needed.append(form)
        return [*cards, *needed, *own]

    @property
    def has_own_page(self) -> bool:
        """Can its orders be given by the ruleset's own clicks?"""
        kind = type(self.page)
        return self.is_main and (kind.panels, kind.piece, kind.place) != (Page.panels, Page.piece, Page.place)

    @cached_property
    def all_orders(self) -> Panel | None:
        """A form for each kind of order, made from its declaration."""
        if not (drafter := self.drafter):
            return None
        return orders_panel(
            drafter.agenda.ruleset, drafter.agenda.view(drafter.seat), drafter.seat, drafter.ask
        )

    def echo(self, order: Order) -> str:
        assert self.drafter
        return write(order, self.drafter.agenda.view(self.drafter.seat).names)

    def line(self, given: Line) -> str:
        return " ".join((given if isinstance(given, str) else api.as_line(given, self.echo(given))).split())
