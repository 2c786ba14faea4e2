"""The grammar of orders, which turns the words of a line into drafts."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache

from adjudicator.engine import Notation

from . import words as w
from .drafts import Draft, Span, Verb, helping
from .scanning import Named, Scanner, Spot
from .words import DASH

_OTHERS = ("other units", "remaining units", "others", "rest")
_EVERYONE = {
    "rest": (
        *(f"{lead} {others}" for lead in ("all the", "all my", "all", "the", "my", "") for others in _OTHERS),
        *(f"{lead} else" for lead in ("everyone", "everybody", "everything", "all")),
    ),
    "all": ("all my units", "all units", "all", "everyone", "everybody", "everything"),
}
_WAIVES = w.word_set("one a 1 2 3 my the all unused other remaining rest build builds")
_BY_SEA = ("via convoy", "by convoy", "via c", "by sea", "convoyed", "convoy", "via")
_MOST_PLACES, _STEPS_A_START = 8, 10


Found = Iterator[tuple[int, tuple[Draft, ...]]]


class Grammar:
    """Cuts a line into orders. In `retreating`, a move may list several places."""

    def __init__(self, scanner: Scanner, *, retreating: bool) -> None:
        self.scan, self.retreating = scanner, retreating
        self._from = cache(self._spans_from)

    def spans(self, at: int = 0) -> Sequence[Span] | None:
        """The fewest orders that use up every word."""
        return self._from(at)

    def _spans_from(self, at: int) -> Sequence[Span] | None:
        scan, ways = self.scan, dict[int, list[tuple[Draft, ...]]]()
        for start in range(at, self._past_lead_ins(at) + 1):
            for end, drafts in (*self._orders(start), *self._if_dislodged(start)):
                end = scan.phrase(end, "on purpose") or scan.past(end, w.CLOSERS)
                ways.setdefault(end, []).append(drafts)
        best: Sequence[Span] | None = None
        for end in sorted(ways, reverse=True):
            start = scan.past_all(end, (",", "and"))
            is_parted = start > end or self._begins_anew(end)
            rest = () if start == len(scan.words) else self._from(start) if is_parted else None
            if rest is not None and (best is None or len(rest) + 1 < len(best)):
                best = [Span(at, end, ways[end]), *rest]
        return best

    def _begins_anew(self, at: int) -> bool:
        """With no comma before it, an order shows by a full stop, its type of unit or its dash."""
        scan = self.scan
        is_marked = bool(set(scan.marks(at)) & set("./|"))
        return is_marked or scan.word(at) in (*w.KINDS, *w.BUILDS) or scan.word(at + 1) == DASH

    def _past_lead_ins(self, at: int) -> int:
        """Without "like", "I would" only wonders, and "d" is a disband."""
        at = self.scan.past_all(at, w.LEAD_INS)
        return self.scan.past_all(self.scan.phrase(at, "would like", "d like") or at, w.LEAD_INS)

    def _orders(self, at: int) -> Found:
        scan = self.scan
        Notation.spend(_STEPS_A_START)
        for end, draft in (*self._unit_first(at), *self._verb_first(at), *self._for_no_unit(at)):
            yield end, (draft,)
            if draft.verb in ("move", "hold", "support", "convoy"):
                yield from self._riders(end, draft)
        yield from self._mutual(at)
        if end := scan.phrase(at, "no builds", "no build", "build nothing"):
            yield end, (Draft("waive"),)

    def _if_dislodged(self, at: int) -> Found:
        """A retreat depends on that anyway, so the words may stand before it or after it."""
        scan = self.scan
        start = scan.past(scan.phrase(at, "if dislodged") or at, (",",))
        for end, drafts in (
            self._orders(start) if any(word.text == "dislodged" for word in scan.words) else ()
        ):
            end = scan.phrase(scan.past(end, (",",)), "if dislodged", "if it is dislodged") or end
            if drafts[-1].verb in ("retreat", "disband"):
                yield end, (*drafts[:-1], replace(drafts[-1], verb_first=False))

    # The shapes of an order

    def _unit_first(self, at: int) -> Iterator[tuple[int, Draft]]:
        scan = self.scan
        for end, unit in scan.own_units(at):
            yield end, Draft("", unit)
            if unit.kind and not scan.marks(end).strip(")"):
                yield from ((e, Draft("move", unit, to=(to,), is_loose=True)) for e, to in scan.spots(end))
            yield from self._moves(scan.past(end, ("will", "should", "is")), unit)
            yield from self._deeds(scan.past(end, (DASH, "will", "should", "is"), ("to",)), unit)

    def _mutual(self, at: int) -> Found:
        """`A Bud MS A Vie`: each supports the other."""
        for end, one in self.scan.units(at):
            for after, other in self.scan.units(end + 1) if self.scan.word(end) == "ms" else ():
                yield after, (Draft("support", one, other), Draft("support", other, one))

    def _deeds(self, at: int, unit: Named) -> Iterator[tuple[int, Draft]]:
        scan, verb = self.scan, self.scan.word(at)
        if verb in w.HOLDS:
            yield self._past_hold(at), Draft("hold", unit)
        if verb in w.SUPPORTS:
            yield from ((end, helping("support", unit, order)) for end, order in self._helped(at + 1))
        if verb in w.CONVOYS:
            yield from (
                (end, helping("convoy", unit, order)) for end, order in self._helped(at + 1) if order.to
            )
        if verb in w.SUPPORTS | w.CONVOYS and len(verb) > len("conv") and at + 1 == len(scan.words):
            yield (
                at + 1,
                Draft("support" if verb in w.SUPPORTS else "convoy", unit),
            )  # It will be asked about.
        if verb in w.RETREATS:
            yield from self._retreats(at + 1, Draft("retreat", unit))
        if verb in w.PROXIES and (
            power := scan.names.power(scan.word(end := scan.past(at + 1, w.TO)), shortest=1)
        ):
            yield end + 1, Draft("proxy", unit, power=power)
        if verb in w.MOVES:
            yield from self._moves(at, unit)
        for words, deed in self._ADJUSTING:
            if verb in words:
                yield at + 1, Draft(deed, unit)

    _ADJUSTING: tuple[tuple[frozenset[str], Verb], ...] = (
        (w.DISBANDS, "disband"),
        (w.REMOVES, "remove"),
        (w.BUILDS, "build"),
    )

    def _past_hold(self, at: int) -> int:
        scan = self.scan
        return scan.phrase(at + 1, "in place", "where it is", "its ground", "its position") or scan.past(
            at + 1, w.STILL
        )

    def _moves(self, at: int, unit: Named) -> Iterator[tuple[int, Draft]]:
        scan = self.scan
        start = scan.past(at, w.MOVES, w.TO)
        if start == at and scan.marks(at).strip(")") != ":":
            return
        if self.retreating:
            yield from self._retreats(start, Draft("retreat", unit))
        for end, path in self._paths(start):
            move = Draft("move", unit, to=path[-1:], route=path[:-1])
            yield end, move
            if after := scan.phrase(end, "via land", "by land", "overland"):
                yield after, move
            if after := scan.phrase(end, *_BY_SEA):
                yield after, replace(move, via=True)
            if scan.word(end) == "via":
                yield from ((e, replace(move, route=seas)) for e, seas in self._paths(end + 1, ("and", ",")))

    def _paths(
        self, at: int, joints: Sequence[str] = (), room: int = _MOST_PLACES
    ) -> Iterator[tuple[int, tuple[Spot, ...]]]:
        for end, spot in self.scan.spots(at):
            yield end, (spot,)
            if room and self.scan.word(end) in (DASH, "to", "m", *joints):
                yield from ((after, (spot, *rest)) for after, rest in self._paths(end + 1, joints, room - 1))

    def _helped(self, at: int) -> Iterator[tuple[int, Draft]]:
        """The order that is supported or convoyed."""
        scan = self.scan
        if end := scan.phrase(at, "hold to"):
            yield from ((after, Draft("hold", unit)) for after, unit in scan.units(end))
        yield from self._goal_first(at)
        at = scan.past(at, (DASH, "for", "hold"))
        for end, unit in scan.units(at) if scan.word(at) not in w.WHERE else ():
            yield end, Draft("hold", unit)
            if scan.word(verb := scan.past(end, (DASH, "to"))) in w.HOLDS:
                yield self._past_hold(verb), Draft("hold", unit)
            if after := scan.phrase(end, "in place"):
                yield after, Draft("hold", unit)
            if not scan.marks(end).strip(")"):
                yield from (
                    (e, Draft("move", unit, to=(to,))) for e, to in scan.spots(scan.past(end, ("in",)))
                )
            for start in {end, scan.past(end, ("to", "get"))}:
                yield from ((e, move) for e, move in self._moves(start, unit) if move.verb == "move")

    def _goal_first(self, at: int) -> Iterator[tuple[int, Draft]]:
        """`move to Galicia from Warsaw`, or `the attack on Galicia`, which does not say whose."""
        scan = self.scan
        start = scan.past(at, w.ARTICLES, ("move", "attack"))
        if scan.word(start) in ("to", "into", "on", "in", "against"):
            for end, to in scan.spots(start + 1):
                yield end, Draft("move", to=(to,))
                yield from ((after, Draft("move", unit, to=(to,))) for after, unit in self._with(end))
        elif start > at and scan.word(start) in ("from", "of"):
            for end, unit in scan.units(start + 1):
                yield from self._moves(end, unit)

    def _retreats(self, at: int, draft: Draft) -> Iterator[tuple[int, Draft]]:
        """`to Boh, else Tyr, else disband`."""
        scan = self.scan
        start = scan.past_all(at, w.OR | w.TO) if draft.to else scan.past(at, w.TO)
        if draft.to and start == at and "/" not in scan.marks(at):
            return
        if end := scan.phrase(start, "off the board", "off board") or (
            start + 1 if scan.word(start) in w.DISBANDS else 0
        ):
            yield end, replace(draft, or_disband=True) if draft.to else replace(draft, verb="disband")
        for end, spot in scan.spots(start) if len(draft.to) < _MOST_PLACES else ():
            yield end, (longer := replace(draft, to=(*draft.to, spot)))
            yield from self._retreats(end, longer)

    def _verb_first(self, at: int) -> Iterator[tuple[int, Draft]]:
        scan, verb = self.scan, self.scan.word(at)
        for end, unit in (
            scan.own_units(scan.past(at + 1, (DASH, "with", *"123456789"))) if verb in w.VERBS else ()
        ):
            if verb in w.MOVES:
                yield from self._moves(end, unit)
            if verb in w.HOLDS:
                yield scan.phrase(end, "in place") or end, Draft("hold", unit)
            if verb in w.RETREATS:
                yield from self._retreats(end, Draft("retreat", unit))
            yield from (
                (end, Draft(deed, unit, verb_first=True)) for words, deed in self._ADJUSTING if verb in words
            )
        if verb in w.MOVES:  # "Attack Burgundy with the army in Paris."
            for end, to in scan.spots(scan.past(at + 1, w.TO)):
                yield from ((after, Draft("move", unit, to=(to,))) for after, unit in self._with(end))
        if verb in w.SUPPORTS | w.CONVOYS and len(verb) > len("conv"):
            deed: Verb = "support" if verb in w.SUPPORTS else "convoy"
            for end, order in self._helped(at + 1):
                if order.to or deed == "support":
                    yield from ((after, helping(deed, unit, order)) for after, unit in self._with(end))

    def _with(self, at: int) -> Iterator[tuple[int, Named]]:
        return (
            self.scan.own_units(at + 1) if self.scan.word(at) in ("with", "from", "using", "by") else iter(())
        )

    def _for_no_unit(self, at: int) -> Iterator[tuple[int, Draft]]:
        scan, verb = self.scan, self.scan.word(at)
        if verb in ("waive", "waives", "waived", "w") or (verb == "build" and scan.word(at + 1) == "waived"):
            yield scan.past_all(at + 1, _WAIVES | {"waived"}), Draft("waive")
        if verb in w.RETREATS:
            yield from self._retreats(at + 1, Draft("retreat"))
        if verb in w.DISBANDS and len(verb) > 1:
            yield scan.past(at + 1, w.THAT), Draft("disband")
        whom: tuple[Verb, ...] = ("rest", "all")
        for who in whom:
            if (end := scan.phrase(at, *_EVERYONE[who])) and scan.word(
                end := scan.past(end, ("will", "to"))
            ) in w.HOLDS:
                yield self._past_hold(end), Draft(who)
            if verb in w.HOLDS and (end := scan.phrase(scan.past(at + 1, ("with",)), *_EVERYONE[who])):
                yield end, Draft(who)

    # What may follow an order

    def _riders(self, at: int, order: Draft) -> Found:
        """`(retreat: Boh, Tyr)`, `supported by Mar and Gas`, `and Mar supports it`."""
        scan, start = self.scan, self.scan.past(at, (",",), ("and",))
        start = scan.phrase(start, "if dislodged") or start
        if scan.word(start := scan.past(start, (",",))) in w.RETREATS:
            plan = Draft("retreat", order.unit, or_disband="(" in scan.marks(at))
            yield from ((end, (order, retreat)) for end, retreat in self._retreats(start + 1, plan))
        if order.verb not in ("move", "hold"):
            return
        supported = (
            "s",
            "supported",
            "with support",
            "with the support",
            "support it",
            "support that",
            "support this",
        )
        for deed, after in (
            ("support", scan.phrase(start, *supported)),
            ("convoy", scan.phrase(start, "convoyed")),
        ):
            if after and scan.word(after) in ("by", "from", "of", "with") and (deed == "support" or order.to):
                verb: Verb = "support" if deed == "support" else "convoy"
                for end, units in self._several(after + 1):
                    yield end, (order, *(helping(verb, unit, order) for unit in units))
        for end, units in self._several(scan.past(start, ("have", "with", "let"))):
            is_last = scan.word(end + 1) in ("", ",") and len(scan.word(end)) > 1
            if scan.word(end) in w.SUPPORTS and (scan.word(end + 1) in w.THAT or is_last):
                yield (
                    scan.past(end + 1, w.THAT, ("move",)),
                    (order, *(helping("support", unit, order) for unit in units)),
                )

    def _several(self, at: int, room: int = _MOST_PLACES) -> Iterator[tuple[int, tuple[Named, ...]]]:
        for end, unit in self.scan.units(at):
            yield end, (unit,)
            if room and (start := self.scan.past(end, (",",), ("and",))) > end:
                yield from ((after, (unit, *rest)) for after, rest in self._several(start, room - 1))
