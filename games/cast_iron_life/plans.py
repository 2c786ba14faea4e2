"""Standing plans: how they are written, and what they come to for one force (CIL-58)."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from adjudicator.engine import Ask, Joined, Name, Order, Phrase, Refused, Seat, Standing, Words

from .pieces import Force
from .state import World
from .tables import Area, Defence, Offence, Plan

Percent = Annotated[int, Field(ge=0, le=100)]
Level = Annotated[int, Field(ge=0, le=1000)]


def _switch(*words: str) -> Words:
    return Words({True: words, False: tuple(f"{no} {each}" for each in words for no in ("do not", "no"))})


class Lot(Phrase):
    """So many of one kind of unit or upgrade."""

    forms = ("[{count}] {item}",)
    count: int = Field(1, ge=1, le=100)
    item: Annotated[str, Name("unit or upgrade")]

    def spelling(self, field: str, spellings: Sequence[str]) -> str:
        return spellings[1 if self.count > 1 else 0]


Lots = Annotated[tuple[Lot, ...], Joined(" and ")]
_OFFENCES = Words({"attack": ("plain attack",), "assault": ("assault",), "probe": ("probe",)})
_DEFENCES = Words({"dig in": ("dig in",), "hold": ("hold ground", "hold")})
_AREAS = Words(
    {
        "left": ("left", "left flank"),
        "main": ("main", "main body", "centre", "center"),
        "right": ("right", "right flank"),
        "reserve": ("reserve",),
    }
)


class Term(Phrase):
    """One choice of a plan. Each form sets one field of `Plan`, or posts units to an area."""

    forms = (
        "{attacking}",
        "{attacked}",
        "[for] {days} (days|day)",
        "disengage (at|from|after) {disengage}(%|percent|) [(losses|casualties)]",
        "retreat (at|from|after) {retreat}(%|percent|) [(losses|casualties)]",
        "{cease_fire}",
        "(reinforce|help) [(others|friends)] within {reinforce} [(hexes|hex)]",
        "{join_attacks}",
        "{advance}",
        "{return_fire}",
        "supply to {supply}[%]",
        "forage below {forage}[%]",
        "{area} {units}",
    )
    attacking: Annotated[Offence | None, _OFFENCES] = None
    attacked: Annotated[Defence | None, _DEFENCES] = None
    days: Annotated[int, Field(ge=1, le=100)] | None = None
    disengage: Percent | None = None
    retreat: Percent | None = None
    cease_fire: Annotated[bool | None, _switch("offer cease-fire", "cease-fire", "ceasefire")] = None
    reinforce: Percent | None = None
    join_attacks: Annotated[bool | None, _switch("join attacks")] = None
    advance: Annotated[bool | None, _switch("advance")] = None
    return_fire: Annotated[bool | None, _switch("return fire")] = None
    supply: Level | None = None
    forage: Level | None = None
    area: Annotated[Area | None, _AREAS] = None
    units: Lots = ()

    @property
    def choice(self) -> str:
        return self.area or next(name for name, value in self if value is not None)


_NEVER_TERMS = {
    "retreat": Term(retreat=100),
    "disengage": Term(disengage=100),
    "reinforce": Term(reinforce=0),
}
_NEVER = Words({verb: (verb, f"{verb}s") for verb in _NEVER_TERMS})


def check_units(view: World, lots: Sequence[Lot]) -> None:
    for lot in lots:
        if lot.item not in view.rules.units:
            raise Refused(f"Name units here; {view.rules.items[lot.item].name} is an upgrade.")


def check_terms(view: World, terms: Sequence[Term]) -> None:
    choices = [term.choice for term in terms]
    if len(set(choices)) < len(choices):
        raise Refused("Two of these terms settle the same choice. Leave one out.")
    for term in terms:
        check_units(view, term.units)


class Always(Standing):
    """A standing plan, for one force or for the nation."""

    forms = (
        "always [[for] {force}:] {terms}",
        "{force} always {terms}",
        "[always] [[for] {force}:] never {never}",
        "always [[for] {force}:] do not {never}",
    )
    example = "always US1: assault, retreat at 50%"
    help = "Set the standing plan of one force, or without a name of them all."
    secret = True
    force: Annotated[str | None, Name("force of yours")] = None
    terms: tuple[Term, ...] = ()
    never: Annotated[str | None, _NEVER] = None

    def meant(self, view: World, seat: Seat) -> Sequence[Order]:
        return (Always(force=self.force, terms=(_NEVER_TERMS[self.never],)),) if self.never else (self,)

    @classmethod
    def example_for(cls, view: World, seat: Seat, ask: Ask) -> str:
        armies = view.forces_of(seat, "army")
        return f"always {armies[0].name}: assault, retreat at 50%" if armies else "always dig in"

    def subject(self) -> str:
        return f"plan {self.force} {sorted(term.choice for term in self.terms)}"

    def check(self, view: World, seat: Seat, ask: Ask) -> None:
        check_terms(view, self.terms)


def _terms(state: World, seat: Seat, name: str | None, override: Sequence[Term]) -> list[Term]:
    """Weakest first: the nation's, the force's own, the attack order's."""
    plans = state.always(seat, Always)
    standing = [
        term for whose in (None, name) for plan in plans if plan.force == whose for term in plan.terms
    ]
    return [*standing, *override]


def plan_of(state: World, seat: Seat, name: str | None = None, override: Sequence[Term] = ()) -> Plan:
    terms = [term for term in _terms(state, seat, name, override) if not term.area]
    return state.rules.plan.model_copy(update={term.choice: getattr(term, term.choice) for term in terms})


def postings(state: World, force: Force, override: Sequence[Term] = ()) -> dict[Area, Sequence[Lot]]:
    return {term.area: term.units for term in _terms(state, force.seat, force.name, override) if term.area}
