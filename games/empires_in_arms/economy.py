"""The economic phase: its rolls, victory points, manipulation and drift (EIA-26 to EIA-31)."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Annotated

from pydantic import Field

from adjudicator.engine import (
    AnyOrder,
    Ask,
    Call,
    Event,
    Frozen,
    Game,
    Order,
    Orders,
    Refused,
    Seat,
    Signed,
    Step,
)

from .conditions import InBattle
from .display import (
    NEUTRAL_ZONE,
    OwnBox,
    ReadBox,
    box_hint,
    drift_box,
    keep_box,
    pay_arrears,
    reading,
    unread_boxes,
)
from .months import number_of
from .powers import SEATS, Power, title
from .state import Campaign, board_of
from .status import moved, shift
from .tables import Trust
from .turns import Begin

_GOLD_MONTH = 9


class Points(Order):
    """A quarter's victory points, as read off the group's card."""

    forms = ("(victory points|vp|vps): {points}", "(get|gain|score) {points} (victory points|vp|vps)")
    example = "victory points: 6"
    help = "What your card gives for your box. If the judge does not know the box, it keeps this."
    single = True
    points: int = Field(ge=0, le=30)

    @classmethod
    def example_for(cls, view: Campaign, seat: Seat, ask: Ask) -> str:
        return ""

    def notes(self, view: Campaign, seat: Seat) -> Sequence[str]:
        known, _ = reading(view, view.status[seat], "points")
        wrong = known not in (None, self.points)
        return [f"box {view.status[seat]} gives {known}, and the judge goes by the box"] if wrong else []


class Drift(Order):
    forms = ("drift: {change}",)
    example = "drift: +1"
    help = "Your card's drift, from where manipulation leaves you. For an unknown box it is kept."
    single = True
    change: Annotated[int, Signed()] = Field(ge=-9, le=9)

    @classmethod
    def example_for(cls, view: Campaign, seat: Seat, ask: Ask) -> str:
        return ""


class Manipulate(Order):
    forms = (
        "[next ]manipulation: [none received, ][setting ]{change}[ pp]",
        "(set|setting) manipulation [to ]{change}[ pp]",
        "(manip|manipulate)[ for] {change}[ pp]",
        "(no manipulation|manipulation: none)",
    )
    example = "manipulation: +1"
    help = "Set the change of status that manipulation brings you at the next economic phase."
    single = True
    change: Annotated[int, Signed()] = Field(0, ge=-5, le=5)

    def check(self, view: Campaign, seat: Seat, ask: Ask) -> None:
        board_of(view).check_order(view, seat, ask, self)

    def notes(self, view: Campaign, seat: Seat) -> Sequence[str]:
        return board_of(view).order_notes(view, seat, self)


class Occupied(Order):
    forms = ("capital [is ]occupied, status {change}",)
    example = "capital occupied, status -1"
    help = "An enemy holds your capital: say what your card takes from your status."
    single = True
    change: Annotated[int, Signed()] = Field(ge=-9, le=0)


class Deny(Order):
    """Britain's denial of victory points to another power."""

    forms = ("deny {enemy} {points} (points|point|vp|vps|victory points|victory point)",)
    example = "deny France 2 points"
    help = "Britain only: give up at most a third of this quarter's points, and take as many from an enemy."
    single = True
    enemy: Power
    points: int = Field(ge=1, le=10)

    @classmethod
    def example_for(cls, view: Campaign, seat: Seat, ask: Ask) -> str:
        enemies = view.enemies(seat) if seat == "britain" else []
        return f"deny {title(enemies[0])} 2 points" if enemies else ""

    def check(self, view: Campaign, seat: Seat, ask: Ask) -> None:
        if seat != "britain":
            raise Refused("Only Britain may deny victory points.")
        if not ask.early and not view.at_war(seat, self.enemy):
            raise Refused(f"You are not at war with {title(self.enemy)}.")


class Lend(Order):
    forms = (
        "(lend|loan|give|send) ($|){money} to {power}",
        "(lend|loan|give|send) {power} [$]{money}",
        "[a ](loan|subsidy|gift) ([of ]${money} (to|for) {power}|(to|for) {power}[ of] ${money})",
    )
    example = "lend $10 to Austria"
    help = "Tell that power, and no other, that you send it money."
    money: int = Field(ge=1, le=999)
    power: Power

    @classmethod
    def example_for(cls, view: Campaign, seat: Seat, ask: Ask) -> str:
        return f"lend $1 to {title(view.friends(seat)[0])}" if view.friends(seat) else ""

    def subject(self) -> str:
        return f"lend to {self.power}"

    def notes(self, view: Campaign, seat: Seat) -> Sequence[str]:
        return [f"only {title(self.power)} will be told"]


class Lent(Event):
    """One power has sent money to another."""

    rule = "EIA-27"
    seat: Seat
    to: Seat
    money: int


_SHARED = (Points, Drift, Manipulate, Occupied, Deny, ReadBox)


class IncomeRolled(Event):
    """A power in a low box has rolled for economic loss."""

    rule = "EIA-27"
    seat: Seat
    box: int
    die: int
    loss: int | None
    trust: Trust


class GoldRolled(Event):
    """Spain has rolled for its gold convoy."""

    rule = "EIA-27"
    dice: int
    money: int | None
    trust: Trust


class Account(Frozen):
    """One power's points and status for a quarter. A figure is `None` if only the card has it."""

    seat: Seat
    box: int
    gained: int | None
    denied: int
    manpower: int
    points: int
    manipulation: int
    occupied: int
    drift: int | None
    status: int
    setting: int
    trust: Trust


class QuarterClosed(Event):
    """Every power has had its points and its drift."""

    rule = "EIA-26"
    accounts: list[Account]


def economic_ask(view: Campaign, seat: Seat) -> Ask:
    return replace(board_of(view).ask(view, seat, "economic"), unless=(InBattle(),))


def make_up_drift(game: Game[Campaign]) -> None:
    """Move the powers that missed their drift from boxes which have since become known."""
    state = game.state
    owed, state.drifts_owed = state.drifts_owed, {}
    for seat, boxes in owed.items():
        for box in boxes:
            drift, trust = reading(state, box, "drift")
            if drift is None:
                state.drifts_owed.setdefault(seat, []).append(box)
            else:
                shift(game, seat, drift, f"drift owed from box {box}", rule="EIA-30", trust=trust)


class Collect(Step[Campaign]):
    """The rolls that bear on income come first, so that a power that waits knows what it can spend."""

    def run(self, game: Game[Campaign]) -> None:
        state = game.state
        state.phase, halved, money = "economic", [], None
        make_up_drift(game)
        for seat, box in state.status.items():
            loss, trust = reading(state, box, "loss")
            if loss or (loss is None and box < NEUTRAL_ZONE):
                roll = game.roll(f"{title(seat)}, economic loss", seat=seat, rule="EIA-27", good="high")
                roll.outcome = (
                    "see the card" if loss is None else "halved" if roll.total <= loss else "in full"
                )
                if roll.outcome == "halved":
                    halved.append(seat)
                game.emit(IncomeRolled(seat=seat, box=box, die=roll.total, loss=loss, trust=trust))
        if number_of(state.month) == _GOLD_MONTH:
            roll = game.roll("Spanish gold", dice=2, seat="spain", rule="EIA-27", good="high")
            trust = state.tables.gold.trust(f"money.{roll.total}")
            money = state.tables.gold.money[roll.total - 2] if state.decides(trust) else None
            roll.outcome = "see the card" if money is None else f"${money}"
            game.emit(GoldRolled(dice=roll.total, money=money, trust=trust))
        board_of(state).collect(game, halved, money or 0)
        game.next(Begin(seats=tuple(SEATS), heading="economic"), Accounts())


class Accounts(Call[Campaign]):
    """Asks every power for its economic orders."""

    def ask(self, state: Campaign) -> Mapping[Seat, Ask]:
        return {seat: economic_ask(state, seat) for seat in SEATS}

    def check(self, view: Campaign, seat: Seat, orders: Orders) -> None:
        board_of(view).check(view, seat, "economic", orders)

    def notes(self, view: Campaign, seat: Seat, orders: Orders) -> Sequence[str]:
        return board_of(view).notes(view, seat, "economic", orders)

    def resolve(self, game: Game[Campaign], answers: Mapping[Seat, Orders]) -> None:
        state, board = game.state, board_of(game.state)
        game.reveal("", {seat: orders.only(*_SHARED) for seat, orders in answers.items()})
        own = {seat: [o for o in orders if not isinstance(o, _SHARED)] for seat, orders in answers.items()}
        board.carry_out(game, Ask(name="economic"), own)
        _copy_boxes(game, answers)
        for seat, orders in answers.items():
            _keep_claims(state, seat, orders)
        manpower = board.final_manpower(state, answers) if state.month >= state.end else {}
        shared = {seat: list(orders.only(*_SHARED)) for seat, orders in answers.items()}
        occupied = {seat: _occupied(state, seat, orders) for seat, orders in answers.items()}
        game.next(ReadCard(occupied=occupied), CloseQuarter(orders=shared, manpower=dict(manpower)))


def _occupied(state: Campaign, seat: Seat, orders: Orders) -> int:
    return board_of(state).occupation(state, seat, sum(order.change for order in orders.all(Occupied)))


def _copy_boxes(game: Game[Campaign], answers: Mapping[Seat, Orders]) -> None:
    for seat, orders in answers.items():
        for order in orders.all(ReadBox):
            order.run(game, seat)


def _keep_claims(state: Campaign, seat: Seat, orders: Orders) -> None:
    """Points and drift that a player has read off the card hold for whoever comes to that box."""
    box = state.status[seat]
    if (points := orders.first(Points)) and reading(state, box, "points")[0] is None:
        keep_box(state, box, points=points.points)
    box = drift_box(state, seat, _occupied(state, seat, orders))
    if (drift := orders.first(Drift)) and reading(state, box, "drift")[0] is None:
        keep_box(state, box, drift=drift.change)


def card_ask(boxes: Sequence[int]) -> Ask:
    return Ask(name="card", orders=(ReadBox, OwnBox), sealed=False, form=[box_hint(box) for box in boxes])


class ReadCard(Call[Campaign]):
    """Each box that the quarter needs and the judge lacks is asked of one player, once in the game."""

    occupied: dict[Seat, int]

    def _wanted(self, state: Campaign) -> dict[Seat, list[int]]:
        wanted: dict[Seat, list[int]] = {}
        asked = set(state.boxes_asked)
        for seat in SEATS:
            if boxes := [box for box in unread_boxes(state, seat, self.occupied[seat]) if box not in asked]:
                wanted[seat] = boxes
                asked.update(boxes)
        return wanted

    def ask(self, state: Campaign) -> Mapping[Seat, Ask]:
        return {seat: card_ask(boxes) for seat, boxes in self._wanted(state).items()}

    def resolve(self, game: Game[Campaign], answers: Mapping[Seat, Orders]) -> None:
        state = game.state
        state.boxes_asked = [
            *state.boxes_asked,
            *(b for boxes in self._wanted(state).values() for b in boxes),
        ]
        game.reveal("", answers)
        _copy_boxes(game, answers)


class CloseQuarter(Step[Campaign]):
    """Victory points, then manipulation and an occupied capital, then drift."""

    orders: dict[Seat, list[AnyOrder]]
    manpower: dict[Seat, int]

    def run(self, game: Game[Campaign]) -> None:
        state, answers = game.state, {seat: Orders(orders) for seat, orders in self.orders.items()}
        pay_arrears(state)
        gained = {seat: _gain(state, seat) for seat in SEATS}
        denied = dict.fromkeys(SEATS, 0)
        if deny := answers["britain"].first(Deny):
            denied["britain"] = denied[deny.enemy] = min(deny.points, (gained["britain"] or 0) // 3)
        accounts = [
            _close(state, seat, answers[seat], gained[seat], denied[seat], self.manpower.get(seat, 0))
            for seat in SEATS
        ]
        game.emit(QuarterClosed(accounts=accounts))


def _gain(state: Campaign, seat: Seat) -> int | None:
    """EIA-26. Points that nobody has read off the card are owed until somebody does."""
    box = state.status[seat]
    points, _ = reading(state, box, "points")
    if points is None:
        owed = state.owed.setdefault(seat, {})
        owed[str(box)] = owed.get(str(box), 0) + 1
    return points


def _close(state: Campaign, seat: Seat, orders: Orders, gained: int | None, denied: int, men: int) -> Account:
    box = state.status[seat]
    state.points[seat] += (gained or 0) - denied + men
    manipulation = state.manipulation.pop(seat, 0)
    occupied = _occupied(state, seat, orders)
    drifts_from = moved(state, seat, manipulation + occupied)
    drift, _ = reading(state, drifts_from, "drift")
    if drift is None:
        state.drifts_owed.setdefault(seat, []).append(drifts_from)
    if setting := sum(order.change for order in orders.all(Manipulate)):
        state.manipulation[seat] = setting
    trust = state.tables.display.trust(f"boxes.{box}.points", f"boxes.{drifts_from}.drift")
    return Account(
        seat=seat,
        box=box,
        gained=gained,
        denied=denied,
        manpower=men,
        points=state.points[seat],
        manipulation=manipulation,
        occupied=occupied,
        drift=drift,
        status=moved(state, seat, drift or 0),
        setting=setting,
        trust=trust if state.decides(trust) else "sourced",
    )
