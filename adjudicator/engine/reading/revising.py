"""One call's answer as a message's lines leave it."""

import re
from collections.abc import Sequence
from functools import partial

from ..agenda.agenda import Agenda
from ..agenda.checks import echoed, meant, offers
from ..agenda.save import Answer, Question
from ..grammar.words import listing
from ..model import Refused, Seat
from ..orders import Condition, Order
from ..regex import regex
from .call_words import CallWords
from .choices import agreeing
from .doubts import asking
from .lines import Fate, Line
from .placing import Item, New, Placer
from .routing import Target
from .submission import Change, Revision

_UNCLOSED = "It is not plain where your text ends, and a signature must not be taken for a part of it."
_INSISTS = regex(r"\b(?:anyway|anyhow|on purpose|deliberate(?:ly)?|intentional(?:ly)?|sic)\W*$", re.I)


class Reviser:
    """Works on a copy of the answer that stands. `lines` are all that the message says to this call."""

    def __init__(
        self, agenda: Agenda, seat: Seat, target: Target, words: CallWords, lines: Sequence[Line]
    ) -> None:
        self.target, self.ask, self.words, self.lines = target, target.ask, words, lines
        self.before = target.standing(agenda.save, seat) or target.blank()
        self.answer = self.before.model_copy(deep=True)
        self.keywords = {line.keyword for line in lines}
        self.inferred = False
        self.confirmed = list(self.before.confirmed)

    def revise(self, settled: Sequence[Question]) -> Revision:
        answer, new = self.answer, self._new()
        given = [each for each in new if isinstance(each.item, Order) and not each.item.incidental]
        passes = self._passes(bool(given) or any(line.fate is Fate.DRAFT for line in self.lines), new)
        wipes = passes or bool(self.keywords & {"clear", "ask me"})
        if wipes:
            answer.wipe()
        old = _in_sequence(answer)
        placer = Placer(old, self.words, rest_stands=any(line.manner == "rest stands" for line in self.lines))
        placer.kept = [order for line in self.lines for order in line.keeps if not order.single]
        self._displace(placer, new, settled)
        new = placer.place(self._without_rivals(new, placer))
        self._install(placer.sequence(new), new)
        answer.confirmed = [order.echo for order in answer.orders if order.echo in self.confirmed]
        answer.passed = (passes or answer.passed) and not answer.orders
        answer.pass_seal = answer.pass_seal if answer.passed else ""
        answer.held = "hold" in self.keywords or (answer.held and "ready" not in self.keywords)
        if new or wipes:
            answer.ask_me, answer.withdrawn, answer.why = "ask me" in self.keywords and not given, [], ""
            answer.how = "mail" if self.target.call else "advance"
        conditions = [order for line in self.lines for order in line.orders if isinstance(order, Condition)]
        if conditions and not self.target.call:
            answer.unless = [echoed(condition, self.words.view) for condition in conditions]
        self._ask_what_is_left()
        self.inferred |= placer.inferred
        return Revision(self.target, answer, self._changes(old, new), covers=wipes and not new)

    def _new(self) -> list[New]:
        """The message's orders and questions as written. An order that fails its check is asked about."""
        new: list[New] = []
        self._sources: dict[New, Line] = {}
        for line in self.lines:
            items: list[Item] = [line.question] if line.question else []
            for order in (each for each in line.orders if type(each) in (*self.ask.kinds, self.ask.text)):
                try:
                    items += meant(
                        order, self.words.view, self.words.seat, self.ask, partial(self._is_confirmed, line)
                    )
                except Refused as refusal:
                    said = line.text if len(line.orders) == 1 else self._echo(order) or line.text
                    items.append(asking(said, str(refusal), type(order), offers(refusal, self.words.view)))
            for item in items:
                new.append(New(item, line.manner))
                self._sources[new[-1]] = line
        return new + self._draft()

    def _is_confirmed(self, line: Line, echo: str) -> bool:
        """A doubtful order is taken if its line ends in "anyway", or if it has been confirmed before."""
        if _INSISTS.search(line.text):
            self.confirmed.append(echo)
        return echo in self.confirmed

    def _echo(self, order: Order) -> str:
        try:
            return self.words.echo(order)
        except Refused:
            return ""

    def _draft(self) -> list[New]:
        """Text that may be small talk is kept in case `done` follows, but asks nothing."""
        if not (draft := [line for line in self.lines if line.fate is Fate.DRAFT]):
            return []
        self.answer.draft = [line.text for line in draft]
        return [
            New(
                Question(line=draft[-1].text, cause=_UNCLOSED, fixes=("done",), kind="draft"), draft[0].manner
            )
        ]

    def _passes(self, has_orders: bool, new: list[New]) -> bool:
        """Is the answer now a pass? Beside orders, "no purchases" says nothing and "pass" is in doubt."""
        said = [line for line in self.lines if line.keyword in ("pass", "ask me") or line.passes]
        stands = bool(self.before.orders) and "clear" not in self.keywords
        passes = False
        for line in said:
            if line.keyword and (has_orders or self.keywords >= {"pass", "ask me"}):
                new.append(New(asking(line.text, f'"{line.keyword}" cannot stand beside other orders.')))
            elif line.passes and line.passes.only and not has_orders and stands:
                new.append(New(asking(line.text, 'To drop an order, write "cancel" and that order.')))
            elif (
                line.keyword != "ask me"
                and not has_orders
                and not (line.passes and line.passes.keeps and stands)
            ):
                passes = True
                self.inferred |= bool(line.passes and (line.passes.only or stands))
        if passes and (self.ask.choices or not self.ask.early) and (choice := agreeing(self.words, False)):
            new.append(New(echoed(choice, self.words.view)))
            return False
        return passes

    def _displace(self, placer: Placer, new: Sequence[New], settled: Sequence[Question]) -> None:
        """Mark what the lines name outright: the orders that they cancel, the questions that they settle."""

        def places(items: Sequence[Item | None]) -> list[int]:
            return [placer.old.index(item) for item in items if item in placer.old]

        placer.gone |= set(places([*settled, *(order for line in self.lines for order in line.cancels)]))
        if any(line.cancels for line in self.lines):
            placer.gone |= set(places([each for each in self.answer.questions if each.doubts]))
        for each in new:
            if line := self._sources.get(each):
                each.displaces = places([line.settles, *line.cancels])
                each.manner = each.manner or (
                    "mend" if line.cancels else line.settles.manner if line.settles else ""
                )

    def _without_rivals(self, new: list[New], placer: Placer) -> list[New]:
        """Two different orders on a subject that takes one are asked about, and a repeat counts once."""
        rivals: dict[str, list[New]] = {}
        for each in new:
            if isinstance(each.item, Order) and (each.item.single or type(each.item) in placer.chosen):
                rivals.setdefault(placer.subject(each.item), []).append(each)
        for first, *others in rivals.values():
            kind = type(first.item)
            echoes = list(
                dict.fromkeys(each.item.echo for each in (first, *others) if isinstance(each.item, Order))
            )[:5]
            if len(echoes) > 1 and issubclass(kind, Order):
                named = listing([f'"{echo}"' for echo in echoes])
                cause = f"{named} cannot {'both' if len(echoes) == 2 else 'all'} stand."
                first.item = asking(echoes[-1], cause, kind, echoes)
            new = [each for each in new if each not in others]
        return new

    def _install(self, sequence: Sequence[Item], new: Sequence[New]) -> None:
        """An order that stood keeps its seal. A new question notes how its mend stands to the others."""
        answer, sealed = self.answer, list(self.before.orders)
        earlier = {type(item).__name__ for item in sequence if isinstance(item, Order) and item in sealed}
        earlier -= {type(each.item).__name__ for each in new}
        manners = {each.item: each.manner for each in new if isinstance(each.item, Question)}
        answer.orders, answer.questions = [], []
        for item in sequence:
            if isinstance(item, Order):
                answer.orders.append(sealed.pop(sealed.index(item)) if item in sealed else item)
                continue
            manner = (
                item.manner
                if item not in manners
                else manners[item]
                if item.resembles in earlier or item.kind == "draft"
                else "mend"
            )
            if all((each.line, each.cause) != (item.line, item.cause) for each in answer.questions):
                answer.questions.append(item.model_copy(update={"at": len(answer.orders), "manner": manner}))
        if not any(question.kind == "draft" for question in answer.questions):
            answer.draft = []

    def _ask_what_is_left(self) -> None:
        answer = self.answer
        emptied = any(line.cancels for line in self.lines) and not (
            answer.orders or answer.passed or answer.questions
        )
        if emptied and self.target.call and not self.ask.choices:
            cause = "That leaves you no orders for this call. Do you pass?"
            answer.questions.append(Question(line="", cause=cause, fixes=("pass",), kind="whole"))

    def _changes(self, old: Sequence[Item], new: Sequence[New]) -> list[Change]:
        before, answer = self.before, self.answer
        gone = [order.echo for order in before.orders] + (["pass"] if before.passed else [])
        come = [order.echo for order in answer.orders] + (["pass"] if answer.passed else [])
        for echo in list(gone):
            if echo in come:
                gone.remove(echo)
                come.remove(echo)
        changes = []
        for each in new:
            replaced = (item.echo for at in each.displaces if isinstance(item := old[at], Order))
            was = next((echo for echo in replaced if echo in gone), None)
            if was and isinstance(each.item, Order) and each.item.echo in come:
                changes.append(Change(answer.heading, was, each.item.echo))
                gone.remove(was)
                come.remove(each.item.echo)
        return (
            changes
            + [Change(answer.heading, "", echo) for echo in come]
            + [Change(answer.heading, echo, "") for echo in gone]
        )


def _in_sequence(answer: Answer) -> list[Item]:
    """A fault of the whole answer is left out, since it is found afresh each time."""
    questions = [
        (question.at, 0, question)
        for question in answer.questions
        if question.kind != "whole" and question.line
    ]
    orders = [(at, 1, order) for at, order in enumerate(answer.orders)]
    items: list[tuple[int, int, Item]] = [*questions, *orders]
    return [item for _, _, item in sorted(items, key=lambda each: each[:2])]
