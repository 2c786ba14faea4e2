"""All the tables of one game together, and the names that they give to orders."""

from functools import cached_property

from adjudicator.engine import Frozen

from .pieces.tables import Forces, Marching, Prices, Statecraft, Supply
from .powers import SEATS
from .tables import (
    Arms,
    Battle,
    Chase,
    Commanders,
    Display,
    Goals,
    Gold,
    Grounds,
    Interception,
    Leaders,
    Losses,
    Minors,
    Naval,
    Politics,
    Prestige,
    Pursuit,
    Resolution,
    Siege,
    Table,
    Tactics,
    Troops,
)


def _with_people(names: tuple[str, ...]) -> tuple[str, ...]:
    """`Bavarian` also gives `Bavarians`."""
    return (*names, *(f"{name}s" for name in names[1:] if name.endswith("an")))


class Tables(Frozen):
    """Every table of a game, with the group's house rules in place."""

    resolution: Resolution
    tactics: Tactics
    commanders: Commanders
    losses: Losses
    terrain: Grounds
    arms: Arms
    troops: Troops
    battle: Battle
    leaders: Leaders
    pursuit: Pursuit
    chase: Chase
    siege: Siege
    interception: Interception
    naval: Naval
    politics: Politics
    prestige: Prestige
    campaign: Goals
    gold: Gold
    display: Display
    minors: Minors
    marching: Marching
    supply: Supply
    prices: Prices
    statecraft: Statecraft
    forces: Forces

    @cached_property
    def names(self) -> dict[str, dict[str, tuple[str, ...]]]:
        """What the slots of an order may hold, apart from places."""
        minors = {key: _with_people(country.names) for key, country in self.minors.rows.items()}
        nations, corps = {**SEATS, **minors}, self.forces.names["corps"]
        armed = {key: minors[key] for key in self.forces.rows if key in minors}
        stacks = {
            "i": ("I", "inf", "infantry"),
            "c": ("C", "cav", "cavalry"),
            "all": ("all", "everyone", "everything"),
        }
        first = {"first": ("1st", "First")}
        return {
            **self.forces.names,
            "minor": minors,
            "nation": nations,
            "nationality": {key: (*names[1:2], *names) for key, names in nations.items()},
            "corps or type": {**corps, **armed, **stacks, **first, **self.forces.names["general"]},
            "corps or leader": {key: (*names, f"{names[0]} corps") for key, names in corps.items()}
            | self.forces.names["leader"],
        }

    def but(self, **tables: Table) -> "Tables":
        """With these tables in the place of their namesakes."""
        return Tables(**{name: getattr(self, name) for name in Tables.model_fields} | tables)
