"""Forces in the words and figures that reports print."""

from collections.abc import Iterable, Mapping, Sequence

from adjudicator.engine import Seat

from ..fight import Corps, Kind, Side
from ..phrases import KINDS
from ..state import Campaign, board_of
from ..status import moved
from .events import Party, Remnant, Survivors, Toll


def party(state: Campaign, side: Side) -> Party:
    names = [state.name_of(nation) for nation in side.nations or side.powers]
    return Party(label=side.label, powers=list(side.powers), names=names)


def toll(state: Campaign, seat: Seat, nations: Iterable[str], losses: dict[str, int], change: int) -> Toll:
    """Applies the change of status. `nations` are those whose forces the seat led."""
    led = list(dict.fromkeys(nations))
    return Toll(
        seat=seat,
        minors=[state.name_of(nation) for nation in led if nation != seat],
        fought=seat in led or not led,
        losses=losses,
        change=change,
        status=moved(state, seat, change),
    )


def people(state: Campaign, nation: str) -> str:
    return state.names("nationality")[nation][0]


def corps_name(state: Campaign, corps: Corps) -> str:
    return f"{people(state, corps.nation)} {corps.name}"


def by_kind(corps: Sequence[Corps]) -> dict[str, int]:
    counts = {kind: sum(n for each in corps for k, n in each.factors.items() if k == kind) for kind in KINDS}
    return {kind: count for kind, count in counts.items() if count}


def spelt(factors: Mapping[Kind, int]) -> str:
    """As a player would state them: `3i 2c`."""
    counts = {str(kind): count for kind, count in factors.items() if count}
    return " ".join(f"{counts[kind]}{names[1]}" for kind, names in KINDS.items() if kind in counts)


def survivors(state: Campaign, place: str, corps: Iterable[Corps]) -> Survivors:
    rows = [
        Remnant(name=corps_name(state, each), lost=spelt(each.lost), left=spelt(each.factors))
        for each in corps
    ]
    return Survivors(place=place, corps=rows, may_shift=board_of(state).lets_losses_shift)
