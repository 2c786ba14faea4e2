"""Telling prose that names something in the game, and so must be asked about, from prose that does not."""

import re
from collections.abc import Sequence
from functools import cached_property

from ..agenda.checks import meant
from ..agenda.save import Question
from ..grammar.mentions import mentions
from ..grammar.parsing import LONGEST_LINE, Doubt, exactly
from ..grammar.patterns import name_kinds
from ..grammar.printing import usage
from ..grammar.resembling import anywhere, as_a_whole
from ..grammar.understanding import understand
from ..grammar.vocabulary import hedges, vocabulary
from ..grammar.words import fold, plain
from ..model import Refused
from ..orders import Condition, FreeText, Order, Standing
from ..steps import Ask
from .call_words import CallWords
from .cues import only_confides
from .keywords import misspelt_keyword
from .lines import Line
from .remarks import has_telling_words, is_remark, speaks_to_a_nation

_QUOTE_IT = " To {} the line as it is, put it in double quotes."


def asking(line: str, cause: str, kind: type[Order] | None = None, fixes: Sequence[str] = ()) -> Question:
    return Question(line=line, cause=cause, fixes=tuple(fixes), resembles=kind.__name__ if kind else "")


class Doubter:
    """Asks about the prose of one section. `others` are all the seat's calls, open and coming."""

    def __init__(self, words: CallWords, others: Sequence[Ask], beside: Sequence[Line] = ()) -> None:
        self.beside = beside
        self.words, self.others, self.names = words, others, words.view.names
        self.early = bool(words.ask and words.ask.early)
        sealed = bool(words.ask and words.ask.sealed)
        self.advice = _QUOTE_IT.format("send" if sealed else "publish") if words.text else ""

    @cached_property
    def foreign(self) -> list[type[Order]]:
        """The order types of other calls. Among free text only the secret ones matter."""
        others = (kind for kind in self.words.every_kind if kind not in self.words.kinds)
        return [kind for kind in others if kind.secret or not self.words.text]

    @cached_property
    def secret(self) -> list[type[Order]]:
        return [
            kind
            for kind in (*self.words.kinds, *self.foreign)
            if kind.secret or issubclass(kind, Standing) or (self.early and issubclass(kind, Condition))
        ]

    def about_prose(self, line: str) -> Question | None:
        """Outside free text, a line is harmless only if it names nothing and resembles no order."""
        if only_confides(line):
            return None
        if isinstance(noted := self.words.noted(line), Doubt):
            return asking(line, noted.cause, noted.kind, noted.fixes)
        words, found = self.words, self.words.understand(line)
        doubt = found if isinstance(found, Doubt) else Doubt[Order]("", 0)
        exact = words.parse(line)
        if (
            isinstance(exact, Doubt)
            and exact.kind
            and not doubt.fixes
            and exact.evidence > doubt.evidence
            and not hedges(line)
        ):
            doubt = exact
        if question := self._near_keyword(line):
            return question
        if not doubt.fixes and (misplaced := self._misplaced_order(line)):
            return misplaced
        if not doubt.fixes and self._is_remark(line):
            return None
        if doubt.fixes or (doubt.kind and doubt.evidence > 1 and self._names_something(line)):
            return self._unread(line, doubt)
        if self._names_something(line):
            return self._unread(line, doubt) if doubt.kind in words.asked else self._no_order(line)
        return None

    def _is_remark(self, line: str) -> bool:
        given = [order for each in self.beside for order in each.orders]
        answered = any(each.answers for each in self.beside)
        if (
            not answered
            or FreeText.evident(line)
            or (self.words.names_in(line) and not speaks_to_a_nation(line))
        ):
            return False
        return is_remark(line, self.words, given)

    def _names_something(self, line: str) -> bool:
        texts: list[type[FreeText]] = [FreeText, *(ask.text for ask in self.others if ask.text)]
        if self.words.names_in(line) or any(text.evident(line) for text in texts):
            return True
        return has_telling_words(line, self.words)

    def about_text(self, line: str) -> Question | None:
        """Among free text, a line is held back only if it may be an order, or give a secret away."""
        if len(line) > LONGEST_LINE:
            return asking(f"{line[:60]}...", f"A line may have up to {LONGEST_LINE} characters. Break it up.")
        words = self.words
        if isinstance(noted := words.noted(line), Doubt):
            return asking(line, noted.cause, noted.kind, noted.fixes)
        if isinstance(elsewhere := exactly(line, self.foreign, self.names), list):
            return self._misplaced(line, type(elsewhere[0]))
        found = words.understand(line) if words.mentions(line).words else None
        if isinstance(found, Doubt) and found.missing and found.kind in words.asked:
            return self._unread(line, found)
        if kind := self._resembled(line, self.foreign):
            return self._misplaced(line, kind)
        if kind := self._resembled(line, words.kinds) or self._told_in_prose(line):
            return self._unread(line, self._why_not(line, kind))
        if kind := self._secret_in_plain_words(line):
            return self._misplaced(line, kind)
        return self._near_keyword(line)

    def _resembled(self, line: str, kinds: Sequence[type[Order]]) -> type[Order] | None:
        """Amid other words an order takes more to show, unless it is a secret one."""
        is_move = self.words.text and self.words.text.evident(line)
        whole = as_a_whole(
            line, kinds, self.names, loosely=not is_move or bool(mentions(line, kinds, self.names).words)
        )
        if whole.evidence >= 2:
            return whole.kind
        inside = anywhere(line, kinds, self.names)
        return inside.kind if inside.evidence >= (2 if inside.kind in self.secret else 3) else None

    def _told_in_prose(self, line: str) -> type[Order] | None:
        """A sentence with the first word of one of the call's orders and a name for it is no mere move."""
        if self.words.text and self.words.text.evident(line):
            return None
        for kind in self.words.asked:
            found, lead = mentions(line, [kind], self.names), usage(kind).strip("[").split()[0].strip("?")
            named = any(name != self.words.seat for each, name in found.names if each in name_kinds(kind))
            if named and any(lead in vocabulary((kind,)).meanings(word) for word in found.words):
                return kind
        return None

    def _why_not(self, line: str, kind: type[Order]) -> Doubt[Order]:
        for doubt in (self.words.understand(line), self.words.parse(line)):
            if isinstance(doubt, Doubt) and doubt.kind is kind and (doubt.fixes or doubt.evidence > 1):
                return doubt
        return Doubt("This seems to have an order in it, which needs a line to itself.", 0, kind)

    def _secret_in_plain_words(self, line: str) -> type[Order] | None:
        """`my chit: assault` gives a secret away, though one word of it is all that we know."""
        labelled = re.fullmatch(r"(?:\S+ ){0,3}\S+?(?::| is| =) (.{1,80})", line)
        found = exactly(labelled[1], self.secret, self.names) if labelled else None
        if not isinstance(found, list) and self.words.text and not self.words.text.evident(line):
            found = understand(line, self.secret, self.names, self.words.own_names, explain=False)
        return type(found[0]) if isinstance(found, list) else None

    def split_secret(self, before: str, line: str) -> Question | None:
        """A sealed order in the middle of a paragraph, wrapped so that neither line shows it."""
        seam = " ".join([*before.split()[-3:], *line.split()[:5]])
        sealed = isinstance(exactly(seam, self.secret, self.names), list)
        if (
            not (sealed or anywhere(seam, self.secret, self.names).evidence >= 3)
            or '"' in seam
            or "“" in seam
        ):
            return None
        return asking(line, f'"{seam}" looks like a sealed order, so it was not taken.{self.advice}')

    def _near_keyword(self, line: str) -> Question | None:
        if near := misspelt_keyword(line, among_text=bool(self.words.text)):
            return asking(line, f'Did you mean "{near}"? It needs a line to itself.', fixes=[near])
        if self.early and fold(line).startswith("unless "):
            known = [
                each.example for each in self.words.kinds if issubclass(each, Condition) and each.example
            ]
            example = f' One that it can is "{known[0]}".' if known else ""
            return asking(line, f"The judge cannot watch for this condition.{example}{self.advice}")
        return None

    def _example(self, kind: type[Order] | None) -> str:
        words = self.words
        example = kind.example_for(words.view, words.seat, words.ask) if kind and words.ask else ""
        return f' An order of this kind is "{example}".' if example else ""

    def _unread(self, line: str, doubt: Doubt[Order]) -> Question:
        refusals = {fix: self._refusal(fix) for fix in doubt.fixes}
        fixes = [fix for fix, refusal in refusals.items() if not refusal]
        if refusals and not fixes:
            cause = f'{doubt.cause} If it means "{doubt.fixes[0]}": {refusals[doubt.fixes[0]]}'
            return asking(line, cause + self.advice, doubt.kind)
        example = "" if fixes else self._example(doubt.kind)
        return asking(line, doubt.cause + example + self.advice, doubt.kind, fixes)

    def _refusal(self, fix: str, ask: Ask | None = None) -> str:
        """Why the rules would not take a line that might be offered; empty if they would."""
        words, ask = self.words, ask or self.words.ask or Ask(name="")
        found = understand(fix, list(dict.fromkeys([*ask.kinds, *words.kinds])), self.names, words.own_names)
        try:
            for order in found if isinstance(found, list) else ():
                meant(order, words.view, words.seat, ask)
        except Refused as refusal:
            return str(refusal)
        return ""

    def _no_order(self, line: str) -> Question:
        texts = [ask for ask in self.others if ask.text and ask.text.evident(line)]
        if texts and not self.words.names_in(line):
            cause = "This looks like a move, but stands under no heading that takes one."
            return asking(line, cause, fixes=[f"{ask.heading}: {line}" for ask in texts])
        moves = [kind for kind in self.words.asked if "->" in usage(kind)]
        if moves and re.search(r"\S (?:->|to) \S", plain(line)) and len(line.split()) <= 5:
            return asking(
                line, f"This looks like a move, but a name in it is wrong.{self._example(moves[0])}", moves[0]
            )
        return asking(
            line, 'This names something in the game, but is no order that the judge knows. "help" lists them.'
        )

    def _misplaced_order(self, line: str) -> Question | None:
        others = [kind for kind in self.words.every_kind if kind not in self.words.kinds]
        found = understand(line, others, self.names, self.words.own_names, explain=False)
        return self._misplaced(line, type(found[0])) if isinstance(found, list) else None

    def _misplaced(self, line: str, kind: type[Order]) -> Question:
        homes = [ask for ask in self.others if kind in ask.kinds]
        if not (homes := homes[:1] if homes and homes[0].dated else homes):
            return asking(
                line, f"This looks like an order for a call that is not open to you.{self.advice}", kind
            )
        whole = isinstance(understand(line, [kind], self.names, self.words.own_names), list)
        cause = (
            f"This looks like an order for the {homes[0].name} call, so it needs that heading.{self.advice}"
        )
        cause += " Alone under it, it is your whole answer to that call." if kind.incidental else ""
        fixes = [f"{ask.heading}: {line}" for ask in homes if whole and not self._refusal(line, ask)]
        return asking(line, cause, kind, fixes)
