"""Corrections in prose, read against the orders that stand: "cancel the tank", "Baden, not Hesse"."""

import re
from collections.abc import Sequence
from dataclasses import replace

from ..agenda.save import Manner, Question
from ..grammar import english
from ..grammar.framing import without_request_mark
from ..grammar.vocabulary import spelt_out
from ..orders import Order
from ..regex import regex
from . import courtesy, cues
from .altering import renamed, renumbered, substituted, without
from .call_words import CallWords
from .everyone import speaks_of_all
from .lines import Fate, Line
from .referring import leads_with, matching, stems_of

_POLITE = regex(
    r"^(?:(?:oh|ah|oops|sorry|ok|okay|so|and|actually|please|can you|could you|whoops|just(?= (?:cancel"
    r"|drop|scrap|change|make|add))"
    r"|if it(?:['’]s| is) not too late)\W+)+"
    r"|(?:,? (?:please|sorry|thanks|any ?more|after all))+\W*$|[.!]+$| (?:will do|is (?:enough"
    r"|plenty))(?=, not )",
    re.I,
)
_CANCELS = regex(
    r"(?:let['’]s |i(?:['’]d| would) like to |i want to )?(?:cancel|scrap|scratch|drop|remove|delete"
    r"|strike|forget(?: about)?|ignore|disregard|undo|retract"
    r"|rescind|skip|bin|belay|scrub|nix|axe|ditch|junk|abort|tear up"
    r"|(?:i|we)(?:['’]ve| have)? decided (?:not to|against)"
    r"|withdraw|call off|take back|never ?mind|leave out|(?:i |we )?(?:don['’]t|do not"
    r"|won['’]t)(?: want(?: to)?| be)?|not|no|(?:take|cross|leave)(?=.* (?:off|out)\b)):? "
    r"(?P<old>.+?)(?: (?:off|out)(?: of)?(?: (?:the|my) (?:list(?: of \w+)?|\w+s))?)?",
    re.I,
)
_REPLACES = [
    regex(each, re.I)
    for each in (
        r"(?P<new>.+?),? (?:instead of|rather than|in place of|and not) (?P<old>.+)",
        r"(?:the|that|those) (?P<thing>\w+) (?:should (?:be|go)|is|are|(?:is|are|was|were) meant) "
        r"(?:for|to|at|on|in) (?P<new>.+?),? not (?:(?:for|to|at|on|in) )?(?P<old>.+)",
        r"(?:i want )?(?P<new>.+?)(?:,| [-–—]) not (?P<old>.+)",
        r"(?P<new>\S+(?: \S+)?)(?<!\bdo)(?<!\bwill)(?<!\bshould)(?<!\bis) not (?P<old>\S+(?: \S+)?)",
        r"(?P<old>.+?) (?:was|is) (?:a typo|a mistake|wrong)[,;:] (?:i meant|make it) (?P<new>.+)",
        r"(?P<old>.+?) should (?:have been|read) (?P<new>.+)",
        r"(?P<new>.+?) \((?:was|not|instead of) (?P<old>[^()]+)\)",
        r"not (?P<old>.+?),? but (?P<new>.+)",
        r"(?:instead of|not) (?P<old>.+?)[,:] (?:i meant? |make (?:it|that) )?(?P<new>.+)",
        r"(?:i|we)(?:['’]d| would)? (?:rather|prefer)(?: to)?(?: have| play| use| take"
        r"| go with)? (?P<new>.+?) (?:than|over) (?P<old>.+)",
        r"(?:change|switch) (?P<old>.+?) (?:to|into) (?P<new>.+)",
        r"(?:replace|swap) (?P<old>.+?) (?:with|by|for) (?P<new>.+)",
    )
]
_ALTERS = regex(
    r"(?:(?:change|switch|move|shift|redirect|put|make|stop|halt|cut|reduce|raise|increase|bump)"
    r" (?P<old>.+?)(?:['’]s \w+)?(?: down| up| back)? (?:to|at|on|an?)"
    r"|(?P<subject>.+?)(?:['’]s \w+)? (?:(?:was|is) (?:meant|supposed) (?:for|to (?:be|go)(?: at| on| to"
    r"| in| with| against)?)|should (?:be|read|(?:only )?go (?:only )?as far as)"
    r"|(?:belongs|(?:is|would be) better(?: off)?) (?:at|on|in)"
    r"|is actually)"
    r"|(?:change|switch)(?: me| us)? to|(?:it |that )?should (?:be|have been)) (?P<new>.+)",
    re.I,
)
_PREFERS = regex(r"(?:i|we)(?:['’]d| would) (?:rather|prefer)(?: to)?(?: have| take)? (?P<new>.+)", re.I)
_MEANT_FOR = regex(r"(?P<new>.+?) for (?P<old>.+)", re.I)
_STAYS_AFTER_ALL = regex(
    r"(?P<old>.+?) (?:had better not|should not|shouldn['’]t|will not|won['’]t|does not|doesn['’]t|is not to)"
    r" (?:move|go|march|sail)(?: anywhere)?",
    re.I,
)
_ADDS = regex(
    r"(?:i(?:['’]d| would) like to |i want to )?"
    r"(?:add|tack on|throw in|stick|pop)"
    r" (?P<new>.+?)(?: (?:to|on|onto) (?:that|it|there|(?:the|my) (?:list|\w+s)))?"
    r"(?:,? (?:as well as|in addition to|alongside) .+)?",
    re.I,
)
_DEFAULT = regex(r"\bdefault\b")


def _has_digit(text: str) -> bool:
    return any(letter.isdigit() for letter in text)


def _without_link(text: str, echo: str) -> str:
    """ "On Hesse" goes on from "declare war on Baden", but "against Hesse" not from "ally with Baden"."""
    link, _, rest = text.partition(" ")
    return rest if link.lower() in english.PREPOSITIONS and link.lower() in echo.split() else text


class Corrector:
    """Reads the corrections of one section. `standing` are the orders from earlier mails."""

    def __init__(self, words: CallWords, standing: Sequence[Order]) -> None:
        self.words, self.standing = words, standing

    def reads(self, text: str) -> bool:
        """Is it shaped as a correction, or as an order for everyone?"""
        everyone = not self.words.text and speaks_of_all(text)
        cancels = self.standing and _CANCELS.fullmatch(_POLITE.sub("", text))
        return bool(everyone or cancels or self._kept(text) is not None or self.replaces(text))

    def tried(self, line: Line) -> Line:
        """A copy of the line as it would be read with nothing above it."""
        self.correct(copy := replace(line), ())
        return copy

    def replaces(self, text: str) -> bool:
        """Does the whole sentence put something in the place of an order that stands?"""
        manner, text = self._cued(text)
        return bool(self.standing and self._replacement(_POLITE.sub("", text), self.standing, manner))

    def adds(self, text: str) -> bool:
        manner, text = self._cued(text)
        return bool(self.standing and self._addition(_POLITE.sub("", text), manner))

    def _cued(self, text: str) -> tuple[Manner, str]:
        return cues.manner_of(without_request_mark(self.words.in_full(courtesy.postscript(text) or text)))

    def correct(self, line: Line, above: Sequence[Line]) -> None:
        """Read the line as a correction, if it is one, of an order above it or of one that stands."""
        written = [order for each in above for order in each.orders]
        if line.orders:
            if line.manner in ("instead", "change") and above and above[-1].cancels and not above[-1].orders:
                line.manner = "mend"  # "Forget the tank, two infantry instead."
            elif line.manner in ("instead", "change"):
                self._overrule(line, above, written)
            elif not line.manner and (old := self._meant_again(line)):
                line.cancels, line.inferred = old, True
            return
        if line.fate is Fate.COURTESY or line.keyword or line.manner or line.cancels_standing is not None:
            return
        if line.passes and not line.passes.only:
            return
        if (kept := self._kept(line.text, above)) is not None:
            line.fate, line.keeps, line.manner = Fate.TAKEN, kept, "rest stands"
            return
        manner, text = self._cued(line.text)
        text, known = _POLITE.sub("", text), [*written, *self.standing]
        if (preferred := _PREFERS.fullmatch(text)) and above and above[-1].cancels and not above[-1].orders:
            orders = self.words.orders(preferred["new"]) or self._bought(preferred["new"])
            line.fate, line.orders, line.manner = Fate.TAKEN if orders else Fate.PROSE, orders, "mend"
            return
        if added := self._addition(text, manner):
            line.fate, line.orders, line.manner, line.inferred = Fate.TAKEN, added, "as well", True
            return
        found = self._replacement(text, known, manner) or self._cancellation(
            line, text if not line.passes else line.text, known
        )
        if found:
            old, line.orders = found
            line.fate, line.passes, line.manner = (
                Fate.TAKEN,
                None,
                "instead" if line.orders and not old else "",
            )
            line.inferred |= not line.orders and any(order in written for order in old)
            self._drop(line, old, above)
        elif line.fate is Fate.TAKEN and not line.passes:
            line.fate = Fate.PROSE

    def _kept(self, text: str, above: Sequence[Line] | None = None) -> list[Order] | None:
        """The orders that "the tank move is fine" speaks of. It is `None` if the line says no such thing."""
        said = cues.affirmed(_POLITE.sub("", spelt_out(self.words.in_full(text)))) if self.standing else None
        if not said or not (old := matching(self.words, said.what, self.standing)):
            return None
        if not said.alone or above is None:
            return old if stems_of(said.what) else []
        gone = [order for line in above for order in line.cancels]
        left = [order for order in self.standing if order not in gone]
        left += [order for line in above for order in line.orders]
        return [] if gone and left and matching(self.words, said.what, left) == left else None

    def _meant_again(self, line: Line) -> list[Order]:
        """ "Put the farm on E6" speaks of the farm that is on order, and orders no second one."""
        said = _ALTERS.fullmatch(_POLITE.sub("", line.text))
        if not (said and len(line.orders) == 1 and (said["old"] or "").lower().startswith(("the ", "that "))):
            return []
        old = [
            each
            for each in matching(self.words, said["old"], self.standing)
            if type(each) is type(line.orders[0])
        ]
        return old if len(old) == 1 and old != list(line.orders) else []

    def _drop(self, line: Line, old: Sequence[Order], above: Sequence[Line]) -> None:
        line.cancels = [order for order in old if order in self.standing]
        for each in above:
            each.orders = [order for order in each.orders if order not in old]

    def _overrule(self, line: Line, above: Sequence[Line], written: Sequence[Order]) -> None:
        """ "No, wait, X" takes the place of the order on its subject above, or else of the one just above."""
        old = [order for order in written if any(self._rivals(order, new) for new in line.orders)]
        if written and not old and _DEFAULT.search(self.words.echo(written[-1])):
            line.manner = ""  # A default is there to be changed.
        elif written and not old:
            cause = f'It is not clear whether this takes the place of "{self.words.echo(written[-1])}".'
            new = "; ".join(map(self.words.echo, line.orders))
            fixes = (f"{new} instead of {self.words.echo(written[-1])}", f"as well: {new}")
            line.ask(Question(line=line.text, cause=cause, fixes=fixes))
        elif old:
            line.manner = ""
            self._drop(line, old[-1:] if old[-1].subject() == type(old[-1]).__name__ else old, above)

    def _rivals(self, one: Order, other: Order) -> bool:
        chosen = {type(choice) for choice in self.words.ask.choices} if self.words.ask else set()
        return one.subject() == other.subject() or {type(one), type(other)} <= chosen

    def _cancellation(
        self, line: Line, text: str, known: Sequence[Order]
    ) -> tuple[list[Order], list[Order]] | None:
        if halted := _STAYS_AFTER_ALL.fullmatch(text):
            old = matching(self.words, halted["old"], known) if self.words.names_in(halted["old"]) else []
            return (old, []) if len(old) == 1 and re.search(r"[-=]>| to ", self.words.echo(old[0])) else None
        cancel = _CANCELS.fullmatch(text)
        if not cancel or not (old := matching(self.words, cancel["old"], known)):
            return None
        named = [order for order in old if leads_with(self.words, order, cancel["old"])]
        if re.search(r"(?i)\b(?:move|march)\b", cancel["old"]) and len(old) > 1:
            named = named or [order for order in old if "->" in self.words.echo(order)]
        old = named or old
        if not (named or stems_of(cancel["old"])) and (len(known) > 1 or not self.standing):
            return None  # "Cancel that" is a guess unless only one order could be meant.
        if len(old) > 1:
            fixes = tuple(f"cancel {self.words.echo(order)}" for order in old[:9])
            line.ask(Question(line=line.text, cause="This could cancel any of several orders.", fixes=fixes))
            return None
        return old, without(self.words, old[0], cancel["old"])

    def _addition(self, text: str, manner: Manner) -> list[Order]:
        """ "And Hesse too": the one order that stands, for a further nation."""
        adds = _ADDS.fullmatch(text)
        if adds and self.standing and (bought := self._bought(adds["new"])):
            return bought
        if len(self.standing) != 1 or not (adds or manner in ("also", "as well")):
            return []
        new = adds["new"] if adds else _without_link(text, self.words.echo(self.standing[0]))
        nations = {kind for kind, _ in self.words.mentions(new).names} <= set(english.NATION_KINDS)
        return renamed(self.words, self.standing[0], new) if nations else []

    def _bought(self, thing: str) -> list[Order]:
        """ "A tank", where a correction asks for one."""
        return (
            self.words.orders(f"buy {thing}") if re.match(r"(?i)(?:an?|another|\d|two|three) ", thing) else []
        )

    def _replacement(
        self, text: str, known: Sequence[Order], manner: Manner
    ) -> tuple[list[Order], list[Order]] | None:
        for said in filter(None, (pattern.fullmatch(text) for pattern in _REPLACES)):
            thing = said.groupdict().get("thing")
            among = matching(self.words, f"the {thing}", known) if thing else known
            found = [
                ([old], new)
                for old in self._narrowed(matching(self.words, said["old"], among), said["new"])
                if (new := self._in_place_of(old, said["old"], said["new"]))
            ]
            if len(found) == 1:
                return found[0]
            if not known and len(said["old"].split()) <= 3 and (new := self.words.orders(said["new"])):
                return [], new
        return self._alteration(text, known, manner in ("instead", "change"))

    def _narrowed(self, old: list[Order], new: str) -> list[Order]:
        """The new words may tell which is meant: "3 infantry, not 2"."""
        if len(old) < 2:
            return old
        words, said = self.words, self.words.orders(new)
        rivals = [order for order in old if any(self._rivals(order, each) for each in said)]
        return rivals or [order for order in old if set(stems_of(new)) & set(stems_of(words.echo(order)))]

    def _in_place_of(self, order: Order, old: str, new: str) -> list[Order]:
        """A correction of one number or name keeps the others, though its words alone may make an order."""
        words = self.words
        if "".join(stems_of(old)).isdigit() and (changed := renumbered(self.words, order, new)):
            return changed
        said = words.orders(new)
        if len(said) != 1 or not (
            type(said[0]) is type(order) or self._rivals(order, said[0]) or _has_digit(old)
        ):
            return said or substituted(self.words, order, old, new)
        kept = set(stems_of(words.echo(order))) - set(stems_of(old)) - set(stems_of(words.echo(said[0])))
        if (words.orders(old) and not _has_digit(old)) or not any(map(_has_digit, kept)):
            return said
        return substituted(self.words, order, old, new)

    def _alteration(
        self, text: str, known: Sequence[Order], cued: bool
    ) -> tuple[list[Order], list[Order]] | None:
        """ "Move the farm to E6", "switch to probe", "make that Saxony": only the new words are given."""
        said = _ALTERS.fullmatch(text)
        if cued and not said and (aimed := _MEANT_FOR.fullmatch(text)) and stems_of(aimed["old"]):
            said = aimed if matching(self.words, aimed["old"], known) else None
        if not (said or cued):
            return None
        new, old = (said["new"], said["old"] or said.groupdict().get("subject") or "") if said else (text, "")
        if stems_of(old):
            candidates = matching(self.words, old, known)
        elif orders := self.words.orders(new):
            candidates = [order for order in known if any(self._rivals(order, each) for each in orders)]
            return (candidates, orders) if len(candidates) == len(orders) == 1 else None
        else:
            candidates = list(known[-1:] if len(known) > len(self.standing) else known)
        found = [
            ([order], altered)
            for order in candidates
            if (altered := renamed(self.words, order, new) or renumbered(self.words, order, new))
        ]
        if not found and len(candidates) == 1 and stems_of(old) and not self.words.names_in(f"{old} {new}"):
            found = (
                [(candidates, changed)]
                if (changed := substituted(self.words, candidates[0], old, new))
                else []
            )
        return found[0] if len(found) == 1 else None
