"""Tactic chits, and whether a side can play one (EIA-16)."""

from collections.abc import Sequence
from typing import Annotated, ClassVar

from adjudicator.engine import Ask, Doubtful, Order, Orders, Phrase, Refused, Seat, Words, listing

from ..fight import Army, Corps, Fight, Side, called
from ..powers import People, Power, title
from ..state import Campaign
from ..tables import Matchup

TACTICS = {
    "outflank": ("outflank", "out flank", "flank"),
    "assault": ("assault",),
    "escalated_assault": ("escalated assault", "esc assault", "escalating assault"),
    "echelon": ("echelon", "echelon attack"),
    "probe": ("probe",),
    "counterattack": ("counterattack", "counter attack"),
    "escalated_counterattack": (
        "escalated counterattack",
        "escalated counter attack",
        "esc counterattack",
        "esc counter attack",
    ),
    "cordon": ("cordon",),
    "withdraw": ("withdraw", "withdrawal"),
    "defend": ("defend", "defence", "defense"),
}
ATTACKS = ("assault", "escalated_assault", "echelon", "probe", "outflank")
DEFENCES = ("defend", "counterattack", "escalated_counterattack", "cordon", "withdraw", "outflank")
Tactic = Annotated[str, Words(TACTICS)]


class CorpsName(Phrase):
    """A corps as a player names it: `II`, `Russian IV`, `the Bavarian corps`."""

    forms = ("[the |my |our ][{nation} ]{name}[ corps]", "{nation} (corps|)")
    nation: People = ""
    name: str = ""

    def among(self, corps: Sequence[Corps]) -> list[Corps]:
        return called(corps, self.nation, self.name)

    def words(self, view: Campaign) -> str:
        return f"{view.names('nationality')[self.nation][0] if self.nation else ''} {self.name}".strip()


class Chit(Order):
    forms: ClassVar[Sequence[str]] = (
        "[(chit|tactic|choose|pick|play): ]{tactic}[ (with|w/) {flank}]",
        "[my |our |the ](chit|tactic|choice|pick) [is |will be ][an |a |to ]{tactic}[ (with|w/) {flank}]",
        "(choose|pick|play|use|try|go with|go for|take) [an |a |the |to ]{tactic}[ chit][ (with|w/) {flank}]",
        "{tactic} (it is|chit|with (everything|everyone|all (I|we) have|(my|our|the) whole (army|force)))",
        "{tactic}, [with ]{flank} ((as|is) the (flanking|outflanking) (force|corps)"
        "|flanking|outflanking|flanks|(on|goes round|goes around|takes) the flank)",
    )
    example = "outflank with British II, Russian IV"
    help = "Your side's tactic. Outflank names the flanking corps."
    secret = single = True
    tactic: Tactic
    flank: tuple[CorpsName, ...] = ()

    @classmethod
    def example_for(cls, view: Campaign, seat: Seat, ask: Ask) -> str:
        if not view.fight or ask.early:
            return "assault"
        fight = view.fight_of(seat)
        return "probe" if fight.side_of(seat) is fight.attacker else "cordon"

    def subject(self) -> str:
        return "tactic"

    def check(self, view: Campaign, seat: Seat, ask: Ask) -> None:
        if self.tactic == "outflank" and not self.flank:
            raise Refused('Name the flanking corps, like "outflank with II, IV".')
        if self.tactic != "outflank" and self.flank:
            raise Doubtful("Only outflank names corps.", [[type(self)(tactic=self.tactic)]])


class UsualChit(Chit):
    """The form's own line, which any tactic that the player writes beside it overrides."""

    forms = ("tactic, with the usual plan: {tactic}[ with {flank}]",)
    example = "tactic, with the usual plan: defend"
    help = "The form's line. It gives this tactic unless you write another, and the usual plan."

    @classmethod
    def example_for(cls, view: Campaign, seat: Seat, ask: Ask) -> str:
        return ""

    def subject(self) -> str:
        return "usual tactic"


def chosen_chit(orders: Orders) -> Chit | None:
    return min(orders.all(Chit), key=lambda chit: isinstance(chit, UsualChit), default=None)


class Delegate(Order):
    forms = ("delegate to {ally}", "let {ally} (decide|command)")
    example = "delegate to Russia"
    help = "Let an ally in the battle decide for your side."
    single = True
    ally: Power

    @classmethod
    def example_for(cls, view: Campaign, seat: Seat, ask: Ask) -> str:
        allies = view.fight_of(seat).side_of(seat).powers[1:] if view.fight and not ask.early else []
        return f"delegate to {title(allies[0])}" if allies else ""

    def subject(self) -> str:
        return "tactic"


def open_to(fight: Fight, side: Side) -> tuple[str, ...]:
    return ATTACKS if side is fight.attacker else DEFENCES


def offer(fight: Fight, side: Side) -> str:
    return listing([TACTICS[tactic][0] for tactic in open_to(fight, side)], "or")


def flankers(chit: Chit, army: Army) -> list[Corps]:
    return [corps for name in chit.flank for corps in name.among(army.corps)]


def check_chit(fight: Fight, side: Side, chit: Chit, army: Army | None) -> None:
    """`army` is `None` while part of it is still unknown."""
    if chit.tactic not in open_to(fight, side):
        role = "attack" if side is fight.attacker else "defend"
        raise Refused(f"You {role} at {fight.place}, so choose {offer(fight, side)}.")
    if chit.tactic != "outflank" or army is None:
        return
    for name in chit.flank:
        if len(found := name.among(army.corps)) != 1:
            fault = (
                "could be more than one corps, so add its nation" if found else "is not in your side's force"
            )
            raise Refused(f'The flanking corps "{name.name or name.nation.title()}" {fault}.')
    flank = flankers(chit, army)
    if not army.leaders:
        raise Refused("Outflank needs a leader. Choose another tactic, or add the leader to your force.")
    if not any(corps.counts for corps in flank) or not any(c.counts and c not in flank for c in army.corps):
        raise Refused("Outflank needs at least one corps to pin the enemy and one to flank it.")
    if any(corps.factors.get("artillery") or corps.factors.get("guerrilla") for corps in flank):
        raise Refused("Artillery and guerrillas must stay with the pinning force.")


def chit_of(side: Side) -> Chit:
    assert isinstance(side.chit, Chit)
    return side.chit


def matchup_path(fight: Fight) -> tuple[str, str]:
    defence = chit_of(fight.defender).tactic
    return chit_of(fight.attacker).tactic, "cordon_river" if defence == "cordon" and fight.river else defence


def matchup(state: Campaign) -> Matchup:
    """The rows on which the two sides fire today."""
    fight, rows = state.battle, state.tables.battle
    if fight.has_chits:
        attack, defence = matchup_path(fight)
        return state.tables.tactics.rows[attack][defence]
    attack, defence = (
        (rows.storming, rows.garrison) if fight.kind == "siege" else (rows.trivial, rows.trivial)
    )
    return Matchup(attacker=" ".join([attack] * 3), defender=" ".join([defence] * 3), notes="NT")
