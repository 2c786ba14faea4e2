"""The shape of data/rules.toml: the numbers that every scenario shares."""

from typing import Annotated, Literal, TypeVar, get_args

from pydantic import AfterValidator, Field

from adjudicator.engine import Frozen

Supply = Literal["food", "gear", "ammo", "parts", "oil"]
Rating = Literal["infrastructure", "agriculture", "industry"]
SeasonName = Literal["spring", "summer", "autumn", "winter"]
Ground = Literal["clear", "forest", "hills", "swamp", "sea"]
Footing = Literal["in_range", "out_of_range", "cut_off_near_city", "cut_off_near_depot", "cut_off"]
Offence = Literal["attack", "assault", "probe"]
Defence = Literal["dig in", "hold"]
Area = Literal["left", "main", "right", "reserve"]

SUPPLIES: tuple[Supply, ...] = get_args(Supply)
RATINGS: tuple[Rating, ...] = get_args(Rating)
SEASONS: tuple[SeasonName, ...] = get_args(SeasonName)
AREAS: tuple[Area, ...] = get_args(Area)

Count = Annotated[int, Field(ge=0, le=1_000_000)]
Positive = Annotated[int, Field(ge=1, le=1_000_000)]
Small = Annotated[int, Field(ge=0, le=100)]
Few = Annotated[int, Field(ge=1, le=100)]
Supplies = dict[Supply, Count]

T = TypeVar("T")


def _all_of(keys: object) -> AfterValidator:
    def check(table: dict[str, T]) -> dict[str, T]:
        if missing := [key for key in get_args(keys) if key not in table]:
            raise ValueError(f"{missing[0]} is missing")
        return table

    return AfterValidator(check)


class Season(Frozen):
    """What a season does to marches and battles."""

    march: Small
    engagements: Few
    foul: Small


class Terrain(Frozen):
    """The AP to enter a kind of ground, and the highest roll that finds cover there."""

    civilized: Few
    wild: Few
    cover: Small


class Economy(Frozen):
    """The figures for production, purchases and annexation."""

    occupied_percent: Small
    purchase_tp: Count
    advanced_tp: Count
    repair_pp: Positive
    annex_after: Count


class DepotPrice(Frozen):
    """What a depot costs within so many hexes of a city."""

    within: Count
    pp: Count


class Line(Frozen):
    """A line of CIL-14: the percentage that is issued free, and the supplies that a PP buys."""

    free: Small
    per_pp: Count


class Supplying(Frozen):
    """The figures for supply, depots and forage (CIL-12 to CIL-17)."""

    range: Count
    oversupply_range: Count
    most_level: int = Field(ge=100, le=1000)
    depot_prices: tuple[DepotPrice, ...]
    far_depot_pp: Count
    airlifted_depot_pp: Count
    forage_ap: Count
    forage_region_percent: Count
    forage_per_city: Count
    lines: Annotated[dict[Footing, Line], _all_of(Footing)]


class Condition(Frozen):
    """The figures for Morale, Rest and attrition (CIL-18, CIL-53)."""

    morale: Small
    most_morale: Small
    rest: Small
    least_effectiveness: Small
    most_effectiveness: int = Field(ge=100, le=1000)
    rest_regained: Count
    morale_drift: Count
    winter_gear: Count
    winter_percent: Small
    desertion_percent: Small


class Movement(Frozen):
    """The figures for marches and forces (CIL-19, CIL-20)."""

    ap: int = Field(ge=1, le=1000)
    rest_per_hex: Count
    most_units: Few
    leader_step: Small


class Disaster(Frozen):
    """The least percentage of a Broken army that is saved, and what its fall does to Morale."""

    saved: int = Field(ge=0, le=89)
    others: Count
    winner: Count


class Fighting(Frozen):
    """The figures for a battle (CIL-21, CIL-26 to CIL-30)."""

    attack_ap: Count
    attack_day_ap: Count
    defence_ap: Count
    defence_day_ap: Count
    rest: Annotated[dict[Offence, Annotated[tuple[Count, ...], Field(min_length=1)]], _all_of(Offence)]
    """What each exchange of fire costs, and so how many there are."""
    defence_rest: Count
    idle_rest: Count
    shift_rest: Count
    most_defence: Small
    winner_morale: Count
    broken: Disaster
    cannae: Disaster


class Leaving(Frozen):
    """The figures for disengaging and retreating (CIL-31 to CIL-33)."""

    disengage_percent: Small
    disengage_morale: Count
    disengage_apart_ap: Count
    away_up_to: Small
    rout_from: Small
    retreat_morale: Count
    rout_morale: Count
    ap: Count


Arrivals = Annotated[tuple[tuple[Few, Few], ...], Field(min_length=1)]


class Help(Frozen):
    """The figures for reinforcing a battle (CIL-22, CIL-23)."""

    ap: Count
    station_range: Count
    arrivals: tuple[Arrivals, ...] = Field(min_length=1)


class Sea(Frozen):
    """The figures for the duties of ships (CIL-35 to CIL-41)."""

    privateer_percent: Few
    blockade_pp: Count
    most_blockade_pp: Count
    raid_pp: Count
    unrestricted_pp: Count
    unrestricted_morale: Count
    convoy_pp: Count
    mine_ammo: Positive
    mine_percent: Small
    better_mine_percent: Small
    patrol_percent: Small
    most_percent: Small


class Intelligence(Frozen):
    """The figures for sight, patrols, surveys and spies."""

    sight: Few
    scout_sight: Few
    patrol_percent: Small
    survey_step: Positive
    spy_pp: Count


class Strikes(Frozen):
    """The figures for bombardment (CIL-45)."""

    reach: Count
    hits_per_pp: Positive
    hits_per_level: Positive
    interception_percent: Small


class Researching(Frozen):
    """The price and the limits of research (CIL-48)."""

    most_pp: Count
    tp: Positive
    most_tp: Count


class Forts(Frozen):
    """The figures for forts (CIL-49)."""

    pp: Count
    units_per_level: Count
    guns_per_level: Small
    gun_attack: Small


class Outlay(Frozen):
    """A line of Improvement: the most PP that it takes, and the price and gain of one step."""

    most: int = Field(ge=0, le=1000)
    pp: Positive
    gain: Positive


class Improvement(Frozen):
    """How unspent PP are spent (CIL-51)."""

    tech: Outlay
    regions: Outlay
    ratings: Outlay
    cities: Outlay
    city_potential_times: Positive
    city_potential_plus: Count


class NationalMorale(Frozen):
    """What battles and cities are worth in National Morale (CIL-54)."""

    won: Small
    lost: Small
    capital: Small
    city: Small


class Plan(Frozen):
    """What a force does without being asked (CIL-58)."""

    attacking: Offence
    attacked: Defence
    days: Few
    disengage: Small
    retreat: Small
    cease_fire: bool
    reinforce: Small
    join_attacks: bool
    advance: bool
    return_fire: bool
    supply: Count
    forage: Count


class Numbers(Frozen):
    """All of the tables."""

    quiet_turns: Count
    seasons: Annotated[dict[SeasonName, Season], _all_of(SeasonName)]
    terrain: Annotated[dict[Ground, Terrain], _all_of(Ground)]
    economy: Economy
    supply: Supplying
    condition: Condition
    movement: Movement
    battle: Fighting
    leaving: Leaving
    help: Help
    sea: Sea
    intelligence: Intelligence
    strikes: Strikes
    research: Researching
    forts: Forts
    improvement: Improvement
    national_morale: NationalMorale
    plan: Plan
