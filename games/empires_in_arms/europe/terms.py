"""Terms of peace, as a winner names them and a loser guards against them (EIA-35)."""

import re
from itertools import combinations
from typing import Annotated

from adjudicator.engine import Ask, Joined, Name, Phrase, Refused, Seat, Words, fold

from ..politics.peace import PEACE_WITH, Dictate
from ..powers import title
from ..state import Campaign
from .territory import Territory, check_cession
from .world import World

TERMS = {
    "corps": ("remove corps", "B.1", "C.1"),
    "truce": ("long truce", "B.2", "C.2"),
    "reparations": ("reparations", "B.3", "C.3"),
    "thirds": ("reparations in thirds", "B.3 in thirds"),
    "loan": ("lend corps", "lend a corps", "B.4"),
    "marriage": ("royal marriage", "B.5"),
    "trade": ("trade ban", "B.6"),
    "land": ("cede", "B.7", "C.4"),
    "fleet": ("remove fleet",),
    "access": ("access", "C.5"),
    "leader": ("remove leader", "C.6"),
    "colonies": ("colonial trade", "C.7"),
}
_LIST_C = ("fleet", "access", "leader", "colonies")
_SAME_AS = {"thirds": "reparations", "loan": "corps"}
_KEEPS = {
    "corps": r"a\.? ?1|corps|army",
    "reparations": r"a\.? ?2|money|treasury",
    "truce": r"a\.? ?3|(short |usual )?truce",
    "trade": r"a\.? ?4|trade",
    "land": r"a\.? ?5|provinces?",
}
MOST_NAMED, _MOST_LANDS = 3, 3


def kept(keeping: str) -> str:
    """The term that a loser's item of list A cancels."""
    text = re.sub(r"^(my|our|the) ", "", fold(keeping).rstrip(".!"))
    term = next((term for term, words in _KEEPS.items() if re.fullmatch(words, text)), "")
    if text and not term:
        raise Refused('A suitor may keep one of these: "corps", "money", "truce", "trade" or "provinces".')
    return term


class Term(Phrase):
    """One term of peace, with the lands or the leader that it names."""

    forms = ("{what}[ {lands}]", "{what} {leader}")
    what: Annotated[str, Words(TERMS)]
    lands: Annotated[tuple[Territory, ...], Joined(" and ")] = ()
    leader: Annotated[str, Name("leader")] = ""

    @property
    def slot(self) -> str:
        """No peace has two terms of one slot. Only the removal of a leader may be repeated."""
        return self.leader or _SAME_AS.get(self.what, self.what)

    @property
    def words(self) -> str:
        return TERMS[self.what][0]


class Impose(Dictate):
    """Terms of peace on the refereed board, where the judge carries them out."""

    forms = tuple(f"{form}[: {{items}}]" for form in PEACE_WITH)
    example = "conditional peace with Austria: cede Tyrol; reparations; long truce"
    help = "Answer a power that sues for peace, with up to three terms."
    items: Annotated[tuple[Term, ...], Joined("; ")] = ()

    @classmethod
    def example_for(cls, view: Campaign, seat: Seat, ask: Ask) -> str:
        suits = [order for order in ask.default if isinstance(order, Dictate)]
        return f"conditional peace with {title(suits[0].loser)}: reparations; long truce" if suits else ""

    def check(self, view: Campaign, seat: Seat, ask: Ask) -> None:
        world, hard = World(view), self.kind == "unconditional"
        if len({term.what for term in self.items}) < len(self.items) or len(self.items) > MOST_NAMED:
            raise Refused(f"Name up to {MOST_NAMED} terms, each once.")
        for one, other in combinations(self.items, 2):
            if one.slot == other.slot:
                raise Refused(f'"{one.words}" and "{other.words}" exclude each other. Name one of them.')
        if self.items and self.kind == "informal":
            raise Refused("An informal peace has no terms.")
        for term in self.items:
            if term.what in _LIST_C and not hard:
                raise Refused(f'"{term.words}" needs an unconditional peace.')
            if term.what == "colonies" and self.loser not in ("britain", "spain"):
                raise Refused("Only Britain and Spain have colonial trade. Name another term.")
            if bool(term.lands) != (term.what == "land") or bool(term.leader) != (term.what == "leader"):
                raise Refused('Write "cede Tyrol" and "remove leader Charles". Other terms name nothing.')
            if len(set(term.lands)) > (most := _MOST_LANDS if hard else 1):
                raise Refused(f"This peace can take {most} of their provinces and minors.")
            for land in term.lands:
                check_cession(world, self.loser, land)
            if term.leader and view.tables.forces.officers[term.leader][0] != self.loser:
                raise Refused(f"{world.leader_name(term.leader)} does not serve {title(self.loser)}.")
