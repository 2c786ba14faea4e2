"""What a fight on land reports. Morale is in tenths."""

from adjudicator.engine import Event, Frozen, Seat

from ..fight import Outcome
from ..tables import Trust


class Party(Frozen):
    """One side of a fight, as a report names it."""

    label: str
    powers: list[Seat]
    names: list[str]


class FightBegan(Event):
    """An attack has been announced."""

    rule = "EIA-15"
    kind: str
    place: str
    terrain: str
    river: bool
    attacker: Party
    defender: Party


class ChitRefused(Event):
    """A side's tactic cannot be played with its force, so it is asked again."""

    rule = "EIA-16"
    place: str
    cause: str


class Delegated(Event):
    """A power has let an ally decide for their side."""

    rule = "EIA-36"
    seat: Seat
    ally: Seat


class WithdrawalTried(Event):
    """The defender has played Withdraw, and some or all of its corps may have got away."""

    rule = "EIA-17"
    place: str
    label: str
    attack: str
    needs: list[int]
    dice: list[int]
    escaped: int
    left: int


class Array(Frozen):
    """What is shown of one side before the first round."""

    party: Party
    leader: str
    tactical: int
    modifiers: dict[str, int]
    tactic: str
    flank: list[str]
    corps: dict[str, list[str]]
    factors: dict[str, int]
    flanking: int
    morale: int


class Deployed(Event):
    """Both sides' chits and forces have been shown."""

    rule = "EIA-18"
    kind: str
    place: str
    day: int
    terrain: str
    river: bool
    sides: list[Array]
    trust: Trust


class Shot(Frozen):
    """One side's fire in a round."""

    label: str
    table: str
    shifts: dict[str, int] = {}
    die: int
    modifier: int
    factors: int
    doubled: int = 0
    percent: int
    kills: int
    morale: int = 0
    in_all: int = 0
    breaks_at: int = 0
    breaks: bool = False


class Fired(Event):
    """A round of fire, or the bombardment before it."""

    rule = "EIA-19"
    round: int
    artillery: bool = False
    shots: list[Shot]
    trust: Trust = "sourced"


class GuardCommitted(Event):
    """A side has committed its guard, and paid for it."""

    rule = "EIA-19"
    label: str
    shift: int
    lost: int
    failed: bool


class FlankRolled(Event):
    """The flanking force has rolled to arrive."""

    rule = "EIA-19"
    label: str
    needs: int
    die: int
    arrives: bool


class ReserveRolled(Event):
    """A force next door has rolled to join the battle."""

    rule = "EIA-19"
    seat: Seat
    needs: int
    die: int
    corps: list[str]
    factors: dict[str, int]
    morale: int


class NightFell(Event):
    """A day has ended with neither side broken."""

    rule = "EIA-21"
    place: str
    leaving: list[str]


class Pursued(Event):
    """The winner's cavalry has pursued."""

    rule = "EIA-20"
    label: str
    cavalry: int
    level: int | None
    """The pursuit class, if the judge's table decided it."""
    die: int
    percent: int
    kills: int
    trust: Trust


class Hit(Frozen):
    """A leader who is wounded or killed."""

    name: str
    months: int
    killed: bool


class Toll(Frozen):
    """What a fight did to one power's forces and status."""

    seat: Seat
    minors: list[str] = []
    """Its minors that fought. Their losses are counted with its own, so that no one corps' are shown."""
    fought: bool = True
    """Whether any force of the power's own nation was there."""
    losses: dict[str, int]
    change: int
    status: int


class FightOver(Event):
    """The result of a fight on land."""

    rule = "EIA-20"
    kind: str
    place: str
    outcome: Outcome
    day: int
    round: int
    broken: list[Party]
    tolls: list[Toll]
    beaten_corps: int
    leaders_rolled: bool
    hits: list[Hit]
    leaders_trust: Trust
    status_trust: Trust


class Remnant(Frozen):
    """What one corps lost in a fight, and what it has left."""

    name: str
    lost: str
    left: str


class Survivors(Event):
    """Private: what a fight has left of each of one power's corps."""

    rule = "EIA-18"
    place: str
    corps: list[Remnant]
    may_shift: bool


class RetreatAwaited(Event):
    """A power has still to name a retreat."""

    rule = "EIA-20"
    by: Seat
    label: str
    people: str


class Retreated(Event):
    """A side has retreated."""

    rule = "EIA-20"
    place: str
    label: str
    to: str
    by: Seat
    into: str = ""
    """`port` or `city`, if it stays in the place where it fought."""
