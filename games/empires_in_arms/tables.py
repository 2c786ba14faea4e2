"""The game's tables, each with its standing. The figures are in `data/`."""

from collections.abc import Iterable
from typing import Annotated, Literal, Self, TypeAlias

from pydantic import Field

from adjudicator.engine import Frozen, Seat

Trust: TypeAlias = Literal["sourced", "unconfirmed", "stand-in"]
Terrain: TypeAlias = Literal["clear", "forest", "mountain", "desert", "marsh"]

Row = Annotated[str, Field(pattern=r"^[1-5]-[1-5]$")]
Rounds = Annotated[str, Field(pattern=r"^([1-5]-[1-5] [1-5]-[1-5] [1-5]-[1-5])?$")]
LaterRounds = Annotated[str, Field(pattern=r"^([1-5]-[1-5] [1-5]-[1-5])?$")]
Cell = Annotated[str, Field(pattern=r"^\d{1,3}/\d(\.\d)?$")]
Modifiers = Annotated[str, Field(pattern=r"^[-+]?\d/[-+]?\d$")]
Morale = Annotated[float, Field(gt=0, le=9)]
Count = Annotated[int, Field(ge=0, le=999)]
Positive = Annotated[int, Field(ge=1, le=999)]
Box = Annotated[int, Field(ge=0, le=39)]
Change = Annotated[int, Field(ge=-20, le=20)]
Rating = Annotated[int, Field(ge=0, le=5)]
Class = Annotated[int, Field(ge=0, le=6)]


class Table(Frozen):
    """A table of the game, with how far it can be trusted."""

    standing: Trust
    supplied: tuple[str, ...] = ()
    """The paths of cells that are known to be real, whatever the standing of the rest."""

    def trust(self, *paths: str) -> Trust:
        """The standing of a result that rests on these cells."""
        real = all(any(f"{path}.".startswith(f"{each}.") for each in self.supplied) for path in paths)
        return "sourced" if paths and real else self.standing

    def supplying(self, paths: Iterable[str], **figures: object) -> Self:
        """With these figures, and with the cells at these paths counted as real."""
        supplied = tuple(dict.fromkeys([*self.supplied, *paths]))
        return self.model_copy(update={**figures, "supplied": supplied})


class Resolution(Table):
    """The combat table: the percent lost and the morale lost, by row and die."""

    rows: dict[str, Annotated[tuple[Cell, ...], Field(min_length=8, max_length=8)]]

    def read(self, row: str, die: int) -> tuple[int, int]:
        """The percent, and the morale loss in tenths."""
        percent, morale = self.rows[row][max(0, min(7, die))].split("/")
        return int(percent), round(float(morale) * 10)


class Matchup(Frozen):
    """The rows on which each side fires in each round, for one pair of chits."""

    attacker: Rounds = ""
    defender: Rounds = ""
    attacker_flanked: LaterRounds = ""
    defender_flanked: LaterRounds = ""
    notes: Annotated[str, Field(pattern=r"^((FA|FD|S\+1|W|W\+1|WA|WO|NT|TU|RU|AU)( |$))*$")] = ""

    def says(self, note: str) -> bool:
        return note in self.notes.split()


class Tactics(Table):
    """A matchup for each attacker's and defender's chit."""

    rows: dict[str, dict[str, Matchup]]


class Commanders(Table):
    """The modifiers to the dice, by the two commanders' tactical ratings."""

    rows: dict[str, Annotated[tuple[Modifiers, ...], Field(min_length=6, max_length=6)]]


class Losses(Table):
    """How a percent becomes a number of factors."""

    at_least_one: dict[str, Positive]
    cavalry_when_broken: Count

    def of(self, percent: int, factors: int) -> int:
        def column(size: int) -> int:
            return max((percent * size + 50) // 100, int(size >= self.at_least_one.get(str(percent), 21)))

        twenties, rest = divmod(factors, 20)
        return twenties * column(20) + column(rest)


class Ground(Frozen):
    """What one terrain does to a battle."""

    attacker: Change
    defender: Change
    morale: Change
    march: Change


class Grounds(Table):
    """The terrain table."""

    rows: dict[Terrain, Ground]


class Arms(Table):
    """The figures for artillery, the flank and the guard."""

    bombardment: Row
    most_bonus: Count
    second_flank_roll: Count
    guard_shift: dict[Seat, Annotated[int, Field(ge=0, le=2)]]
    guard_losses: dict[str, Annotated[tuple[Count, ...], Field(min_length=6, max_length=6)]]


class Soldiers(Frozen):
    """One power's morale, and the ratings of its corps when they have no leader."""

    infantry: Morale
    cavalry: Morale
    strategic: Rating
    tactical: Rating
    reformed: int = 9999
    """From this year the corps' strategic rating is one higher."""


class Troops(Table):
    """The morale of each kind of factor, and of each power's regulars."""

    morale: dict[str, Morale]
    powers: dict[Seat, Soldiers]


class Battle(Table):
    """The figures for further days, militia, trivial combats and storms."""

    morale_lost_each_day: Annotated[float, Field(ge=0, le=9)]
    no_militia_from: Morale
    trivial: Row
    storming: Row
    garrison: Row


class Leaders(Table):
    """The rolls on which a leader is hit, and killed."""

    hit: Positive
    kills: Positive


class Pursuit(Table):
    """A pursuit's class, and the percent that each class takes."""

    classes: dict[str, Annotated[tuple[Class, ...], Field(min_length=5, max_length=5)]]
    percent: dict[str, Annotated[tuple[Count, ...], Field(min_length=7, max_length=7)]]


class Chase(Table):
    """How terrain changes a pursuit, and how many foot pay for one cavalry."""

    infantry: Positive
    militia: Positive
    terrain: dict[Terrain, Change]


class Siege(Table):
    """The rolls that bring a breach or a sortie."""

    breach: Change
    sortie: Change


class Interception(Table):
    """The roll that an interception needs."""

    needs: Count
    own_area: Count
    nelson: Count


class Naval(Table):
    """The wind gauge and the fire of a sea battle."""

    percent: Annotated[tuple[Count, ...], Field(min_length=6, max_length=6)]
    nelson_gauge: Change
    gauge: dict[Seat, Change]
    gunnery: dict[Seat, Change]


class Politics(Table):
    """The political points that are sourced, and the length of a truce."""

    war: Change
    war_on_ally: Change
    alliance: Change
    control: Change
    conquest: Change
    storm: Change
    nelson: Change
    truce_months: Count


class Prestige(Table):
    """The political points that are unconfirmed."""

    war_on_minor: Change
    broken_alliance: Change
    conditional: tuple[Change, Change]
    unconditional: tuple[Change, Change]
    corps_per_point: Positive
    fleets_per_point: Positive
    most: Count
    napoleon: tuple[Change, Change]


class Goals(Table):
    """Each power's starting box and its target."""

    status: dict[Seat, Box]
    targets: dict[Seat, Positive]


class Gold(Table):
    """What Spain's gold convoy brings, for rolls of 2 to 12."""

    money: Annotated[tuple[Count, ...], Field(min_length=11, max_length=11)]


class Standing(Frozen):
    """One box of the status display."""

    points: Count
    drift: Change
    loss: Annotated[int, Field(ge=0, le=6)]


class Display(Table):
    """The political status display."""

    boxes: dict[str, Standing]


class Country(Frozen):
    """A minor's names and morale."""

    names: Annotated[tuple[Annotated[str, Field(pattern=r"\w")], ...], Field(min_length=1)]
    infantry: Morale = 2.0
    cavalry: Morale = 2.0


class Minors(Table):
    """Every minor that the judge knows."""

    rows: dict[str, Country]
