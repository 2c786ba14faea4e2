"""The shape of data/numbers.toml: one table for each part of the rules."""

from decimal import Decimal
from typing import Annotated

from pydantic import Field

from adjudicator.engine import Frozen

TOP = 10
"""Ratings, experience and supply all run to this (CWS-2)."""

Count = Annotated[int, Field(ge=0, le=1_000_000)]
Positive = Annotated[int, Field(ge=1, le=1_000_000)]
Rating = Annotated[int, Field(ge=0, le=TOP)]
Hits = Annotated[int, Field(ge=1, le=50)]
Share = Annotated[Decimal, Field(ge=0, le=1)]
Rate = Annotated[Decimal, Field(gt=0, le=1000)]
Month = Annotated[int, Field(ge=1, le=12)]
Date = tuple[Count, Month]


class Calendar(Frozen):
    """The first and the last month of the war."""

    start: Date
    end: Date


class Balance(Frozen):
    """What each point of the balance setting is worth (CWS-5, CWS-35)."""

    union_cash: Count
    rebel_cash: Count
    combat: Count


class Recruiting(Frozen):
    """The figures for raising men and armies (CWS-4, CWS-8, CWS-9)."""

    most_armies: Positive
    places: Positive
    one_fewer: Share
    cost: Positive
    new_army: Positive
    addition: Positive
    isolated_divisor: Positive
    supply_spread: Count
    rating_spread: Rating


class Decisions(Frozen):
    """The figures for an army's tasks in camp, and for moving the capital (CWS-12 to CWS-18)."""

    fort_cost: Count
    highest_fort: Rating
    largest_join: Positive
    resupply_at: Rating
    resupply_to: Rating
    resupply_cost: Rate
    drill_limit: Rating
    smallest_detach: Positive
    detach_share: Share
    capital_cost: Count
    capital_vp: Count


class Navy(Frozen):
    """The figures for ships and what they do (CWS-19 to CWS-24)."""

    most_ships: Positive
    wooden_cost: Count
    ironclad_cost: Count
    wooden_hits: Hits
    ironclad_hits: Hits
    hit_on: Rating
    ironclad_edge: Rating
    fleet_vp: Count
    shelling_per_ship: Share
    shelling_luck: Share
    shelling_supply_per_ship: Rate
    breach: Share
    breach_per_ship: Share
    repulse_vp: Count
    revolt: Share
    revolt_per_ship: Share
    landing: Positive
    raid: Share
    raid_per_ship: Share
    loot_per_ship: Share
    most_loot: Share


class Marching(Frozen):
    """The figures for marches and captures (CWS-26 to CWS-29)."""

    time: Count
    slow_above: Count
    forage: Share
    capital_vp: Count


class Combat(Frozen):
    """The figures behind an army's value in battle (CWS-30 to CWS-36)."""

    highest: Positive
    men_per_point: Positive
    defence: Rate
    skill: Rate
    overwhelmed: Positive
    elite: Rating
    small: Count
    ratios: tuple[Positive, Positive, Positive, Positive]
    outmanned: Count
    outstanding_above: Rating


class Losses(Frozen):
    """The figures for a battle's losses and rewards (CWS-39 to CWS-42)."""

    defender: Share
    defender_per_fort: Share
    defender_beaten: Rate
    attacker: Share
    attacker_per_fort: Share
    attacker_beaten: Rate
    large_above: Count
    large: Share
    blend: Share
    attacker_cap: Positive
    defender_cap: Positive
    shattered_below: Count
    victory_vp: Count
    surrender_vp: Count


class Upkeep(Frozen):
    """The figures for supply, income and victory points (CWS-45 to CWS-47)."""

    supply_cost: Rate
    harvest_months: tuple[Month, ...]
    desertion_above: Count
    desertion_percent: Count
    after_desertion: Share
    capital_income: Count
    most_cash: Count
    vp_kept: Share
    vp_gained: Rate
    city_bonuses: tuple[tuple[Count, Count], ...]


class Realism(Frozen):
    """The figures that the `realism` setting puts in place of others (CWS-48)."""

    new_army: tuple[Count, Positive]
    addition: tuple[Count, Positive]
    defence: Rate
    defence_plus: Count
    ironclads_from: Date
    rail_per_city: Count


class Victory(Frozen):
    """What it takes to win (CWS-49)."""

    no_army_vp: Count
    cities: Positive
    income_share: Share
    strength_ratio: Rate
    winner_vp: Count
    vp_at_time: Share


class RandomEvents(Frozen):
    """The figures for the optional events (CWS-50)."""

    chance_per_year: Share
    years_from: Count
    rebel_ships: Count
    union_ships: Count
    cash: Count
    rebel_cash_cities: Count
    union_left: Share
    union_left_weary: Share
    weary: tuple[Date, Date]
    rebel_vp: tuple[tuple[Date, Count], ...]
    volunteer_armies: Count
    volunteers: Rate
    volunteers_plus: Count
    emancipation_from: Count
    emancipation_vp: Count
    election: Date
    after_election: Share
    hard_war_from: Count
    rebel_left: Share
    veterans: Rating
    veterans_below: Rating
    union_vp: Count


class Numbers(Frozen):
    """All of the tables."""

    calendar: Calendar
    balance: Balance
    recruiting: Recruiting
    decisions: Decisions
    navy: Navy
    marching: Marching
    combat: Combat
    losses: Losses
    upkeep: Upkeep
    realism: Realism
    victory: Victory
    events: RandomEvents
