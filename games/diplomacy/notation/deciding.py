"""From drafts to orders. The board settles what a name means, and where it cannot the player is asked."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice, product
from typing import NamedTuple

from adjudicator.engine import Doubtful, Notation, Order, Seat, listing

from .. import possible, rules
from ..calendar import phases_from
from ..orders import Hold, HoldTheRest, Proxy, Retreat, Waive, as_written, unit_text
from ..rules import IllegalOrder, Phase, Unit, province_of
from ..state import Europe
from .drafts import Draft
from .scanning import Named, Spot

_MOST_TRIED, _STEPS_A_TRY = 200, 10
_MOST_OFFERED = 8


class Reading(NamedTuple):
    """One meaning of an order's words."""

    orders: tuple[Order, ...]
    is_possible: bool
    guessed: bool = False
    inexact: int = 0
    """How many of its places are not called by their own id or full name."""
    doubt: str = ""
    """Why it must be asked about, even if it is the only one."""


class Decider:
    """Reads one seat's drafts under the call for one phase."""

    def __init__(self, view: Europe, seat: Seat, phase: Phase) -> None:
        self.view, self.seat, self.power, self.phase = view, seat, seat.upper(), phase
        self.map, self.position = view.map, view.position

    def decide(self, ways: Sequence[Sequence[Draft]], typed: str) -> Reading | None:
        """The one reading of an order's words; `None` if they are no order after all. Raises `Doubtful`."""
        found = [reading for way in ways for reading in self._of_way(way)]
        for fits in (
            lambda each: each.is_possible and not each.guessed and not each.doubt,
            lambda each: each.is_possible and not each.guessed,
            lambda each: not each.guessed,
            lambda each: each.is_possible,
        ):
            if fitting := list(filter(fits, found)):
                return self._only(fitting, ways[0], typed)
        return None

    def _only(self, readings: Sequence[Reading], way: Sequence[Draft], typed: str) -> Reading:
        fewest = min(each.inexact for each in readings)
        best = list({each.orders: each for each in readings if each.inexact == fewest}.values())
        fixes = [each.orders for each in best[:_MOST_OFFERED]]
        if len(best) == 1 and not best[0].doubt:
            return best[0]
        if best[0].is_possible:
            raise Doubtful(
                best[0].doubt or f"{self._unclear(way, typed)}, and more than one would do.", fixes
            )
        raise Doubtful(
            best[0].doubt or f"{self._unclear(way, typed)}, but none makes an order that is possible."
        )

    def _unclear(self, way: Sequence[Draft], typed: str) -> str:
        spots = (spot for draft in way for spot in _spots(draft) if not spot.meanings.exact)
        if spot := next((each for each in spots if len(each.meanings.provinces) > 1), None):
            names = [self.map.name(id) for id in spot.meanings.provinces[:_MOST_OFFERED]]
            return f'"{spot.typed}" may be {listing(names, "or")}'
        return f'"{typed}" can be read in several ways'

    def _of_way(self, way: Sequence[Draft]) -> Iterator[Reading]:
        for parts in islice(product(*(list(self._of_draft(draft)) for draft in way)), _MOST_TRIED):
            Notation.spend(1)
            yield Reading(
                tuple(order for part in parts for order in part.orders),
                all(part.is_possible for part in parts),
                any(part.guessed for part in parts),
                sum(part.inexact for part in parts),
                next((part.doubt for part in parts if part.doubt), ""),
            )

    # One draft

    def _next(self, kind: str) -> Phase:
        return next(phase for phase in phases_from(self.phase) if phase.kind == kind)

    def _of_draft(self, draft: Draft) -> Iterator[Reading]:
        if draft.verb in ("waive", "rest", "all"):
            yield Reading(self._for_no_unit(draft), True)
            return
        if draft.unit is None:
            yield from self._for_the_dislodged(draft)
            return
        if draft.verb in ("support", "convoy") and draft.other is None:
            example = "A Mar S A Par-Bur" if draft.verb == "support" else "F Nth C A Yor-Nwy"
            doubt = f'This does not say which unit gets the {draft.verb}. Name it, as in "{example}".'
            yield Reading((), False, doubt=doubt)
            return
        spots = _spots(draft)
        guessed = any(spot.meanings.guessed for spot in spots)
        is_marked = draft.unit.kind or draft.verb_first or draft.to or draft.other
        if guessed and (draft.is_loose or not is_marked):
            return  # "Ben H" is a signature, and no slip for "Ven H".
        for chosen in islice(product(*(spot.meanings.provinces for spot in spots)), _MOST_TRIED):
            places = {spot: self._location(spot, id) for spot, id in zip(spots, chosen, strict=True)}
            inexact = sum(spot.meanings.exact != id for spot, id in zip(spots, chosen, strict=True))
            for reading in self._placed(draft, places):
                yield reading._replace(guessed=guessed, inexact=inexact)

    def _for_no_unit(self, draft: Draft) -> tuple[Order, ...]:
        if draft.verb == "all" and self._next("Movement") == self.view.phase:
            return tuple(
                Hold(kind=unit.kind, place=unit.location) for unit in self.position.units_of(self.power)
            )
        return (Waive(),) if draft.verb == "waive" else (HoldTheRest(),)

    def _for_the_dislodged(self, draft: Draft) -> Iterator[Reading]:
        """ "Retreat to Bohemia" is for whichever unit can."""
        for unit in self.position.dislodged if self.phase == self.view.phase else ():
            if unit.power == self.power and self.position.dislodged[unit]:
                yield from self._of_draft(replace(draft, unit=Named(Spot.of(unit.province), unit.kind)))

    def _location(self, spot: Spot, id: str) -> str:
        return f"{id}/{spot.coast}" if spot.coast and self.map.provinces[id].coasts else id

    def _placed(self, draft: Draft, places: dict[Spot, str]) -> Iterator[Reading]:
        """The readings of a draft whose every name has been given one meaning."""
        assert draft.unit
        if missing := [each for each in places.values() if self.map.locate(each) != each]:
            coasts = listing(
                [self.map.name(each) for each in self.map.provinces[province_of(missing[0])].coasts], "or"
            )
            yield Reading((), False, doubt=f"There is no such coast. Write {coasts}.")
            return
        unit = Unit(draft.unit.kind, places[draft.unit.spot])
        to = [places[spot] for spot in draft.to]
        if draft.verb == "retreat" or (
            draft.verb == "move" and self._is_retreating(unit) and not draft.route
        ):
            yield self._retreat(draft, unit, to)
        elif draft.is_loose and draft.to[0].typed.lower() == "hol":
            doubt = 'Without a dash, "Hol" may be Holland or "hold".'
            yield from (
                self._movement(draft, unit, None, goal, ())._replace(doubt=doubt) for goal in (to[0], "")
            )
        elif draft.verb in ("", "disband", "remove", "build"):
            yield from self._adjustments(draft, unit)
        else:
            other = Unit(draft.other.kind, places[draft.other.spot]) if draft.other else None
            yield self._movement(
                draft, unit, other, to[0] if to else "", [places[spot] for spot in draft.route]
            )

    def _is_retreating(self, unit: Unit) -> bool:
        """Once it is known who was dislodged, a move by any other unit is for the next season."""
        is_dislodged = unit.province in possible.retreats_of(self.position, self.power)
        return self.phase.kind == "Retreat" and (is_dislodged or self.phase != self.view.phase)

    def _tried(self, draft: Draft, order: rules.Order, phase: Phase) -> Reading:
        """A missing coast or a wrong kind of unit is left as it was typed, for the order's check to ask."""
        Notation.spend(_STEPS_A_TRY)
        try:
            legal = possible.at(self.view, phase, self.power, order)
        except IllegalOrder:
            return Reading((as_written(self._with_its_kind(order, phase), phase),), False)
        is_mistaken = possible.mistaken_unit(order, legal[0]) is not None
        written = as_written(order if is_mistaken or legal[1:] else legal[0], phase)
        return Reading((written,), not is_mistaken, doubt=self._wrong_power(draft, legal[0], phase))

    def _with_its_kind(self, order: rules.Order, phase: Phase) -> rules.Order:
        if isinstance(order, rules.Waive | rules.Build) or order.unit.kind or phase != self.view.phase:
            return order
        there = self.position.occupants.get(order.unit.province) if phase.kind != "Retreat" else None
        return replace(order, unit=there) if there else order

    def _wrong_power(self, draft: Draft, legal: rules.Order, phase: Phase) -> str:
        pairs = ((draft.unit, getattr(legal, "unit", None)), (draft.other, possible.other_unit(legal)))
        for named, real in pairs if phase == self.view.phase else ():
            if named and real and named.power not in ("", real.power):
                return (
                    f"The unit in {self.map.name(real.province)} is {self.map.powers[real.power].adjective}."
                )
        return ""

    def _movement(
        self, draft: Draft, unit: Unit, other: Unit | None, to: str, route: Sequence[str]
    ) -> Reading:
        phase = self._next("Movement")
        stays = not to or to == (other or unit).location  # "Ion-Ion" is a hold.
        order: rules.Order = rules.Hold(unit)
        if other and draft.verb == "convoy":
            order = rules.Convoy(unit, other, to)
        elif other:
            order = rules.Support(unit, other, None if stays else to)
        elif not stays:
            order = rules.Move(unit, to, draft.via or bool(route))
        reading = self._tried(draft, order, phase)
        if not self.map.seas.issuperset(route) or (route and unit.kind == rules.FLEET):
            doubt = (
                "A unit moves one province in a season. Only an army's convoy has a route, and that is by"
                " sea."
            )
            return Reading(reading.orders, False, doubt=doubt)
        if draft.verb == "proxy" and isinstance(held := reading.orders[0], Hold):
            return reading._replace(
                orders=(Proxy(kind=held.kind, place=held.place, power=draft.power.lower()),)
            )
        return reading

    def _retreat(self, draft: Draft, unit: Unit, places: Sequence[str]) -> Reading:
        """A later choice need only be a neighbour, whether or not it is open now."""
        phase = self._next("Retreat")
        tried = [self._tried(draft, rules.Retreat(unit, to), phase) for to in places]
        orders = [order for each in tried for order in each.orders if isinstance(order, Retreat)]
        first = next(
            (order for order, each in zip(orders, tried, strict=True) if each.is_possible), orders[0]
        )
        whole = Retreat(
            kind=first.kind,
            place=first.place,
            destinations=tuple(o.destinations[0] for o in orders),
            or_disband=draft.or_disband,
        )
        borders = all(province_of(to) in self.map.neighbours[unit.province] for to in places)
        fits = [each.is_possible for each in tried]
        return Reading(
            (whole,), borders and (any(fits) if phase == self.view.phase else all(fits)), doubt=tried[0].doubt
        )

    def _adjustments(self, draft: Draft, unit: Unit) -> Iterator[Reading]:
        winter, retreat, here = self._next("Adjustment"), self._next("Retreat"), self.phase.kind
        build, disband = rules.Build(unit), rules.Disband(unit)
        is_open = self.phase == self.view.phase
        if draft.verb == "build":
            yield self._tried(draft, build, winter)
        elif not draft.verb and not unit.kind:
            named = Draft("retreat", to=(Spot.of(unit.province, unit.location.partition("/")[2]),))
            yield from (each for each in self._for_the_dislodged(named) if each.is_possible)
        elif not draft.verb and here != "Adjustment":
            held = self._tried(draft, rules.Hold(unit), self._next("Movement"))
            doubt = f"This does not say what {unit_text(self.view, unit)} is to do."
            yield held._replace(doubt=doubt, is_possible=held.is_possible and here == "Movement")
        elif not draft.verb and is_open:
            yield self._tried(draft, build if self.position.owed(self.power) > 0 else disband, winter)
        elif not draft.verb:
            doubt = "This does not say whether to build or to remove."
            yield from (self._tried(draft, order, winter)._replace(doubt=doubt) for order in (build, disband))
        elif here == "Retreat" and (
            draft.verb == "disband" or unit.province in possible.retreats_of(self.position, self.power)
        ):
            yield self._tried(draft, disband, retreat)
        elif here == "Adjustment" or draft.verb == "remove":
            yield self._tried(draft, disband, winter)
        elif draft.verb_first:
            doubt = (
                "A unit cannot simply be disbanded. Is this for if it is dislodged, or for a removal in"
                " winter?"
            )
            yield from (
                self._tried(draft, disband, phase)._replace(doubt=doubt) for phase in (retreat, winter)
            )
        else:
            yield self._tried(draft, disband, retreat)


def _spots(draft: Draft) -> list[Spot]:
    units = [named.spot for named in (draft.unit, draft.other) if named]
    return list(dict.fromkeys([*units, *draft.route, *draft.to]))
