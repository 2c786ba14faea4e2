"""Where a message's orders go among those that stand: what each replaces, and when that must be asked."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from rapidfuzz import fuzz

from ..agenda.save import Manner, Question
from ..grammar.patterns import name_kinds
from ..grammar.printing import usage
from ..grammar.words import fold, listing
from ..orders import FreeText, Order
from ..regex import regex
from .call_words import CallWords

Item = Order | Question
_TEXT = "free text"
_NAME = regex(r"\b[A-Z][a-z]{2,}")


@dataclass(eq=False)
class New:
    """An order or a question from this message, and the places of the earlier items that it displaces."""

    item: Item
    manner: Manner = ""
    displaces: list[int] = field(default_factory=list)


class Placer:
    """Lays one message over one answer. `old` is that answer's orders and questions in their sequence."""

    def __init__(self, old: Sequence[Item], words: CallWords, *, rest_stands: bool) -> None:
        self.old, self.words, self.rest_stands = old, words, rest_stands
        self.chosen = {type(choice) for choice in words.ask.choices} if words.ask else set()
        self.gone: set[int] = set()
        """The places of what is cancelled or settled."""
        self.kept: Sequence[Order] = ()
        """Orders that the message says still stand, so that no new one is their rival."""
        self.inferred = False

    def subject(self, order: Order) -> str:
        return "the choice" if type(order) in self.chosen else order.subject()

    def _standing(self) -> dict[int, Order]:
        return {
            at: item for at, item in enumerate(self.old) if isinstance(item, Order) and at not in self.gone
        }

    def place(self, new: list[New]) -> list[New]:
        """Fill in what each displaces. Orders that could mean "instead" or "as well" become a question."""
        groups: dict[str, list[tuple[New, Order]]] = {}
        for each in new:
            if isinstance(each.item, Order):
                groups.setdefault(self.subject(each.item), []).append((each, each.item))
        self._mend([pair for group in groups.values() for pair in group])
        corrects = any(self.subject(order) in groups for order in self._standing().values())
        for subject, group in groups.items():
            rivals = {at: order for at, order in self._standing().items() if self.subject(order) == subject}
            entries, orders = [each for each, _ in group], [order for _, order in group]
            rivals = {at: order for at, order in rivals.items() if order not in self.kept or order in orders}
            if subject == _TEXT:
                question = self._text(entries, orders, rivals)
            elif rivals:
                question = self._same_subject(entries, orders, rivals)
            else:
                question = None if corrects else self._new_subject(entries, orders)
            if question:
                entries[0].item = question
                new = [each for each in new if each not in entries[1:]]
        return new

    # Questions that an order settles

    def _mend(self, given: Sequence[tuple[New, Order]]) -> None:
        """An order settles the question that it best fits, or all on its kind if only one can stand."""
        questions = {
            at: q for at, q in enumerate(self.old) if isinstance(q, Question) and at not in self.gone
        }
        fresh = [(each, order) for each, order in given if not each.displaces]
        fits = sorted(
            (
                (self._fit(order, question), -n, at)
                for n, (_, order) in enumerate(fresh)
                for at, question in questions.items()
            ),
            reverse=True,
        )
        for fit, n, at in fits:
            each, order = fresh[-n]
            is_the_only_one = order.single and order.subject() == questions[at].resembles
            if (
                fit
                and at not in self.gone
                and (not each.displaces or questions[at].kind != "line" or is_the_only_one)
            ):
                each.displaces.append(at)
                each.manner = each.manner or questions[at].manner
                self.gone.add(at)

    def _fit(self, order: Order, question: Question) -> float:
        words, echo = self.words, order.echo
        if echo in (*question.fixes, *question.lines) or f'"{echo}"' in " ".join(question.fixes):
            return 300
        if question.kind == "doubt":
            return (
                1 if order.echo in question.doubts or not question.doubts or len(question.doubts) == 1 else 0
            )
        likeness = fuzz.token_set_ratio(echo, question.line, processor=fold)
        if order in self.old and likeness < 100:
            return 0  # A repeat of what stands mends nothing.
        if isinstance(order, FreeText):
            return likeness if likeness >= 80 or _has_its_names(echo, question.line) else 0
        if type(order) in self.chosen and question.resembles in (kind.__name__ for kind in self.chosen):
            return 200
        refused = {each.subject() for each in words.orders(question.line)} - {type(order).__name__}
        if order.subject() in refused:
            return 200 + likeness
        named, same_kind = words.names_in(question.line), question.resembles == type(order).__name__
        if named and named[0] in words.names_in(echo):
            return 100 + likeness + same_kind
        open_to_any = not named or order.single or order.subject() == type(order).__name__
        return likeness + 1 if open_to_any and (same_kind or likeness >= 60) else 0

    # Orders that an order replaces

    def _same_subject(
        self, entries: list[New], orders: list[Order], rivals: dict[int, Order]
    ) -> Question | None:
        first, manners = orders[0], {each.manner for each in entries}
        if first.single and manners == {"as well"}:
            return self._only_one(first, next(iter(rivals.values())))
        if first.single or type(first) in self.chosen:
            self._replace(entries, orders, rivals)
        elif first.subject() == type(first).__name__ and name_kinds(type(first)):
            return self._in_a_list(entries, orders, rivals)
        elif manners == {"as well"}:
            self._add(entries, orders, rivals, again=True)
        elif "also" in manners and "->" not in usage(type(first)):
            return self._either(orders, list(rivals.values()))
        else:
            self._replace(entries, orders, rivals)
        return None

    def _in_a_list(
        self, entries: list[New], orders: list[Order], rivals: dict[int, Order]
    ) -> Question | None:
        """Orders with no subject of their own, such as declarations: the names in them tell what is meant."""
        manners, names = {each.manner for each in entries}, self.words.names_in
        repeated = [order for order in orders if order in rivals.values()]
        first_names = {name for order in orders for name in names(order.echo)[:1]}
        touched = {at: old for at, old in rivals.items() if first_names & set(names(old.echo))}
        if manners & {"also", "as well", "mend"}:
            self._add(entries, orders, rivals, again=False)
        elif manners & {"instead", "change"} and not touched:
            self._replace(entries, orders, rivals)
        elif touched and (self.rest_stands or not repeated):
            self._replace(entries, orders, touched)
        elif repeated and (len(repeated) < len(orders) or len(touched) == len(rivals) or any(manners)):
            self._replace(entries, orders, rivals)  # It is the whole list again.
        else:
            return self._either(orders, [old for old in rivals.values() if old not in orders])
        return None

    def _new_subject(self, entries: list[New], orders: list[Order]) -> Question | None:
        """ "Instead" with an order for another piece: instead of what?"""
        standing = self._standing()
        if not standing or any(
            each.displaces or each.manner not in ("instead", "change") for each in entries
        ):
            return None
        alike = {at: order for at, order in standing.items() if type(order) is type(orders[0])}
        if len(alike) == 1 and entries[0].manner == "instead":
            self._replace(entries, orders, alike)
            self.inferred = True
            return None
        new = "; ".join(order.echo for order in orders)
        fixes = [f"{new} instead of {order.echo}" for order in list((alike or standing).values())[:8]]
        cause = "It is not clear which order this takes the place of."
        return Question(line=new, cause=cause, fixes=(*fixes, f"as well: {new}"), kind="either")

    def _text(self, entries: list[New], orders: list[Order], rivals: dict[int, Order]) -> Question | None:
        """A line corrects the line for the same piece. Text that repeats a line is the whole text again."""
        manners = {each.manner for each in entries}
        if not rivals or manners & {"also", "as well", "mend"}:
            self._add(entries, orders, rivals, again=False)
            return None
        same = [
            [at for at, old in rivals.items() if old == new or _piece(old) == _piece(new) != ""]
            for new in orders
        ]
        repeats = any(order in rivals.values() for order in orders)
        whole = {at for places in same for at in places} == set(rivals) or repeats or "instead" in manners
        if all(len(places) == 1 for places in same) and (self.rest_stands or not repeats):
            for each, places in zip(entries, same, strict=True):
                each.displaces += places
        elif whole and not self.rest_stands:
            self._replace(entries, orders, rivals)
        else:
            return self._either(orders, list(rivals.values()))
        return None

    def _add(self, entries: list[New], orders: list[Order], rivals: dict[int, Order], *, again: bool) -> None:
        """Unless it is wanted `again`, an order that stands already is not given twice."""
        for each, order in zip(entries, orders, strict=True):
            each.displaces += [] if again else [at for at, old in rivals.items() if old == order][:1]

    def _replace(self, entries: list[New], orders: list[Order], rivals: dict[int, Order]) -> None:
        left = dict(rivals)
        for each, order in zip(entries, orders, strict=True):
            if (at := next((at for at, old in left.items() if old == order), None)) is not None:
                each.displaces.append(at)
                del left[at]
        for each in (each for each in entries if not set(each.displaces) & set(rivals)):
            each.displaces += [at for at in list(left)[:1] if left.pop(at) is not None]
        self.gone |= set(left)
        self.inferred |= bool(left)

    def _only_one(self, order: Order, rival: Order) -> Question:
        cause = f'This cannot stand beside "{rival.echo}". Send one order that says all that you mean.'
        return Question(line=order.echo, cause=cause, resembles=type(order).__name__)

    def _either(self, orders: Sequence[Order], rivals: Sequence[Order]) -> Question:
        lines = tuple(f'"{order.echo}"' if isinstance(order, FreeText) else order.echo for order in orders)
        named = listing([f'"{order.echo}"' for order in rivals[:3]] + (["the rest"] if rivals[3:] else []))
        cause = f"Is this instead of {named}, or as well?"
        line = "; ".join(order.echo for order in orders)
        return Question(line=line, cause=cause, fixes=("instead", "as well"), kind="either", lines=lines)

    def sequence(self, new: Sequence[New]) -> list[Item]:
        """A correction keeps its place. A message that repeats orders, or covers all, reorders them."""
        displaced = {at for each in new for at in each.displaces}
        places = [min(each.displaces, default=-1) for each in new]
        repeats = any(self.old[at] == each.item for each in new for at in each.displaces)
        if repeats or set(self._standing()) <= displaced:
            ordered = iter(sorted(place for place in places if place >= 0))
            places = [place if place < 0 else next(ordered) for place in places]
        following = len(self.old)
        for n in reversed(range(len(new))):
            following = places[n] = following if places[n] < 0 else places[n]
        kept = [(at, 1, item) for at, item in enumerate(self.old) if at not in displaced | self.gone]
        given = [(place, 0, each.item) for place, each in zip(places, new, strict=True)]
        return [item for _, _, item in sorted([*given, *kept], key=lambda each: each[:2])]


def _has_its_names(text: str, earlier: str) -> bool:
    """A move that is written again in other words keeps its leader and its places."""
    names = set(_NAME.findall(earlier))
    return len(names) > 1 and names == set(_NAME.findall(text))


def _piece(order: Order) -> str:
    return order.piece(order.text) if isinstance(order, FreeText) else ""
