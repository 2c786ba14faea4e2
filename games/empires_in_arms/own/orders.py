"""The lines that the judge acts on, among the moves on the group's own board (EIA-37)."""

import re
from collections.abc import Sequence
from typing import Annotated, Literal, get_args

from pydantic import AfterValidator, Field

from adjudicator.engine import (
    Ask,
    Doubtful,
    Joined,
    Name,
    Order,
    Refused,
    Seat,
    Standing,
    Words,
    fold,
)

from ..combat.describe import people
from ..combat.siege import Summons
from ..phrases import GROUND, Factors
from ..powers import MinorName, Nation, Power, title
from ..state import Campaign
from ..tables import Terrain
from . import tags
from .written import Sailing, an_enemy

_FEATURES = {
    "river": ("across a river", "river", "over a river", "across the river"),
    "no river": ("no river",),
    "city": ("city", "with a city"),
    "limited": ("relief", "limited", "limited field combat"),
    "trivial": ("trivial", "trivial combat"),
}
Features = tuple[Annotated[Literal["river", "no river", "city", "limited", "trivial"], Words(_FEATURES)], ...]
_IN_PORT = (
    *(f"{at}{port}" for at in ("in ", "in the ", "in their ", "") for port in ("port", "harbour", "harbor")),
    "port raid",
)
Nations = Annotated[tuple[Nation, ...], Joined(" and ")]
Allies = Annotated[tuple[Power, ...], Joined(" and ")]


def check_enemies(
    view: Campaign, seat: Seat, ask: Ask, enemies: Sequence[str], allies: Sequence[Seat]
) -> None:
    rulers = [view.ruler(nation) for nation in enemies]
    if seat in (*rulers, *allies) or set(allies) & set(rulers):
        raise Refused("A power cannot be on both sides, and you need not name yourself.")
    for nation, ruler in zip(enemies, rulers, strict=True):
        if ask.early:
            continue
        if ruler is None:
            raise Refused(
                f"{view.name_of(nation)} is neutral, and has no forces until war is declared on it."
            )
        if not view.hostile(seat, nation):
            raise Refused(f"You are not at war with {view.name_of(nation)}.")
    for ally in () if ask.early else allies:
        if not any(view.hostile(ally, nation) for nation in enemies):
            raise Refused(f"{title(ally)} is not at war with {view.name_of(enemies[0])}. Leave it out.")


def _one_place(text: str) -> str:
    if len(text.split()) > 2 or not text[:1].isupper() or not text.split()[-1][:1].isupper():
        raise ValueError("must be followed by the terrain")
    return text


class Attack(Order):
    forms = (
        "attack {defenders}[ (army|corps|forces|stack)] (at|in|near) {place}"
        ", [in |which is |terrain |[the ]terrain is |it is ]{terrain}[ terrain]"
        "[, {features}][, with {allies}]",
    )
    example = "attack Britain and Russia at Paris, clear"
    help = (
        "Start a field battle; name first the defender with most corps. After the terrain you may add "
        '"across a river", "city", "relief" or "trivial", and "with ALLY".'
    )
    single = True
    defenders: Nations
    place: str
    terrain: Annotated[Terrain, GROUND]
    features: Features = ()
    allies: Allies = ()

    @classmethod
    def example_for(cls, view: Campaign, seat: Seat, ask: Ask) -> str:
        return f"attack {enemy} at Ulm, clear" if (enemy := an_enemy(view, seat)) else ""

    def subject(self) -> str:
        return f"attack {fold(self.place)}"

    def check(self, view: Campaign, seat: Seat, ask: Ask) -> None:
        check_enemies(view, seat, ask, self.defenders, self.allies)


class UngroundedAttack(Order):
    """An attack that lacks its terrain, which only the group's map has."""

    forms = ("[{leader} ](attack|attacks) {defenders}[ (army|corps|forces|stack)] (at|in|near) {place}",)
    leader: Annotated[str, Name("leader")] = ""
    defenders: Nations
    place: Annotated[str, AfterValidator(_one_place)]

    def subject(self) -> str:
        return f"attack {fold(self.place)}"

    def check(self, view: Campaign, seat: Seat, ask: Ask) -> None:
        check_enemies(view, seat, ask, self.defenders, ())
        attacks = [
            Attack(defenders=self.defenders, place=self.place, terrain=each) for each in get_args(Terrain)
        ]
        raise Doubtful(f"A battle needs the terrain at {self.place}.", [[attack] for attack in attacks])


def _no_port(text: str) -> str:
    """Were "harbour" part of the place's name, a raid would be fought at sea. Port Mahon is a name."""
    if re.search(r"\bharbou?r\b|.\bport\b|^port (?:at|in|of)\b", fold(text)):
        raise ValueError('has a word for a port in it. For a raid, end the line with ", in port"')
    return text


class SeaAttack(Order):
    forms = (
        "[{approach} -> ]attack {defenders}[ [{fleet} ](fleet|fleets)] (at|in|off) {place}"
        "[, {port}][, with {allies}]",
        "(attack|raid) {defenders}[ [{fleet} ](fleet|fleets)] {port} (at|in|of) {place}[, with {allies}]",
    )
    example = "attack Spain at Corunna, in port"
    help = "Start a sea battle, to be fought when your moves are done."
    single = True
    approach: str = ""
    defenders: Nations
    fleet: str = ""
    place: Annotated[str, AfterValidator(_no_port)]
    port: Annotated[bool, Words({True: _IN_PORT})] = False
    allies: Allies = ()

    @classmethod
    def example_for(cls, view: Campaign, seat: Seat, ask: Ask) -> str:
        return f"attack {enemy} at Toulon" if (enemy := an_enemy(view, seat)) else ""

    def subject(self) -> str:
        return f"attack {fold(self.place)}"

    def check(self, view: Campaign, seat: Seat, ask: Ask) -> None:
        check_enemies(view, seat, ask, self.defenders, self.allies)


class Halt(Order):
    """The line `intercept?`, at which a naval move waits for an enemy's answer."""

    forms = (
        "intercept? {enemy} (at|in|off) {place}",
        "(will|does|do|would) {enemy}[ {fleet} fleet| fleet| fleets][ (at|in|off) {station}] "
        "[(wish|want|care|like) to ]"
        "([try to |attempt to ]intercept|(attempt|try|make|roll for) [an ]interception)"
        "[ (me|us|them)][ (at|in|off) {place}]?",
        "{enemy}, (will|do|would) you [(wish|want|care|like) to ][try to |attempt to ]intercept"
        "[ (at|in|off) {place}]?",
        "any (interception|intercept) (by|from) {enemy}[ (at|in|off) {place}]?",
    )
    example = "intercept? Spain at Cadiz"
    help = "Stop your move here and ask that enemy. The lines below stay sealed until it has answered."
    enemy: Nation
    fleet: str = ""
    station: str = ""
    place: str = ""

    @classmethod
    def example_for(cls, view: Campaign, seat: Seat, ask: Ask) -> str:
        return f"intercept? {enemy} at Toulon" if (enemy := an_enemy(view, seat)) else ""

    def where(self, view: Campaign, above: Sequence[Order]) -> str:
        """With no place named it is where the one move above ends, or else where the enemy lies."""
        moves = [goal for order in above if isinstance(order, Sailing) and (goal := tags.goal(order.text))]
        if self.place not in ("", "sea"):
            return self.place
        if self.station or len(moves) == 1:
            return self.station or moves[0]
        fleet = f"{people(view, self.enemy)} {self.fleet}".strip()
        return f"the {fleet} fleet's station"

    def subject(self) -> str:
        """Its place among the lines matters, so it is replaced with them."""
        return "free text"

    def check(self, view: Campaign, seat: Seat, ask: Ask) -> None:
        check_enemies(view, seat, ask, [self.enemy], ())


class Breach(Order):
    forms = (
        "[attempt to |try to |roll to ]breach [attempt |roll ][against ]{owner} (at|in) {city}, "
        "{fleches} {word}, "
        "(garrison [of ]({garrison}|{size})|{garrison} garrison)"
        "[, {undermanned}][, {summons}]",
        "[(try|roll) for ][a ]breach [attempt |roll ](at|of|on) {city}[ (against|held by|vs)] [the ]{owner}, "
        "{fleches} {word}, [and ][the ]garrison [of |is ]({garrison}|{size})"
        "[, {undermanned}][, {summons}]",
    )
    example = "breach Prussia at Danzig, 2 fleches, garrison 4i 2m, demand surrender"
    help = 'Roll to breach a city. You may add "undermanned", and "demand surrender" or "offer honours".'
    single = True
    owner: Nation
    city: str
    fleches: int = Field(ge=0, le=9)
    word: Annotated[str, Words({"fleches": ("fleches", "fleche")})] = Field("fleches", exclude=True)
    garrison: Annotated[tuple[Factors, ...], Joined(" ")] = ()
    size: int = Field(0, ge=0, le=99)
    undermanned: Annotated[bool, Words({True: ("undermanned", "under-garrisoned", "undergarrisoned")})] = (
        False
    )
    summons: Summons | None = None

    @classmethod
    def example_for(cls, view: Campaign, seat: Seat, ask: Ask) -> str:
        return f"breach {enemy} at Mantua, 1 fleche, garrison 4i" if (enemy := an_enemy(view, seat)) else ""

    def spelling(self, field: str, spellings: Sequence[str]) -> str:
        return spellings[1 if field == "word" and self.fleches == 1 else 0]

    def subject(self) -> str:
        return f"breach {fold(self.city)}"

    def check(self, view: Campaign, seat: Seat, ask: Ask) -> None:
        check_enemies(view, seat, ask, [self.owner], ())
        if not self.size and not any(each.count for each in self.garrison):
            raise Refused("A city with no garrison needs no breach.")


class Conquer(Order):
    forms = ("(conquer|claim) {minor}", "(conquer|claim) [the ]province [of ]{province} from {former}")
    example = "conquer Bavaria"
    help = (
        'Claim a minor that you have held all month; or "conquer province NAME from POWER", for a ceded one.'
    )
    single = True
    minor: MinorName = ""
    province: str = ""
    former: Power = ""

    @classmethod
    def example_for(cls, view: Campaign, seat: Seat, ask: Ask) -> str:
        return next((f"conquer {view.name_of(each)}" for each in view.minors if view.hostile(seat, each)), "")

    def subject(self) -> str:
        return f"conquer {self.minor or fold(self.province)}"

    def check(self, view: Campaign, seat: Seat, ask: Ask) -> None:
        if self.minor and view.ruler(self.minor) == seat:
            raise Refused(f"{view.name_of(self.minor)} is yours already.")
        if self.minor and not ask.early and not view.ruler(self.minor):
            name = view.name_of(self.minor)
            raise Refused(
                f'The judge has {name} as neutral. If not, first write "{name} goes to POWER because ...".'
            )
        check_enemies(view, seat, ask, [self.minor or self.former], ())


class AlwaysWait(Standing):
    forms = ("always wait (after|for) {enemy}",)
    example = "always wait after France"
    help = "Have play stop for you to look, whenever this power has moved."
    enemy: Power

    def subject(self) -> str:
        return f"wait after {self.enemy}"

    def check(self, view: Campaign, seat: Seat, ask: Ask) -> None:
        if self.enemy == seat:
            raise Refused(f"You are {title(seat)}. Name another power.")


class CarryOn(Order):
    forms = ("(carry on|go on|continue|seen)",)
    example = "carry on"
    help = "You have seen the enemy's moves, and play may go on."


class Cut(Order):
    """An interception that a seat claims after it has seen a naval move."""

    forms = ("intercept (at|in|off) {place}[, {own_area}][, {nelson}]",)
    example = "intercept at Cadiz"
    help = "Having looked at a naval move, take a chance to intercept that its mover did not offer."
    place: str
    own_area: Annotated[bool, Words({True: ("in own area", "own area")})] = False
    nelson: Annotated[bool, Words({True: ("with Nelson",)})] = False

    def subject(self) -> str:
        return f"intercept {fold(self.place)}"
