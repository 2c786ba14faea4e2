"""What stands for a seat, as plain data for its receipt."""

from dataclasses import dataclass, field

from ..agenda.agenda import Agenda
from ..agenda.checks import is_sound
from ..agenda.save import Answer, Question, place
from ..figure import Figure
from ..grammar.printing import write
from ..model import Caution, Seat
from ..orders import FreeText
from ..steps import Ask, Call
from .taken import Taken


@dataclass
class Item:
    """One order in a receipt, with what the rules say of it."""

    text: str
    seal: str = ""
    free: bool = False
    notes: list[str] = field(default_factory=list)


@dataclass
class Stand:
    """What stands for one of the seat's calls."""

    heading: str
    is_open: bool
    answer: Answer | None
    items: list[Item] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    unless: list[str] = field(default_factory=list)
    unasked: bool = False
    enclosed: list[Item] = field(default_factory=list)
    """The files and commands that wait for these orders to be published."""
    public: bool = False
    """Its free text will be published as soon as it is due."""

    @property
    def cautions(self) -> list[str]:
        notes = (*(note for item in self.items for note in item.notes), *self.notes)
        return [note for note in notes if isinstance(note, Caution)]

    @property
    def questions(self) -> list[tuple[str, Question]]:
        """Each with the heading that it holds up, unless that is the open call's."""
        return (
            [("" if self.is_open else self.heading, each) for each in self.answer.questions]
            if self.answer
            else []
        )


@dataclass
class Receipt:
    """What became of a mail, and all that now stands for its seat."""

    taken: Taken
    turn: str
    stands: list[Stand]
    standing: list[str]
    is_in: bool | None
    """`None` if the open call asks nothing of the seat."""
    closed: bool = False
    """The mail closed the call, so it is too late to correct it."""
    spoken: bool = True
    """False if it answers a command, and so need not say that it found no orders."""
    figures: list[Figure] = field(default_factory=list)
    call: int = 0
    """The open call, if it asks the seat."""

    def seals(self, *, for_open_call: bool) -> list[str]:
        stands = (stand for stand in self.stands if stand.is_open == for_open_call)
        items = (item for stand in stands for item in (*stand.items, *stand.enclosed))
        return list(dict.fromkeys(item.seal for item in items if item.seal))

    @property
    def questions(self) -> list[tuple[str, Question]]:
        asked = [question for stand in self.stands for question in stand.questions]
        return sorted(
            [*asked, *(("", each) for each in self.taken.questions)], key=lambda each: each[1].number
        )


@dataclass
class OpenCall:
    """The open call as it is put to one seat."""

    ask: Ask
    choices: list[str]
    examples: list[str]
    stand: Stand
    later: list[Ask]
    """The coming calls that the form should offer."""
    others: int
    """How many other seats it asks."""


def open_call(agenda: Agenda, seat: Seat) -> OpenCall:
    asks, view, stand = agenda.asks(), agenda.view(seat), open_stand(agenda, seat)
    assert stand
    choices = [write(choice, view.names) for choice in asks[seat].choices]
    examples = [kind.example_for(view, seat, asks[seat]) for kind in asks[seat].orders]
    return OpenCall(
        asks[seat],
        choices,
        list(dict.fromkeys(filter(None, examples))),
        stand,
        unanswered(agenda, seat),
        len(asks) - 1,
    )


def stand_for(agenda: Agenda, seat: Seat, ask: Ask | None, answer: Answer | None, *, is_open: bool) -> Stand:
    view = agenda.view(seat)
    stand = Stand(answer.heading if answer else ask.heading if ask else "", is_open, answer)
    stand.public = bool(ask and not ask.sealed)
    stand.unasked = bool(ask and ask.given is not None and not (answer or is_open))
    if answer:
        stand.answer = answer.model_copy(deep=True)
        stand.items = [Item("pass", answer.pass_seal)] if answer.passed else []
        stand.items += [
            Item(order.echo, order.seal, isinstance(order, FreeText), list(order.notes(view, seat)))
            for order in answer.orders
        ]
        stand.enclosed = [Item(each.label, each.seal) for each in answer.enclosures]
        if ask and answer.orders and not is_open:
            stand.notes = list(agenda.ruleset.forecast(view, seat, ask, answer.given()))
        implied = [write(condition, view.names) for condition in ask.unless] if ask and answer.orders else []
        stand.unless = (
            [] if is_open else list(dict.fromkeys([*(each.echo for each in answer.unless), *implied]))
        )
    return stand


def open_stand(agenda: Agenda, seat: Seat) -> Stand | None:
    if (ask := agenda.asks().get(seat)) is None:
        return None
    answer, view, call = agenda.answer(seat), agenda.view(seat), agenda.save.agenda[-1].step
    stand = stand_for(agenda, seat, ask, answer, is_open=True)
    if (given := agenda.unasked(seat, ask)) is not None:
        stand.items, stand.unasked = (
            [Item(write(order, view.names)) for order in given] or [Item("pass")],
            True,
        )
    elif answer and (answer.orders or answer.passed) and isinstance(call, Call):
        # While a question is open, the rest of the answer may already have something to warn of.
        sound = answer.is_in or is_sound(call, view, seat, ask, answer)
        stand.notes = list(call.notes(view, seat, answer.given())) if sound else []
    return stand


def _later(agenda: Agenda, seat: Seat) -> list[Ask]:
    """The coming calls, less the open one if the ruleset still counts it among them."""
    now = agenda.asks().get(seat)
    return [ask for ask in agenda.coming(seat) if not now or ask.heading != now.heading]


def unanswered(agenda: Agenda, seat: Seat) -> list[Ask]:
    """The coming calls that the form should offer."""
    answers = {
        (each.name, place(each.about))
        for each in agenda.save.ahead.get(seat, [])
        if each.is_in or each.ask_me
    }
    return [
        ask
        for ask in _later(agenda, seat)
        if ask.listed and not answers & {(ask.name, place(ask.about)), (ask.name, "")}
    ]


def receipt_for(agenda: Agenda, seat: Seat, taken: Taken) -> Receipt:
    now = open_stand(agenda, seat)
    stands = [now] if now else []
    left = list(agenda.save.ahead.get(seat, []))
    for ask in _later(agenda, seat):
        own = [
            a
            for a in left
            if a.name == ask.name and (ask.about == Ask.ANYWHERE or place(a.about) == place(ask.about))
        ]
        stands += [stand_for(agenda, seat, ask, answer, is_open=False) for answer in own]
        if ask.listed and not own:
            stands.append(stand_for(agenda, seat, ask, None, is_open=False))
        left = [answer for answer in left if answer not in own]
    standing = [order.echo for order in agenda.save.state.standing.get(seat, [])]
    receipt = Receipt(
        taken, agenda.save.state.turn, stands, standing, seat not in agenda.awaited() if now else None
    )
    receipt.call = agenda.call if now else 0
    if now and now.answer and now.answer.orders and taken.counted:
        receipt.figures = _preview(agenda, seat, now.answer)
    return receipt


def _preview(agenda: Agenda, seat: Seat, answer: Answer) -> list[Figure]:
    state, call = agenda.save.state, agenda.save.agenda[-1].step
    preview = call.preview(state.view(seat), seat, answer.given()) if isinstance(call, Call) else None
    if preview is None:
        return []
    preview.seats, preview.turn = state.seats, state.turn
    return [
        Figure(f"As ordered: {each.title}", each.drawing, each.text)
        for each in agenda.ruleset.figures(preview, seat)
    ]
