"""Land orders, in the forms that the list's players wrote (EIA-14)."""

from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from adjudicator.engine import Joined, Name, Order, Phrase, Refused, Words

from ..combat.siege import Summons
from ..fight import Kind
from ..phrases import GROUND, KINDS
from ..pieces.factors import FOOT
from ..powers import People, Power
from ..tables import Terrain
from .map_order import MapOrder

Area = Annotated[str, Name("area")]
Areas = Annotated[tuple[Area, ...], Joined(" and ")]
FIRST = "first"
"""The First Corps, where `I` would be read as any infantry corps."""
_COMPASS = {
    0: ("N", "north"),
    45: ("NE", "north east", "northeast"),
    90: ("E", "east"),
    135: ("SE", "south east", "southeast"),
    180: ("S", "south"),
    225: ("SW", "south west", "southwest"),
    270: ("W", "west"),
    315: ("NW", "north west", "northwest"),
}
_LEAVES = {
    True: ("leaves", "leave", "leaving", "drops", "drop", "detaches"),
    False: ("absorbs", "absorb", "picks up", "pick up", "takes"),
}
_DEEDS = {
    "holds": (
        "holds",
        "hold",
        "stays",
        "stay",
        "remains",
        "stays put",
        "stay put",
        "remain",
        "stands fast",
        "stand fast",
        "rests",
        "waits",
    ),
    "besieges": (
        *(
            f"{verb}{s}{city}"
            for verb in ("besiege", "beseige", "invest")
            for s in ("s", "")
            for city in ("", " the city")
        ),
    ),
    "sorties": ("sorties", "sortie"),
    "attacks": ("attacks", "attack", "engages", "engage"),
}
_DROP = "{leaves} {count}[ (pt|pts|point|points|factor|factors)][{kind}]"
_THERE = "[ (at|in|from) {place}]"
_AT, _DEPOTS = ("at", "in", "with", "from"), ("depot", "the depot")


class Drop(Phrase):
    """Factors that a corps leaves in a garrison, or takes from one, on its way."""

    forms = (f"{_DROP}[ {{depot}}] (garrison|){_THERE}", f"{_DROP} garrison {{depot}}{_THERE}")
    leaves: Annotated[bool, Words(_LEAVES)]
    count: int = Field(ge=1, le=99)
    kind: Annotated[Kind | None, Words({kind: (*names[1:], names[0]) for kind, names in KINDS.items()})] = (
        None
    )
    depot: Annotated[
        bool, Words({True: ("depot", *(f"{at} {depot}" for at in _AT for depot in _DEPOTS))})
    ] = False
    place: Area = ""
    """Where, if not at the stop that it follows."""

    @property
    def kinds(self) -> tuple[Kind, ...]:
        return tuple(kind for kind in FOOT if self.kind in (None, kind))


class Stop(Phrase):
    """An area on a route, by its name or by its bearing from another."""

    forms = (r"[[the ]{ground} ][{bearing} of ]{place}[ \[{drop}\]]",)
    ground: Annotated[Terrain | None, GROUND] = None
    bearing: Annotated[int | None, Words(_COMPASS)] = None
    place: Area
    drop: Drop | None = None


class Forages(Phrase):
    """A player's own reckoning is read, and then left to the judge."""

    forms = ("[and ](forage|forages|foraging|F/auto|F/a|F auto|forced march)", "F(/|){safe}[-]")
    safe: int | None = None


class Pays(Phrase):
    """Depot supply. A price is the most that its line may cost."""

    forms = (
        "(supply|supplied|depot supply)[ (from|by) [the ]depot]",
        "[(supply|up to|at most|max) ]${dollars}[.{cents}][ {each}]",
    )
    dollars: int | None = None
    cents: int | None = None
    each: Annotated[bool, Words({True: ("each", "per corps", "a corps")})] = False

    @property
    def half_dollars(self) -> int | None:
        half = self.cents is not None and (self.cents >= 50 or 5 <= self.cents <= 9)
        return None if self.dollars is None else 2 * self.dollars + half

    def shares(self, corps: int) -> list["Pays"]:
        """A line's price, shared evenly among its corps."""
        if self.half_dollars is None or self.each or corps == 1:
            return [self.model_copy(update={"each": False})] * corps
        share, odd = divmod(self.half_dollars, corps)
        halves = [share + (number < odd) for number in range(corps)]
        return [Pays(dollars=each // 2, cents=50 if each % 2 else None) for each in halves]


Tag: TypeAlias = Forages | Pays
_WHO = "[{count} ]{corps}[ (corps|corp)]"
_WITH = r"[ \(w/ {leaders}[ and (company|co)]\)]"
_ALSO = "[ (with|w/) {leaders}[ and (company|co)]]"
_FROM = "[ (at|in|from) {start}]"
_MARCHES = "[(force|forced) ](moves|marches|advances|proceeds|goes|retreats|withdraws|falls back|{bare})"
Bare = Annotated[
    bool, Words({True: ("move", "march", "advance", "proceed", "go", "retreat", "withdraw", "fall back")})
]
"""After such a verb, `I` may be the writer and not the First Corps."""
_DOES = {
    "attacks": ("attacks", "engages"),
    "attack": ("attack", "engage"),
    "besieges": ("besieges", "beseiges", "invests", "lays siege to"),
    "besiege": ("besiege", "beseige", "invest", "lay siege to"),
    "holds": _DEEDS["holds"],
    "sorties": _DEEDS["sorties"],
}
_GOES = (
    f"(([{_MARCHES} ]->|{_MARCHES} (on|into|onto)|(lands|land|disembarks|disembark) (at|in|on)"
    "|enters|occupies|invades) {route}"
)
WHICH_CORPS = 'Say which corps goes. For the First, write "I -> PLACE".'
_SEND = "[(force|forced) ](move|march|send|advance|withdraw|bring)"
_BANDS = "(guerrillas|guerrilla|guerillas|guerilla)"
_TARGET = "[[the ]{enemy} ](at|in|) {goal}"
Corps = Annotated[tuple[Annotated[str, Name("corps or type")], ...], Joined(" and ")]
Leaders = Annotated[tuple[Annotated[str, Name("leader")], ...], Joined(" and ")]
Deed = Annotated[Literal["holds", "besieges", "sorties", "attacks"] | None, Words(_DEEDS)]


class Move(MapOrder):
    forms = (
        rf"{_WHO}{_FROM}{_WITH} {_GOES}[, {{deed}}]|{{deed}})[ \({{tag}}\)]",
        f"{_WHO}{_ALSO}{_FROM}{_ALSO} {_GOES}{_ALSO}[, {{deed}}]|{{deed}})[ {{tag}}]",
        f"{{leaders}} ((with|w/) [{{count}} ]|and {{count}} ){{corps}}[ (corps|corp)]{_FROM} "
        f"{_GOES}[, {{deed}}]|{{deed}})[ {{tag}}]",
        f"{_SEND} {_WHO}{_ALSO}{_FROM} (->|on|into) {{route}}{_ALSO}[, {{deed}}][ {{tag}}]",
        f"{_WHO}{_ALSO} {_MARCHES} from {{start}} -> {{route}}[, {{deed}}][ {{tag}}]",
        f"{_WHO}: {{start}} -> {{route}}[, {{deed}}][ {{tag}}]",
        f"{{leaders}} [will ]{_GOES}) (with|w/) {{corps}}[ (corps|corp)][ {{tag}}]",
        f"land {_WHO} (at|in|on) {{route}}[ {{tag}}]",
    )
    example = "2 I at Nancy (w/ Soult) -> Strasbourg -> Ulm (forage)"
    help = "March corps, by type and place or by name. The judge finds the route and the supply."
    count: int | None = Field(None, ge=1, le=30)
    corps: Corps
    start: Stop | None = None
    leaders: Leaders = ()
    route: Annotated[tuple[Stop, ...], Joined(" -> ")] = ()
    deed: Deed = None
    tag: Forages | Pays | None = None
    bare: Bare = False

    def is_type(self, name: str) -> bool:
        """With a place, a lone `I` is an infantry corps, as the list wrote it. Otherwise it is the First."""
        lone = len(self.corps) == 1 and bool(self.start or self.count)
        return name in ("c", "all") or (name == "i" and lone)

    def subject(self) -> str:
        names = " ".join(self.corps)
        if self.start and any(map(self.is_type, self.corps)):
            bearing = "" if self.start.bearing is None else f"{_COMPASS[self.start.bearing][0]} of "
            return f"corps {names} at {bearing}{self.start.place}"
        return f"corps {names}"


class Send(MapOrder):
    """A march that names its goal first, or after what the corps is to do there."""

    forms = (
        f"[{_SEND} ]{_WHO}{_ALSO}{_FROM} [{_MARCHES} ]-> {{goal}} (via|by way of|through) {{via}}"
        "[, {deed}][ {tag}]",
        f"{_WHO}{_ALSO}{_FROM} {{does}} {_TARGET}[ (via|through) {{via}}][ {{tag}}][, {{summons}}]",
        f"{{deed}} {_TARGET} with {_WHO}[ (via|through) {{via}}][ {{tag}}]",
        "{corps} corps: {goal}[ {tag}]",
    )
    count: int | None = Field(None, ge=1, le=30)
    corps: Corps
    start: Stop | None = None
    leaders: Leaders = ()
    via: Annotated[tuple[Stop, ...], Joined(" and ")] = ()
    goal: Stop | None = None
    does: Annotated[str, Words(_DOES)] = ""
    bare: Bare = False
    enemy: People = ""
    deed: Deed = None
    tag: Forages | Pays | None = None
    summons: Summons | None = None

    @property
    def _lone_i(self) -> bool:
        return self.corps == ("i",) and not (self.start or self.count)

    def plainly(self) -> Order:
        """As a march; or, for "I attack Ulm" and "I besiege Ulm", as an order that moves no corps."""
        goal, deed = self.goal, self.does.removesuffix("s") + "s" if self.does else self.deed
        if goal and self.does in ("attack", "besiege") and self._lone_i and not self.leaders:
            if goal.bearing is not None or self.via or self.tag:
                raise Refused(WHICH_CORPS)
            return Assail(place=goal.place) if self.does == "attack" else Besiege(city=goal.place)
        if self.bare and self._lone_i:
            raise Refused(WHICH_CORPS)
        stays = deed in ("holds", "sorties") and not self.via
        if stays and self.start not in (None, goal):
            raise Refused('Write "holds" for a corps that stays where it is, or "-> PLACE" to move it.')
        parts = {"count": self.count, "corps": self.corps, "leaders": self.leaders, "tag": self.tag}
        way = {"start": goal} if stays else {"start": self.start, "route": (*self.via, goal)}
        if self._lone_i:
            parts["corps"] = (FIRST,)
        return Move.model_validate({**parts, **way, "deed": deed})


_NEW = "(build|create|new|place|add|establish|put|set up) [a ][supply ](depot|depots) (at|in) {build}"
_PRICE = r"[ \({price}\)]"
_LIFT = "(remove|lift|destroy|burn|abandon|pick up)"


class Depots(MapOrder):
    """Builds or removes depots."""

    forms = (
        f"{_NEW}{_PRICE}",
        f"{_LIFT} [the ](depot|depots) (at|in) {{lift}}[. {_NEW}{_PRICE}]",
        f"{_LIFT} {{every}}[ (but|except) [the (one|ones) ](at|in|) {{keep}}][. {_NEW}{_PRICE}]",
        f"(depot|depots) (created|built)[-] {{build}}{_PRICE}",
        "(depot|depots) (destroyed|removed|lifted)[-] {lift}",
        f"{_LIFT} [the ]{{lift}} (depot|depots)",
        f"[a ](depot|depots) (at|in) {{build}}{_PRICE}",
    )
    example = "build depot at Mainz"
    help = 'Build depots; or "remove depot at Lille" and "remove all depots but Nancy".'
    build: Areas = ()
    lift: Areas = ()
    every: Annotated[bool, Words({True: ("all depots", "every depot", "all my depots")})] = False
    keep: Areas = ()
    price: Pays | None = None

    def lifts(self, place: str) -> bool:
        return place in self.lift or (self.every and place not in self.keep)

    def subject(self) -> str:
        return "all depots" if self.every else f"depot at {' '.join((*self.lift, *self.build))}"


class Besiege(MapOrder):
    forms = ("(besiege|beseige|breach|storm|lay siege to|continue the siege of) {city}[, {summons}]",)
    example = "besiege Ulm, offer honours"
    help = "Roll for a breach, after the battles. The summons is optional."
    city: Area
    summons: Summons | None = None

    def subject(self) -> str:
        return f"siege of {self.city}"


class Assail(MapOrder):
    """Puts one of a turn's battles first."""

    forms = ("attack [{enemy} ](at|in|) {place}",)
    example = "attack at Ulm"
    help = "Fight this battle before those that you do not name. Marching in is what starts it."
    enemy: People = ""
    place: Area

    def subject(self) -> str:
        return f"attack at {self.place}"


class Trespass(MapOrder):
    forms = ("force (access|passage|a passage) (through|to|into) {host}", "violate the neutrality of {host}")
    example = "force access through Prussia"
    help = "Enter a power's land without leave, at a cost in status."
    host: Power

    def subject(self) -> str:
        return f"access through {self.host}"


class Infiltrate(MapOrder):
    forms = (
        f"[{{count}} ]{_BANDS}[ (in|at|from|of) {{start}}] [(move|moves|go|goes) ]-> {{goal}}",
        f"{_SEND} [{{count}} ][the ]{_BANDS}[ (in|at|from|of) {{start}}] (->|into) {{goal}}",
    )
    example = "2 guerrillas in Aragon -> Catalonia"
    help = "Move guerrillas to the next province. Without a number, all go."
    count: int | None = Field(None, ge=1, le=99)
    start: Annotated[str, Name("province")] = ""
    goal: Annotated[str, Name("province")]

    def subject(self) -> str:
        return f"guerrillas in {self.start}"


class RestForage(Order):
    forms = ("(the rest|others|all others|all other corps|everyone else|everybody else) (forage|forages)",)
    example = "the rest forage"
    help = "Pay for no corps whose line does not ask for supply."

    def subject(self) -> str:
        return "the rest"


class Total(Order):
    """A player's own sum of a land turn's costs."""

    forms = ("total (cost|expenditure|spent|): {price}",)
    example = "total cost: $3"
    help = "Your own sum, which the receipt compares with the judge's."
    single = True
    price: Pays

    def subject(self) -> str:
        return "total cost"
