"""`odds`: a battle between stated forces, fought many times over with dice that are not the game's."""

from collections import Counter
from typing import Annotated

from adjudicator.engine import Action, Ask, Chance, Event, Game, Order, Refused, Seat, Words

from .combat.chits import Chit, CorpsName, Tactic, check_chit, open_to
from .combat.engage import take_sides
from .combat.rehearsal import rehearse
from .fight import Fight, Intent, Side, strength
from .own.forces import Fleets, Force, Ships, Units, army_of
from .phrases import GROUND
from .powers import Power, title
from .state import Campaign, board_of
from .tables import Terrain

TRIALS = 200


class OddsGiven(Event):
    """How the trials of a battle ended. Only the player who asked is told."""

    rule = "EIA-32"
    question: str
    trials: int
    at_sea: bool
    names: list[str]
    ends: dict[str, int]
    """Percent of the trials: `attacker` or `defender` wins, or there is a `draw`."""
    losses: list[float]


class _Odds(Action):
    """What a request for odds has, on land and at sea."""

    secret = single = True
    attacker: Power
    defender: Power

    def subject(self) -> str:
        return "odds"

    def fight(self, view: Campaign) -> Fight:
        raise NotImplementedError

    def sides(self, view: Campaign, attack: Order, defence: Order) -> dict[str, Side]:
        if self.attacker == self.defender:
            raise Refused("Name two different powers.")
        sides = {}
        for role, seat, force in (("attacker", self.attacker, attack), ("defender", self.defender, defence)):
            side = sides[role] = Side(
                powers=[seat], nations=[seat], label=title(seat), plan=Intent(lose=["militia"])
            )
            side.army = army_of(view, side, seat, [force])
            if not (side.army.corps or side.army.fleets) or len(side.army.corps + side.army.fleets) > 30:
                raise Refused(f"Give {title(seat)} from 1 to 30 corps or fleets.")
            if ({self.attacker, self.defender} - {seat}) & set(side.army.seats):
                raise Refused("A power cannot be on both sides.")
        return sides

    def check(self, view: Campaign, seat: Seat, ask: Ask) -> None:
        self.fight(view)

    def run(self, game: Game[Campaign], seat: Seat) -> None:
        game.emit(_tried(game.state, self.fight(game.state.view(None)), self.echo), to=seat)


def _tried(state: Campaign, fight: Fight, question: str) -> OddsGiven:
    """The trials are fought off the map, so that they need nothing but the two forces."""
    view, chance = state.view(None), Chance(question)
    view.europe, view.board, view.coming = None, "own", []
    chits = [[side.chit] if side.chit else _playable(fight, side) for side in fight.sides]
    ends, losses = Counter[str](), [0, 0]
    for _ in range(TRIALS):
        for side, choices in zip(fight.sides, chits, strict=True):
            side.chit = chance.pick(choices) if fight.has_chits else None
        end = rehearse(view, fight, chance)
        ends["draw" if end.outcome != "won" else "defender" if end.attacker.broken else "attacker"] += 1
        for number, (before, after) in enumerate(zip(fight.sides, end.sides, strict=True)):
            losses[number] += size_of(before) - size_of(after)
    return OddsGiven(
        question=question,
        trials=TRIALS,
        at_sea=fight.kind == "sea",
        names=[side.label for side in fight.sides],
        ends={end: round(100 * ends[end] / TRIALS) for end in ("attacker", "defender", "draw")},
        losses=[round(lost / TRIALS, 1) for lost in losses],
    )


def estimate(view: Campaign, seat: Seat, fight: Fight, order: Order) -> OddsGiven:
    """How a fight that the board has foreseen for this order tends to end."""
    take_sides(view, fight)
    for side in fight.sides:
        side.plan = Intent(lose=["militia"])
    if isinstance(order, Chit):
        side = fight.side_of(seat)
        check_chit(fight, side, order, side.army)
        side.chit = order
    return _tried(view, fight, repr(order))


def odds_of(view: Campaign, seat: Seat, order: Order) -> list[str]:
    """For the command `odds ORDER`: the battle that the order would bring, as far as the seat can see it."""
    fight = board_of(view).preview(view, seat, order)
    given, unit = estimate(view, seat, fight, order), "ships" if fight.kind == "sea" else "factors"
    forces = [f"{side.label} with {size_of(side)}" for side in fight.sides]
    results = [
        f"{side.label}: wins {given.ends[role]}% of the time, and loses {lost} {unit} on average."
        for side, role, lost in zip(fight.sides, ("attacker", "defender"), given.losses, strict=True)
    ]
    method = f"This is from {TRIALS} trials, with none of the game's dice."
    if fight.kind != "sea":
        results.append(f"Neither wins the day {given.ends['draw']}% of the time.")
        method += " A side whose tactic is not given picks at random, and no guard or reinforcers take part."
    return [
        f"At {fight.place}: {forces[0]} {unit}, attacking {forces[1]}. What you cannot see is guessed from "
        "how strong such pieces are when the campaign begins.",
        *results,
        method,
    ]


def size_of(side: Side) -> int:
    return strength([*side.army.corps, *side.escaped]) + sum(fleet.ships for fleet in side.army.fleets)


def _chit(fight: Fight, side: Side, tactic: str) -> Chit:
    """To outflank, the latter half of the corps go round."""
    corps = side.army.corps[-(len(side.army.corps) // 2 or 1) :] if tactic == "outflank" else []
    chit = Chit(tactic=tactic, flank=tuple(CorpsName(nation=each.nation, name=each.name) for each in corps))
    check_chit(fight, side, chit, side.army)
    return chit


def _playable(fight: Fight, side: Side) -> list[Order]:
    """Any tactic but a withdrawal, for a side that names none."""
    chits: list[Order] = []
    for tactic in open_to(fight, side):
        try:
            if tactic != "withdraw":
                chits.append(_chit(fight, side, tactic))
        except Refused:
            continue
    return chits


class Odds(_Odds):
    forms = (
        "odds[ in {terrain}][ {river}]: {attacker} {attack}[, {tactic}] "
        "(against|vs|v) {defender} {defence}[, {reply}]",
    )
    example = "odds: France Ney 2.4.1; I 20i 2c, assault against Austria I 15i; II 9i"
    help = "Be told in private how a day of battle tends to end. A side that names no tactic picks at random."
    terrain: Annotated[Terrain, GROUND] = "clear"
    river: Annotated[bool, Words({True: ("across a river",)})] = False
    attack: Units
    tactic: Tactic = ""
    defence: Units
    reply: Tactic = ""

    def fight(self, view: Campaign) -> Fight:
        sides = self.sides(view, Force(units=self.attack), Force(units=self.defence))
        fight = Fight.model_validate(
            {"place": "this battle", "terrain": self.terrain, "river": self.river, **sides}
        )
        for side, tactic in zip(fight.sides, (self.tactic, self.reply), strict=True):
            side.chit = _chit(fight, side, tactic) if tactic else None
        return fight


class SeaOdds(_Odds):
    forms = ("odds at sea: {attacker} {attack} (against|vs|v) {defender} {defence}",)
    example = "odds at sea: Britain Nelson; I 27 against France I 18; Spanish I 15"
    help = 'Be told in private how a sea battle tends to end. With "guns 40" the defender is in port.'
    attack: Ships
    defence: Ships

    def fight(self, view: Campaign) -> Fight:
        sides = self.sides(view, Fleets(units=self.attack), Fleets(units=self.defence))
        return Fight.model_validate(
            {"kind": "sea", "place": "", "port": bool(sides["defender"].army.guns), **sides}
        )
