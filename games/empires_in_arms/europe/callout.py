"""A garrison and guerrillas, which fight in the field only when called out (EIA-15)."""

from typing import Annotated, Literal

from adjudicator.engine import Ask, Order, Seat, Words

from ..fight import Corps, Fight, Side
from ..pieces.geography import depot_of, is_depot
from ..state import Campaign
from .world import World

DEPOT_GARRISON = "depot garrison"
_TROOPS = {"garrison": ("garrison",), "guerrillas": ("guerrillas", "guerillas", "guerrilla", "guerilla")}


class CallOut(Order):
    """Brings a besieged garrison, or a province's guerrillas, into a battle."""

    forms = ("call out [the ]{troops}", "[the ]{troops} (joins|join|sorties|fights|fight)[ (in|too)]")
    example = "call out the garrison"
    help = 'With your tactic: the besieged garrison joins its relief. Or "call out the guerrillas".'
    troops: Annotated[Literal["garrison", "guerrillas"], Words(_TROOPS)]

    @classmethod
    def example_for(cls, view: Campaign, seat: Seat, ask: Ask) -> str:
        world, fight = World(view), view.fight
        if not fight or not world.eu.front or ask.early:
            return ""
        ready = on_call(world, fight, fight.side_of(seat), world.eu.front.place)
        return f"call out the {ready[0].name}" if ready else ""

    def subject(self) -> str:
        return f"call out {self.troops}"


def garrison_corps(world: World, post: str) -> list[Corps]:
    name = DEPOT_GARRISON if is_depot(post) else "garrison"
    return [
        Corps(name=name, nation=nation, seat=world.ruler(nation) or "", factors=dict(men), garrison=True)
        for nation, men in world.contingents(post).items()
    ]


def depot_corps(world: World, fight: Fight, side: Side, place: str) -> list[Corps]:
    """A depot garrison stands in the field, and so defends without being called."""
    defends = side is fight.defender and fight.kind != "siege"
    return [
        each for each in garrison_corps(world, depot_of(place)) if defends and each.nation in side.nations
    ]


def on_call(world: World, fight: Fight, side: Side, place: str) -> list[Corps]:
    found = garrison_corps(world, place) if fight.kind == "limited" and side is fight.attacker else []
    territory = world.areas[place].territory
    home, men = world.atlas.territories[territory].home, world.eu.guerrillas.get(territory)
    if fight.has_chits and home and men:
        found.append(Corps(name="guerrillas", nation=home, seat=home, factors={"guerrilla": men}))
    return [corps for corps in found if corps.seat in side.powers]
