"""The own board's answers to what the rules ask of a board."""

from collections.abc import Mapping, Sequence

from adjudicator.engine import Ask, Caution, Game, Order, Orders, Refused, Seat

from ..board import Board
from ..combat.card import Percent, SiegeResult
from ..combat.interception import interception_ask
from ..combat.retiring import AlwaysRetire, Retire, RetireInto
from ..display import OwnBox, ReadBox, ReadGold
from ..economy import Drift, Occupied, Points
from ..fight import Army, Fight, Side
from ..months import FIRST, later
from ..politics.minors import HandOver
from ..politics.orders import FreeState
from ..politics.peace import Dictate
from ..powers import SEATS, title
from ..state import Campaign
from ..status import Enter, Reset
from ..turns import Place
from . import muster
from .forces import Fleets, Force, Reserves
from .land import announce_conquests, land_notes, march
from .ledger import ECONOMIC, Ledger, Manpower, check_accounts, keep_accounts, ledger_ask, ledger_notes
from .misstated import OtherLeader, Query, Recount, ShipRecount
from .naval import Sail, naval_ask
from .orders import AlwaysWait, Attack, Breach, CarryOn, Conquer, Cut, Halt, SeaAttack, UngroundedAttack
from .publishing import publish
from .shifting import RestateLosses, ShiftLosses, remember
from .unheeded import check_deeds
from .unlabelled import BareFleets, BareForce, ChitWithForce, LoneNelson, NelsonAboard, UnratedLeader
from .written import Marching, Placement, Sailing

ORDERS: tuple[type[Order], ...] = (
    *(Placement, Sailing, SeaAttack, Halt, Fleets, Marching, Attack, Breach, Conquer),
    *(Force, Reserves, Retire, muster.Object, muster.ObjectAtSea, muster.Concede, CarryOn, Cut),
    *(BareForce, BareFleets, ChitWithForce, NelsonAboard, UnratedLeader, RetireInto),
    *(OtherLeader, Query, Recount, ShipRecount, LoneNelson, UngroundedAttack, ShiftLosses, RestateLosses),
    *(*ECONOMIC, Ledger, AlwaysWait, AlwaysRetire),
)


_TOLD: tuple[type[Order], ...] = (
    *(Enter, Reset, ReadBox, OwnBox, ReadGold, HandOver),
    *(Dictate, Percent, SiegeResult, Points, Drift, Occupied),
)
"""By these, players tell the judge what it cannot see (EIA-39)."""


class OwnBoard(Board[Campaign]):
    """The group keeps the map, and the judge takes the players' word for what is on it."""

    refereed = False
    lets_losses_shift = True
    orders = (*ORDERS, *_TOLD)
    battles = (Attack,)

    def ask(self, view: Campaign, seat: Seat, name: str) -> Ask:
        if name == "naval":
            return naval_ask()
        if name == "land":
            return Ask(
                name=name, orders=(Attack, UngroundedAttack, Breach, Conquer), text=Marching, sealed=False
            )
        if name == "peace terms":
            return Ask(name=name, orders=(Dictate,))
        return ledger_ask(view, seat) if name == "economic" else Ask(name=name, text=Placement, sealed=False)

    def notes(self, view: Campaign, seat: Seat, name: str, orders: Orders) -> Sequence[str]:
        return land_notes(orders) if name == "land" else ledger_notes(orders) if name == "economic" else ()

    def force_notes(self, view: Campaign, seat: Seat, orders: Orders) -> Sequence[str]:
        return muster.force_notes(view, seat, orders)

    def check(self, view: Campaign, seat: Seat, name: str, orders: Orders) -> None:
        if name == "joining":
            muster.check_joining(view, seat, orders)
        elif name == "economic":
            check_accounts(orders)
        else:
            check_deeds(view, seat, orders)

    def forecast(self, view: Campaign, seat: Seat, name: str, orders: Orders) -> Sequence[str]:
        try:
            if name != "joining":
                self.check(view, seat, name, orders)
        except Refused as refusal:
            return [
                Caution(f"Unless you mend these orders, you will be asked again when they are due. {refusal}")
            ]
        return self.notes(view, seat, name, orders)

    def check_order(self, view: Campaign, seat: Seat, ask: Ask, order: Order) -> None:
        if isinstance(order, FreeState) and not ask.early and view.ruler(order.minor) != seat:
            name = view.name_of(order.minor)
            raise Refused(
                f"The judge does not have {name} as yours. "
                f'If it is, first write "{name} goes to {title(seat)} because REASON".'
            )

    def carry_out(self, game: Game[Campaign], ask: Ask, answers: Mapping[Seat, Sequence[Order]]) -> None:
        # A seat that has only chosen its place has not passed, and has no moves to publish.
        moves = {seat: [o for o in orders if not isinstance(o, Place)] for seat, orders in answers.items()}
        answers = {seat: moves[seat] for seat, orders in answers.items() if moves[seat] or not orders}
        if not answers:
            return
        if ask.name == "naval":
            game.next(Sail(left={seat: list(orders) for seat, orders in answers.items()}))
        elif ask.name == "land":
            march(game, answers)
        elif ask.name == "economic":
            keep_accounts(game, answers)
        else:
            publish(
                game,
                ask.name,
                answers,
                about=ask.about,
                rule="EIA-4" if ask.name == "reinforcement" else "EIA-35",
            )

    def ahead(self, view: Campaign, seat: Seat) -> Sequence[Ask]:
        return [] if view.phase == "land" else [interception_ask(view, seat, "", Ask.ANYWHERE)]

    def may_have_ships(self, view: Campaign, power: Seat) -> bool:
        """A power that starts with none could have built some, or could command a minor's."""
        started = any(fleet.ships for fleet in view.tables.forces.rows[power].fleets.values())
        built = view.month > later(FIRST, view.tables.prices.builds["ship"].months)
        lent = any(each.controller == power and each.kind != "conquered" for each in view.minors.values())
        return started or built or lent

    def conquests(self, game: Game[Campaign]) -> None:
        announce_conquests(game)

    def final_manpower(self, state: Campaign, answers: Mapping[Seat, Orders]) -> Mapping[Seat, int]:
        return {seat: order.manpower for seat, orders in answers.items() for order in orders.all(Manpower)}

    def fight_ask(self, view: Campaign, fight: Fight | None, seat: Seat, name: str) -> Ask:
        return muster.fight_ask(fight, seat, name)

    def known_army(self, view: Campaign, seat: Seat, orders: Orders) -> Army | None:
        return muster.known_army(view, seat, orders)

    def take(self, game: Game[Campaign], name: str, answers: Mapping[Seat, Orders]) -> None:
        muster.take(game, name, answers)

    def muster(self, game: Game[Campaign]) -> None:
        game.next(muster.Objection(), muster.Muster())

    def preview(self, view: Campaign, seat: Seat, order: Order) -> Fight:
        named = [each for each in order.defenders if each in SEATS] if isinstance(order, Attack) else []
        enemy = title([*named, *view.enemies(seat), *view.friends(seat)][0])
        raise Refused(
            "On your own board the judge knows no forces, so state both as you guess them, like "
            f'"odds: {title(seat)} I 20i 2c against {enemy} I 15i; II 9i".'
        )

    def retreats(self, view: Campaign, side: Side) -> Sequence[str] | None:
        return None

    def settle(self, game: Game[Campaign]) -> None:
        books = game.state.own
        books.beaten = [seat for side in game.state.battle.sides if side.broken for seat in side.powers]
        remember(game.state, game.state.battle)
        books.mustered, books.objection = [], None
