"""What a member's line may be other than a command: a heading, an order, or a word for the open call."""

import re
from functools import cached_property

from ...engine import Ask, FreeText, Order, Refused, fold
from ...engine.catalog import find_seat
from ...engine.grammar.parsing import exactly
from ...engine.grammar.printing import write
from ...engine.grammar.resembling import anywhere, as_a_whole
from ...engine.grammar.words import bare
from ...engine.reading.keywords import keyword
from ...engine.reading.noting import Noter
from ...engine.reading.sections import Section, split
from ..game.hosted import HostedGame
from ..game.record import MAIN, Member


class Context:
    """The game around one message. Outside a game no line is an order."""

    def __init__(
        self, game: HostedGame | None = None, member: Member | None = None, agenda_id: int = MAIN
    ) -> None:
        self.game, self.member, self.agenda_id = game, member, agenda_id
        self.seat = (member.seat if member else None) or ""
        self._main = game.agenda() if game and self.seat else None
        self._answered = game.agenda(agenda_id) if game and self.seat else None
        self._exact: dict[str, bool] = {}

    @property
    def may_be_signed(self) -> bool:
        """Nobody signs what is typed at the keyboard or on the command line."""
        return bool(self.game and self.member and not self.game.host.is_local)

    @property
    def holds_seat(self) -> bool:
        """A deputy does not, and what it is told must not depend on the seat's votes or sealed orders."""
        return bool(self.seat and self.member and self.member.role == "player")

    @cached_property
    def ask(self) -> Ask | None:
        """What the open call wants of this seat."""
        return self._answered.asks().get(self.seat) if self._answered else None

    @property
    def takes_text(self) -> bool:
        return bool(self.ask and self.ask.text)

    @property
    def seals_text(self) -> bool:
        return bool(self.ask and self.ask.text and self.ask.sealed)

    @cached_property
    def _kinds(self) -> list[type[Order]]:
        kinds = self._main.ruleset.orders_in(self._main.view(self.seat)) if self._main else ()
        return [kind for kind in kinds if not issubclass(kind, FreeText)]

    @cached_property
    def _noter(self) -> Noter | None:
        if not self._main:
            return None
        view = self._main.view(self.seat)
        notation = self._main.ruleset.notation(view, self.seat)
        return Noter(notation, view, self._main.asks().get(self.seat)) if notation else None

    def _noted(self, line: str) -> object:
        return self._noter.read(line) if self._noter else None

    def seat_named(self, typed: str) -> str | None:
        try:
            return find_seat(self.game.record.seats, typed) if self.game else None
        except Refused:
            return None

    def is_order(self, line: str) -> bool:
        """Is it an order, a move or a pass, for this call or another? In quotation marks it is only told."""
        if not self._main or not line or line.startswith(('"', "“")):
            return False
        text = self.ask.text if self.ask and self.ask.text else FreeText
        return self.is_typed_order(line) or keyword(line) == "pass" or text.evident(line)

    def is_typed_order(self, line: str) -> bool:
        """Is it exactly one of the ruleset's orders, other than free text?"""
        if self._main and line not in self._exact:
            names = self._main.view(self.seat).names
            self._exact[line] = isinstance(self._noted(line) or exactly(line, self._kinds, names), list)
        return self._exact.get(line, False)

    def resembles_order(self, line: str) -> bool:
        if not self._main or not line:
            return False
        names = self._main.view(self.seat).names
        like = any(find(line, self._kinds, names).evidence >= 2 for find in (anywhere, as_a_whole))
        return like or bool(self._noted(line)) or keyword(line) in ("hold", "ready", "clear")

    def may_tell_orders(self, text: str) -> bool:
        """Has this seat orders that are yet to be shown, and does the text repeat one or read like one?"""
        answers = self._main.save.answers_of(self.seat) if self._main and self.holds_seat else ()
        echoes = [fold(order.echo) for answer in answers for order in answer.orders]
        telling = [re.findall(r"\w{3,}", echo) for echo in echoes]
        repeats = any(len(words) > 1 and all(word in fold(text) for word in words) for words in telling)
        return repeats or (bool(echoes) and self.resembles_order(text))

    def _heading(self, line: str) -> Section | None:
        agenda = self.game.agenda() if self.game else None
        calls = agenda.ruleset.calls_in(agenda.view(self.seat or None)) if agenda else {}
        return next(iter(split([line], calls, "", lambda _: False)[1:]), None)

    def names_call(self, line: str) -> bool:
        return self._heading(line) is not None

    def has_heading(self, line: str) -> bool:
        """Does it begin with the very name of a call?"""
        section = self._heading(line) if ":" in line else None
        return bool(section and not section.misspelt)

    def is_heading(self, line: str) -> bool:
        """Beyond doubt: `land:` is one, and `Land: we should talk` may be a part of a message."""
        section = self._heading(line) if ":" in line and self.seat else None
        if not section or section.misspelt:
            return False
        return all(keyword(each) or self.is_order(each) for each in section.lines)

    def is_for_the_rules(self, line: str) -> bool:
        """No command may take such a line for its own text, and publish it."""
        return bool(line and self.seat) and (self.is_order(line) or self.names_call(line))

    def answers_call(self, line: str) -> bool:
        """Does the open call offer this line? `log` is still a command where a choice is Logroño."""
        if not (self.ask and self._answered):
            return False
        names, typed = self._answered.view(self.seat).names, bare(line)
        if typed in ("accept", "agree", "i agree") and self._offers_yes:
            return True
        if typed == "accept" and self.has_questions:
            return True
        found = exactly(line, self.ask.kinds, names)
        words = bare(write(found[0], names)).split() if isinstance(found, list) else []
        return bool(words) and (typed in words or not any(word.startswith(typed) for word in words))

    @property
    def expects_yes(self) -> bool:
        """Would `yes`, `no` or `done` mean something to the seat's calls?"""
        return self.has_questions or self._offers_yes

    @property
    def has_questions(self) -> bool:
        if not self._answered:
            return False
        save = self._answered.save
        answers = [*(frame.answers.get(self.seat) for frame in save.agenda), *save.ahead.get(self.seat, ())]
        return bool(save.questions.get(self.seat)) or any(answer and answer.questions for answer in answers)

    @property
    def _offers_yes(self) -> bool:
        if not (self.ask and self._answered):
            return False
        names = self._answered.view(self.seat).names
        return any(choice.agrees() is not None for choice in self.ask.choices) or any(
            isinstance(exactly(word, self.ask.kinds, names), list) for word in ("yes", "no")
        )
