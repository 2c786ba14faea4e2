"""Orders that put pieces on the map: reinforcements, and the set-up (EIA-4)."""

from typing import Annotated

from pydantic import Field

from adjudicator.engine import Name, Order, Prose

from ..powers import People
from .land_orders import Area
from .map_order import MapOrder
from .transfers import Body, CorpsName, FleetName, SomeFactors

Port = Annotated[str, Name("port")]


class Add(MapOrder):
    forms = (
        "(add|place|put) {factors}[ {nation}] (to|in|into) {target}[ at {place}][, now {now}]",
        "(reinforce|strengthen) {target} (with|by) {factors}[ {nation}]",
        "(raise|form|create) {target} (at|in) {place} with {factors}",
    )
    example = "add 3i 1c to II"
    help = 'Place new factors; or "add 2i to Vienna garrison", and "add 8i to IX at Paris" for a new corps.'
    factors: SomeFactors
    nation: People = ""
    target: Body
    place: Area = ""
    now: Annotated[str, Prose()] = ""
    """The player's own new total. The receipt gives the judge's."""

    def subject(self) -> str:
        return f"recruits for {self.target.subject} {self.nation}".strip()


class AddShips(MapOrder):
    forms = ("(add|put|place) {ships} (ships|ship) (to|in|into) (fleet|) {fleet}[ fleet][ at {port}]",)
    example = "add 3 ships to fleet II"
    help = 'New ships join a fleet in a port of your own; add "at PORT" for a new fleet.'
    ships: int = Field(ge=1, le=99)
    fleet: FleetName
    port: Port = ""

    def subject(self) -> str:
        return f"ships for fleet {self.fleet}"


class Appoint(MapOrder):
    forms = (
        "{leader} (joins|commands|takes command of|goes with|with|w/) [fleet ]{post}[ (corps|fleet)]",
        "(put|place) {leader} (with|in command of|in charge of) [fleet ]{post}[ (corps|fleet)]",
        "(assign|appoint|attach) {leader} to [fleet ]{post}[ (corps|fleet)]",
    )
    example = "Ney joins IV"
    help = "With your reinforcements, move a leader to any corps of yours, or Nelson to a fleet."
    leader: Annotated[str, Name("leader")]
    post: CorpsName

    def subject(self) -> str:
        return f"leader {self.leader}"


class Wait(Order):
    """Holds back the reinforcements that a player has not placed."""

    forms = ("(keep|postpone|hold back) the rest",)
    example = "keep the rest"
    help = "What you have not placed waits for next month, and the judge does not place it."

    def subject(self) -> str:
        return "the rest"


class Deploy(MapOrder):
    forms = (
        "(place|deploy|set up|put) {corps}[ corps] (at|in) {place}",
        "(place|deploy|put) (fleet {fleet}|{fleet} fleet) (at|in) {port}",
        "[move ]{corps}[ corps] ([starts ](at|in)|->) {place}",
        "[move ](fleet {fleet}|{fleet} fleet) ([starts ](at|in)|->) {port}",
    )
    example = "place II at Strasbourg"
    help = 'In a set-up: move a corps within your land; or "place fleet II at Brest".'
    corps: CorpsName = ""
    place: Area = ""
    fleet: FleetName = ""
    port: Port = ""

    def subject(self) -> str:
        return f"fleet {self.fleet}" if self.fleet else f"corps {self.corps}"
