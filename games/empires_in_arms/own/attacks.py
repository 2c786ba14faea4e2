"""Turning a mover's attack and breach lines into fights, and letting watchers look first (EIA-37, EIA-38)."""

from collections.abc import Mapping, Sequence

from adjudicator.engine import AnyOrder, Ask, Call, Game, Order, Orders, Seat, Step, fold

from ..combat.engage import Engage, sea_fight, side_of, take_sides
from ..combat.interception import Intercept, intercepts
from ..combat.retiring import AlwaysRetire, Retired
from ..conditions import signal_battle
from ..fight import Corps, Fight
from ..phrases import counted
from ..powers import SEATS, title
from ..state import Campaign
from .muster import set_features
from .orders import AlwaysWait, Attack, Breach, CarryOn, Cut, SeaAttack


class Strike(Step[Campaign]):
    """One attack or breach, when its turn comes."""

    seat: Seat
    order: AnyOrder

    def fight(self, state: Campaign) -> Fight | None:
        """`None` if no enemy is left: a minor may have changed hands since the order was checked."""
        order = self.order
        assert isinstance(order, Attack | SeaAttack | Breach)
        defenders, allies = (
            ((order.owner,), ()) if isinstance(order, Breach) else (order.defenders, order.allies)
        )
        defenders = tuple(
            nation for nation in defenders if state.ruler(nation) not in (None, self.seat, *allies)
        )
        if not defenders:
            return None
        sides = {"attacker": side_of(state, [self.seat, *allies]), "defender": side_of(state, defenders)}
        if isinstance(order, SeaAttack):
            return Fight(kind="sea", place=order.place, port=order.port, **sides)
        if isinstance(order, Breach):
            fight = Fight(
                kind="siege", place=order.city, fleches=order.fleches, undermanned=order.undermanned, **sides
            )
            factors = counted(order.garrison) or {"infantry": order.size}
            seat = fight.defender.decider
            garrison = Corps(name="garrison", nation=order.owner, seat=seat, factors=factors, garrison=True)
            fight.defender.army.corps, fight.attacker.plan.summons = [garrison], order.summons or ""
            return fight
        fight = Fight(place=order.place, terrain=order.terrain, **sides)
        set_features(fight, order.features)
        return fight

    def run(self, game: Game[Campaign]) -> None:
        state, fight = game.state, self.fight(game.state)
        known = None
        if isinstance(self.order, Attack):
            known = next((each for each in state.coming if each.place == self.order.place), None)
            state.coming = [each for each in state.coming if each is not known]
        if fight is None:
            return
        if known and known.defender.decider in fight.defender.powers:
            fight.announced, fight.defender.early = True, known.defender.early
            fight.defender.powers.sort(key=lambda seat: seat != known.defender.decider)
        if isinstance(self.order, Attack) and _always_retires(state, fight):
            game.emit(Retired(place=fight.place, label=state.name_of(fight.defender.nations[0])))
            signal_battle(game, fight.defender.powers)
        else:
            game.next(Engage(fight=fight))


def _always_retires(state: Campaign, fight: Fight) -> bool:
    places = [fold(habit.place) for habit in state.always(fight.defender.decider, AlwaysRetire)]
    return fold(fight.place) in places or (fight.city and "" in places)


def announce(game: Game[Campaign], attacks: Sequence[Strike]) -> None:
    """Tell the defenders of the second and later battles now, so that they can be asked with the first."""
    state = game.state
    for attack in attacks[1:]:
        fight = attack.fight(state)
        if fight and fight.has_chits and not _always_retires(state, fight):
            take_sides(state, fight)
            signal_battle(game, fight.defender.powers)
            state.coming.append(fight)


def strikes(answers: Mapping[Seat, Sequence[Order]], *kinds: type[Order]) -> list[Strike]:
    """In the order written, but each kind after the one before: sieges come last (EIA-24)."""
    return [
        Strike(seat=seat, order=order)
        for kind in kinds
        for seat, orders in answers.items()
        for order in orders
        if isinstance(order, kind)
    ]


class Review(Call[Campaign]):
    """Lets those who `always wait` after a mover look at its moves before play goes on."""

    movers: tuple[Seat, ...]
    naval: bool

    def _watched(self, state: Campaign, seat: Seat) -> list[Seat]:
        enemies = [order.enemy for order in state.always(seat, AlwaysWait)]
        return [] if seat in self.movers else [mover for mover in self.movers if mover in enemies]

    def ask(self, state: Campaign) -> Mapping[Seat, Ask]:
        hint = '# "carry on"' + (', or "intercept at PLACE"' if self.naval else "")
        return {
            seat: Ask(
                name="review",
                about=f"of {title(watched[0])}",
                orders=(CarryOn, Cut) if self.naval and state.at_war(seat, watched[0]) else (CarryOn,),
                sealed=False,
                form=(hint,),
            )
            for seat in SEATS
            if (watched := self._watched(state, seat))
        }

    def resolve(self, game: Game[Campaign], answers: Mapping[Seat, Orders]) -> None:
        game.reveal("", answers)
        for seat, orders in answers.items():
            mover = self._watched(game.state, seat)[0]
            for cut in orders.all(Cut):
                attempt = Orders([Intercept(own_area=cut.own_area, nelson=cut.nelson)])
                if intercepts(game, seat, mover, cut.place, attempt):
                    game.next(Engage(fight=sea_fight(game.state, cut.place, [seat], [mover])))
                    break
