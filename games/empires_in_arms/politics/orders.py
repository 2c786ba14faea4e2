"""The orders of the second political escrow (EIA-3)."""

from collections.abc import Sequence
from typing import Annotated, ClassVar

from pydantic import Field

from adjudicator.engine import Ask, Caution, Joined, Order, Prose, Refused, Seat, Signed, Words

from ..powers import MinorName, Power, title
from ..state import Campaign, board_of


class Overture(Order):
    """An order addressed to other powers."""

    secret = True
    at_war: ClassVar[bool | None] = None
    """Whether it needs a war with each of them."""
    wording: ClassVar[str]
    """An example, with a gap for the power."""
    powers: Annotated[tuple[Power, ...], Joined(" and ")]

    @classmethod
    def _addressees(cls, view: Campaign, seat: Seat) -> list[Seat]:
        return view.enemies(seat) if cls.at_war else view.friends(seat)[::-1]

    @classmethod
    def example_for(cls, view: Campaign, seat: Seat, ask: Ask) -> str:
        powers = cls._addressees(view, seat)
        return cls.wording.format(title(powers[0])) if powers else ""

    def check(self, view: Campaign, seat: Seat, ask: Ask) -> None:
        if seat in self.powers:
            raise Refused("Name another power, not your own.")
        for power in self.powers:
            if self.at_war and not ask.early and not view.at_war(seat, power):
                raise Refused(f"You are not at war with {title(power)}.")


class Ally(Overture):
    forms = (
        "ally (with|) {powers}",
        "[offer |form |make |accept |propose ][an ]alliance (with|to) {powers}",
        "(offer|propose) {powers} an alliance",
        "accept [the ]{powers}['s] (offer of [an ]|)alliance[ offer]",
        "(be|become) allies with {powers}",
        "alliances: {powers}",
    )
    example = "ally with Prussia"
    wording = "ally with {}"
    help = "Offer an alliance. It is made if they offer one too, in the same month."

    def notes(self, view: Campaign, seat: Seat) -> Sequence[str]:
        return [
            *(f"you are allied with {title(p)} already" for p in self.powers if view.allied(seat, p)),
            *(
                Caution(f"this needs peace with {title(p)} first")
                for p in self.powers
                if view.at_war(seat, p)
            ),
        ]


class BreakAlliance(Overture):
    forms = ("(break|cancel|renounce|end|dissolve) [the |my |our ]alliance with {powers}",)
    example = "break alliance with Spain"
    wording = "break alliance with {}"
    help = "End an alliance, at a cost in status."

    @classmethod
    def _addressees(cls, view: Campaign, seat: Seat) -> list[Seat]:
        return [other for other in view.friends(seat) if view.allied(seat, other)]

    def check(self, view: Campaign, seat: Seat, ask: Ask) -> None:
        for power in self.powers:
            if not view.allied(seat, power):
                raise Refused(f"You have no alliance with {title(power)}.")


class Combine(Overture):
    forms = (
        "combine [movement |moves ]with {powers}",
        "move (together|jointly) with {powers}",
        "[offer ]combined (movement|move) (with|to) {powers}",
    )
    example = "combine with Russia"
    wording = "combine with {}"
    help = "Offer to take this month's naval and land turns together. They must offer it too."


class OfferPeace(Overture):
    forms = (
        "offer [an ][informal ]peace (to|with) {powers}",
        "[make |accept ][an ][informal ]peace with {powers}",
        "offer [the ]{powers} [an ][informal ]peace",
    )
    example = "offer peace to France"
    wording = "offer peace to {}"
    help = "Offer an informal peace, with no terms and no truce. They must offer it too."
    at_war = True

    def subject(self) -> str:
        return f"peace with {' '.join(sorted(self.powers))}"


AnyTerms = Annotated[bool, Words({True: ("on any terms", "any terms", "unconditionally", "unconditional")})]


class Sue(Overture):
    forms = (
        "sue {powers} for peace[, {any_terms}][, keeping {keeping}]",
        "(ask|asks|beg) {powers} for (peace|terms)[, {any_terms}]",
        "sue for peace (with|to|from|w/|w) {powers}[, {any_terms}][, keeping {keeping}]",
    )
    example = "sue France for peace, on any terms"
    wording = "sue {} for peace"
    help = 'Ask for terms. You accept a conditional peace, or with "on any terms" an unconditional one too.'
    at_war = True
    any_terms: AnyTerms = False
    keeping: Annotated[str, Prose()] = ""

    def subject(self) -> str:
        return f"peace with {' '.join(sorted(self.powers))}"


class SueEnemy(Order):
    """A suit that names nobody, which will do for a power with one enemy."""

    forms = ("sue for peace[, {any_terms}]",)
    secret = True
    any_terms: AnyTerms = False

    def meant(self, view: Campaign, seat: Seat) -> Sequence[Order]:
        enemies = view.enemies(seat)
        if len(enemies) != 1:
            whom = title(enemies[0]) if enemies else "POWER"
            raise Refused(f'Say whom you sue, like "sue {whom} for peace".')
        return [Sue(powers=(enemies[0],), any_terms=self.any_terms)]


class BareAccess(Order):
    """A grant of access without its verb."""

    forms = ("access (for|to) {powers}",)
    secret = True
    powers: Annotated[tuple[Power, ...], Joined(" and ")]

    def meant(self, view: Campaign, seat: Seat) -> Sequence[Order]:
        return [Access(granted=True, powers=self.powers)]


class Access(Overture):
    forms = (
        "{granted} access (to|for|from) {powers}[, but {limits}]",
        "{granted} {powers} access[, but {limits}]",
        "{granted} [free |safe |military ](passage|access|right of passage) (to|for|from) {powers}",
        "{granted} {powers}['s] [free |safe |military ](passage|access|right of passage)",
    )
    example = "grant access to Russia"
    wording = "grant access to {}"
    help = "Grant or withdraw the right to cross your lands."
    granted: Annotated[bool, Words({True: ("grant", "give", "allow"), False: ("withdraw", "deny", "revoke")})]
    limits: Annotated[str, Prose()] = ""

    def subject(self) -> str:
        return f"access {' '.join(self.powers)}"


_IF_ATTACKED = "[ (if|when) [(it|she) is |they are ]attacked]"
"""Support counts only then, so to say so changes nothing."""


class Support(Order):
    forms = (
        f"(support|back|defend|sponsor) {{minor}}[ [at |with ]{{modifier}}]{_IF_ATTACKED}",
        f"(seek|roll for|take|bid for) control of {{minor}}[ [at |with ]{{modifier}}]{_IF_ATTACKED}",
        "(support|back|defend|sponsor) {minor},"
        " [with ][my |our |a ][control ](modifier|mod)[ is| of] {modifier}",
        "(support|back|defend|sponsor) {minor}, [at |with ]{modifier} (on|to) (the|my|our) (roll|die)",
        "if {minor} is attacked, [(I|we) ][will ]support (it|her|them)[ {modifier}]",
    )
    example = "support Bavaria +1"
    help = "Roll for control of a minor if it is attacked. On your own board, add your card's modifier."
    secret = single = True
    minor: MinorName
    modifier: Annotated[int, Signed()] = Field(0, ge=-9, le=9)

    @classmethod
    def example_for(cls, view: Campaign, seat: Seat, ask: Ask) -> str:
        attacked = [
            key for key, each in view.minors.items() if not each.controller and seat not in each.enemies
        ]
        return next((f"support {view.name_of(minor)}" for minor in (*attacked, *view.neutrals())), "")

    def subject(self) -> str:
        return f"support {self.minor}"

    def check(self, view: Campaign, seat: Seat, ask: Ask) -> None:
        minor = view.minors.get(self.minor)
        if minor and minor.controller:
            raise Refused(f"{title(minor.controller)} controls {view.name_of(self.minor)} already.")
        if minor and seat in minor.enemies:
            raise Refused(f"You are at war with {view.name_of(self.minor)}.")

    def notes(self, view: Campaign, seat: Seat) -> Sequence[str]:
        notes = [] if self.minor in view.minors else ["this counts only if it is attacked this month"]
        return [*notes, *board_of(view).order_notes(view, seat, self)]


class FreeState(Order):
    forms = ("(make|declare) {minor} a free state", "free state: {minor}")
    example = "make Holland a free state"
    help = "Make a free state of a minor that you have conquered."
    secret = True
    minor: MinorName

    @classmethod
    def example_for(cls, view: Campaign, seat: Seat, ask: Ask) -> str:
        held = [key for key in view.minors_of(seat) if view.minors[key].kind == "conquered"]
        return f"make {view.name_of(held[0])} a free state" if held else ""

    def subject(self) -> str:
        return f"free {self.minor}"

    def check(self, view: Campaign, seat: Seat, ask: Ask) -> None:
        board_of(view).check_order(view, seat, ask, self)
        if not ask.early and view.ruler(self.minor) != seat:
            raise Refused(f"The judge does not have {view.name_of(self.minor)} as yours.")


POLITICAL: tuple[type[Order], ...] = (
    Ally,
    BreakAlliance,
    Combine,
    OfferPeace,
    Sue,
    SueEnemy,
    Access,
    BareAccess,
    Support,
    FreeState,
)
