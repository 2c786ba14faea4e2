"""What every step that asks does with its answers: it publishes them, and then moves the tracks."""

from collections.abc import Mapping, Sequence

from adjudicator.engine import Call, Event, Game, Illegal, Orders, Refused, Seat, Step

from .chart import Box
from .loops import note_answer
from .state import Progress
from .tracks import Change


class AnsweredUnseen(Event):
    """What everyone is told of a hidden step's answers."""

    rule = "FC-10"
    step: str
    seats: list[Seat]


def publish(
    game: Game[Progress], box: Box, answers: Mapping[Seat, Orders], rule: str, place: str = ""
) -> None:
    title = game.state.titled(box, place)
    if box.hidden:
        game.emit(AnsweredUnseen(step=title, seats=list(answers)))
    else:
        game.reveal(title, {seat: orders.seen() for seat, orders in answers.items()}, rule=rule)
    for seat, orders in answers.items():
        for change in orders.all(Change):
            change.run(game, seat)


def note_passes(state: Progress, answers: Mapping[Seat, Orders]) -> None:
    for orders in answers.values():
        note_answer(state.present_loops, is_pass=not orders.seen())


def _held(state: Progress, seats: Sequence[Seat]) -> list[int]:
    return [len(deck.hand(seat)) for deck in state.card_decks.values() for seat in seats]


class CountCards(Step[Progress]):
    """A seat that has played a card has not passed, whatever else it wrote."""

    seats: list[Seat]
    held: list[int]

    def run(self, game: Game[Progress]) -> None:
        if _held(game.state, self.seats) != self.held:
            note_answer(game.state.present_loops, is_pass=False)


def put(game: Game[Progress], call: "StepCall", seats: Sequence[Seat]) -> None:
    """Put a step's question to these seats."""
    state = game.state
    game.next(call)
    if state.present_loops and state.card_decks and state.box(call.heading).is_free_text:
        game.next(CountCards(seats=list(seats), held=_held(state, seats)))


def tracks_after(view: Progress, seat: Seat, orders: Orders) -> list[str]:
    """Raises `Refused` if the answer spends more than there is."""
    if not (changes := orders.all(Change)):
        return []
    game = Game.dry_run(view, seat)
    for change in changes:
        try:
            change.carry_out(game, seat)
        except Illegal as fault:
            raise Refused(
                f'"{change.echo}" is too much: {fault.why}. Correct it, or write "cancel {change.echo}".'
            ) from None
    return [
        f"Your {name} track would be at {game.state.tracks[name][seat]:,}."
        + (" Nobody else is told." if view.chart.track(name).private else "")
        for name in dict.fromkeys(change.track for change in changes)
        if seat in game.state.tracks[name]
    ]


class StepCall(Call[Progress]):
    """The call of one of the flowchart's steps."""

    heading: str

    def check(self, view: Progress, seat: Seat, orders: Orders) -> None:
        tracks_after(view, seat, orders)

    def notes(self, view: Progress, seat: Seat, orders: Orders) -> Sequence[str]:
        try:
            return tracks_after(view, seat, orders)
        except Refused:  # `check` has said so.
            return []
