"""Tracks for money and points: the order that changes one, and the winner that one may give."""

from typing import Annotated, ClassVar

from adjudicator.engine import Action, Ask, Event, Game, Illegal, Name, Prose, Refused, Seat, Signed

from .chart import SHARED, Chart
from .state import Progress
from .words import key, span


class TrackMoved(Event):
    """`seat` is `None` for a shared track. On a private track, only its seat is told."""

    rule = "FC-11"
    track: str
    seat: Seat | None
    by: Seat | None
    change: int
    now: int
    reason: str
    private: bool


class TracksAtEnd(Event):
    """Every track as the game ends, the private ones too."""

    rule = "FC-12"
    tracks: dict[str, dict[Seat, int]]


def move_track(
    game: Game[Progress], name: str, seat: Seat, change: int, reason: str, by: Seat | None
) -> None:
    """It stops at the track's ends."""
    track = game.state.chart.track(name)
    holder, values = SHARED if track.shared else seat, game.state.tracks[name]
    if holder not in values:  # A receipt's trial of a payment, which cannot see the payee's track.
        return
    before, values[holder] = values[holder], track.within_ends(values[holder] + change)
    event = TrackMoved(
        track=name,
        seat=holder or None,
        by=by,
        change=values[holder] - before,
        now=values[holder],
        reason=reason,
        private=track.private,
    )
    game.emit(event, to=seat if track.private else None)


class Change(Action):
    """A change to a public track, or a payment from it."""

    forms: ClassVar[tuple[str, ...]] = ("{track} {change}[ to {payee}][ for {reason}]",)
    help = 'Change a track of yours or a shared one. "pay 3 TRACK to SEAT" pays another seat.'
    secret = incidental = True
    track: Annotated[str, Name("public track")]
    change: Annotated[int, Signed()]
    payee: Annotated[str | None, Name("seat")] = None
    reason: Annotated[str, Prose()] = ""

    @classmethod
    def example_for(cls, view: Progress, seat: Seat, ask: Ask) -> str:
        tracks = view.chart.each_track()
        return next((f"{name} +1" for name in tracks if tracks[name].private == cls.unseen), "")

    def subject(self) -> str:
        return f"{self.track} {self.payee or ''} {key(self.reason) or self.change > 0}"

    def check(self, view: Progress, seat: Seat, ask: Ask) -> None:
        if not 0 < abs(self.change) < 10**9:
            raise Refused(f'Give the change with its sign, as in "{self.track} +2" or "{self.track} -3".')
        if self.payee and (view.chart.track(self.track).shared or self.payee == seat):
            raise Refused(f'That is no payment to another seat. Write "{self.track} {self.change:+}".')
        if self.payee and self.change > 0:
            payee = view.seats[self.payee][0]
            raise Refused(
                f'You can add to another seat\'s only by paying: "pay {self.change} {self.track} to {payee}".'
            )

    def carry_out(self, game: Game[Progress], seat: Seat) -> None:
        track = game.state.chart.track(self.track)
        now = game.state.tracks[self.track][SHARED if track.shared else seat]
        if now + self.change < track.min:
            why = f"the {self.track} track is at {now:,}, and cannot fall below {track.min:,}"
            raise Illegal(TrackMoved.rule, why)
        move_track(game, self.track, seat, self.change, self.reason, seat)
        if self.payee:
            move_track(game, self.track, self.payee, -self.change, self.reason, seat)

    def run(self, game: Game[Progress], seat: Seat) -> None:
        if self.track in game.state.tracks:  # An amendment may have dropped it during a pause.
            with game.skipping(self, to=seat):
                self.carry_out(game, seat)


class PrivateChange(Change):
    """A change to a private track, which is never published with its answer."""

    forms = ("{track} {change}[ to {payee}] in private[ for {reason}]", *Change.forms)
    help = "Change a private track of yours. Only a seat that you pay is told."
    unseen = True
    track: Annotated[str, Name("private track")]


def changes_in(chart: Chart) -> list[type[Change]]:
    """The kinds of order that the flowchart's tracks need."""
    return list(dict.fromkeys(PrivateChange if track.private else Change for track in chart.tracks.values()))


def lay_out_tracks(state: Progress) -> None:
    """A track that an amendment keeps has its old values."""
    chart, tracks = state.chart, {}
    for name, track in chart.each_track().items():
        holders = [SHARED] if track.shared else list(chart.spellings)
        starts = {chart.seat(typed) or SHARED: start for typed, start in track.start.items()}
        fresh = {holder: starts.get(holder, starts.get(SHARED, track.within_ends(0))) for holder in holders}
        tracks[name] = state.tracks.get(name, fresh)
    state.tracks = tracks


def winners(state: Progress, *, is_last_turn: bool) -> tuple[list[Seat], str] | None:
    """Who has won as a turn ends, and why; `None` if the game goes on."""
    chart, winner = state.chart, state.chart.winner
    if not winner:
        return (
            ([], "the last turn has been played; your own board shows who has won") if is_last_turn else None
        )
    name = key(winner.track)
    values, best = state.tracks[name], max(state.tracks[name].values())
    if SHARED in values:
        rows = [*winner.sudden.items(), *(winner.final.items() if is_last_turn else ())]
        found = [chart.seat(typed) or "" for row, typed in rows if best in (span(row) or ())]
        reason = f"the {name} track stands at {best:,}"
        return (found[:1] or list(state.seats), reason) if found or is_last_turn else None
    leaders = [seat for seat, value in values.items() if value == best]
    favoured = [seat for seat in leaders if seat == chart.seat(winner.ties)]
    if winner.at is not None and best >= winner.at:
        return (
            favoured or leaders,
            f"the turn has ended with {best:,} on the {name} track, where {winner.at:,} wins",
        )
    tie = ", and a tie goes to that seat" if favoured and len(leaders) > 1 else ""
    reason = f"the last turn has been played, and the most on the {name} track is {best:,}{tie}"
    return (favoured or leaders, reason) if is_last_turn else None


def finish(game: Game[Progress], won: list[Seat], reason: str, rule: str = "") -> None:
    if game.state.tracks:
        game.emit(TracksAtEnd(tracks={name: dict(values) for name, values in game.state.tracks.items()}))
    game.finish(won, reason, rule=rule)
