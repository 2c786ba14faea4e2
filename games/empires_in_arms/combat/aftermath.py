"""The end of a fight on land: who won, leader casualties and political points (EIA-20, EIA-23)."""

from adjudicator.engine import Game, Seat, Step, fold

from ..fight import CHEAPEST_FIRST, Side, strength
from ..state import Campaign
from .describe import party, survivors, toll
from .events import FightOver, Hit
from .pursuit import Pursuit, winner
from .retreat import Retreats


class Decide(Step[Campaign]):
    """A side has broken, or a storm has had its three rounds."""

    def run(self, game: Game[Campaign]) -> None:
        fight = game.state.battle
        if fight.kind == "siege":
            taken = fight.defender.broken and not (
                fight.attacker.broken and strength(fight.defender.army.corps)
            )
            fight.outcome = "fell" if taken else "held"
        elif all(side.broken for side in fight.sides):
            fight.outcome, fight.attacker.retreat_by = "both broke", fight.attacker.decider
        else:
            fight.outcome, fight.enemy(winner(fight)).retreat_by = "won", winner(fight).decider
            game.next(Pursuit())
        game.next(Tally())


def _leader_casualty(game: Game[Campaign], side: Side) -> list[Hit]:
    table, leaders = game.state.tables.leaders, side.army.leaders
    who = leaders[0].name if len(leaders) == 1 else f"{side.label}, a leader"
    seat, place = game.state.battle.enemy(side).decider, game.state.battle.place
    roll = game.roll(f"{who} at {place}, hit on {table.hit}", dice=2, seat=seat, rule="EIA-23", good="high")
    roll.outcome = "hit" if roll.total >= table.hit else "unhurt"
    if roll.total < table.hit:
        return []
    name = game.pick(f"Which leader is hit at {place}", [leader.name for leader in leaders], rule="EIA-23")
    leader = next(leader for leader in leaders if leader.name == name)
    wound = game.roll(f"{name} at {place}, killed on {table.kills}", seat=seat, rule="EIA-23", good="high")
    leader.killed = wound.total >= table.kills
    leader.months_out = 0 if leader.killed else wound.total
    wound.outcome = "killed" if leader.killed else "wounded"
    return [Hit(name=name, months=leader.months_out, killed=leader.killed)]


def _political_points(state: Campaign, beaten: int) -> dict[Seat, int]:
    fight, table = state.battle, state.tables.prestige
    if fight.kind == "siege":
        counts = fight.fleches or any(corps.counts for corps in fight.defender.army.corps)
        side = fight.attacker if fight.outcome == "fell" else fight.defender
        return dict.fromkeys(side.army.seats, state.tables.politics.storm) if counts else {}
    if fight.outcome != "won" or not fight.has_chits:
        return {}
    points = min(table.most, -(-beaten // table.corps_per_point))
    changes: dict[Seat, int] = {}
    for side in fight.sides:
        changes |= dict.fromkeys(side.brought, -points if side.broken else points)
        for leader in side.army.leaders:
            if fold(leader.name) == "napoleon" and leader.seat in changes:
                changes[leader.seat] += table.napoleon[side.broken]
    return changes


class Tally(Step[Campaign]):
    """The end of a fight: political points, leaders who are hit, and the retreats."""

    def run(self, game: Game[Campaign]) -> None:
        state, fight = game.state, game.state.battle
        led = [side for side in fight.sides if side.army.leaders and fight.kind != "siege"]
        hits = [hit for side in led for hit in _leader_casualty(game, side)]
        beaten = sum(corps.counts for side in fight.sides if side.broken for corps in side.army.corps)
        changes = _political_points(state, beaten)
        tolls = [
            toll(
                state,
                seat,
                nations=(corps.nation for corps in fight.corps_of(seat)),
                losses={kind: n for kind in CHEAPEST_FIRST if (n := side.losses.get(seat, {}).get(kind))},
                change=changes.get(seat, 0),
            )
            for side in fight.sides
            for seat in side.brought
        ]
        # Real battles bear out one point either way; the formula for more is not confirmed.
        plain = all(abs(change) <= 1 for change in changes.values())
        game.emit(
            FightOver(
                kind=fight.kind,
                place=fight.place,
                outcome=fight.outcome,
                day=fight.day,
                round=fight.round,
                broken=[party(state, side) for side in fight.sides if side.broken],
                tolls=tolls,
                beaten_corps=beaten,
                leaders_rolled=bool(led),
                hits=hits,
                leaders_trust=state.tables.leaders.trust("hit", "kills"),
                status_trust="sourced" if plain else state.tables.prestige.trust("corps_per_point", "most"),
            ),
            rule="EIA-24" if fight.kind == "siege" else "",
        )
        for each in tolls:
            game.emit(survivors(state, fight.place, fight.corps_of(each.seat)), to=each.seat)
        game.next(Retreats())
