"""Declarations of war (EIA-2)."""

from collections.abc import Mapping, Sequence
from typing import Annotated

from adjudicator.engine import Ask, Call, Condition, Game, Joined, Order, Orders, Refused, Seat

from ..conditions import signal_war
from ..powers import SEATS, Nation, title
from ..state import Campaign, Minor, board_of
from .allies import CallAllies
from .relations import go_to_war, pay_for_minor_war


class Declare(Order):
    forms = (
        "(declare|declares|declaring) war (on|upon|against) {targets}",
        "(dow|declare|war) [on ]{targets}",
        "(go|goes|going) to war (with|against) {targets}",
        "(is|am|are) (now at war with {targets}|at war with {targets} (as of|from) (now|this month))",
        "declaration of war (on|upon|against) {targets}",
    )
    example = "declare war on Bavaria"
    help = "Go to war with a power or a neutral minor."
    secret = True
    targets: Annotated[tuple[Nation, ...], Joined(" and ")]

    @classmethod
    def example_for(cls, view: Campaign, seat: Seat, ask: Ask) -> str:
        return next((f"declare war on {view.name_of(minor)}" for minor in view.neutrals()), "")

    def notes(self, view: Campaign, seat: Seat) -> Sequence[str]:
        return board_of(view).order_notes(view, seat, self)

    def check(self, view: Campaign, seat: Seat, ask: Ask) -> None:
        board_of(view).check_order(view, seat, ask, self)
        for target in self.targets:
            name, minor = view.name_of(target), view.minors.get(target)
            if view.ruler(target) == seat:
                raise Refused("You cannot declare war on yourself, or on a minor that you control.")
            if (target in SEATS and view.at_war(seat, target)) or (minor and seat in minor.enemies):
                raise Refused(f'You are already at war with {name}. With no other war, write "pass".')
            if target in SEATS and (until := view.truce_until(seat, target)):
                raise Refused(f"Your truce with {name} allows no war before {until}.")
            if minor and minor.controller and minor.kind != "attacked":
                raise Refused(f"{name} belongs to {title(minor.controller)}. Declare war on that power.")


class WarDeclared(Condition):
    forms = ("unless (war is declared|anyone declares war|there is a declaration [of war])",)
    example = "unless war is declared"
    help = "Drop these advance orders and ask me, if another power declares any war this month."


class Declarations(Call[Campaign]):
    """Asks every power for its declarations of war."""

    def ask(self, state: Campaign) -> Mapping[Seat, Ask]:
        return {seat: Ask(name="war", orders=(Declare,)) for seat in SEATS}

    def resolve(self, game: Game[Campaign], answers: Mapping[Seat, Orders]) -> None:
        game.reveal("Declarations of war", answers, rule="EIA-2")
        attacks: list[tuple[Seat, Seat]] = []
        for seat, orders in answers.items():
            for target in dict.fromkeys(each for order in orders.all(Declare) for each in order.targets):
                game.signal(WarDeclared(), to=[other for other in SEATS if other != seat])
                if target in SEATS:
                    go_to_war(game, seat, target, rule="EIA-2")
                    signal_war(game, seat, target)
                    attacks.append((seat, target))
                else:
                    minor = game.state.minors.setdefault(target, Minor(kind="attacked"))
                    game.state.amend_minor(target, enemies=(*minor.enemies, seat))
                    if minor.controller:
                        pay_for_minor_war(game, seat, target)
        game.next(CallAllies(attacks=tuple(attacks)))
