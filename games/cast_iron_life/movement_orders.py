"""Orders for marching, attacking and passing units between forces (CIL-19 to CIL-22)."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from adjudicator.engine import Ask, Joined, Name, Order, Phrase, Refused, Seat, Words

from .orders import ForceOrder, Hex, Own
from .plans import Lots, Term, check_terms, check_units
from .state import World
from .tables import Offence

STANCES = Words({"assault": ("assault", "assaults"), "probe": ("probe", "probes")})
_GO = "(move|moves|march|marches|go|goes|sail|sails|send|advance|advances)"


class Onset(Phrase):
    """An attack, by itself or at the end of a march."""

    forms = ("(attacks|attack|attacking|{stance})[ {target}][ with {helpers}][: {terms}]",)
    target: Annotated[str | None, Name("target")] = None
    helpers: Annotated[tuple[str, ...], Name("force or hex"), Joined(" and ")] = ()
    terms: tuple[Term, ...] = ()
    stance: Annotated[Offence | None, STANCES] = None
    """A stance that is written as the verb."""

    def plainly(self) -> "Onset":
        terms = (Term(attacking=self.stance), *self.terms) if self.stance else self.terms
        return Onset(target=self.target, helpers=self.helpers, terms=terms)


class Attack(ForceOrder):
    """An attack from where the force stands."""

    forms = ("{force} {onset}",)
    example = "US1 attacks Richmond with US2: assault, 3 days"
    help = "Attack a neighbour. Helpers and terms are optional; the terms override the force's plan."
    force: Own
    onset: Onset

    @classmethod
    def example_for(cls, view: World, seat: Seat, ask: Ask) -> str:
        for army in view.forces_of(seat, "army"):
            for enemy in view.forces.values():
                near = view.grid.distance(army.at, enemy.at) == 1 and enemy.role != "fleet"
                if near and view.hostile(seat, enemy.seat) and army.ap >= view.rules.battle.attack_ap:
                    return f"{army.name} attacks {view.rules.hex_names[enemy.at][0]}: assault, 3 days"
        return ""

    def meant(self, view: World, seat: Seat) -> Sequence[Order]:
        return (Attack(force=self.force, onset=self.onset.plainly()),)

    def subject(self) -> str:
        return f"move {self.force}"

    def check(self, view: World, seat: Seat, ask: Ask) -> None:
        super().check(view, seat, ask)
        check_terms(view, self.onset.terms)


class Move(ForceOrder):
    """A march, perhaps with an attack at its end."""

    forms = (
        f"[{_GO}] {{force}} [{_GO}] -> {{route}}[, [and] [then] {{onset}}]",
        f"[{_GO}] {{force}} [{_GO}] [from {{start}}] (->|into|on) {{route}}"
        "[ (via|through|by way of) {via}][, [and] [then] {onset}]",
    )
    example = "US2 -> E4 -> D5, attacks"
    help = 'March or sail by the cheapest way through these hexes. Only with "attacks" does it fight.'
    force: Own
    route: Annotated[tuple[str, ...], Name("hex"), Joined(" -> "), Field(max_length=30)]
    onset: Onset | None = None
    start: Hex | None = None
    via: Annotated[tuple[str, ...], Name("hex"), Field(max_length=10)] = ()

    @classmethod
    def example_for(cls, view: World, seat: Seat, ask: Ask) -> str:
        """One step over the nation's own land, towards a foreign capital."""
        rules, taken = view.rules, {force.at for force in view.forces.values()}
        goals = [nation.capital for each, nation in rules.nations.items() if each != seat]
        dearest = max(each.wild for each in rules.terrain.values()) + rules.seasons[view.season].march
        for army in reversed(view.forces_of(seat, "army")):
            free = [
                at for at in view.grid.neighbours(army.at) if view.owners.get(at) == seat and at not in taken
            ]
            if free and army.ap >= dearest:
                return f"{army.name} -> {min(free, key=lambda at: view.grid.distance(at, goals[0]))}"
        return ""

    def meant(self, view: World, seat: Seat) -> Sequence[Order]:
        at = view.forces[self.force].at if self.force in view.forces else self.force
        if self.start not in (None, at) and at in view.grid:
            raise Refused(
                f'{self.force} is at {view.rules.place(at)}. Leave out "from", or name another force.'
            )
        if self.via and self.route[1:]:
            raise Refused('Give the hexes in the order of march, with "->" between them.')
        onset = self.onset.plainly() if self.onset else None
        return (Move(force=self.force, route=(*self.via, *self.route), onset=onset),)

    def subject(self) -> str:
        return f"move {self.force}"

    def check(self, view: World, seat: Seat, ask: Ask) -> None:
        super().check(view, seat, ask)
        sea = view.rules.land.sea
        start = view.forces[self.force].at if self.force in view.forces else self.force
        if wrong := [place for place in self.route if (place in sea) != (start in sea)]:
            kind = (
                "land, and a fleet keeps to the sea" if start in sea else "sea, and no fleet carries troops"
            )
            raise Refused(f"{wrong[0]} is {kind} (CIL-20). Name another hex.")
        check_terms(view, self.onset.terms if self.onset else ())


class Stay(ForceOrder):
    """A force neither marches nor attacks."""

    forms = (
        "{force} (stays|stay|holds|hold|rests|rest|waits|wait|remains|remain|defends|defend)"
        " [(put|position|in place|where it is)]",
        "{force} (stays|stay|holds|hold|remains|remain|defends|defend|guards|guard) [(at|in)] {at}",
        "(keep|leave|hold|rest) {force} [(in place|where it is|(at|in) {at})]",
        "(hold|defend|guard) {at} with {force}",
    )
    example = "US3 stays"
    help = "No march and no attack. It takes back an earlier mail's."
    force: Own
    at: Hex | None = None

    def meant(self, view: World, seat: Seat) -> Sequence[Order]:
        force = view.forces.get(self.force)
        if force and self.at not in (None, force.at):
            raise Refused(
                f'{force.name} is at {view.rules.place(force.at)}. Write "{force.name} stays",'
                f' or "{force.name} -> {self.at}".'
            )
        return (Stay(force=self.force),)

    def subject(self) -> str:
        return f"move {self.force}"


class Transfer(ForceOrder):
    """Passing units to a neighbouring force, or splitting them off."""

    forms = (
        "(transfer|split|detach|move|send|shift|split off) {units} (from|off) {force} (to|into) {to}",
        "(merge|combine) {force} (into|with) {to}",
        "{force} (merges (into|with)|joins) {to}",
        "{force} (gives|sends|transfers|passes|detaches) {units} to {to}",
    )
    example = "transfer 2 infantry from US1 to I3"
    help = 'Pass units to a neighbouring force, or split into an empty hex. "merge US3 into US2" passes all.'
    units: Lots = ()
    force: Own
    to: Own

    def subject(self) -> str:
        return f"transfer {self.force} {self.to}"

    def check(self, view: World, seat: Seat, ask: Ask) -> None:
        super().check(view, seat, ask)
        check_units(view, self.units)
