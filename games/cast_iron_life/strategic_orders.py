"""Orders for the strategic actions (CIL-34 to CIL-48)."""

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import Field

from adjudicator.engine import Ask, Joined, Name, Order, Phrase, Refused, Seat, Words

from .orders import ForceOrder, Hex, Own, SealedOrder
from .pieces import Deal, Duty
from .plans import Lots, check_units
from .state import World

_DUTIES = Words(
    {
        "blockade": ("blockade", "blockades", "the blockade", "blockade of", "the blockade of"),
        "raiding": ("raiding", "raid", "raids", "commerce raiding", "raid commerce", "raid shipping"),
        "convoys": ("convoys", "convoy", "escort", "escort convoys", "convoy escort"),
        "mine-laying": ("mine-laying", "minelaying", "mines", "lay mines"),
        "patrols": ("patrols", "patrol"),
        "garrisons": ("garrisons", "garrison"),
        "bombardment": ("bombardment", "strategic attack"),
    }
)
_RESEARCH = "(research|tech|technology)"
Aim = Literal["army", "city", "fort"]


class DutyOrder(ForceOrder):
    """An order that names units and a duty."""

    units: Lots = ()
    duty: Annotated[Duty, _DUTIES]
    port: Hex | None = None

    def check(self, view: World, seat: Seat, ask: Ask) -> None:
        super().check(view, seat, ask)
        check_units(view, self.units)
        if self.duty == "garrisons" and self.port:
            raise Refused(
                "Garrison troops are shared among all forts and occupied cities (CIL-42). Leave out the"
                f' place, or for one fort write "station 1 infantry at {self.port}".'
            )
        if (self.duty == "blockade") != bool(self.port):
            raise Refused('A blockade, and no other duty, names a port: "blockade New Orleans" (CIL-36).')
        if self.port and not (self.port in view.cities and view.rules.land.waters(self.port)):
            raise Refused(f"{view.rules.place(self.port)} is no port. Name a city next to the sea.")


class Assign(DutyOrder):
    """Putting units on a duty."""

    forms = (
        "assign ({units}|all)[ from ({force}|[the] pool)] to {duty}[ {port}]",
        "assign {force} to {duty}[ {port}]",
        "{duty} {port} with ({units}[ from {force}]|{force})",
        "{force} {duty} {port}",
        "(send|put|order|use|assign) ({force}|{units}[ from {force}]) (to|on|for) {duty} [duty][ {port}]",
    )
    example = "assign 2 frigates from US4 to blockade New Orleans"
    help = (
        "Put units from the pool or a force on a duty: blockade PORT, raiding, convoys, mine-laying,"
        " patrols, garrisons or bombardment."
    )
    force: Own | None = None

    @classmethod
    def example_for(cls, view: World, seat: Seat, ask: Ask) -> str:
        ports = [port for enemy in view.enemies(seat) for port in view.ports_of(enemy)]
        cities, reach = view.cities_of(seat), view.rules.supply.range
        fleets = [fleet for fleet in view.forces_of(seat, "fleet") if view.near(fleet.at, cities, reach)]
        if not (ports and fleets):
            return ""
        richest = max(ports, key=lambda port: view.cities[port].pp)
        return f"assign {fleets[0].name} to blockade {view.rules.city_at[richest].name}"

    def subject(self) -> str:
        return f"assign {self.force} {self.duty} {self.port}"


class Withdraw(DutyOrder):
    """Taking units off a duty."""

    forms = (
        "(withdraw|recall) ({units}|all) from {duty} [duty][ {port}]",
        "(lift|end|stop|call off) {duty} [(at|on)][ {port}]",
    )
    example = "withdraw all from patrols"
    help = "Return some or all units on a duty to the pool."

    def subject(self) -> str:
        return f"withdraw {self.duty} {self.port}"


class Privateers(SealedOrder):
    """Spending PP on the chance of one more raider."""

    forms = (
        "spend {pp} (PP|) on (privateers|privateer)",
        "privateers {pp} [PP]",
        "(hire|commission|fund) (privateers|a privateer) (for|with) {pp} [PP]",
        "(invest|put) {pp} [PP] (in|into) privateers",
    )
    example = "spend 20 PP on privateers"
    help = "Each PP gives a 1% chance of one more raider until your next turn."
    single = True
    pp: int = Field(ge=1, le=100)

    def subject(self) -> str:
        return "privateers"


class Warfare(SealedOrder):
    """Making the nation's raiding restricted or unrestricted."""

    forms = ("[(begin|start|declare|use|wage|switch to|return to)] {restricted} [(naval|commerce)] warfare",)
    example = "unrestricted warfare"
    help = 'Raiders sink more, at a cost in National Morale. "restricted warfare" ends it.'
    single = True
    restricted: Annotated[bool, Words({True: ("restricted",), False: ("unrestricted",)})]

    def subject(self) -> str:
        return "warfare"


class Spy(SealedOrder):
    """Buying a spy's report."""

    forms = (
        "spy (on|) [the (army|city|fleet) (at|of|in)] {target}",
        "send ([a] spy|spies) (to|into|against) {target}",
    )
    example = "spy on Richmond"
    help = "Buy a report, which may be false, on a foreign army, city or region."
    target: Annotated[str, Name("city, region or foreign force")]

    @classmethod
    def example_for(cls, view: World, seat: Seat, ask: Ask) -> str:
        seen = [name for name in view.names("foreign force") if name in view.forces]
        able = seen and not view.quiet and view.nations[seat].pp >= view.rules.intelligence.spy_pp
        return f"spy on {seen[0]}" if able else ""

    def subject(self) -> str:
        return f"spy {self.target}"


class Bombard(SealedOrder):
    """Giving the units on bombardment their target."""

    forms = ("(bombard|shell) (the|) {aim} (at|of|in|) {target}", "(bombard|shell) {target}")
    example = "bombard the fort at Richmond"
    help = "Your units on bombardment strike an army, a city or a fort."
    single = True
    aim: Aim | None = None
    target: Annotated[str, Name("target")]

    def subject(self) -> str:
        return "bombardment"

    def check(self, view: World, seat: Seat, ask: Ask) -> None:
        if self.aim in ("city", "fort") and view.owners.get(self.target) == seat and not ask.early:
            raise Refused(f"{view.rules.place(self.target)} is yours. Name a foreign {self.aim} (CIL-45).")
        if not self.aim and (self.target in view.cities or self.target in view.forts):
            raise Refused(f'Say what to hit: "bombard the army at {self.target}", or the city or the fort.')


class Annex(SealedOrder):
    """Making occupied regions the nation's own."""

    forms = ("annex {regions}[ as {name}]",)
    example = "annex Tennessee and Georgia as New Dixie"
    help = "Make occupied regions your own, with a name for them as a superregion if you wish."
    regions: Annotated[tuple[str, ...], Name("region"), Joined(" and ")]
    name: str = Field("", max_length=30)

    @classmethod
    def example_for(cls, view: World, seat: Seat, ask: Ask) -> str:
        return next((f"annex {view.rules.regions[key].name}" for key in view.annexable(seat)), "")

    def subject(self) -> str:
        return f"annex {sorted(self.regions)}"


class Research(SealedOrder):
    """Turning PP into TP."""

    forms = (
        f"(research|develop|improve) {{field}} [{_RESEARCH}] (with|for|) {{pp}} (PP|)",
        f"[(research|spend|invest|put|allocate)] {{pp}} PP [(on|in|into|to|towards|of|for)] [researching]"
        f" {{field}} [{_RESEARCH}]",
        f"(research|spend|invest|put) {{pp}} [(on|in|into)] {{field}} [{_RESEARCH}]",
        f"(invest in|spend on) {{field}} [{_RESEARCH}] [(with|for)] {{pp}} [PP]",
        f"{{field}} {_RESEARCH} [(with|for)] {{pp}} [PP]",
        "R&D: {field}, {pp} [PP]",
    )
    example = "research small arms with 5 PP"
    help = "Turn PP into TP in one field."
    field: Annotated[str, Name("field")]
    pp: int = Field(ge=1)

    @classmethod
    def example_for(cls, view: World, seat: Seat, ask: Ask) -> str:
        limits, field = view.rules.research, next(iter(view.rules.fields.values()))
        pp = min(view.nations[seat].pp, limits.most_tp // limits.tp, limits.most_pp)
        return f"research {field.name} with {pp} PP" if pp else ""

    def subject(self) -> str:
        return f"research {self.field}"

    def check(self, view: World, seat: Seat, ask: Ask) -> None:
        if self.pp > (most := view.rules.research.most_tp // view.rules.research.tp):
            raise Refused(f"A field takes at most {most} PP of research a turn (CIL-48). Name that or less.")


class Diplomatic(SealedOrder):
    """An order about another nation, which need not be named where there is only one."""

    other: Annotated[str, Name("seat")] = ""

    def meant(self, view: World, seat: Seat) -> Sequence[Order]:
        others = [self.other] if self.other else [each for each in view.active if each != seat]
        if len(others) != 1:
            raise Refused(f'Name the nation, as in "{self.example}".')
        return (self.model_copy(update={"other": others[0]}),)

    def subject(self) -> str:
        return f"{type(self).__name__} {getattr(self, 'deal', '')} {self.other}"

    def check(self, view: World, seat: Seat, ask: Ask) -> None:
        if self.other == seat:
            raise Refused("That is your own nation. Name another.")


class Declare(Diplomatic):
    """A declaration of war."""

    forms = ("declare war[ (on|against) {other}]",)
    example = "declare war on CSA"
    help = "War begins, or an armistice ends, as your next turn opens."


class Propose(Diplomatic):
    """An offer of a treaty."""

    forms = (
        "(offer|propose) [(a|an)] {deal} [treaty][ (to|with) {other}]",
        "offer {other} [(a|an)] {deal} [treaty]",
        "ask {other} for [(a|an)] {deal} [treaty]",
    )
    example = "offer armistice to CSA"
    help = "Offer an armistice, peace or an alliance, which can be accepted in that nation's next turn."
    deal: Literal["armistice", "peace", "alliance"]


class Amount(Phrase):
    """So much of one good."""

    forms = ("{count} {good}",)
    count: int = Field(ge=1, le=1_000_000)
    good: Annotated[str, Name("good")]

    def spelling(self, field: str, spellings: Sequence[str]) -> str:
        return spellings[-1 if self.count > 1 else 0]


Amounts = Annotated[tuple[Amount, ...], Joined(" and ")]


class Trade(Diplomatic):
    """An offer of a trade or a gift."""

    forms = (
        "offer {other} {gives}[ for {wants}]",
        "(offer|give) {gives} to {other}[ [in (exchange|return)] for {wants}]",
        "(offer to trade|trade) {gives} (to|with) {other} for {wants}",
    )
    example = "offer CSA 50 Food for 10 PP"
    help = "Offer a trade or a gift of PP, supplies and stored upgrades."
    single = True
    gives: Amounts
    wants: Amounts = ()


class Accept(Diplomatic):
    """Taking up an offer."""

    forms = (
        "accept [(the|their|your)] {deal} [(offer|treaty)][ (from|with|of) {other}]",
        "accept [the] {other}['s] {deal} [(offer|treaty)]",
    )
    example = "accept armistice from CSA"
    help = "Accept an armistice, peace, an alliance or a trade. To decline, say nothing."
    deal: Deal

    def subject(self) -> str:
        return f"answer {self.deal} {self.other}"


class Decline(Diplomatic):
    """Letting an offer lapse."""

    forms = (
        "(decline|reject|refuse) [(the|their|your)] {deal} [(offer|treaty)][ (from|with|of) {other}]",
        "(decline|reject|refuse) [the] {other}['s] {deal} [(offer|treaty)]",
    )
    example = "decline armistice from CSA"
    help = "Let an offer lapse, as silence does. It takes back an earlier mail's acceptance."
    deal: Deal

    def subject(self) -> str:
        return f"answer {self.deal} {self.other}"
