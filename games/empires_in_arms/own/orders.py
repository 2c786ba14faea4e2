"""Moves on the group's own board: free text, and the lines in it that the judge acts on (EIA-37)."""

import re
from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import Field

from adjudicator.engine import (
    Ask,
    FreeText,
    Joined,
    Order,
    Refused,
    Seat,
    Standing,
    Words,
    fold,
    plain,
)

from ..combat.describe import people
from ..combat.siege import Summons
from ..foraging import SAFE
from ..phrases import GROUND, Factors
from ..powers import SEATS, MinorName, Nation, Power, title
from ..state import Campaign
from ..tables import Terrain
from . import tags
from .foragers import forages, speaks_of_forage

_FEATURES = {
    "river": ("across a river", "river", "over a river", "across the river"),
    "no river": ("no river",),
    "city": ("city", "with a city"),
    "limited": ("relief", "limited", "limited field combat"),
    "trivial": ("trivial", "trivial combat"),
}
Features = tuple[Annotated[Literal["river", "no river", "city", "limited", "trivial"], Words(_FEATURES)], ...]
Nations = Annotated[tuple[Nation, ...], Joined(" and ")]
Allies = Annotated[tuple[Power, ...], Joined(" and ")]

_CORPS_MOVES = re.compile(
    rf"\b(?:[ivx]+|\d+\w*) corps(?: (?:at|in) \S+)?(?: will)?(?:{tags.MOVES.pattern}| to \w)"
)
_POSTS = re.compile(
    r"^(?:sorry\W+)?(?:(?:new|no|build|create|place|lift|remove|add|leave) (?:\w+ ){0,3})?"
    r"(?:depot|garrison)s? (?:at|in)\b"
)
_GROUND_IS = re.compile(r"(?:(\w+) (?:is|was|should be)|(terrain):?|it's) (?:actually |really |a |in )*(\w+)")


def stated_terrain(line: str) -> str:
    """The terrain that a line says some place has: `Odessa is marsh`."""
    for found in _GROUND_IS.finditer(plain(line)):
        everyday = found[3] in ("clear", "open") and "terrain" not in found.groups()
        for terrain, words in GROUND.spellings.items():
            if found[3] in words and not everyday:
                return str(terrain)
    return ""


class Written(FreeText):
    help = 'Anything else is published as you write it. End with "done".'


class Placement(Written):
    """A line of reinforcements or of a minor's set-up."""

    example = "Add 2i to Vienna garrison (now 6i)"

    @classmethod
    def piece(cls, line: str) -> str:
        return tags.placed(line)

    @classmethod
    def evident(cls, line: str) -> bool:
        return super().evident(line) or bool(re.search(r"\b\d+ ?[imc]\b.*\bgarrison\b", plain(line)))


class Sailing(Written):
    """A line of a naval move."""

    example = "II (w/ Nelson): Brest blockade -> sea off Plymouth"

    @classmethod
    def piece(cls, line: str) -> str:
        return tags.fleet(line)

    def notes(self, view: Campaign, seat: Seat) -> Sequence[str]:
        text = plain(self.text)
        if "intercept" in text:
            return ['this stops nothing; to stop and ask, write "intercept? SEAT at PLACE"']
        if "attack" in text:
            return ['this starts no battle; for that, write "attack SEAT at PLACE"']
        return []


class Marching(Written):
    example = "2 I w/Charles at Linz => Munich (F/4)"
    help = 'A land move, published as written. Tags like (F/4) are rolled and ($2) added up. End with "done".'

    @classmethod
    def evident(cls, line: str) -> bool:
        text = plain(line)
        return (
            super().evident(line)
            or tags.tagged(line)
            or text.startswith(("attack ", "breach "))
            or bool(_CORPS_MOVES.search(text) or _POSTS.search(text))
            or (bool(stated_terrain(line)) and "attack" not in text)
            or (speaks_of_forage(line) and "corps" in text)
        )

    def check(self, view: Campaign, seat: Seat, ask: Ask) -> None:
        forages(self.text)
        if (terrain := stated_terrain(self.text)) and not (tags.stack(self.text) or tags.tagged(self.text)):
            raise Refused(
                "This would only be published. A battle has the terrain of its attack line, so send that, "
                f'like "attack {_an_enemy(view, seat) or "SEAT"} at PLACE, {terrain}".'
            )

    @classmethod
    def piece(cls, line: str) -> str:
        return tags.stack(line)

    @classmethod
    def continues(cls, before: str, line: str) -> bool:
        return super().continues(before, line) or tags.wrapped(before, line)

    def notes(self, view: Campaign, seat: Seat) -> Sequence[str]:
        notes = [
            f"{corps} forage {'roll' if corps == 1 else 'rolls'}, safe on {safe} or less"
            if safe < SAFE
            else "forages without risk"
            for corps, safe in forages(self.text)
        ]
        if "attack" in plain(self.text):
            notes.append('this starts no battle; for that, write "attack SEAT at PLACE, TERRAIN"')
        if "breach" in plain(self.text):
            notes.append('this is not rolled; for that, write "breach SEAT at CITY, N fleches, garrison N"')
        return notes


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


def _an_enemy(view: Campaign, seat: Seat) -> str:
    return next((view.name_of(each) for each in (*SEATS, *view.minors) if view.hostile(seat, each)), "")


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
        return f"attack {enemy} at Ulm, clear" if (enemy := _an_enemy(view, seat)) else ""

    def subject(self) -> str:
        return f"attack {fold(self.place)}"

    def check(self, view: Campaign, seat: Seat, ask: Ask) -> None:
        check_enemies(view, seat, ask, self.defenders, self.allies)


class SeaAttack(Order):
    forms = (
        "[{approach} -> ]attack {defenders}[ [{fleet} ](fleet|fleets)] (at|in|off) {place}"
        "[, {port}][, with {allies}]",
    )
    example = "attack Spain at Corunna, in port"
    help = "Start a sea battle, to be fought when your moves are done."
    single = True
    approach: str = ""
    defenders: Nations
    fleet: str = ""
    place: str
    port: Annotated[bool, Words({True: ("in port", "port raid", "in harbour")})] = False
    allies: Allies = ()

    @classmethod
    def example_for(cls, view: Campaign, seat: Seat, ask: Ask) -> str:
        return f"attack {enemy} at Toulon" if (enemy := _an_enemy(view, seat)) else ""

    def subject(self) -> str:
        return f"attack {fold(self.place)}"

    def check(self, view: Campaign, seat: Seat, ask: Ask) -> None:
        check_enemies(view, seat, ask, self.defenders, self.allies)


class Halt(Order):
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
        return f"intercept? {enemy} at Toulon" if (enemy := _an_enemy(view, seat)) else ""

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
        "{fleches} (fleches|fleche), "
        "(garrison [of ]({garrison}|{size})|{garrison} garrison)"
        "[, {undermanned}][, {summons}]",
        "[(try|roll) for ][a ]breach [attempt |roll ](at|of|on) {city}[ (against|held by|vs)] [the ]{owner}, "
        "{fleches} (fleches|fleche), [and ][the ]garrison [of |is ]({garrison}|{size})"
        "[, {undermanned}][, {summons}]",
    )
    example = "breach Prussia at Danzig, 2 fleches, garrison 4i 2m, demand surrender"
    help = 'Roll to breach a city. You may add "undermanned", and "demand surrender" or "offer honours".'
    single = True
    owner: Nation
    city: str
    fleches: int = Field(ge=0, le=9)
    garrison: Annotated[tuple[Factors, ...], Joined(" ")] = ()
    size: int = Field(0, ge=0, le=99)
    undermanned: Annotated[bool, Words({True: ("undermanned", "under-garrisoned", "undergarrisoned")})] = (
        False
    )
    summons: Summons | None = None

    @classmethod
    def example_for(cls, view: Campaign, seat: Seat, ask: Ask) -> str:
        return f"breach {enemy} at Mantua, 1 fleche, garrison 4i" if (enemy := _an_enemy(view, seat)) else ""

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
    forms = ("intercept (at|in|off) {place}[, {own_area}][, {nelson}]",)
    example = "intercept at Cadiz"
    help = "Having looked at a naval move, take a chance to intercept that its mover did not offer."
    place: str
    own_area: Annotated[bool, Words({True: ("in own area", "own area")})] = False
    nelson: Annotated[bool, Words({True: ("with Nelson",)})] = False

    def subject(self) -> str:
        return f"intercept {fold(self.place)}"
