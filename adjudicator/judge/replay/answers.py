"""Rebuilding the answers that counted, and checking that the rules would have taken or given each."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain
from typing import Any

from pydantic import TypeAdapter

from ...audit.calls import BY_HAND
from ...audit.faults import Entry
from ...engine import Ask, Call, Chance, Order, Refused, Ruleset, Seat
from ...engine.agenda.agenda import Agenda
from ...engine.agenda.checks import check, is_sound
from ...engine.agenda.save import Answer, Frame, Save
from ...engine.grammar.printing import write
from ...engine.model import Doubtful
from ...engine.orders import Action, AnyOrder, Standing
from ...engine.runner import find_bot
from .evidence import Differs, Evidence

_ORDERS = TypeAdapter(list[AnyOrder])


def orders_from(ruleset: Ruleset[Any], logged: object) -> list[Order]:
    return _ORDERS.validate_python(logged, context={"package": ruleset.package})


def _prints_as_sealed(order: Order, agenda: Agenda, seat: Seat) -> bool:
    with suppress(Refused):
        return write(order, agenda.view(seat).names) == order.echo
    return False


class Answers:
    """The answers of one agenda.

    An answer may have been given at any time since its call opened, so it need only fit one such moment.
    """

    def __init__(self, evidence: Evidence, ruleset: Ruleset[Any]) -> None:
        self._evidence, self._ruleset = evidence, ruleset
        self._moments: list[str] = []
        """The saves that the open calls have been through."""
        self._before_redo: list[str] = []
        self._of_other_release: set[str] = set()
        self._chosen = defaultdict[Seat, list[Order]](list)
        """The actions and standing orders that the computer has been seen to choose."""
        self._counted: set[str] = set()
        self._printed: set[str] = set()
        """The seals of advance orders that printed as their texts when they were sent."""
        self._orders = {
            order["seal"]: order for entry in evidence.counted.values() for order in entry.get("orders", ())
        }

    def remember(self, agenda: Agenda) -> None:
        """Call this before the state changes under a call that stays open."""
        self._moments.append(agenda.save.dump())

    def begin_redo(self) -> None:
        self._before_redo = self._before_redo[-1:] + self._moments

    def take_on(self, seals: Iterable[str]) -> None:
        """Another release took or gave the answers with these seals, so these rules cannot judge them."""
        self._of_other_release.update(seals)

    def sent_ahead(self, agenda: Agenda, sealed: Entry) -> None:
        logged = [self._orders[seal] for seal in sealed.get("later", ()) if seal in self._orders]
        orders = orders_from(self._ruleset, [each for each in logged if each["seal"] not in self._printed])
        self._printed |= {order.seal for order in orders if _prints_as_sealed(order, agenda, sealed["seat"])}

    def to(self, agenda: Agenda, closed: Entry) -> dict[Seat, Answer]:
        """The answers to the open call, which this entry closes."""
        asks, answers = agenda.asks(), {}
        if list(asks) != list(closed["roots"]):
            raise Differs(closed, f"the rules ask {', '.join(asks) or 'nobody'} in this call")
        for seat, ask in asks.items():
            how = closed["how"][seat]
            if not self._evidence.is_whole and how == "unasked" and agenda.unasked(seat, ask) is not None:
                continue
            answers[seat] = answer = self._rebuilt(
                closed, seat, Answer(name=ask.name, about=ask.about, how=how)
            )
            if cause := self._fault(agenda, seat, answer):
                if not self._of_other_release.issuperset(answer.seals):
                    raise Differs(closed, f"{seat}'s answer {cause}")
                self._evidence.found.unjudged.append(
                    f"{seat}'s answer at entry {closed['n']}, which {cause}."
                )
            self._counted.update(answer.seals)
        if sum(bool(frame.call) for frame in agenda.save.agenda) > 1:
            self.remember(agenda)
        else:
            self._moments = []
        return answers

    def _rebuilt(self, closed: Entry, seat: Seat, answer: Answer) -> Answer:
        evidence = self._evidence
        if evidence.is_whole:
            counted = evidence.counted[closed["n"], seat]
            seals, logged = (
                [seal for seal in counted["seals"] if seal not in evidence.enclosed],
                counted["orders"],
            )
        else:
            opened = evidence.opened[closed["n"], seat]
            if not (seals := list(opened)):  # It may be a pass. If not, the game will soon differ.
                return answer.model_copy(update={"passed": True})
            logged = [
                {**o["order"], "echo": o["text"], "seal": seal} for seal, o in opened.items() if "order" in o
            ]
        answer.orders = orders_from(self._ruleset, logged)
        texts = {order.seal: order.echo for order in answer.orders}
        answer.pass_seal = next((seal for seal in seals if seal not in texts), "")
        answer.passed = bool(answer.pass_seal)
        texts |= {answer.pass_seal: "pass"} if answer.passed else {}
        if answer.seals != seals or texts != {seal: evidence.texts[seal] for seal in seals}:
            raise Differs(closed, f"the orders that are logged for {seat} are not the ones that it sealed")
        return answer

    def _each_moment(self, agenda: Agenda) -> Iterator[tuple[Agenda, Frame]]:
        yield agenda, agenda.save.agenda[-1]
        for text in (*self._moments, *self._before_redo):
            then = Agenda(self._ruleset, Save.load(self._ruleset, text))
            if frame := then.frame(agenda.call) or then.frame(then.call):
                yield then, frame

    def _fault(self, agenda: Agenda, seat: Seat, answer: Answer) -> str:
        if not self._evidence.is_whole:
            return ""
        if answer.how == "unasked":
            given = agenda.unasked(seat, agenda.asks()[seat])
            if given is None or list(given) != answer.orders:
                return "is not the one that the rules give unasked"
        elif self._before_redo and self._counted.issuperset(answer.seals):
            return ""
        elif cause := self._not_given(self._each_moment(agenda), seat, answer):
            return cause
        for order in (each for each in answer.orders if each.seal not in self._printed):
            if not any(_prints_as_sealed(order, then, seat) for then, _ in self._each_moment(agenda)):
                # A moderator's advance order has no receipt, and its pieces may have been renamed since.
                if answer.how != "moderator":
                    return f'has another order in the place of "{order.echo}"'
                self._evidence.found.unjudged.append(
                    f'whether the order "{order.echo}" ran as it was written.'
                )
        return ""

    def _not_given(self, moments: Iterable[tuple[Agenda, Frame]], seat: Seat, answer: Answer) -> str:
        """Why the answer fits none of these moments; empty if it fits one."""
        causes = []
        for agenda, frame in moments:
            if ask := agenda.asks(frame).get(seat):
                causes.append(self._misfit(agenda, frame, ask, seat, answer))
                if not causes[-1]:
                    return ""
        return causes[0]

    def _misfit(self, agenda: Agenda, frame: Frame, ask: Ask, seat: Seat, answer: Answer) -> str:
        bot = agenda.save.computers.get(seat)
        if answer.how in ("fallback", "moderator") and answer.orders == list(ask.default):
            return ""
        if answer.how == "fallback":
            return "is not the rules' default"
        if answer.how == "computer" and bot:
            orders = self._choose(agenda, frame, ask, seat)
            chosen = [order for order in orders if type(order) in (*ask.kinds, ask.text)]
            return "" if chosen == answer.orders else "is not the one that the computer chooses"
        if answer.how not in ("moderator", *(() if bot else BY_HAND)):
            return f'cannot have come by "{answer.how}"'
        return _illegal(agenda, frame, ask, seat, answer)

    def _choose(self, agenda: Agenda, frame: Frame, ask: Ask, seat: Seat) -> list[Order]:
        bot, chance = agenda.save.computers[seat], Chance((self._evidence.seed, frame.call, seat))
        orders = list(find_bot(self._ruleset, bot)(agenda.save.state.view(seat), seat, ask, chance))
        self._chosen[seat] += [order for order in orders if isinstance(order, Action | Standing)]
        return orders

    def doubt_of(self, agenda: Agenda, seat: Seat, order: Order) -> str:
        """Why an action or a standing order may not have been given; empty if it may well have been."""
        doubts = []
        saves = (Save.load(self._ruleset, text) for text in reversed(self._moments[:-1]))
        for then in chain([agenda], (Agenda(self._ruleset, save) for save in saves)):
            doubts.append(self._doubt_at(then, seat, order))
            if not doubts[-1]:
                return ""
        return doubts[0]

    def _doubt_at(self, agenda: Agenda, seat: Seat, order: Order) -> str:
        if seat in agenda.save.computers:
            if order not in self._chosen[seat] and (ask := agenda.asks().get(seat)):
                self._choose(agenda, agenda.save.agenda[-1], ask, seat)
            return "" if order in self._chosen[seat] else "the computer is not seen to choose it"
        try:
            check(order, agenda.view(seat), seat, Ask(name=""))
        except Refused as refusal:
            return f"the rules refuse it there. {str(refusal).rstrip('.')}"
        return "" if _prints_as_sealed(order, agenda, seat) else "another order runs in its place"


def _illegal(agenda: Agenda, frame: Frame, ask: Ask, seat: Seat, answer: Answer) -> str:
    view = agenda.view(seat)
    for order in answer.orders:
        try:
            if type(order) not in (*ask.kinds, ask.text):
                raise Refused("This call does not take it.")
            check(order, view, seat, ask)
        except Doubtful:
            continue
        except Refused as refusal:
            return f'has "{order.echo}", which the rules refuse: {refusal}'
    assert isinstance(frame.step, Call)
    return "" if is_sound(frame.step, view, seat, ask, answer) else "is one that the rules refuse"
