"""Forces as their owners state them (EIA-37)."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, Literal, TypeVar

from pydantic import AfterValidator, Field

from adjudicator.engine import Ask, Joined, Order, Phrase, Refused, Seat, Words, fold

from ..fight import Army, Corps, Fleet, Leader, Side
from ..phrases import Factors, counted
from ..powers import SEATS, People, Power
from ..state import Campaign
from ..tables import Terrain

_NAME = re.compile(r"\d+(st|nd|rd|th)?( corps| fleet)?|\d+(st|nd|rd|th) \D+|[^\W\d]\D*")
_LABEL = re.compile(r"^(?:forces?|army|fleets|plan|tactics?)$|\b(?:forces?|fleets?|reserves?|plan):")
_TALK = re.compile(
    r"\b(?:actually|sorry|oops|correction|really|now|only|not|but|instead|is|was|should|make)\b"
)
_DASH = re.compile(r"(?:^|\s)[-=]|[-=](?:\s|$)")
HAS = "[ (has|with|of|which has|which is|consisting of|-|=)]"
"""What may stand between a unit's name and its strength."""
SHIPS = "(ships|sail)[ of the line]"
Unit = TypeVar("Unit", bound=Phrase)


def _name(text: str) -> str:
    """A name holds no stray figures or labels, lest a mistyped line be swallowed by it."""
    if text and (not _NAME.fullmatch(fold(text)) or _LABEL.search(fold(text))):
        raise ValueError('is missing or has figures in it. Write units like "Davout 4.5.2; I 10i 2c"')
    if _TALK.search(fold(text)):
        raise ValueError('has other words in it. Write the unit afresh and in full, like "force: I 10i 2c"')
    return text


Named = Annotated[str, AfterValidator(_name)]


class StatedCorps(Phrase):
    """A corps with its factors: `Bavarian I 8i 1c`."""

    forms = (
        f"[the ][{{nation}} ]{{name}}[ (corps|corp)]{HAS} {{factors}}",
        f"{{nation}}[ corps]{HAS} {{factors}}",
    )
    nation: People = ""
    name: Named = ""
    factors: Annotated[tuple[Factors, ...], Joined(" ")]


class StatedLeader(Phrase):
    """A leader with the ratings on his counter: `Davout 4.5.2`."""

    forms = (
        "[under |led by |leader |commander ][{nation} ]{name} {strategic}.{tactical}.{corps}"
        "[ {seniority}][ {cavalry}]",
        "[{nation} ]{name} {strategic}[(/|-)]{tactical}[(/|-)]{corps}[ {seniority}][ {cavalry}]"
        "[ (commands|commanding|[is ]in command)]",
    )
    nation: People = ""
    name: Named
    strategic: int = Field(ge=0, le=5)
    tactical: int = Field(ge=0, le=5)
    corps: int = Field(ge=1, le=20)
    seniority: Literal["A", "B", "C", "D"] | None = None
    cavalry: Annotated[bool, Words({True: ("cavalry leader", "cavalry")})] = False


Units = Annotated[tuple[StatedLeader | StatedCorps, ...], Joined("; ")]


def _key(unit: Phrase) -> str:
    """What a unit is called, for telling whether it is stated again."""
    if isinstance(unit, StatedCorps | StatedLeader | StatedFleet):
        return f"{unit.nation} {fold(unit.name)}".strip()
    return type(unit).__name__


def _subject(label: str, units: Iterable[Phrase]) -> str:
    """A line that states other units adds to the force, and one with the same units corrects it."""
    return f"{label} {', '.join(sorted(map(_key, units)))}"


def _apart(units: Iterable[Unit], seat: Seat) -> list[tuple[Unit, ...]]:
    """Each unit is an order of its own, so that it can be corrected or cancelled alone. Namesakes are one."""
    groups: dict[str, list[Unit]] = {}
    for unit in units:
        if _DASH.search(name := getattr(unit, "name", "")):
            raise Refused(f'"{name}" is no name. Give each unit as its name and then its strength.')
        groups.setdefault(_key(unit).removeprefix(f"{seat} "), []).append(unit)
    return [tuple(group) for group in groups.values()]


class Force(Order):
    forms = (
        "(force|forces|army): {units}",
        "(my|our) (force|forces|army) (is|are|) {units}",
        "(troops|leader|commander): {units}",
        "(force|forces|army|troops|leader|commander): (-|=) {units}",
    )
    example = "force: Davout 4.5.2; I 10i 4m 2c; Bavarian I 8i 1c"
    help = "Your leaders and corps, sealed until the forces are shown. Factors: i m c g a fi fc ck gu."
    secret = True
    units: Units

    @classmethod
    def example_for(cls, view: Campaign, seat: Seat, ask: Ask) -> str:
        return "force: garrison 4i" if ask.name == "capitulation" else "force: I 10i 4m 2c; II 8i"

    def subject(self) -> str:
        return _subject("force", self.units)

    def meant(self, view: Campaign, seat: Seat) -> Sequence[Order]:
        return [Force(units=units) for units in _apart(self.units, seat)]


class Reserves(Order):
    forms = ("(reserve|reserves|reinforcers)[ in {terrain}]: ({units}|{ally})",)
    example = "reserve in forest: Ney 2.4.1; IV 8i 2c"
    help = "A force next door that may join, one to a line. Name only an ally, and it is asked for its own."
    secret = True
    terrain: Terrain = "clear"
    units: Units = ()
    ally: Power = ""

    @classmethod
    def example_for(cls, view: Campaign, seat: Seat, ask: Ask) -> str:
        return "reserve in forest: IV 8i 2c"

    def subject(self) -> str:
        return _subject(f"reserve {self.ally}", self.units)

    def check(self, view: Campaign, seat: Seat, ask: Ask) -> None:
        if self.units and not any(isinstance(unit, StatedCorps) for unit in self.units):
            raise Refused('Give a reserve with its corps on one line, like "reserve: Ney 2.4.1; IV 8i".')


class StatedFleet(Phrase):
    """A fleet with its ships: `II 20`."""

    forms = (
        f"[the |my |our ][{{nation}} ]{{name}}[ fleet][ (there|here)]{HAS} {{ships}}[ {SHIPS}]",
        f"{{nation}}[ fleet] {{ships}}[ {SHIPS}]",
        f"[and |with ]fleet {{name}}{HAS} {{ships}}[ {SHIPS}]",
        f"{{ships}} {SHIPS} in [the |my |our ][{{nation}} ]({{name}}[ fleet]|fleet {{name}})",
        "{ships} ships",
    )
    nation: People = ""
    name: Named = ""
    ships: int = Field(ge=1, le=30)


class Nelson(Phrase):
    """The one admiral who changes a roll."""

    forms = ("[with |under |w/]Nelson[ ([is ](aboard|present|commanding|in command)|commands)]",)


class Guns(Phrase):
    """The harbour guns of a port that is raided."""

    forms = ("[harbour |harbor ]guns {guns}",)
    guns: int = Field(ge=1, le=200)


Ships = Annotated[tuple[Nelson | Guns | StatedFleet, ...], Joined("; ")]


class Fleets(Order):
    forms = ("(fleets|fleet): {units}", "(fleets|fleet): (-|=) {units}")
    example = "fleets: Nelson; I 25; II 20; Portuguese I 8"
    help = 'Your fleets by name and ships, sealed until both sides are in. A raided port adds "guns 30".'
    secret = True
    units: Ships

    @classmethod
    def example_for(cls, view: Campaign, seat: Seat, ask: Ask) -> str:
        return "fleets: I 25; II 20"

    def subject(self) -> str:
        return _subject("fleets", self.units)

    def meant(self, view: Campaign, seat: Seat) -> Sequence[Order]:
        return [Fleets(units=units) for units in _apart(self.units, seat)]

    def check(self, view: Campaign, seat: Seat, ask: Ask) -> None:
        if any(isinstance(unit, StatedFleet) and "nelson" in fold(unit.name) for unit in self.units):
            raise Refused('Give Nelson apart from the fleets, like "fleets: Nelson; I 25".')


def owner(view: Campaign, side: Side, seat: Seat, stated: str) -> tuple[str, Seat]:
    """A unit's nation and the seat that answers for it. Unnamed, it is the nation that was attacked."""
    named = [nation for nation in side.nations if view.ruler(nation) == seat]
    nation = stated or (named[0] if named and seat not in named else seat)
    ruler = view.ruler(nation)
    return nation, ruler if ruler and (nation in SEATS or ruler in side.powers) else seat


def army_of(view: Campaign, side: Side, seat: Seat, orders: Sequence[Order]) -> Army:
    """A unit that a later line states again is as that line has it."""
    army = Army()
    for order in orders:
        stated = _stated(
            view, side, seat, order.units if isinstance(order, Force | Reserves | Fleets) else ()
        )
        again = {*map(_called, stated.leaders), *map(_called, stated.corps), *map(_called, stated.fleets)}
        army.leaders = [*(each for each in army.leaders if _called(each) not in again), *stated.leaders]
        army.corps = [*(each for each in army.corps if _called(each) not in again), *stated.corps]
        army.fleets = [*(each for each in army.fleets if _called(each) not in again), *stated.fleets]
        army.nelson, army.guns = army.nelson or stated.nelson, stated.guns or army.guns
    army.corps = [corps for corps in army.corps if corps.factors]
    return army


def _called(unit: Leader | Corps | Fleet) -> tuple[type, str, str]:
    return type(unit), unit.nation, fold(unit.name).removesuffix(" corps")


def _stated(view: Campaign, side: Side, seat: Seat, units: Iterable[Phrase]) -> Army:
    army = Army()
    for unit in units:
        if isinstance(unit, Nelson):
            army.nelson = True
        elif isinstance(unit, Guns):
            army.guns = unit.guns
        elif isinstance(unit, StatedFleet | StatedLeader | StatedCorps):
            _add(army, unit, *owner(view, side, seat, unit.nation))
    return army


def restated(view: Campaign, side: Side, seat: Seat, orders: Sequence[Order]) -> list[str]:
    """The corps and fleets that more than one of these lines states."""
    armies = [_stated(view, side, seat, each.units) for each in orders if isinstance(each, Force | Fleets)]
    units: list[Corps | Fleet] = [corps for army in armies for corps in army.corps]
    units += [fleet for army in armies for fleet in army.fleets]
    counts = Counter(map(_called, units))
    return list(dict.fromkeys(unit.name for unit in units if counts[_called(unit)] > 1))


def _add(army: Army, unit: StatedFleet | StatedLeader | StatedCorps, nation: str, seat: Seat) -> None:
    if isinstance(unit, StatedFleet):
        army.fleets.append(Fleet(name=unit.name or "fleet", nation=nation, seat=seat, ships=unit.ships))
    elif isinstance(unit, StatedLeader):
        ratings = unit.model_dump(exclude={"nation"}, exclude_none=True)
        army.leaders.append(Leader(nation=nation, seat=seat, **ratings))
    else:
        name, factors = unit.name or "corps", counted(unit.factors)
        garrison = "garrison" in fold(name)
        army.corps.append(Corps(name=name, nation=nation, seat=seat, factors=factors, garrison=garrison))


def joint_army(view: Campaign, side: Side, stated: Mapping[Seat, Sequence[Order]]) -> Army:
    """The side's statements together. A power's own word on its force overrides an ally's (EIA-36)."""
    armies = {
        seat: army_of(view, side, seat, [order for order in orders if not isinstance(order, Reserves)])
        for seat, orders in stated.items()
    }
    joint = Army()
    for seat, army in armies.items():
        others = {each for each, own in armies.items() if each != seat and each in own.seats} | set(
            joint.seats
        )
        led = {leader.name for leader in joint.leaders}
        joint.leaders += [each for each in army.leaders if each.name not in led]
        joint.corps += [each for each in army.corps if each.seat not in others]
        joint.fleets += [each for each in army.fleets if each.seat not in others]
        joint.nelson |= army.nelson
        joint.guns = max(joint.guns, army.guns)
    return joint
