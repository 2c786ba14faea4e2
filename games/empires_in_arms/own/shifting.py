"""Moving a battle's losses between one's own corps afterwards, within the totals (EIA-37)."""

from collections import Counter
from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from adjudicator.engine import Action, Ask, Game, Order, Refused, Seat, Words, fold, listing

from ..books import Fought
from ..combat.chits import CorpsName
from ..combat.describe import corps_name, spelt, survivors
from ..combat.plan import Loss
from ..fight import Corps, Fight, Kind
from ..months import later
from ..phrases import KindName
from ..state import Campaign, board_of


def remember(state: Campaign, fight: Fight) -> None:
    books = state.own
    books.fought = [each for each in books.fought if later(each.month) >= state.month]
    for seat in (seat for side in fight.sides for seat in side.brought):
        if any(corps.lost for corps in fight.corps_of(seat)):
            books.fought.append(
                Fought(seat=seat, place=fight.place, month=state.month, corps=fight.corps_of(seat))
            )


class _Shift(Action):
    """What the two ways of moving losses between corps share."""

    secret = True
    place: str = ""

    def _fought(self, state: Campaign, seat: Seat) -> Fought:
        own = [each for each in state.own.fought if each.seat == seat]
        found = [each for each in own if fold(self.place) in ("", fold(each.place))]
        if not found:
            raise Refused(
                "You have no losses to shift there. That can be done until the end of the next month."
            )
        if len(places := list(dict.fromkeys(each.place for each in found))) > 1:
            raise Refused(f'You have had losses at {listing(places)}. Add "at {places[-1]}".')
        return found[-1]

    def shift(self, state: Campaign, corps: list[Corps]) -> None:
        raise NotImplementedError

    def _shifted(self, state: Campaign, seat: Seat) -> list[Corps]:
        corps = [each.model_copy(deep=True) for each in self._fought(state, seat).corps]
        self.shift(state, corps)
        return corps

    def check(self, view: Campaign, seat: Seat, ask: Ask) -> None:
        if not board_of(view).lets_losses_shift:
            raise Refused(
                "On this board losses stand as they were taken. Name your corps in the battle's plan."
            )
        self._shifted(view, seat)

    def run(self, game: Game[Campaign], seat: Seat) -> None:
        with game.skipping(self, to=seat):
            fought = self._fought(game.state, seat)
            fought.corps = self._shifted(game.state, seat)
            game.emit(survivors(game.state, fought.place, fought.corps), to=seat)


def _one(state: Campaign, name: CorpsName | None, corps: list[Corps]) -> Corps:
    if len(found := name.among(corps) if name else corps) != 1:
        raise Refused(f"Name one corps: {listing([corps_name(state, each) for each in corps], 'or')}.")
    return found[0]


def _take(state: Campaign, corps: Corps, kind: Kind, count: int) -> None:
    """A count below zero gives factors back."""
    left, lost = corps.factors.get(kind, 0) - count, corps.lost.get(kind, 0) + count
    if left < 0:
        raise Refused(
            f"{corps_name(state, corps)} cannot bear that: it has {spelt(corps.factors) or 'nothing'} left."
        )
    if lost < 0:
        raise Refused(f"{corps_name(state, corps)} lost {spelt(corps.lost) or 'nothing'}, and no more.")
    corps.factors[kind], corps.lost[kind] = left, lost


class ShiftLosses(_Shift):
    forms = ("(shift|move) {count} {kind} {single_loss} from {source} to {target}[ at {place}]",)
    example = "shift 2 infantry losses from I to II"
    help = "After a battle, let another corps of yours bear some of the losses. Only you are told."
    count: int = Field(ge=1, le=99)
    kind: KindName
    single_loss: Annotated[bool, Words({False: ("losses",), True: ("loss",)})] = False
    source: CorpsName
    target: CorpsName

    def meant(self, view: Campaign, seat: Seat) -> Sequence[Order]:
        return [self.model_copy(update={"single_loss": self.count == 1})]

    def shift(self, state: Campaign, corps: list[Corps]) -> None:
        _take(state, _one(state, self.source, corps), self.kind, -self.count)
        _take(state, _one(state, self.target, corps), self.kind, self.count)


class RestateLosses(_Shift):
    forms = (
        "[my |our ]losses at {place}: {losses}",
        "(shift|reassign) [my |our |the ]losses[ at {place}]: {losses}",
    )
    example = "losses at Ulm: 2 infantry from I, 1 infantry from II"
    help = "After a battle, say afresh which corps bear all your losses of a kind. Only you are told."
    losses: tuple[Loss, ...]

    def shift(self, state: Campaign, corps: list[Corps]) -> None:
        named = Counter[Kind]()
        for loss in self.losses:
            if not (loss.kind and loss.count):
                raise Refused('Give the number and kind of each loss, like "2 infantry from II".')
            named[loss.kind] += loss.count
        for kind, count in named.items():
            if count != (total := sum(each.lost.get(kind, 0) for each in corps)):
                raise Refused(
                    f"You lost {total} {kind.replace('_', ' ')} there, and name {count}. The totals stand."
                )
            for each in corps:
                _take(state, each, kind, -each.lost.get(kind, 0))
        for loss in self.losses:
            assert loss.kind and loss.count
            _take(state, _one(state, loss.source, corps), loss.kind, loss.count)
