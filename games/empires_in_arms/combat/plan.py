"""The battle plan, which answers a battle's questions before they are asked and is never shown (EIA-34)."""

from collections.abc import Sequence
from typing import Annotated, ClassVar

from pydantic import Field

from adjudicator.engine import Ask, Joined, Order, Phrase, Refused, Seat, Standing, Words

from ..fight import CHEAPEST_FIRST, Commitment, Intent, Kind, Pick
from ..phrases import KINDS, KindName
from ..state import Campaign
from .chits import Chit, CorpsName, Tactic

Kinds = Annotated[tuple[KindName, ...], Joined(" then ")]
STAYS = Words(
    {
        True: ("stay", "stand", "fight on", "fight another day", "remain", "hold the field"),
        False: ("withdraw", "leave", "retreat", "pull out", "break off"),
    }
)
PURSUES = Words(
    {
        True: ("pursue", "pursue them", "give chase", "chase", "chase them"),
        False: (
            "do not pursue",
            "don't pursue",
            "no pursuit",
            "never pursue",
            "will not pursue",
            "won't pursue",
        ),
    }
)


class Losing(Phrase):
    """The kinds of factor that fall first."""

    forms = (
        "lose {kinds} first",
        "lose {first} first, then {kinds}",
        "(lose|losses) {kinds}",
        "take [my |our ](losses|casualties) (in|from|on) {kinds}[ first]",
        "take [my |our ](losses|casualties) (in|from|on) {first} first, then {kinds}",
        "{kinds} (die|dies|take losses|take the losses) first",
    )
    first: Annotated[Kind | None, Words(KINDS)] = None
    kinds: Kinds

    def write_into(self, intent: Intent) -> None:
        intent.lose = [self.first, *self.kinds] if self.first else list(self.kinds)


class Sparing(Phrase):
    """The kind of factor that falls last."""

    forms = ("lose {last} last", "take [my |our ]{last} losses last", "{last} (die|dies) last")
    last: KindName

    def write_into(self, intent: Intent) -> None:
        usual = [kind for kind in dict.fromkeys([*intent.lose, *CHEAPEST_FIRST]) if kind != self.last]
        intent.lose = [*usual, self.last]


class Loss(Phrase):
    """Factors by number, kind or corps: `-2 M`, `2 infantry from the Bavarian corps`."""

    forms = (
        "[-]{count} {kind}[ (factor|factors)][ (from|off) {source}]",
        "[-]{count} (factors|factor|) from {source}",
        "[{kind} ]from {source}",
    )
    count: int | None = Field(None, ge=1, le=99)
    kind: Annotated[Kind | None, Words(KINDS)] = None
    source: CorpsName | None = None

    def pick(self) -> Pick:
        source = self.source or CorpsName()
        return Pick(count=self.count, kind=self.kind, nation=source.nation, corps=source.name)


class Picking(Phrase):
    """Losses by number or by corps."""

    forms = ("(lose|losses|take losses|take my losses|take our losses) {losses}[ first]",)
    losses: tuple[Loss, ...]

    def write_into(self, intent: Intent) -> None:
        intent.picks, intent.lose = [loss.pick() for loss in self.losses], intent.lose or ["militia"]


class Paying(Phrase):
    """The kinds of factor that pay for a pursuit."""

    forms = ("(pay|take) pursuit [losses ](in|with|from) {payment}",)
    payment: Kinds

    def write_into(self, intent: Intent) -> None:
        intent.pay = list(self.payment)


class Guarding(Phrase):
    """When the guard is committed."""

    forms = (
        "commit (the|) guard[ +{shift}] in round {round}",
        "(commit|use|send in) [the |my |our ]guard in round {round}[ [at |for ]+{shift}]",
        "commit (the|) guard[ +{shift}][ in round {round}] (if|when) (the enemy is|they are) "
        "within {whole}[.{tenths}][ of breaking]",
    )
    shift: int = Field(1, ge=1, le=2)
    round: int | None = Field(None, ge=1, le=3)
    whole: int | None = Field(None, ge=0, le=9)
    tenths: int = Field(0, ge=0, le=9)

    def write_into(self, intent: Intent) -> None:
        within = None if self.whole is None else self.whole * 10 + self.tenths
        intent.guard = [*(intent.guard or ()), Commitment(shift=self.shift, round=self.round, within=within)]


class Staying(Phrase):
    """Whether the side stays at nightfall."""

    forms = (
        "{stays} at (nightfall|night|dusk)[ (with|if i have|if we have) {factors} factors[ or more]]",
        "if (it is|it's) (a draw|drawn), [(I|we) ][will ]{stays}[ and fight (on|another day)]",
    )
    stays: Annotated[bool, STAYS]
    factors: int = 0

    def write_into(self, intent: Intent) -> None:
        intent.stay, intent.stay_with = self.stays, self.factors


_IF_VICTOR = "if ((I|we) win|they (break|run|flee|lose))"
"""Only then is there a pursuit, so to say so changes nothing."""


class Pursuing(Phrase):
    """Whether the side pursues."""

    forms = ("{pursues}", f"{{pursues}} {_IF_VICTOR}", f"{_IF_VICTOR}, [(I|we) ][will ]{{pursues}}")
    pursues: Annotated[bool, PURSUES]

    def write_into(self, intent: Intent) -> None:
        intent.pursue = self.pursues


_IF_BEATEN = "if ((I|we) (lose|break|must)|[I am |we are ](beaten|broken|defeated))"
"""Only then is there a retreat, so to say so changes nothing."""


RETREAT_TO = "((retreat|fall back|pull back) (to|towards|toward|on)|go back to|(run|make) for)"


class Retreating(Phrase):
    """Where the side goes when the retreat is its own to name."""

    forms = (
        f"{RETREAT_TO} {{place}}[ {_IF_BEATEN}]",
        f"{_IF_BEATEN}, [(I|we) ][will ]{RETREAT_TO} {{place}}",
    )
    place: str

    def write_into(self, intent: Intent) -> None:
        intent.retreat = self.place


class Driving(Phrase):
    """Where a broken enemy is sent."""

    forms = (
        "(drive them|drive the enemy|retreat them|they retreat|enemy retreats) (to|towards|toward) {goal}",
    )
    goal: str

    def write_into(self, intent: Intent) -> None:
        intent.drive = self.goal


class Tomorrow(Phrase):
    """The tactic for the next day."""

    forms = ("(tomorrow|next day) {tactic}[ with {flank}]",)
    tactic: Tactic
    flank: tuple[CorpsName, ...] = ()

    def write_into(self, intent: Intent) -> None:
        intent.tomorrow = Chit(tactic=self.tactic, flank=self.flank)


_WISHES = {
    "no guard": (
        "keep the guard back",
        "no guard",
        "never commit the guard",
        "do not commit the guard",
        "do not use the guard",
    ),
    "spare": ("keep every corps alive", "keep all corps alive", "spread the losses", "spread losses"),
    "join": ("march to the guns",),
    "stay out": ("do not march to the guns",),
    "objections": ("accept objections", "accept any objection"),
    "rethink": ("ask me if they retire",),
    "ask": ("ask me",),
    "ask losses": ("ask me about losses",),
    "ask guard": ("ask me about the guard",),
    "ask nightfall": ("ask me at nightfall",),
    "ask pursuit": ("ask me about pursuit",),
}


class Wish(Phrase):
    """A clause that is a fixed phrase, such as `keep the guard back`."""

    forms = ("{wish}",)
    wish: Annotated[str, Words(_WISHES)]

    def write_into(self, intent: Intent) -> None:
        match self.wish:
            case "no guard":
                intent.guard = []
            case "spare":
                intent.spares = True
            case "join" | "stay out":
                intent.joins = self.wish == "join"
            case "objections":
                intent.accepts_objections = True
            case "rethink":
                intent.rethinks = True
            case "ask":
                for field, blank in Intent(summons=intent.summons):
                    setattr(intent, field, blank)
            case "ask losses":
                intent.lose, intent.pay, intent.picks = [], [], []
            case "ask guard":
                intent.guard = None
            case "ask nightfall":
                intent.stay = None
            case "ask pursuit":
                intent.pursue = None


Clause = (
    Losing
    | Sparing
    | Picking
    | Paying
    | Guarding
    | Staying
    | Pursuing
    | Retreating
    | Driving
    | Tomorrow
    | Wish
)
Clauses = Annotated[tuple[Clause, ...], Joined("; ")]


def _check(clauses: tuple[Clause, ...]) -> None:
    for clause in clauses:
        if isinstance(clause, Staying) and clause.factors and not clause.stays:
            raise Refused(
                'Say when you stay, like "stay at nightfall with 20 factors". With fewer you withdraw.'
            )
        place = clause.goal if isinstance(clause, Driving) else getattr(clause, "place", "")
        if {"pursue", "nightfall", "lose", "commit"} & set(place.lower().split()):
            raise Refused('Put a ";" after the name of the place.')


class Plan(Order):
    forms: ClassVar[Sequence[str]] = (
        "[battle ]plan: {clauses}",
        "((I|we) (plan|intend)|(my|our) plan is) to {clauses}",
    )
    example = "plan: lose militia first; stay at nightfall; pursue; retreat to Reims; drive them to Lille"
    help = (
        "Answer the battle's questions now: losses, guard, nightfall, pursuit, retreats. It is never shown."
    )
    secret = True
    clauses: Clauses

    @classmethod
    def example_for(cls, view: Campaign, seat: Seat, ask: Ask) -> str:
        return "plan: pursue" if ask.name == "sea battle" else "plan: lose infantry first; do not pursue"

    def subject(self) -> str:
        """Plans on other matters stand side by side, and where two overlap the later clause counts."""
        topics = {each.wish if isinstance(each, Wish) else type(each).__name__ for each in self.clauses}
        return f"{type(self).__name__} {' '.join(sorted(topics))}"

    def check(self, view: Campaign, seat: Seat, ask: Ask) -> None:
        _check(self.clauses)


class UsualPlan(Plan):
    """The form's own lines, which any `plan:` that the player writes beside them overrides."""

    forms = (
        "usual plan[: {clauses}]",
        "(use |follow |with |)the usual plan",
        "[the ]usual plan (from (here|now) on|for the rest[ of the battle])",
        "plan: (usual|as usual|as in the form)",
    )
    example = "usual plan"
    help = "Settle all that your own plan leaves open as the tactics form has it."
    clauses: Clauses = ()

    @classmethod
    def example_for(cls, view: Campaign, seat: Seat, ask: Ask) -> str:
        return cls.example


class BareClauses(Order):
    """A plan without its label."""

    forms = ("{clauses}",)
    secret = True
    clauses: Clauses

    def meant(self, view: Campaign, seat: Seat) -> Sequence[Order]:
        return [Plan(clauses=self.clauses)]


PLANS = (Plan, UsualPlan)


class AlwaysPlan(Standing):
    forms = ("always plan: {clauses}",)
    example = "always plan: lose militia then infantry first; pursue"
    help = "A plan for every battle. A battle's own plan overrides it, clause by clause."
    secret = True
    clauses: Clauses

    def check(self, view: Campaign, seat: Seat, ask: Ask) -> None:
        _check(self.clauses)
