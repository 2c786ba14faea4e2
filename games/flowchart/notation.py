"""Lines of figures, as players write them: `pay 3 gold to Red` and `14:5, +1 leader, 1L woods`."""

import re
from collections.abc import Sequence

from adjudicator.engine import Ask, Doubtful, Notation, Noted, Order

from .modifiers import Column, Modifier, Shift
from .state import Progress
from .tracks import Change, PrivateChange
from .words import key

_SIGNED = r"(?P<change>[+-][0-9]{1,3})"
_REASON = (
    r"(?::? (?:for |from |because of |due to )?(?P<reason>(?!for )[^\W\d].*|\(.+\))| for (?P<other>.+))?"
)
_MODIFIER = re.compile(rf"(?P<named>(?:modifier|drm):? )?{_SIGNED}(?: drm| modifier)?{_REASON}", re.I)
_LABELLED = re.compile(rf"(?P<reason>[^\W\d][\w' ]{{0,40}}?):? {_SIGNED}", re.I)
_COUNT = r"(?P<count>[0-9]{1,2}|one|two|three)"
_SIDE = r"(?:to the )?(?P<side>left|right|[lr])"
_SHIFTS = [
    re.compile(rf"(?P<named>shift:? )?{form}(?: shifts?)?{_REASON}", re.I)
    for form in (rf"{_COUNT} ?(?:columns? |shifts? )?{_SIDE}", rf"{_SIDE} ?{_COUNT}(?: columns?)?")
] + [re.compile(rf"(?P<named>)(?P<reason>[^\W\d][\w' ]{{0,40}})(?::|(?= .[lr]$)) {_COUNT} ?{_SIDE}", re.I)]
_COLUMN = re.compile(
    r"(?P<named>(?:column|odds|strength):? )?(?:at )?(?P<column>.+?)(?: column| odds)?", re.I
)
_IN_WORDS = r"(?:[0-9]{1,2}|one|two|three)"
_A_FIGURE = (
    rf"\b(?:(?:plus|minus|left|right) {_IN_WORDS}"
    rf"|{_IN_WORDS} ?(?:columns? )?(?:to the )?(?:left|right|[lr]))\b"
)
_PARTS = re.compile(rf" ?[;,] (?:and )?| and (?=[+-][0-9]|shift |{_A_FIGURE})", re.I)
_NEXT_SIGN = re.compile(r" (?=[+-][0-9])")
_UNCLEAR = re.compile(
    rf"(?:^| )[+-] ?[0-9]|{_A_FIGURE}| and {_IN_WORDS} for |\?"
    r"|\b(?:if|unless|not|maybe|perhaps|instead|or|when|next|each|per)\b",
    re.I,
)
_NOT_A_MODIFIER = re.compile(r"\b(?:columns?|shifts?|odds|left|right|cancel|no|drop)\b", re.I)
_HAS_FIGURE = re.compile(
    rf"(?:^| )(?:[+-]|plus|minus) ?[0-9]{{1,2}}(?! ?[0-9(])|{_A_FIGURE}|\b(?:shift|drm)", re.I
)
_BULLET = re.compile(r"^(?:[*•] |- (?![0-9])|[0-9]{1,2}[.)] )")
_OTHER_ORDER = re.compile(r"(?:cancel|start|always|unless) ", re.I)
_SIGNS = str.maketrans("−–", "--")
_NUMBERS = {
    word: number
    for number, word in enumerate(
        ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"), 1
    )
}
_SPELT = "|".join(_NUMBERS)

_AMOUNT = rf"(?P<count>[0-9]{{1,3}}(?:,[0-9]{{3}}){{1,2}}|[0-9]{{1,9}}|(?<=[a-z] )(?:{_SPELT}))"
_TAIL = (
    r"(?: to (?P<payee>.+?))?(?P<private> in private)?"
    r"(?: (?:for|on|from) (?P<reason>.+)| (?P<other>\(.+\)))?"
)
_TRACK = r"(?P<track>[^\W\d][\w ]{0,40}?)"
_GAINS = ("gain", "score", "collect", "receive", "earn")
_ANY_NUMBER = rf"(?:\d|\b(?:{_SPELT})\b)"
_MOVES = r"(?:(?:go(?:es)?|moves?) (?:up|down)|(?:rises?|drops?) (?:by|to))\b"
_BARE_SIGN = re.compile(r"(?!.* in private)[\w :]*[+-] ?[0-9]", re.I)
_PAYS = re.compile(r"\b(?:spend|pay)(?:s|ing)?\b", re.I)
_CHANGES = [
    re.compile(form + _TAIL, re.I)
    for form in (
        rf"{_TRACK}:? ?(?P<verb>[+-]) ?{_AMOUNT}",
        rf"(?P<verb>[+-]){_AMOUNT} {_TRACK}",
        rf"(?:(?:i|we) )?(?P<verb>spend|pay|lose|{'|'.join(_GAINS)}) {_AMOUNT} {_TRACK}",
    )
]


def _reason(found: re.Match[str]) -> str | None:
    """`None` if it hedges, or has another figure in it."""
    reason = (found["reason"] or found.groupdict().get("other") or "").strip("() ")
    return None if _UNCLEAR.search(reason) else reason


class Figures(Notation):
    """Reads changes to tracks anywhere, and a roll's figures under its heading or by their names."""

    def __init__(self, view: Progress) -> None:
        self._view = view
        self._tracks = {
            key(word).removesuffix("s"): name
            for name, track in view.chart.each_track().items()
            for word in (name, *track.nicknames)
        }

    def read(self, line: str, ask: Ask | None) -> Noted | None:
        line = _BULLET.sub("", line.translate(_SIGNS).rstrip(".!"))
        if line.startswith(('"', "“")):
            return None
        texts = [line] if self._change(line) else _PARTS.split(line)
        parts = [self._change(part) or self._figure(part, ask) for part in texts]
        if ask and Modifier in ask.kinds and all(parts):
            self._doubt_signed_tracks(texts)
        if not all(parts):
            pieces = (piece for part in _PARTS.split(line) for piece in _NEXT_SIGN.split(part))
            parts = [self._figure(piece, ask) for piece in pieces]
        if all(parts):
            self._doubt_payments([part for part in parts if isinstance(part, Modifier | Shift)])
            return Noted([part for part in parts if part])
        if ask and ask.text:
            self._doubt_track_in(line)
        elif ask and Modifier in ask.kinds and _HAS_FIGURE.search(line) and not _OTHER_ORDER.match(line):
            shift = ' or "shift 1 left for the woods"' if Shift in ask.kinds else ""
            raise Doubtful(
                "This has a figure that cannot be read in just one way. Write each as it applies, such as "
                f'"+1 for the leader"{shift}.'
            )
        return None

    def _change(self, text: str) -> Change | None:
        for found in filter(None, (form.fullmatch(text) for form in _CHANGES)):
            track, reason = self._tracks.get(key(found["track"]).removesuffix("s")), _reason(found)
            payee = self._view.chart.seat(found["payee"] or "")
            if not track or reason is None or bool(payee) != bool(found["payee"]) or self._counts_in(reason):
                continue
            count = _NUMBERS.get(found["count"].lower()) or int(found["count"].replace(",", ""))
            change = count if found["verb"].lower() in ("+", *_GAINS) else -count
            kind = PrivateChange if self._view.chart.track(track).private else Change
            if kind is PrivateChange or not found["private"]:
                return kind(track=track, change=change, payee=payee, reason=reason)
        return None

    def _doubt_signed_tracks(self, texts: Sequence[str]) -> None:
        """Just before a roll, `+2 gold` is written as `+1 leader` is."""
        as_modifiers, as_changes = list(texts), list(texts)
        for at, text in enumerate(texts):
            if not (change := self._change(text)) or change.payee or not _BARE_SIGN.match(text):
                continue
            if change.change > 0 or not change.reason:
                verb, reason = "gain" if change.change > 0 else "lose", change.reason
                as_modifiers[at] = f"modifier {change.change:+} for {reason or change.track}"
                as_changes[at] = f"{verb} {abs(change.change)} {change.track}{reason and f' for {reason}'}"
        if as_modifiers != as_changes:
            raise Doubtful("This may modify the roll, or change a track.", [as_modifiers, as_changes])

    def _doubt_payments(self, figures: Sequence[Modifier | Shift]) -> None:
        """A reason is only published, so nothing would be paid."""
        for reason in (each.reason for each in figures if _PAYS.search(each.reason)):
            if named := self._counts_in(reason):
                raise Doubtful(
                    f"This would spend no {named[0]}. Give each part a line of its own, such as "
                    f'"spend 1 {named[0]}" and "+1 for {named[0]}".'
                )

    def _counts_in(self, text: str) -> list[str]:
        """The tracks that it moves or names beside a number. For a private one, any number will do."""
        words, found = key(text), []
        for word, name in self._tracks.items():
            gap = "(?:.* )?" if self._view.chart.track(name).private else ""
            moves = rf"(?:track )?(?:{_MOVES}|(?:(?:up|down|by|to|is|now) )*{gap}{_ANY_NUMBER})"
            if re.search(rf"{_ANY_NUMBER} {gap}{word}s?\b|\b{word}s? {moves}", words):
                found.append(name)
        return found

    def _doubt_track_in(self, line: str) -> None:
        """It would be published, and would move no track."""
        if _OTHER_ORDER.match(line) or not (named := self._counts_in(line)):
            return
        secret = ", which is private" if self._view.chart.track(named[0]).private else ""
        raise Doubtful(
            f"This would not change {named[0]}{secret}. To change that track, give it a line of its own, "
            f'such as "{named[0]} -3" or "{named[0]} +2". To publish these words, quote them.',
            [[f'"{line}"']],
        )

    def _figure(self, text: str, ask: Ask | None) -> Order | None:
        is_due = ask is not None and bool({Column, Modifier} & set(ask.kinds))
        for found in filter(None, (form.fullmatch(text) for form in _SHIFTS)):
            if (is_due or found["named"]) and (reason := _reason(found)) is not None:
                count = _NUMBERS.get(found["count"].lower()) or int(found["count"])
                return Shift(
                    columns=count, side="left" if found["side"][0] in "lL" else "right", reason=reason
                )
        if (column := _COLUMN.fullmatch(text)) and self._is_column(column, is_due):
            return Column(column=column["column"])
        modifier = _MODIFIER.fullmatch(text) or (_LABELLED.fullmatch(text) if is_due else None)
        if not modifier or (reason := _reason(modifier)) is None:
            return None
        if modifier.groupdict().get("named") or (is_due and not _NOT_A_MODIFIER.search(reason)):
            return Modifier(change=int(modifier["change"]), reason=reason)
        return None

    def _is_column(self, found: re.Match[str], is_due: bool) -> bool:
        """A bare `+1` is a modifier, even where a column has that name."""
        typed, chart = found["column"], self._view.chart
        if not (found["named"] or (is_due and typed[0] not in "+-")):
            return False
        tables = map(chart.table_of, chart.boxes())
        return any(table.column(typed) is not None or table.figure(typed) is not None for table in tables)
