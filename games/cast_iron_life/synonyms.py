"""Other ways to give an order, which need the position to tell what they mean."""

from collections import Counter
from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from adjudicator.engine import Joined, Name, Order, Refused, Seat, Words, listing

from .movement_orders import STANCES, Attack, Move, Onset, Stay
from .orders import BUY, Buy, Hex, Own, Place, Resupply, SealedOrder
from .pieces import Duty
from .plans import Lot, Lots, Term, plan_of
from .state import World
from .strategic_orders import Assign
from .tables import Offence
from .turn import counted

_HELPED = "(helped|supported|reinforced) by"
_TAKE = "(take|capture|seize|occupy|retake)"
_FLEET_DUTIES = Words(
    {
        "raiding": ("raids", "raid", "raiding", "raids commerce", "commerce raiding"),
        "patrols": ("patrols", "patrol"),
        "convoys": ("escorts convoys", "convoy duty"),
        "mine-laying": ("lays mines",),
    }
)


class AttackWith(SealedOrder):
    """An attack that opens with its target, or that names its helpers in other words."""

    forms = (
        f"(attack|{{stance}}) {{target}} with {{force}}[(, {_HELPED}| and) {{helpers}}][: {{terms}}]",
        f"{{force}} (attack|attacks|{{stance}}) {{target}}, {_HELPED} {{helpers}}[: {{terms}}]",
        "{force} and {helpers} (attack|{stance}) {target} [together][: {terms}]",
    )
    example = "assault Richmond with US1, helped by US2"
    help = "Another way to write an attack. Of several forces the first attacks, and the others help it."
    force: Own
    target: Annotated[str, Name("target")]
    stance: Annotated[Offence | None, STANCES] = None
    helpers: Annotated[tuple[str, ...], Name("force or hex"), Joined(" and ")] = ()
    terms: tuple[Term, ...] = ()

    def meant(self, view: World, seat: Seat) -> Sequence[Order]:
        onset = Onset(target=self.target, helpers=self.helpers, terms=self.terms, stance=self.stance)
        return (Attack(force=self.force, onset=onset.plainly()),)


class Take(SealedOrder):
    """A march into a hex, with an attack if the enemy is seen there."""

    forms = (
        f"{_TAKE} {{at}} with {{force}}",
        f"{{force}} ({_TAKE}|takes|captures|seizes|occupies|retakes) {{at}}",
        f"send {{force}} to {_TAKE} {{at}}",
    )
    example = "take Nashville with US2"
    help = "March there, and attack if you can see an enemy in that hex."
    force: Own
    at: Hex

    def meant(self, view: World, seat: Seat) -> Sequence[Order]:
        if not any(view.relation(seat, other.seat) == "war" for other in view.forces_at(self.at)):
            return (Move(force=self.force, route=(self.at,)),)
        start = view.forces[self.force].at if self.force in view.forces else self.force
        if start in view.grid.neighbours(self.at):
            return (Attack(force=self.force, onset=Onset(target=self.at)),)
        return (Move(force=self.force, route=(self.at,), onset=Onset(target=self.at)),)


class DigIn(SealedOrder):
    """Staying, for a force whose plan is to dig in when attacked."""

    forms = ("{force} (digs in|dig in|entrenches|entrench)", "(dig in|entrench) [with] {force}")
    example = "US3 digs in"
    help = 'The same as "stays", since a force digs in when it is attacked unless its plan says otherwise.'
    force: Own

    def meant(self, view: World, seat: Seat) -> Sequence[Order]:
        if plan_of(view, seat, self.force).attacked != "dig in":
            raise Refused(f'Its plan is to hold ground. To change that, write "always {self.force}: dig in".')
        return (Stay(force=self.force),)


class ForceFortifies(SealedOrder):
    """A fort said with a force, which might mean only that it digs in."""

    forms = ("{force} (fortifies|builds a fort)", "(fortify|build a fort) [with] {force}")
    help = 'A fort belongs to a hex, so write "fortify" and the hex.'
    force: Annotated[str, Name("force of yours")]

    def meant(self, view: World, seat: Seat) -> Sequence[Order]:
        at = view.rules.hex_names[view.forces[self.force].at][0]
        raise Refused(
            f'For a fort, at {view.rules.forts.pp} PP, write "fortify {at}". A force digs in free when it is'
            f' attacked: "{self.force} stays".'
        )


class Oversupply(SealedOrder):
    """Supply to the highest level, without naming it."""

    forms = (
        "oversupply {force} [fully]",
        "(supply {force} (fully|in full)|fully supply {force})",
        "(supply|oversupply) {force} to [the] (maximum|max|limit)",
        "(maximum|max) supply (for|to) {force}",
    )
    example = "oversupply US1"
    help = "Buy as much supply for it as stocks and distance allow."
    force: Own

    def meant(self, view: World, seat: Seat) -> Sequence[Order]:
        return (Resupply(force=self.force, level=view.rules.supply.most_level),)


class Blockade(SealedOrder):
    """A blockade that names no ships."""

    forms = ("blockade [the port of] {port}",)
    example = "blockade New Orleans"
    help = "Assign your only fleet to that blockade."
    port: Hex

    def meant(self, view: World, seat: Seat) -> Sequence[Order]:
        fleets, port = view.forces_of(seat, "fleet"), view.rules.hex_names[self.port][0]
        pooled = any(view.rules.units[unit.kind].element == "sea" for unit in view.nations[seat].pool)
        if len(fleets) == 1 and not pooled:
            return (Assign(force=fleets[0].name, duty="blockade", port=self.port),)
        ways = [f'"assign {fleet.name} to blockade {port}"' for fleet in fleets]
        ways.append(f'"assign 1 ship to blockade {port}" for one in the pool')
        raise Refused(f"Say which ships go: {listing(ways, 'or')}.")


class FleetDuty(SealedOrder):
    """A duty as a fleet's verb."""

    forms = ("{force} [(go|goes)] [on] {duty}",)
    example = "US4 raids"
    help = "Assign that whole fleet to raiding, patrols, convoys or mine-laying."
    force: Own
    duty: Annotated[Duty, _FLEET_DUTIES]

    def meant(self, view: World, seat: Seat) -> Sequence[Order]:
        force = view.forces.get(self.force)
        if not force or force.role != "fleet":
            raise Refused('That is no fleet. To take units off the map for a duty, "assign" them.')
        return (Assign(force=self.force, duty=self.duty),)


class BuySeveral(SealedOrder):
    """Several purchases for one force."""

    forms = (f"{BUY} [(a|an)] {{first}} (and|,) [(a|an)] {{others}} (for|at|in) {{force}}",)
    example = "buy 2 infantry and 1 artillery for US1"
    help = "Buy each of these for that force."
    first: Lot
    others: Lots
    force: Own

    def meant(self, view: World, seat: Seat) -> Sequence[Order]:
        return [Buy(count=lot.count, item=lot.item, force=self.force) for lot in (self.first, *self.others)]


class Equip(SealedOrder):
    """Upgrades for a force, from the pool first and then bought."""

    forms = ("(equip|arm|rearm|upgrade) {force} (with|to) [{count}] {item}",)
    example = "equip US1 with rifled muskets"
    help = "Give that upgrade to each of its units that would gain by it, buying what the pool lacks."
    force: Annotated[str, Name("force of yours")]
    item: Annotated[str, Name("unit or upgrade")]
    count: int | None = Field(None, ge=1, le=100)

    def meant(self, view: World, seat: Seat) -> Sequence[Order]:
        upgrades, name = view.rules.upgrades, view.rules.items[self.item].name
        if not (upgrade := upgrades.get(self.item)):
            raise Refused(f'That is no upgrade. To add a unit, write "buy {name} for {self.force}".')
        fit = [unit for unit in view.forces[self.force].units if unit.kind in upgrade.fits]
        count = self.count or sum(not u.upgrade or upgrades[u.upgrade].attack < upgrade.attack for u in fit)
        if not count:
            raise Refused(f"No unit of {self.force} would gain by {name}. Name another upgrade or force.")
        return _provide(view, seat, Counter({self.item: count}), self.force)


class Add(SealedOrder):
    """Units or upgrades for a force, with no word on whether they are to be bought."""

    # "Add" asks for more than an earlier mail did, but only if it is no word of the first form.
    forms = (
        "{items} for {force}",
        "add {items} (in|at|with|into|to) {force}",
        "(give {force}|reinforce {force} with) {items}",
    )
    example = "add 2 infantry to US2"
    help = "Take them from the pool, and buy those that it lacks."
    items: Lots
    force: Own

    def meant(self, view: World, seat: Seat) -> Sequence[Order]:
        return _provide(view, seat, counted(self.items), self.force)


def _provide(view: World, seat: Seat, wanted: Counter[str], force: str) -> list[Order]:
    """The orders that bring these to a force: out of the pool as far as that goes, and bought otherwise."""
    stored = wanted & view.nations[seat].stored
    orders: list[Order] = [Buy(count=n, item=item, force=force) for item, n in (wanted - stored).items()]
    if stored:
        orders.append(Place(items=tuple(Lot(count=n, item=item) for item, n in stored.items()), force=force))
    return orders


SYNONYMS: tuple[type[Order], ...] = (
    AttackWith,
    Take,
    DigIn,
    ForceFortifies,
    Oversupply,
    Blockade,
    FleetDuty,
    BuySeveral,
    Equip,
    Add,
)
