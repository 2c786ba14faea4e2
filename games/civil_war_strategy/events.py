"""What the reports tell. Cities and armies are named as players read them; sizes count hundreds of men.

A public event never carries a leader's rating, experience or supply (CWS-53).
"""

from adjudicator.engine import Caution, Event, Frozen, Skip


class Fighter(Frozen):
    """One army's part in a battle."""

    seat: str
    army: str
    size: int
    steps: list[int]
    """Its value after each of CWS-30 to CWS-36."""
    out_of_supply: bool
    rate: str
    mean: int
    raw: int
    loss: int
    percent: int


class Ration(Frozen):
    """What one army bought and used in the supply phase."""

    army: str
    before: int
    cost: int
    paid: bool
    used: int
    blockaded: bool
    supply: int


class Account(Frozen):
    """One side's income and victory points for a turn."""

    seat: str
    cities: int
    city_income: int
    capital_income: int
    off_map_income: int
    income: int
    raided: int
    cash: int
    vp_before: int
    city_bonus: int
    vp: int


class Began(Event):
    """The war begins, with the options that differ from the defaults."""

    rule = "CWS-5"
    balance: int
    options: list[str]


class Offered(Event):
    """A side learns where it may recruit in this turn."""

    rule = "CWS-8"
    seat: str
    places: list[str]


class Skipped(Skip):
    """An order was not carried out, or only in part."""

    seat: str
    reason: str
    partly: bool = False

    def caution(self) -> Caution:
        fate = "CUT SHORT" if self.partly else "SKIPPED"
        return Caution(f'Would be {fate}: "{self.order}": {self.reason}.')


class Recruited(Event):
    """Men joined an army, or made a new one."""

    rule = "CWS-9"
    seat: str
    army: str
    city: str
    added: int
    size: int
    cost: int
    new: bool
    isolated: bool


class Fortified(Event):
    """An army raised its city's fort by a level."""

    rule = "CWS-12"
    seat: str
    army: str
    city: str
    fort: int
    cost: int


class Merged(Event):
    """Armies joined under one leader."""

    rule = "CWS-13"
    seat: str
    army: str
    city: str
    joined: list[str]
    left_out: list[str]
    size: int


class Resupplied(Event):
    """An army that was low on supply bought more."""

    rule = "CWS-14"
    seat: str
    army: str
    cost: int


class Drilled(Event):
    """An army drilled."""

    rule = "CWS-15"
    seat: str
    army: str


class Relieved(Event):
    """An army has a new leader."""

    rule = "CWS-16"
    seat: str
    army: str
    leader: str


class Detached(Event):
    """An army split in two."""

    rule = "CWS-17"
    seat: str
    army: str
    new_army: str
    size: int
    left: int


class CapitalMoved(Event):
    """A side moved its capital."""

    rule = "CWS-18"
    seat: str
    city: str
    cost: int
    vp: int


class Built(Event):
    """A port launched ships."""

    rule = "CWS-19"
    seat: str
    port: str
    kind: str
    count: int
    cost: int


class Sailed(Event):
    """A fleet went to another port, or raiding."""

    rule = "CWS-20"
    seat: str
    start: str
    end: str
    ships: int


class SeaBattle(Event):
    """The fleets fought. In each list the newcomer comes first."""

    rule = "CWS-21"
    seat: str
    enemy: str
    place: str
    ships: list[int]
    lost: list[int]
    sunk: str | None
    withdrew_to: str | None
    vp: int


class Shelled(Event):
    """A fleet bombarded an army."""

    rule = "CWS-22"
    seat: str
    city: str
    army: str
    ships: int
    loss: int
    supply_loss: int


class FortShelled(Event):
    """A fleet bombarded an empty fort."""

    rule = "CWS-22"
    seat: str
    city: str
    fort: int
    ships_lost: int
    fleet_lost: bool
    vp: int


class TownShelled(Event):
    """A fleet bombarded a port with no army and no fort."""

    rule = "CWS-22"
    seat: str
    city: str
    ships: int
    capital: bool
    turned: bool
    vp: int


class Landed(Event):
    """A fleet put a new army ashore."""

    rule = "CWS-23"
    seat: str
    city: str
    army: str
    size: int


class Raided(Event):
    """A fleet raided the enemy's commerce."""

    rule = "CWS-24"
    seat: str
    ships: int
    ships_lost: int
    income: int
    loot: int


class Railed(Event):
    """An army arrived by train."""

    rule = "CWS-25"
    seat: str
    army: str
    start: str
    end: str


class Marched(Event):
    """An army set out, for a battle if `attacks`."""

    rule = "CWS-26"
    seat: str
    army: str
    start: str
    end: str
    attacks: bool


class Captured(Event):
    """An army took a city."""

    rule = "CWS-29"
    seat: str
    army: str
    city: str
    value: int
    fort_before: int
    fort: int
    razed: bool
    capital: bool
    capital_vp: int


class Battle(Event):
    """Two armies fought, with every figure that decided it."""

    rule = "CWS-54"
    city: str
    fort: int
    attacker: Fighter
    defender: Fighter
    row: int
    fort_bonus: bool
    guide: int
    die: int
    tries: int
    winner: str
    vp: int


class Retreated(Event):
    """A beaten army fell back."""

    rule = "CWS-41"
    seat: str
    army: str
    city: str


class Surrendered(Event):
    """A beaten army left the game."""

    rule = "CWS-42"
    seat: str
    army: str
    size: int
    shattered: bool
    vp: int


class MarchLost(Event):
    """A battle cost an army the march that it was ordered to make."""

    rule = "CWS-44"
    seat: str
    army: str
    city: str
    retreated: bool


class Supplied(Event):
    """A side's armies bought and used their supply."""

    rule = "CWS-45"
    seat: str
    armies: list[Ration]


class Deserted(Event):
    """An army without supply lost men."""

    rule = "CWS-45"
    seat: str
    army: str
    lost: int


class Accounts(Event):
    """Both sides collected their income."""

    rule = "CWS-46"
    sides: list[Account]


class Decided(Event):
    """The war is won, by this line of CWS-49."""

    rule = "CWS-49"
    seat: str
    line: int
    bonus: int
    vp: dict[str, int]


class Fortune(Event):
    """A random event favoured a side."""

    rule = "CWS-50"
    seat: str
    kind: str
    amount: int
    armies: list[str] = []
