"""Retreats, and who names them (EIA-17, EIA-20, EIA-21)."""

from collections.abc import Mapping, Sequence
from typing import Annotated

from adjudicator.engine import Ask, Call, Game, Name, Order, Orders, Seat, Step, fold

from ..fight import strength
from ..state import Campaign, board_of
from .asking import about
from .describe import people
from .events import RetreatAwaited, Retreated
from .intent import is_nearest
from .plan import RETREAT_TO


class Retreat(Order):
    forms = (
        "(retreat|retreats|fall back|pull back|drive them|drive the enemy|push them|"
        "retreat them|they retreat) (to|towards|toward) {place}",
        f"({RETREAT_TO}|back to) {{place}}",
    )
    example = "retreat to Reims"
    help = "Name the retreat that is yours to make: your own, or that of an enemy you have broken."
    single = True
    place: str

    @classmethod
    def example_for(cls, view: Campaign, seat: Seat, ask: Ask) -> str:
        return f"retreat to the nearest {'port' if view.fight and view.fight.kind == 'sea' else 'depot'}"

    def subject(self) -> str:
        return "retreat"

    def __eq__(self, other: object) -> bool:
        """A place is the same choice however it is spelt."""
        return isinstance(other, Retreat) and fold(self.place) == fold(other.place)

    def __hash__(self) -> int:
        return hash(fold(self.place))


class Refuge(Order):
    """One of the places that the call offers, by its name alone."""

    forms = ("[to ]{area}",)
    area: Annotated[str, Name("area")]

    def meant(self, view: Campaign, seat: Seat) -> Sequence[Order]:
        return [Retreat(place=view.names("area")[self.area][0])]


def retreat_asks(state: Campaign) -> dict[Seat, Ask]:
    fight, asks = state.battle, {}
    for side in fight.sides:
        survives = strength(side.army.corps) or any(fleet.ships for fleet in side.army.fleets)
        places = board_of(state).retreats(state, side) if side.retreat_by else ()
        if not side.retreat_by or (places is not None and not places) or (side.broken and not survives):
            continue
        planned = side.plan.retreat if side.retreat_by in side.powers else fight.enemy(side).plan.drive
        usual = "its nearest friendly port" if fight.kind == "sea" else "its nearest depot"
        if is_nearest(planned):
            planned = places[0] if places else usual
        elif places is not None:
            planned = next((place for place in places if fold(place) == fold(planned)), "")
        asks[side.retreat_by] = Ask(
            name="retreat",
            about=about(fight),
            orders=(Retreat,) if places is None else (Refuge,) if len(places) > 1 else (),
            choices=[Retreat(place=place) for place in places or ()],
            given=[Retreat(place=planned)] if planned else None,
            fallback=None if places else [Retreat(place=usual)],
            form=(f"# retreat to {places[0] if places else 'PLACE'}",),
        )
    return asks


def make_retreats(game: Game[Campaign], answers: Mapping[Seat, Orders]) -> None:
    fight = game.state.battle
    for side in fight.sides:
        if side.retreat_by and side.retreat_by in answers:
            orders = answers[side.retreat_by]
            game.reveal("", {side.retreat_by: orders.only(Retreat)})
            side.retreat = (orders.first(Retreat) or retreat_default(game.state, side.retreat_by)).place
            shelter = "port" if fight.kind == "sea" else "city"
            into = shelter if fold(side.retreat) == fold(fight.place) else ""
            game.emit(
                Retreated(place=fight.place, label=side.label, to=side.retreat, by=side.retreat_by, into=into)
            )


def retreat_default(state: Campaign, seat: Seat) -> Retreat:
    return Orders(retreat_asks(state)[seat].default).one(Retreat)


class Retreats(Step[Campaign]):
    """Reports who must name a retreat, before they are asked."""

    def run(self, game: Game[Campaign]) -> None:
        asks = retreat_asks(game.state)
        for side in game.state.battle.sides:
            if (
                side.retreat_by
                and (ask := asks.get(side.retreat_by))
                and ask.given is None
                and len(ask.choices) != 1
            ):
                lead = side.nations[0] if len(side.nations) == 1 else side.decider
                nation = people(game.state, lead) if len(side.powers) == 1 else "allied"
                game.emit(RetreatAwaited(by=side.retreat_by, label=side.label, people=nation))
        game.next(NameRetreats())


class NameRetreats(Call[Campaign]):
    """Asks where each retreat goes."""

    def ask(self, state: Campaign) -> Mapping[Seat, Ask]:
        return retreat_asks(state)

    def resolve(self, game: Game[Campaign], answers: Mapping[Seat, Orders]) -> None:
        make_retreats(game, answers)
