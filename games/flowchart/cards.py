"""Steps that deal, discard, reshuffle and add cards, in the decks that the players' commands use."""

from collections.abc import Mapping, Sequence

from adjudicator.engine import Ask, Dealer, Event, Game, Orders, Seat, Step

from .answering import StepCall
from .chart import Box
from .state import Progress
from .words import amount, each_card


class CardStep(Event):
    """It heads the moves of the cards."""

    rule = "FC-9"
    step: str


def make_decks(game: Game[Progress]) -> None:
    chart = game.state.chart
    for name, deck in chart.each_deck().items():
        if name not in game.state.card_decks:
            with game.skipping(f"make the deck {name}", to=None):
                Dealer(game).make(name, list(each_card(deck.cards)), owner=chart.seat(deck.owner))


def handle_cards(game: Game[Progress], box: Box, seats: Sequence[Seat], about: str) -> None:
    state, dealer = game.state, Dealer(game)
    decks = {seat: name for seat in seats if (name := state.chart.deck_for(box, seat)) in state.card_decks}
    wanted = amount(box.deal or box.discard)
    if wanted and box.chooses_discards:
        held = {seat: len(dealer.deck(name).hand(seat)) for seat, name in decks.items()}
        keep = {
            seat: wanted.cards if wanted.how == "down to" else max(0, held[seat] - wanted.cards)
            for seat in held
        }
        game.next(AskDiscards(heading=box.heading, keep=keep, about=about))
        return
    game.emit(CardStep(step=box.title))
    if not wanted:
        for name in dict.fromkeys(decks.values()):
            with game.skipping(box.name, to=None):
                if box.add:
                    dealer.add(name, list(each_card(box.add)))
                else:
                    dealer.reshuffle(name)
        return
    for seat, name in decks.items():
        hand = list(dealer.deck(name).hand(seat))
        if box.deal:
            _deal(dealer, name, seat, wanted.cards - (len(hand) if wanted.how == "up to" else 0), box.openly)
        elif wanted.how == "all":
            dealer.discard(name, seat, hand)
        else:
            dealer.discard_at_random(name, seat, min(wanted.cards, len(hand)))


def _deal(dealer: Dealer, name: str, seat: Seat, count: int, openly: bool) -> None:
    """When the pile runs out, the discards become the new pile."""
    deck = dealer.deck(name)
    count -= len(dealer.deal(name, seat, max(0, min(count, deck.left)), openly=openly))
    if count > 0 and (deck.discards or deck.face_down):
        dealer.reshuffle(name)
        dealer.deal(name, seat, min(count, deck.left), openly=openly)


def _excess(state: Progress, heading: str, keep: Mapping[Seat, int]) -> dict[Seat, int]:
    """The seats that hold more than they may keep, and by how many."""
    decks = {seat: state.card_decks[state.chart.deck_for(state.box(heading), seat)] for seat in keep}
    return {seat: over for seat in keep if (over := len(decks[seat].hand(seat)) - keep[seat]) > 0}


class AskDiscards(Step[Progress]):
    """Asks those who hold too many. Cards that come with an answer move before it runs again."""

    heading: str
    keep: dict[Seat, int]
    about: str

    def run(self, game: Game[Progress]) -> None:
        over = {seat: self.keep[seat] for seat in _excess(game.state, self.heading, self.keep)}
        if over:
            game.next(Discards(heading=self.heading, keep=over, about=self.about), self)


class Discards(StepCall):
    """Waits for the seats that hold too many cards. `keep` is how many each may hold."""

    keep: dict[Seat, int]
    about: str

    def ask(self, state: Progress) -> Mapping[Seat, Ask]:
        box = state.box(self.heading)
        return {
            seat: Ask(
                name=self.heading,
                about=self.about,
                sealed=False,
                given=None if seat in _excess(state, self.heading, self.keep) else (),
                form=[f"# discard CARD from {state.chart.deck_for(box, seat)}, until you hold {most}"],
            )
            for seat, most in self.keep.items()
        }

    def resolve(self, game: Game[Progress], answers: Mapping[Seat, Orders]) -> None:
        box = game.state.box(self.heading)
        game.reveal(box.title if any(answers.values()) else "", answers, rule=CardStep.rule)
        game.next(
            DiscardAtRandom(
                heading=self.heading, keep={seat: self.keep[seat] for seat in answers if not answers[seat]}
            )
        )


class DiscardAtRandom(Step[Progress]):
    """For the seats that passed, once any cards that they named have gone."""

    heading: str
    keep: dict[Seat, int]

    def run(self, game: Game[Progress]) -> None:
        state, box = game.state, game.state.box(self.heading)
        for seat, excess in _excess(state, self.heading, self.keep).items():
            game.emit(CardStep(step=box.title))
            Dealer(game).discard_at_random(state.chart.deck_for(box, seat), seat, excess)
