"""Peace terms and truces (EIA-35)."""

import re
from collections.abc import Mapping
from typing import Annotated, Literal

from pydantic import Field

from adjudicator.engine import Ask, Call, Doubtful, Event, Game, Order, Orders, Prose, Refused, Seat, plain

from ..months import later, spelt
from ..powers import Power, pair, title
from ..state import Campaign, board_of
from ..status import shift

Kind = Literal["informal", "conditional", "unconditional"]


PEACE_WITH = (
    "[grant |demand |offer |accept ][a |an ]{kind} peace (with|to|from) {loser}",
    "(grant|give|offer) {loser} [a |an ]{kind} peace",
)


_LONGEST_TRUCE = 132
_LONG_TRUCES = {"b": 24, "c": 36}
"""The months of the terms B.2 and C.2."""


def _truce_in(terms: str) -> int:
    """The months of truce that peace terms speak of, or 0."""
    for term in re.split(r"[,;]", plain(terms)):
        if length := re.search(r"\b(?:truce|peace)\b", term) and re.search(r"(\d+)[ -]?(month|year)", term):
            return min(_LONGEST_TRUCE, int(length[1]) * (12 if length[2] == "year" else 1))
        if numbered := re.search(r"\b([bc])\.?2\b", term):
            return _LONG_TRUCES[numbered[1]]
        if re.search(r"\b(?:long|longer|extended) (?:enforced )?(?:truce|peace)\b", term):
            return _LONG_TRUCES["b"]
    return 0


class Dictate(Order):
    forms = tuple(f"{form}[, truce {{months}} months][: {{terms}}]" for form in PEACE_WITH)
    example = "conditional peace with Austria, truce 24 months: B.2, B.3"
    help = "Answer a power that sues for peace. The terms are published as you write them."
    single = True
    kind: Kind
    loser: Power
    months: int | None = Field(None, ge=0, le=_LONGEST_TRUCE)
    terms: Annotated[str, Prose()] = ""

    @classmethod
    def example_for(cls, view: Campaign, seat: Seat, ask: Ask) -> str:
        losers = [order.loser for order in ask.default if isinstance(order, Dictate)]
        return f"conditional peace with {title(losers[0])}" if losers else ""

    def subject(self) -> str:
        return f"peace with {self.loser}"

    def check(self, view: Campaign, seat: Seat, ask: Ask) -> None:
        """The terms are only published, so a truce that stands among them would not be kept."""
        if self.months is None and (months := _truce_in(self.terms)):
            raise Doubtful(
                "The judge keeps the truce, and needs its length before the terms.",
                [[Dictate(kind=self.kind, loser=self.loser, months=months, terms=self.terms)]],
            )


class PeaceMade(Event):
    """Two powers have made peace."""

    rule = "EIA-35"
    winner: Seat
    loser: Seat
    kind: Kind
    until: str


class PeaceFailed(Event):
    """A suit for peace has failed, and the war goes on."""

    rule = "EIA-35"
    winner: Seat
    loser: Seat
    unconditional: bool


def make_peace(
    game: Game[Campaign], winner: Seat, loser: Seat, kind: Kind = "informal", months: int | None = None
) -> None:
    state, costs = game.state, game.state.tables.prestige
    state.wars.remove(pair(winner, loser))
    for key, minor in state.minors.items():
        if minor.controller in (winner, loser):
            enemies = tuple(enemy for enemy in minor.enemies if enemy not in (winner, loser))
            freed = minor.kind == "attacked" and not enemies
            state.amend_minor(key, enemies=enemies, kind="free state" if freed else minor.kind)
    if months is None:
        months = 0 if kind == "informal" else state.tables.politics.truce_months
    until = later(state.month, months)
    if months:
        state.truces[pair(winner, loser)] = until
    game.emit(PeaceMade(winner=winner, loser=loser, kind=kind, until=spelt(until) if months else ""))
    if kind != "informal":
        changes = costs.conditional if kind == "conditional" else costs.unconditional
        for seat, other, change in zip((winner, loser), (loser, winner), changes, strict=True):
            shift(
                game,
                seat,
                change,
                f"{kind} peace with {title(other)}",
                rule="EIA-35",
                trust=costs.trust(kind),
            )


def terms_ask(state: Campaign, suitors: tuple[Seat, ...] = ()) -> Ask:
    boards = board_of(state).ask(state, "", "peace terms")
    (kind,) = boards.orders
    return Ask(
        name="peace terms",
        orders=(kind,),
        fallback=[kind.model_validate({"kind": "conditional", "loser": loser}) for loser in suitors],
        form=[*(f"# conditional peace with {title(loser)}" for loser in suitors), *boards.form],
    )


class Terms(Call[Campaign]):
    """Asks each power that is sued for its terms."""

    suits: tuple[tuple[Seat, Seat, bool, str], ...]
    """Who sues whom, whether on any terms, and what it asks to keep."""

    def _suitors(self, seat: Seat) -> tuple[Seat, ...]:
        return tuple(loser for loser, winner, *_ in self.suits if winner == seat)

    def ask(self, state: Campaign) -> Mapping[Seat, Ask]:
        return {winner: terms_ask(state, self._suitors(winner)) for _, winner, *_ in self.suits}

    def check(self, view: Campaign, seat: Seat, orders: Orders) -> None:
        answered = [order.loser for order in orders.all(Dictate)]
        for loser in self._suitors(seat):
            if answered and loser not in answered:
                raise Refused(f'{title(loser)} sues too. Add "conditional peace with {title(loser)}".')

    def resolve(self, game: Game[Campaign], answers: Mapping[Seat, Orders]) -> None:
        # Terms written ahead for a power that did not sue stay sealed.
        due = {
            s: [o for o in orders.all(Dictate) if o.loser in self._suitors(s)]
            for s, orders in answers.items()
        }
        if due:
            game.reveal("Peace terms", due, rule="EIA-35")
        made: dict[Seat, list[tuple[Seat, Order, str]]] = {}
        for loser, winner, any_terms, keeping in self.suits:
            terms = next((order for order in due[winner] if order.loser == loser), None)
            if terms and (any_terms or terms.kind != "unconditional"):
                make_peace(game, winner, loser, terms.kind, terms.months)
                made.setdefault(loser, []).append((winner, terms, keeping))
            else:
                game.emit(PeaceFailed(winner=winner, loser=loser, unconditional=terms is not None))
        for peaces in made.values():
            board_of(game.state).impose(game, peaces)
