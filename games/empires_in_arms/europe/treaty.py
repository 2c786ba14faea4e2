"""Carrying out a peace: which of the terms named apply, and what each does (EIA-35)."""

from collections.abc import Sequence

from adjudicator.engine import Game, Seat, listing

from ..months import later, spelt
from ..pieces.factors import read
from ..pieces.units import Bond
from ..politics.relations import set_access
from ..powers import pair, title
from ..state import Campaign
from ..status import shift
from .events import Happened, Lost
from .lending import lend
from .outcomes import surrender
from .terms import MOST_NAMED, Impose, Term, kept
from .territory import hand_over
from .world import World

_MOST_CONDITIONAL, _MOST_CORPS = 2, 3


def _cancelled(world: World, order: Impose, term: Term, keeping: str) -> bool:
    """To keep one's corps cancels their removal, but not the loan of one."""
    spared = "" if order.kind == "unconditional" else kept(keeping)
    if spared == "land":
        return any(world.atlas.territories[land].home == order.loser for land in term.lands)
    return term.slot == spared and term.what != "loan"


def _in_words(world: World, term: Term) -> str:
    names = [world.atlas.territories[land].name for land in term.lands]
    return f"{term.words} {world.leader_name(term.leader) if term.leader else listing(names)}".strip()


def impose(game: Game[Campaign], peaces: Sequence[tuple[Seat, Impose, str]]) -> None:
    """Winners pick in turn, as they entered the war, until the peace is full and each has had a turn."""
    world, loser = World(game.state), peaces[0][1].loser
    wars = [*world.eu.since, *(pair(winner, loser) for winner, *_ in peaces)]
    winners = sorted(peaces, key=lambda peace: wars.index(pair(peace[0], loser)))
    hard = {winner for winner, order, _ in winners if order.kind == "unconditional"}
    picked: dict[str, tuple[Seat, Term]] = {}
    for turn in range(MOST_NAMED):
        for winner, order, keeping in winners:
            left = [
                t for t in order.items if t.slot not in picked and not _cancelled(world, order, t, keeping)
            ]
            if left and (not turn or len(picked) < (MOST_NAMED if winner in hard else _MOST_CONDITIONAL)):
                picked[left[0].slot] = winner, left[0]
    for winner, term in picked.values():
        _apply(game, World(game.state), winner, loser, term, hard=winner in hard)
    for winner, order, _ in winners:
        if unmet := [_in_words(world, term) for term in order.items if (winner, term) not in picked.values()]:
            game.emit(Happened(what="unmet", place="; ".join(unmet), nation=title(winner)), rule="EIA-35")


def _apply(game: Game[Campaign], world: World, winner: Seat, loser: Seat, term: Term, *, hard: bool) -> None:
    state, eu, table = game.state, world.eu, world.tables.statecraft
    until, detail = later(state.month, state.tables.politics.truce_months), ""
    match term.what:
        case "land":
            for land in dict.fromkeys(term.lands):
                if world.holder(land) == loser:
                    hand_over(game, world, land, winner)
            return
        case "truce":
            state.truces[pair(winner, loser)] = until = later(state.month, table.long_truce[hard])
            detail = spelt(until)
        case "reparations" | "thirds":
            thirds, taxes = (
                term.what == "thirds",
                [t for t in world.atlas.territories.values() if t.home == loser],
            )
            money, twice = -(-sum(t.money for t in taxes) // (3 if thirds else 2)), hard or thirds
            end, detail = later(state.month, 6 if twice else 3), f"${money}{' twice' if twice else ''}"
            eu.bonds.append(Bond(kind="reparations", loser=loser, winner=winner, until=end, money=money))
        case "trade" | "access" | "colonies":
            eu.bonds.append(
                Bond.model_validate({"kind": term.what, "loser": loser, "winner": winner, "until": until})
            )
            detail = spelt(until)
            if term.what == "access":
                set_access(state, loser, winner, granted=True)
        case "marriage":
            for seat, change in zip((winner, loser), table.marriage, strict=True):
                shift(game, seat, change, "royal marriage", rule="EIA-35", trust=table.trust("marriage"))
            return
        case "leader":
            eu.leaders.pop(term.leader, None)
            eu.admirals.pop(term.leader, None)
            detail = world.leader_name(term.leader)
        case "corps":
            _remove_corps(game, world, loser)
            return
        case "loan":
            lend(game, world, loser, winner)
            return
        case "fleet":
            _remove_fleet(game, world, loser)
            return
    game.emit(Happened(what=term.what, place=detail, nation=title(loser), other=title(winner)), rule="EIA-35")


def _remove_corps(game: Game[Campaign], world: World, loser: Seat) -> None:
    """Three at random, or half of them if that is fewer. Guards are spared."""
    own = [key for key, unit in world.eu.corps.items() if unit.nation == loser and unit.arm != "cossack"]
    line = [key for key in own if next(iter(read(world.counter(key).holds))) != "guard"]
    gone = []
    for _ in range(min(_MOST_CORPS, len(line), -(-len(own) // 2))):
        gone.append(line.pop(game.pick("Which corps is removed", range(len(line)), to=loser, rule="EIA-35")))
    surrender(game, world, gone, "removed by treaty")


def _remove_fleet(game: Game[Campaign], world: World, loser: Seat) -> None:
    fleets = {
        key: fleet.ships
        for key, fleet in world.eu.fleets.items()
        if fleet.nation == loser and not world.cargo(key)
    }
    if fleets:
        world.crew(largest := max(fleets, key=lambda key: fleets[key]), 0)
        game.emit(Lost(nation=title(loser), cause="removed by treaty", ships=fleets[largest]), rule="EIA-35")
