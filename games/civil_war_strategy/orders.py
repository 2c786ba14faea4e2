"""Orders for armies, recruits and the capital (CWS-9 to CWS-18, CWS-41)."""

from collections.abc import Sequence
from itertools import combinations
from typing import Annotated

from pydantic import Field

from adjudicator.engine import Ask, Joined, Name, Order, Refused, Seat, Words, listing

from .command import AnyArmy, AnyCity, ArmyName, CityName, Command
from .standing_orders import spendable
from .state import War, enemy_of

TAKE = "(attack|take|capture|seize|occupy|assault|storm|retake)"
TAKES = f"({TAKE}|attacks|takes|captures|seizes|occupies|assaults|storms|retakes)"
GOES = (
    "(march|marches|move|moves|go|goes|advance|advances|falls back|fall back|withdraw|withdraws"
    "|cross|crosses|push on|pushes on) [(up|down|north|south|east|west)]"
)
RECRUIT = "(recruit|raise|enlist|levy|draft|muster)"
MEN = "[(more|some|new)] (men|troops|recruits|soldiers|volunteers)"
_FORT = "[(a|the|my|our|another)] (fort|forts|earthworks|fortification|fortifications|defences|defenses)"
_STRENGTHEN = "(build|upgrade|improve|strengthen|raise|expand|enlarge|build up)"
_SEND = "(move|send|ship|transfer|transport)"
_BY_RAIL = "(by|via) (rail|train|railroad|railway)"


class Task(Command):
    """An order that takes an army's turn."""

    def subject(self) -> str:
        named = self.armies_named()
        return f"army {min(named)}" if named else f"{super().subject()} {getattr(self, 'city', '')}"


class March(Task):
    """A march along one road."""

    forms = (
        "(march|move|send|advance|withdraw|pull back) {army}[ (from|at) {start}] [back] (to|into|on) {city}",
        f"{{army}} [{GOES}] [(from|at) {{start}}] [back] -> {{city}}",
        f"{{army}} [to] ({TAKES}|march|{GOES} (on|into)|enters|invades) {{city}}[ from {{start}}]",
        f"({TAKE}|invade) {{city}} with {{army}}[ from {{start}}]",
        f"(send|move|use) {{army}} to {TAKE} {{city}}",
        f"({GOES} (to|on|into)|reinforce) {{city}} with {{army}}",
        "({army} reinforces|(send|move) {army} to reinforce) {city}",
    )
    example = "march 1 to Manassas"
    help = "March to a linked city, attacking any enemy army there."
    army: ArmyName
    city: CityName
    start: AnyCity = None

    @classmethod
    def example_for(cls, view: War, seat: Seat, ask: Ask) -> str:
        """If it can be, a march that takes a city without a fight and leaves the capital its guard."""
        abroad = view.month != 1 or view.options.january_campaigns
        capital = view.sides[seat].capital
        marches = [
            (
                bool(view.armies_in(city, enemy_of(seat))),
                army.city == capital,
                own,
                -view.value(city),
                army.number,
                city,
            )
            for army in view.armies_of(seat)
            for city in view.links(army.city)
            if (own := view.cities[city].side == seat) or abroad
        ]
        if not marches:
            return ""
        *_, number, city = min(marches)
        return f"march {number} to {view.name(city)}"

    def check(self, view: War, seat: Seat, ask: Ask) -> None:
        super().check(view, seat, ask)
        army, name = view.armies.get(self.army), view.name(self.city)
        links = view.links(army.city) if army else ()
        for foe in view.armies_of(enemy_of(seat)):
            if foe.leader == name and foe.city in links and self.city not in links:
                raise Refused(
                    f"{name} is also a city, and out of reach. To attack {foe.title},"
                    f' write "march {self.army} to {view.name(foe.city)}".'
                )

    def notes(self, view: War, seat: Seat) -> Sequence[str]:
        foes = view.armies_in(self.city, enemy_of(seat))
        if not foes:
            return ()
        fort = view.cities[self.city].fort
        held = listing([f"{foe.title} ({foe.size * 100:,} men)" for foe in foes])
        return (f"now held by {held}" + (f", in a level {fort} fort" if fort else ""),)


class Rail(Task):
    """A journey by train."""

    forms = (
        "(rail|railroad|entrain) {army}[ from {start}] to {city}",
        "use [the] (rail|railroad|railway|train) to (move|send) {army}[ from {start}] to {city}",
        "{army} [by] (rail|rails|train|railroad|entrains) (to|for) {city}",
        "{army} (take|takes) (the|a) (train|railroad|railway) to {city}",
        f"[{_SEND}] {{army}} [{GOES}][ from {{start}}] to [reinforce] {{city}} {_BY_RAIL}",
        f"[{_SEND}] {{army}} [{GOES}] {_BY_RAIL}[ from {{start}}] to {{city}}",
        "put {army} on (the|a) train (to|for) {city}",
    )
    example = "rail 5 to Harrisburg"
    help = "Send one army a turn by rail to a friendly city; it arrives before any march."
    army: ArmyName
    city: CityName
    start: AnyCity = None

    @classmethod
    def example_for(cls, view: War, seat: Seat, ask: Ask) -> str:
        stations = [city for city in view.held_by(seat) if view.on_the_line(city, seat)]
        stations.sort(key=lambda city: city != view.sides[seat].capital)
        for army in reversed(view.armies_of(seat)):
            if army.size <= view.rail_capacity(seat) and army.city in stations[1:]:
                return f"rail {army.number} to {view.name(stations[0])}"
        return ""


class Fortify(Task):
    """Raising a fort, said with its army or its city."""

    forms = (
        "fortify with {army}",
        "fortify at {city}",
        "(fortify|entrench|dig in) ([with] {army}|[(at|in)] {city})",
        "fortify [(at|in)] {city} with {army}",
        "{army} (fortify|fortifies|dig in|digs in|entrench|entrenches)[ [(at|in)] {city}]",
        f"{_STRENGTHEN} {_FORT} (at|in|of|around) {{city}}[ with {{army}}][ to level {{level}}]",
        f"{_STRENGTHEN} [the] {{city}}['s] {_FORT}[ to level {{level}}]",
        "(fortify|upgrade) {city} to level {level}",
        "add (a|another) (fort level|level of fort) (at|in|to) {city}",
        "fortify (the|my|our) capital",
        f"{{army}} ({_STRENGTHEN}|builds|digs|upgrades|improves|strengthens) {_FORT}[ (at|in) {{city}}]",
    )
    example = "fortify with 1"
    help = "Raise the fort in an army's city by one level."
    army: AnyArmy = None
    city: AnyCity = None
    level: int | None = None

    @classmethod
    def example_for(cls, view: War, seat: Seat, ask: Ask) -> str:
        rules = view.rules.decisions
        armies = [a for a in view.armies_of(seat) if view.cities[a.city].fort < rules.highest_fort]
        return (
            f"fortify with {armies[0].number}" if armies and spendable(view, seat) >= rules.fort_cost else ""
        )

    def meant(self, view: War, seat: Seat) -> Sequence[Order]:
        """An order that names both is the army's, if the army is there."""
        army = view.armies.get(self.army or 0)
        if army and self.city and army.city != self.city:
            raise Refused(
                f"{army.title} is at {view.name(army.city)}, and can fortify only where it stands."
                f' Write "fortify with {army.number}", or march it first.'
            )
        city = army.city if army else self.city or view.sides[seat].capital
        if not (city or self.army):
            raise Refused("Your capital has fallen. Name a city or an army.")
        if city and self.level not in (None, view.cities[city].fort + 1):
            raise Refused(
                f"{view.name(city)} has a fort of level {view.cities[city].fort}, and each army there can add"
                f' one. Write "fortify at {view.name(city)}" once for each.'
            )
        return (Fortify(army=self.army) if self.army else Fortify(city=city),)


class Join(Task):
    """Merging armies, said with their names or their city."""

    forms = (
        "(join|merge|combine|unite) [armies] {armies}",
        "(join|merge|combine|unite) [all] [(the|my|our)] [(armies|forces)] (at|in) {city}",
        "{army} (join|joins|merge|merges|combine|combines|absorbs)[ [(with|into)] {armies}][ (at|in) {city}]",
        "(join|merge|combine|unite|fold) {army} (with|into|to) {armies}",
    )
    example = "join at Richmond"
    help = 'Merge the armies in a city that have no other order, or only those named: "join 21 and 22".'
    armies: Annotated[tuple[int, ...], Name("army"), Joined(" and ")] = ()
    army: AnyArmy = None
    city: AnyCity = None

    @classmethod
    def example_for(cls, view: War, seat: Seat, ask: Ask) -> str:
        for one, other in combinations(view.armies_of(seat), 2):
            if one.city == other.city and one.size + other.size <= view.rules.decisions.largest_join:
                return f"join {one.number} and {other.number}"
        return ""

    def armies_named(self) -> Sequence[int]:
        return sorted({*super().armies_named(), *self.armies})


class Drill(Task):
    """A turn of training."""

    forms = (
        "(drill|train|exercise) {army}",
        "{army} (drill|drills|train|trains) [(his|its|the) (men|troops)]",
    )
    example = "drill 2"
    help = "Gain a point of experience."
    army: ArmyName

    @classmethod
    def example_for(cls, view: War, seat: Seat, ask: Ask) -> str:
        most = view.rules.decisions.drill_limit
        raw = [army for army in view.armies_of(seat) if army.experience < min(army.rating, most)]
        return f"drill {raw[0].number}" if raw else ""


class Relieve(Task):
    """A change of leader."""

    forms = (
        "(relieve|replace|swap) {army} [of command] (with|by|for) {leader}",
        "{army} [is] (relieve|relieved|replace|replaced) (with|by) {leader}",
        "(appoint|assign|promote) {leader} (to [(command|lead|command of)]|[as] commander of) {army}",
        "(change|switch) {army}['s] (leader|commander|general) to {leader}",
        "new (leader|commander|general) (for|of) {army}: {leader}",
        "(fire|sack|dismiss|relieve) {army} [of command][,] [and]"
        " give (it|[his] command|(the|his) army) to {leader}",
        "(fire|sack|dismiss|relieve) {army}[,] [and] put {leader} in (his place|charge|command)",
        "give {army}['s] command to {leader}",
        "(fire|sack|dismiss|relieve) {army}[,] [and] {leader} takes (over|command)",
        "(put|place) {leader} in (charge|command) of {army}",
        "give {leader} [the] command of {army}",
        "give [[the] command of] {army} to {leader}",
        "make {leader} [the] (commander|leader|general) of {army}",
        "{leader} (replaces|relieves|takes over [from]|(takes|assumes|to take) command of|to command) {army}",
        "(fire|sack|dismiss|relieve) {army}[,] [and] (appoint|promote|put in|bring in) {leader}"
        " [(to (replace|succeed) him|in his place)]",
        "(fire|sack|dismiss|relieve) {army}[,] [and] replace him (with|by) {leader}",
        "(appoint|promote|bring in) {leader} (to (replace|succeed|relieve)|in place of) {army}",
    )
    example = "relieve 5 with Grant"
    help = "Put an unemployed leader in command."
    army: ArmyName
    leader: Annotated[str, Name("leader")]

    @classmethod
    def example_for(cls, view: War, seat: Seat, ask: Ask) -> str:
        free, armies = view.unemployed(seat), view.armies_of(seat)
        if not (free and armies):
            return ""
        worst, best = min(armies, key=lambda army: army.rating), max(free, key=lambda name: free[name])
        return f"relieve {worst.number} with {best}"


class Stay(Task):
    """An army does nothing."""

    forms = (
        "{army}: (stay|stays|hold|holds|rest|rests|wait|waits|remain|remains|stand|stands|defend|defends)"
        " [(put|fast|position|in place|where (he|it) is)]",
        "{army} (sit|sits) tight",
        "(stay|hold|rest) {army}",
        "(keep|leave) {army} (in place|where (he|it) is)",
        "{army} does nothing",
    )
    example = "1 stay"
    help = "Do nothing, which takes back the army's order in an earlier mail."
    army: ArmyName

    @classmethod
    def example_for(cls, view: War, seat: Seat, ask: Ask) -> str:
        """The form has these lines."""
        return ""


class Recruit(Command):
    """Buying men, which leaves an army its turn."""

    forms = (
        f"{RECRUIT}[ {{times}}] [(x|times)] (at|in) {{city}}[ (for|into) {{army}}]",
        "recruit [(at|in)] {city} [x] {times} [times][ (for|into) {army}]",
        "recruit[ {times}] {city}[ (for|into) {army}]",
        "{times} recruits (at|in) {city}",
        "{city}: recruit[ {times}]",
        f"({RECRUIT}|buy|build) ({MEN}|(an|a new|another) army) (at|in) {{city}}[ [x] {{times}} [times]]",
        f"({RECRUIT}|buy) [{MEN}] for {{army}} (at|in) {{city}}[ [x] {{times}} [times]]",
        f"{RECRUIT} {{how_often}} (at|in) {{city}}[ (for|into) {{army}}]",
        f"{RECRUIT} [{MEN}] (at|in) {{city}} {{how_often}}[ (for|into) {{army}}]",
    )
    example = "recruit 2 at Philadelphia"
    help = "Buy men at one of this turn's recruiting places, once or several times; 0 takes the order back."
    city: CityName
    times: int = Field(1, ge=0, le=200)
    army: AnyArmy = None
    how_often: Annotated[int | None, Words({1: ("once",), 2: ("twice",), 3: ("thrice",)})] = None

    @classmethod
    def example_for(cls, view: War, seat: Seat, ask: Ask) -> str:
        places = [c for c in view.sides[seat].offers if view.armies_in(c, seat) or view.free_number(seat)]
        times = min(2, spendable(view, seat) // view.rules.recruiting.cost)
        return f"recruit {times} at {view.name(places[0])}" if places and times else ""

    def meant(self, view: War, seat: Seat) -> Sequence[Order]:
        return (Recruit(city=self.city, times=self.how_often or self.times, army=self.army),)

    def check(self, view: War, seat: Seat, ask: Ask) -> None:
        super().check(view, seat, ask)
        cost, name = view.rules.recruiting.cost, view.name(self.city)
        if self.times % cost == 0 and self.times * cost > view.sides[seat].cash:
            raise Refused(
                f"The number is how often to recruit, at {cost} a time. To spend {self.times},"
                f' write "recruit {self.times // cost} at {name}".'
            )

    def subject(self) -> str:
        return f"recruit {self.city}"


class Resupply(Command):
    """Buying supply, which leaves an army its turn."""

    forms = (
        "(resupply|supply|re-supply|refit|feed) {army}",
        "{army} (resupply|resupplies)",
        "(buy|send) (supply|supplies) (for|to) {army}",
    )
    example = "resupply 4"
    help = "Buy supply for an army that has run low. It may still act."
    army: ArmyName

    @classmethod
    def example_for(cls, view: War, seat: Seat, ask: Ask) -> str:
        rules, cash = view.rules.decisions, spendable(view, seat)
        low = [army for army in view.low_on_supply(seat) if round(army.size * rules.resupply_cost) <= cash]
        return f"resupply {low[0].number}" if low else ""

    def subject(self) -> str:
        return f"resupply {self.army}"


class Detach(Command):
    """Splitting an army, which leaves both parts their turn."""

    forms = (
        "(detach|split) [off] [(an army|a new army|a force|a corps|troops|men)] from {army}",
        "(detach|split|divide) {army} [in two]",
        "{army} (detach|detaches|split|splits) [(an army|a new army|a force|a corps|troops|in two)]",
    )
    example = "detach from 21"
    help = "Rebels only: split off a new army, which takes your lowest free number. Both may still act."
    army: ArmyName

    @classmethod
    def example_for(cls, view: War, seat: Seat, ask: Ask) -> str:
        large = [a for a in view.armies_of(seat) if a.size >= view.rules.decisions.smallest_detach]
        able = large and view.rules.sides[seat].detaches and view.free_number(seat)
        return f"detach from {large[0].number}" if able else ""

    def subject(self) -> str:
        return f"detach {self.army}"


class MoveCapital(Command):
    """Choosing a new capital."""

    forms = (
        "(move|relocate|shift|transfer|evacuate) [(the|my|our)] (capital|government) to {city}",
        "[(the|my|our)] capital [moves] -> {city}",
        "make {city} (the|my|our) [new] capital",
    )
    example = "move capital to Atlanta"
    help = "Move the capital to a friendly city, at a cost in cash and VP."
    city: CityName

    @classmethod
    def example_for(cls, view: War, seat: Seat, ask: Ask) -> str:
        capital = view.sides[seat].capital
        others = [city for city in view.held_by(seat) if city != capital]
        able = capital and others and spendable(view, seat) >= view.rules.decisions.capital_cost
        return f"move capital to {view.name(max(others, key=view.value))}" if able else ""

    def subject(self) -> str:
        return "capital"


class Retreat(Command):
    """A beaten defender's way out. The call's choices name the army, and a player need not."""

    forms = (
        "(retreat|withdraw|fall back|pull back|move|march|go)[ {army}] (to|on|towards) {city}",
        "{army} (retreat|retreats|withdraws|falls back|pulls back|goes) (to|on|towards) {city}",
        "{army} -> {city}",
        "{city}",
        "[(retreat|withdraw|fall back|pull back) (to|on|towards)] (the|my|our) capital",
    )
    example = "retreat to Washington"
    help = "Choose where a beaten defender goes, when you are asked."
    single = True
    army: AnyArmy = None
    city: CityName = ""

    @classmethod
    def example_for(cls, view: War, seat: Seat, ask: Ask) -> str:
        """The call lists its choices."""
        return ""

    def meant(self, view: War, seat: Seat) -> Sequence[Order]:
        if not (city := self.city or view.sides[seat].capital):
            raise Refused("Your capital has fallen. Name a city.")
        return (Retreat(army=self.army or view.beaten, city=city),)

    def subject(self) -> str:
        return "retreat"


LAND_ORDERS: tuple[type[Order], ...] = (
    March, Rail, Fortify, Join, Drill, Relieve, Stay, Recruit, Resupply, Detach, MoveCapital,
)  # fmt: skip
