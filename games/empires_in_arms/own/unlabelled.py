"""Forces stated without "force:" or "fleets:". Only the usual names will do, lest prose be taken for one."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from adjudicator.engine import Ask, Doubtful, Joined, Name, Order, Phrase, Seat, Words

from ..combat.chits import TACTICS, Chit
from ..phrases import Factors
from ..powers import People
from ..state import Campaign
from .forces import HAS, SHIPS, Fleets, Force, Guns, Nelson, StatedCorps, StatedFleet, StatedLeader

_NUMERALS = ("I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X", "XI", "XII")
_ORDINALS = ("1st", "2nd", "3rd", *(f"{number}th" for number in range(4, 13)))
_IN_WORDS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
_NUMBERED = {
    numeral: (numeral, _ORDINALS[place], *_IN_WORDS[place : place + 1])
    for place, numeral in enumerate(_NUMERALS)
}
_CORPS = {
    **_NUMBERED,
    **{
        f"{arm} {numeral}": tuple(
            words for each in spellings for words in (f"{each} {numeral}", f"{numeral} {each}")
        )
        for arm, spellings in (("Cavalry", ("Cavalry", "Cav")), ("Janissary", ("Janissary",)))
        for numeral in _NUMERALS[:4]
    },
    "Guard": ("Guard", "Guards", "Imperial Guard"),
    "Grenadier": ("Grenadier", "Grenadiers"),
    "Cavalry": ("Cavalry", "Cav"),
    **{name: (name,) for name in ("Artillery", "Cossacks", "Freikorps", "Guerrillas", "garrison")},
}

_OF = HAS.replace("(has|", "(")
_UNFLANKED = {
    tactic: (*names, *(f"{name}s" for name in names))
    for tactic, names in TACTICS.items()
    if tactic not in ("outflank", "withdraw")
}
"""After the other two, "with" names only a part of the force."""


class PlainLeader(StatedLeader):
    """A leader whom the judge knows by name, with his ratings."""

    name: Annotated[str, Name("leader")]


class PlainCorps(Phrase):
    """A corps with one of the usual names, and its factors."""

    forms = (
        "[the |my |our ][{nation} ]{name}[ (corps|corp)] {has} {factors}",
        f"[with |has |leads |commands ][the |my |our ][{{nation}} ]{{name}}[ (corps|corp)]{_OF} {{factors}}",
        f"[the ]{{nation}} (corps|corp){HAS} {{factors}}",
        "{factors} in [the |my |our ]([{nation} ]{name}|{nation}) (corps|corp)",
    )
    nation: People = ""
    name: Annotated[str, Words(_CORPS)] = ""
    has: Annotated[bool, Words({True: ("has",)})] = False
    factors: Annotated[tuple[Factors, ...], Joined(" ")]


class PlainFleet(Phrase):
    """A fleet with a number for its name, and its ships."""

    forms = (
        f"[the |my |our ][{{nation}} ]{{name}}[ fleet][ (there|here)]{HAS} {{ships}}[ {SHIPS}]",
        f"[with |and ][{{nation}} ]fleet {{name}}{HAS} {{ships}}[ {SHIPS}]",
        f"[the ]{{nation}} fleet{HAS} {{ships}}[ {SHIPS}]",
        f"{{ships}} {SHIPS} in [the |my |our ][{{nation}} ]({{name}}[ fleet]|fleet {{name}})",
    )
    nation: People = ""
    name: Annotated[str, Words(_NUMBERED)] = ""
    ships: int = Field(ge=1, le=30)


PlainUnits = Annotated[tuple[PlainLeader | PlainCorps, ...], Joined("; ")]


class BareForce(Order):
    """Corps and leaders, often one to a line."""

    forms = ("[(I|we) have |(my|our) (force|army) is ]{units}[ (there|here)][ [with |and ]no leader]",)
    units: PlainUnits

    def stated(self, view: Campaign, seat: Seat) -> Sequence[Order]:
        units = [
            StatedCorps(nation=unit.nation, name=unit.name, factors=unit.factors)
            if isinstance(unit, PlainCorps)
            else StatedLeader(**dict(unit) | {"name": view.names("leader")[unit.name][0]})
            for unit in self.units
        ]
        return Force(units=tuple(units)).meant(view, seat)

    def meant(self, view: Campaign, seat: Seat) -> Sequence[Order]:
        """ "I corps has 14 infantry" may correct one figure of a corps that has cavalry too."""
        first, *others = self.units
        partial = isinstance(first, PlainCorps) and first.has and len(first.factors) == 1 and not others
        return [self] if partial else self.stated(view, seat)

    def check(self, view: Campaign, seat: Seat, ask: Ask) -> None:
        raise Doubtful(
            "This would be the whole corps. If it has other factors too, state it with them all.",
            [self.stated(view, seat)],
        )


class ChitWithForce(Order):
    """A tactic and the force that plays it, in one sentence: `Ney 2.4.1 probes with VI 12i 2c`."""

    forms = ("[{leader} [will ]]{tactic} (with|w/) {units}",)
    leader: PlainLeader | None = None
    tactic: Annotated[str, Words(_UNFLANKED)]
    units: PlainUnits

    def meant(self, view: Campaign, seat: Seat) -> Sequence[Order]:
        units = (self.leader, *self.units) if self.leader else self.units
        return [Chit(tactic=self.tactic), *BareForce(units=units).stated(view, seat)]


class UnratedLeader(Order):
    """A leader who is named without his ratings. A name alone will not do, since it may be a signature."""

    forms = (
        "(leader|commander|force)[ (-|=)]: {leader}[; {corps}]",
        "{leader} (commands|commanding|[is ]in command)",
        "{leader} (has|with|leads|commands) {corps}",
        "{corps} (under|led by|commanded by) {leader}",
    )
    leader: Annotated[str, Name("general")]
    corps: Annotated[tuple[PlainCorps, ...], Joined("; ")] = ()

    def subject(self) -> str:
        return f"force {self.leader}"

    def _rated(self, view: Campaign, seat: Seat) -> Sequence[Order]:
        """The force, with the leader as the judge's own table has him."""
        general = view.tables.forces.officers[self.leader][1]
        ratings = dict(zip(("strategic", "tactical", "corps"), general.rating.split("."), strict=True))
        leader = PlainLeader.model_validate({"name": self.leader, "cavalry": general.cavalry, **ratings})
        return BareForce(units=(leader, *self.corps)).stated(view, seat)

    def meant(self, view: Campaign, seat: Seat) -> Sequence[Order]:
        forces = view.tables.forces
        trust = forces.trust(f"rows.{forces.officers[self.leader][0]}.leaders.{self.leader}.rating")
        return self._rated(view, seat) if view.decides(trust) else [self]

    def check(self, view: Campaign, seat: Seat, ask: Ask) -> None:
        raise Doubtful(
            "The judge can only guess at this leader's ratings. If his counter differs, send the right ones.",
            [self._rated(view, seat)],
        )


class NelsonAboard(Order):
    """Nelson on a line of his own, in words that no signature has."""

    forms = (
        "Nelson ([is ](aboard|on board|present|commanding|in command)|commands)",
        "(admiral|leader|commander)[ (is|-|=)]: Nelson",
    )

    def meant(self, view: Campaign, seat: Seat) -> Sequence[Order]:
        return [Fleets(units=(Nelson(),))]


class LoneNelson(Order):
    """The name alone may be a signature, so its author is asked."""

    forms = ("Nelson",)

    def subject(self) -> str:
        return Fleets(units=(Nelson(),)).subject()

    def check(self, view: Campaign, seat: Seat, ask: Ask) -> None:
        raise Doubtful("Is Nelson with your fleets in this battle?", [[Fleets(units=(Nelson(),))]])


class BareFleets(Order):
    """Nelson counts only beside a fleet, since alone he may be a signature."""

    forms = (
        "[(I|we) have ][{nelson} [and |with |has |leads ]]{fleets}[ (there|here)][ [and ]{nelson}][ {guns}]",
    )
    nelson: Nelson | None = None
    fleets: Annotated[tuple[PlainFleet, ...], Joined("; ")]
    guns: Guns | None = None

    def meant(self, view: Campaign, seat: Seat) -> Sequence[Order]:
        units = (self.nelson, *(StatedFleet(**dict(fleet)) for fleet in self.fleets), self.guns)
        return Fleets(units=tuple(unit for unit in units if unit)).meant(view, seat)
