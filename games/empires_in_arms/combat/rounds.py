"""One round of battle: guard, artillery, fire, and who arrives afterwards (EIA-19)."""

from adjudicator.engine import Game, Step

from ..fight import Side, strength
from ..state import Campaign
from .aftermath import Decide, Tally
from .casualties import Casualties
from .chits import matchup
from .command import commander, die_modifiers
from .events import Fired, FlankRolled, GuardCommitted, Shot
from .guard import CommitGuard
from .losses import lose
from .reserves import Joining

LAST_ROUND = 3


class Round(Step[Campaign]):
    """Schedules the steps of one round of combat."""

    number: int

    def run(self, game: Game[Campaign]) -> None:
        if not game.state.battle.outcome:
            game.state.battle.round = self.number
            game.next(CommitGuard(), Bombard(), Casualties(), Fire(), Casualties(), EndRound())


def _shoot(game: Game[Campaign], side: Side, what: str, row: str, factors: int, doubled: int = 0) -> Shot:
    state, enemy = game.state, game.state.battle.enemy(side)
    roll = game.roll(
        f"{side.label}, {what} at {state.battle.place}",
        seat=side.decider,
        modifiers=die_modifiers(state, side),
        rule="EIA-19",
        good="high",
    )
    percent, morale = state.tables.resolution.read(row, roll.total)
    kills = state.tables.losses.of(percent, factors + 2 * doubled)
    enemy.due = kills = min(kills, strength(state.battle.engaged(enemy)))
    roll.outcome = f"{percent}% on {row}"
    return Shot(
        label=side.label,
        table=row,
        die=roll.natural,
        modifier=roll.total - roll.natural,
        factors=factors,
        doubled=doubled,
        percent=percent,
        kills=kills,
        morale=morale,
    )


class Bombard(Step[Campaign]):
    """The artillery's fire, which comes before a round."""

    def run(self, game: Game[Campaign]) -> None:
        fight, row = game.state.battle, game.state.tables.arms.bombardment
        if fight.terrain == "marsh" or not fight.has_chits:
            return
        shots = [
            _shoot(game, side, f"artillery {fight.round}", row, guns).model_copy(update={"morale": 0})
            for side in fight.sides
            if (guns := strength(fight.engaged(side), "artillery"))
        ]
        if shots:
            game.emit(Fired(round=fight.round, artillery=True, shots=shots))


def _row(state: Campaign, side: Side) -> tuple[str, dict[str, int]]:
    """The row on which a side fires this round, and the shifts that went into it."""
    fight, rows = state.battle, matchup(state)
    attacks = side is fight.attacker
    if fight.flank_in:
        row = (rows.attacker_flanked if attacks else rows.defender_flanked).split()[fight.round - 2]
    else:
        row = (rows.attacker if attacks else rows.defender).split()[fight.round - 1]
    ground = state.tables.terrain.rows[fight.terrain]
    cover = ground.attacker if attacks else ground.defender
    casualties, morale = map(int, row.split("-"))
    levels = (casualties + cover, morale + ground.morale + side.committed)
    shifts = {"terrain, casualties": cover, "terrain, morale": ground.morale, "guard, morale": side.committed}
    return "-".join(str(max(1, min(5, level))) for level in levels), {k: v for k, v in shifts.items() if v}


class Fire(Step[Campaign]):
    """Both sides roll on the combat table."""

    def run(self, game: Game[Campaign]) -> None:
        state, fight = game.state, game.state.battle
        shots = []
        for side in fight.sides:
            row, shifts = _row(state, side)
            flank = strength(corps for corps in fight.engaged(side) if corps.flank)
            shot = _shoot(
                game, side, f"round {fight.round}", row, strength(fight.engaged(side)) - flank, flank
            )
            enemy = fight.enemy(side)
            enemy.lost += shot.morale
            enemy.broken = enemy.lost >= enemy.morale or enemy.due >= strength(fight.engaged(enemy))
            shots.append(
                shot.model_copy(
                    update={
                        "shifts": shifts,
                        "in_all": enemy.lost,
                        "breaks_at": enemy.morale,
                        "breaks": enemy.broken,
                    }
                )
            )
        game.emit(Fired(round=fight.round, shots=shots, trust=state.tables.resolution.trust()))
        for side, shot in zip(fight.sides, shots, strict=True):
            if side.committed:
                _pay_for_guard(game, side, enemy_broke=shot.breaks)


def _pay_for_guard(game: Game[Campaign], side: Side, *, enemy_broke: bool) -> None:
    fight = game.state.battle
    roll = game.roll(
        f"{side.label}, guard losses at {fight.place}", seat=side.decider, rule="EIA-19", good="low"
    )
    guards = strength(fight.engaged(side), "guard")
    lost = min(guards, game.state.tables.arms.guard_losses[str(side.committed)][roll.total - 1])
    roll.outcome = f"{lost} lost"
    for _ in range(lost):
        lose(side, fight.engaged(side), ["guard"])
    failed = not enemy_broke or lost == guards
    side.broken |= failed
    game.emit(GuardCommitted(label=side.label, shift=side.committed, lost=lost, failed=failed))


class EndRound(Step[Campaign]):
    """Ends the fight if a side has broken, and otherwise goes on with the day."""

    def run(self, game: Game[Campaign]) -> None:
        fight = game.state.battle
        for side in fight.sides:
            # A side with nothing but artillery left has lost.
            side.broken |= strength(fight.engaged(side)) == strength(fight.engaged(side), "artillery")
        if any(side.broken for side in fight.sides) or (fight.round == LAST_ROUND and fight.kind == "siege"):
            game.next(Decide())
        elif fight.round < LAST_ROUND:
            game.next(Joining(), Flank(), Round(number=fight.round + 1))


class Flank(Step[Campaign]):
    """The roll for a flanking force to arrive."""

    def run(self, game: Game[Campaign]) -> None:
        state, fight, rows = game.state, game.state.battle, matchup(game.state)
        side = next((side for side in fight.sides if any(corps.flank for corps in side.army.corps)), None)
        if side is None or fight.flank_in:
            return
        needs = commander(state, side.army).strategic + rows.says("S+1")
        needs += state.tables.terrain.rows[fight.terrain].march
        needs += state.tables.arms.second_flank_roll * (fight.round - 1)
        roll = game.roll(
            f"Flank at {fight.place}, {needs} or less", seat=side.decider, rule="EIA-19", good="low"
        )
        fight.flank_in = roll.total <= needs
        roll.outcome = "arrives" if fight.flank_in else "late"
        game.emit(FlankRolled(label=side.label, needs=needs, die=roll.total, arrives=fight.flank_in))
        if rows.says("WO") and not fight.flank_in:
            fight.outcome, fight.defender.retreat_by = "withdrew", fight.defender.decider
            game.next(Tally())
