"""Orders that build ships, and the fleet's one action of a turn (CWS-19 to CWS-24)."""

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import Field

from adjudicator.engine import Ask, Name, Order, Refused, Seat, Words

from .command import Command
from .standing_orders import spendable
from .state import RAIDING, War, enemy_of

AnyPort = Annotated[str | None, Name("port")]
FLEET = "[(the|my|our)] (fleet|navy|ships)"
_COMMERCE = "[(the|enemy|their|his|union|rebel|yankee|confederate)] (commerce|shipping|trade)"
_WOODEN = ("wooden ship", "ship", "warship", "frigate", "gunboat", "boat")
_IRON = ("ironclad", "iron clad", "ironclad ship", "monitor")


def _one_or_many(names: Sequence[str]) -> tuple[str, ...]:
    return tuple(name + ending for name in names for ending in ("", "s"))


def _holder_of_port(view: War, seat: Seat) -> str | None:
    """Who holds the port where the side's fleet lies."""
    fleet = view.sides[seat].fleet
    return view.cities[fleet.at].side if fleet and fleet.at != RAIDING else None


class Build(Command):
    """Buying ships, which leaves the fleet its action."""

    forms = (
        "(build|buy|launch|lay down|commission) [(a|an|another)][ {count}] [(more|new)] {kind}"
        "[ (at|in) {port}]",
        f"add [(a|an|another)][ {{count}}] [(more|new)] {{kind}} to {FLEET}",
    )
    example = "build 2 ships"
    help = "Build ships or ironclads where the fleet lies. With no fleet, name a sea port to found one."
    kind: Annotated[
        Literal["wooden", "ironclad"],
        Words({"wooden": (*_one_or_many(_WOODEN), "wooden"), "ironclad": _one_or_many(_IRON)}),
    ]
    count: int = Field(ge=0, le=200, default=1)
    port: AnyPort = None

    @classmethod
    def example_for(cls, view: War, seat: Seat, ask: Ask) -> str:
        fleet, yards, navy = view.sides[seat].fleet, view.yards(seat), view.rules.navy
        if not yards or spendable(view, seat) < navy.wooden_cost:
            return ""
        if not fleet:
            return f"build 1 ship at {view.name(yards[0])}"
        return "build 1 ship" if fleet.at in yards and fleet.ships < navy.most_ships else ""

    def spelling(self, field: str, spellings: Sequence[str]) -> str:
        return spellings[1 if field == "kind" and self.count != 1 else 0]

    def subject(self) -> str:
        return f"build {self.kind}"


class Voyage(Command):
    """The fleet's one action of the turn."""

    def subject(self) -> str:
        return "fleet"


class Sail(Voyage):
    """A voyage to a sea port, which blockades it if it is the enemy's."""

    forms = (
        f"sail [{FLEET}] [(up|down|north|south|back)][ from {{start}}] (to|for) {{port}}",
        f"{FLEET} [(sail|sails|move|moves|go|goes|return|returns)] (->|for) {{port}}",
        f"(move|send|take|return) {FLEET} to {{port}}",
        f"[{FLEET}] (blockade|blockades) [the port of] {{port}} [with {FLEET}]",
        f"(send|sail|move) {FLEET} to blockade {{port}}",
    )
    example = "sail to Norfolk"
    help = "Sail to any sea port, fighting the enemy fleet if it lies there. At an enemy port it blockades."
    port: Annotated[str, Name("port")]
    start: Annotated[str | None, Name("port")] = None

    @classmethod
    def example_for(cls, view: War, seat: Seat, ask: Ask) -> str:
        fleet = view.sides[seat].fleet
        ports = [port for port in view.sea_ports() if fleet and port != fleet.at]
        ports.sort(key=lambda port: (view.fleet_lies(enemy_of(seat), port), view.cities[port].side == seat))
        return f"sail to {view.name(ports[0])}" if ports else ""

    def meant(self, view: War, seat: Seat) -> Sequence[Order]:
        """To blockade the port where the fleet lies is to stay there."""
        if self.start and not view.fleet_lies(seat, self.start):
            raise Refused(f'Your fleet is not at {view.name(self.start)}. Leave out "from".')
        return (Anchor(),) if view.fleet_lies(seat, self.port) else (Sail(port=self.port),)

    def notes(self, view: War, seat: Seat) -> Sequence[str]:
        rival = view.sides[enemy_of(seat)].fleet
        return (
            (f"the enemy fleet, of {rival.ships}, lies there now",) if rival and rival.at == self.port else ()
        )


class Raid(Voyage):
    """A voyage to the raiding zone."""

    forms = (
        f"raid [{_COMMERCE}] [with {FLEET}]",
        f"{FLEET} (raid|raids) [{_COMMERCE}]",
        f"[{FLEET}] (go|goes|keep|keeps|continue|continues) [commerce] raiding",
        f"send {FLEET} [out] ([commerce] raiding|to raid [{_COMMERCE}])",
        "commerce (raid|raiding)",
    )
    example = "raid"
    help = "Go raiding the enemy's commerce, until the fleet sails elsewhere."

    @classmethod
    def example_for(cls, view: War, seat: Seat, ask: Ask) -> str:
        return cls.example if _holder_of_port(view, seat) else ""


class Bombard(Voyage):
    """Shelling the port where the fleet lies."""

    forms = (
        f"[{FLEET}] (bombard|bombards|shell|shells) [the (fort|army|port|city|town)] [(at|of|in)]"
        f"[ {{port}}] [with {FLEET}]",
    )
    example = "bombard"
    help = "Shell the enemy port where the fleet already lies."
    port: AnyPort = None

    @classmethod
    def example_for(cls, view: War, seat: Seat, ask: Ask) -> str:
        return cls.example if _holder_of_port(view, seat) == enemy_of(seat) else ""


class Invade(Voyage):
    """A landing at the port where the fleet lies."""

    forms = (
        f"[{FLEET}] (invade|invades)[ {{port}}] [(by sea|from the sea|with {FLEET})]",
        f"[{FLEET}] (land|lands) (troops|marines|men|an army)[ (at|in) {{port}}]",
    )
    example = "invade"
    help = "Give up a ship to land a small army at the neutral port where the fleet already lies."
    port: AnyPort = None

    @classmethod
    def example_for(cls, view: War, seat: Seat, ask: Ask) -> str:
        fleet, allowed = view.sides[seat].fleet, seat == "union" or not view.options.realism
        able = fleet and fleet.ships > 1 and allowed and view.free_number(seat)
        return cls.example if able and _holder_of_port(view, seat) == "neutral" else ""


class Anchor(Voyage):
    """The fleet stays where it is."""

    forms = (
        "fleet: stay",
        f"{FLEET}: (stay|stays|hold|holds|wait|waits|remain|remains) [(put|position|in port|where it is)]",
        f"(keep|leave|hold) {FLEET} (in port|where it is)",
    )
    example = "fleet stay"
    help = "Leave the fleet where it is, which takes back its order in an earlier mail."

    @classmethod
    def example_for(cls, view: War, seat: Seat, ask: Ask) -> str:
        """The form has this line."""
        return ""


FLEET_ORDERS: tuple[type[Order], ...] = (Build, Sail, Raid, Bombard, Invade, Anchor)
