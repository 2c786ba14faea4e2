"""The orders that one call takes from one seat, and what a line says in their terms."""

import re
from collections.abc import Sequence
from functools import cache, cached_property

from ..agenda.agenda import Agenda
from ..grammar.mentions import Gazetteer, Mentions, Span, mentions
from ..grammar.parsing import Doubt, exactly
from ..grammar.patterns import Fixed, Nested, leaves
from ..grammar.printing import write
from ..grammar.understanding import understand
from ..grammar.vocabulary import vocabulary
from ..grammar.words import bare, name_key, tokens
from ..model import Refused, Seat
from ..orders import Action, Condition, FreeText, Order, Standing
from ..steps import PREPOSITIONS, Ask
from .noting import Noter


@cache
def verbs_of(kind: type[Order]) -> frozenset[str]:
    """The words of its forms that say what it does."""
    words = (
        word for leaf in leaves(Nested((kind,)), set()) if isinstance(leaf, Fixed) for word in leaf.words
    )
    return frozenset(word for word in words if len(word) > 2 and word not in (*PREPOSITIONS, "the", "and"))


@cache
def _typed(kinds: tuple[type[Order], ...]) -> tuple[list[type[Order]], list[type[Order]]]:
    """All but free text, and those of them that belong to no call."""
    typed = [kind for kind in kinds if not issubclass(kind, FreeText)]
    return typed, [kind for kind in typed if issubclass(kind, Action | Standing | Condition)]


class CallWords:
    """Reads single lines for one seat and one call. `ask` is `None` where no call can take them."""

    def __init__(self, agenda: Agenda, seat: Seat, ask: Ask | None) -> None:
        self.view, self.seat, self.ask = agenda.view(seat), seat, ask
        self.text = ask.text if ask else None
        self.asked = ask.kinds if ask else ()
        self.every_kind, anytime = _typed(tuple(agenda.ruleset.orders_in(self.view)))
        self.kinds = list(dict.fromkeys([*self.asked, *anytime]))
        self.own_names: Sequence[str] = self.view.seats.get(seat, ())
        self._has_answered = seat in agenda.save.previous
        self.turn = frozenset(bare(self.view.turn).split())
        self.parse, self.understand = cache(self._parse), cache(self._understand)
        self.mentions = cache(self._mentions)
        self.notation = agenda.ruleset.notation(self.view, seat)
        self._noter = Noter(self.notation, self.view, ask) if self.notation else None
        self.noted = cache(self._noter.read) if self._noter else lambda line: None
        """What the game's own notation makes of a line; `None` if it does not know it."""

    def _parse(self, line: str) -> list[Order] | Doubt[Order]:
        return self.noted(line) or self._noted_again(exactly(self.in_full(line), self.kinds, self.view.names))

    def _understand(self, line: str, *, explain: bool = True) -> list[Order] | Doubt[Order]:
        if noted := self.noted(line):
            return noted
        found = understand(self.in_full(line), self.kinds, self.view.names, self.own_names, explain=explain)
        found = list(found.readings[0]) if isinstance(found, Doubt) and self._alike(found.readings) else found
        return self._noted_again(found)

    def _noted_again(self, found: list[Order] | Doubt[Order]) -> list[Order] | Doubt[Order]:
        """What the forms have read goes through the game's notation too, which may know what is left out."""
        if not self.notation or isinstance(found, Doubt):
            return found
        return self.noted("; ".join(map(self.echo, found))) or found

    def _alike(self, readings: Sequence[Sequence[Order]]) -> bool:
        """Do several wordings come to the same orders?"""
        try:
            meant = {
                tuple(real for order in each for real in order.meant(self.view, self.seat))
                for each in readings
            }
        except Refused:
            return False
        return len(meant) == 1

    def _mentions(self, line: str) -> Mentions:
        return mentions(self.in_full(line), self.kinds, self.view.names)

    def in_full(self, line: str) -> str:
        """The line without the abbreviations of the game's own notation."""
        return self.notation.in_full(line) if self.notation else line

    def is_guess(self, orders: Sequence[Order]) -> bool:
        return bool(self._noter and self._noter.guessed.intersection(orders))

    def exact(self, line: str) -> list[Order]:
        return found if isinstance(found := self.parse(line), list) else []

    def orders(self, line: str) -> list[Order]:
        """The line's orders, however it words them. Among free text it must use an order's own verb."""
        exact = self.exact(line)
        if len(exact) == 1 and self.echo(exact[0]) == line:
            return exact
        if not line or (self.text and not exact and not self.mentions(line).words):
            return []
        return found if isinstance(found := self.understand(line, explain=False), list) else []

    def is_any_order(self, line: str) -> bool:
        """Is it exactly an order, for this call or another?"""
        return isinstance(self.noted(line) or exactly(line, self.every_kind, self.view.names), list)

    def echo(self, order: Order) -> str:
        return order.echo or write(order, self.view.names)

    def names_in(self, line: str) -> list[str]:
        """The ids of all that the line names, in order, but for the seat itself."""
        return list(dict.fromkeys(name for _, name in self.mentions(line).names if name != self.seat))

    @cached_property
    def gazetteer(self) -> Gazetteer:
        return Gazetteer(vocabulary(tuple(self.kinds)), self.view.names)

    def _spans(self, line: str) -> list[Span]:
        return [span for span in self.gazetteer.evident(line) if ("seat", self.seat) not in span.meanings]

    def typed_names(self, line: str) -> list[str]:
        """All that the line names, as it is typed, but for the seat itself."""
        parts = tokens(line)
        return [line[parts[span.first].start : parts[span.after - 1].end] for span in self._spans(line)]

    def names_only(self, line: str, orders: Sequence[Order]) -> bool:
        """Is all that the line names in these orders? "The tank" may be either side's."""
        known = {name for order in orders for name in self.names_in(self.echo(order))}
        return all(
            any(name in known for _, name in span.meanings) for span in self._spans(self.in_full(line))
        )

    def kinds_with(self, word: str) -> list[type[Order]]:
        """The call's order types to which this word belongs."""
        return [kind for kind in self.asked if mentions(word, [kind], self.view.names).words]

    def is_own_name(self, line: str) -> bool:
        return bare(line) in map(name_key, self.own_names)

    def without_own_name(self, words: str) -> str:
        names = sorted(map(name_key, self.own_names), key=len, reverse=True)
        return re.sub(rf"\b(?:{'|'.join(map(re.escape, names))})\b", "we", words) if names else words

    @cached_property
    def label_words(self) -> frozenset[str]:
        """The words that a plain "My orders for March:" may have beyond the common ones."""
        names = [*self.own_names, self.ask.heading if self.ask else ""]
        verbs = {word for kind in self.asked for word in verbs_of(kind)}
        first = () if self._has_answered else ("1", "1st")
        return self.turn.union(verbs, first, (word for name in names for word in bare(name).split()))
