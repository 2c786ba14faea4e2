"""Cutting a player's lines into sections at their headings."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

from ..grammar.parsing import LONGEST_LINE
from ..grammar.words import bare, fold, name_key, slip, tidy, unbulleted
from ..regex import regex
from ..steps import PREPOSITIONS
from . import labels
from .keywords import wordless

_FILLER = ("orders", "order", "phase", "moves", "move", "turn", "call", "step")
_HEADING = regex(r"[*_\[ ]*(?P<head>[^:：]{1,80}?)[*_\] ]*(?:[:：][*_]*| [-–—] |$) ?(?P<rest>.*)")
_RULED = regex(r"(?:#{1,6} ?|[-=~]{2,} ?)(?P<head>[^-=~#:]{1,60}?):? ?[-=~#]*")
_COMMENT = regex(r"//|#(?!\d|end$)", re.I)
_PASS_UNLESS = regex(r"(?P<pass>pass),? \(?(?P<unless>unless .*)", re.I)
_UNLESS_PASS = regex(r"(?P<unless>unless [^,]*?),? (?P<pass>pass)\.?", re.I)
_LONGEST_LABEL = 100
BREAK = "\f"
"""Stands among a section's lines where a separate stretch of the mail begins."""


@dataclass
class Section:
    """A heading and the lines below it."""

    name: str = ""
    """Empty for the lines above the first heading."""
    about: str = ""
    typed: str = ""
    """The heading's whole line."""
    misspelt: bool = False
    shortened: bool = False
    lines: list[str] = field(default_factory=list)
    inline: bool = False
    """The first line stood on the heading's own line."""
    closed: bool = False
    """Another heading follows, in the same stretch of the mail."""
    covering: bool = False
    """It stands above its own call's heading, and so holds none of that call's free text."""
    cue: str = ""
    """`clear` or `as well`, if words above the headings say how its orders stand to the earlier ones."""
    seen: bool = False
    """Its lines come from a receipt, and their author has agreed to them."""


def _resembles(typed: str, name: str) -> bool:
    """A slip, a short form or another ending: `lnad`, `econ`, `navy`."""
    if len(name) < 4:
        return typed[:1] == name[:1] and sorted(typed) == sorted(name)
    distance = slip(typed, name)
    if distance is not None and (typed[:1] == name[:1] or (distance == 1 and len(name) > 5)):
        return True
    return " " not in name and len(typed) >= 3 and name.startswith(typed[: max(3, len(typed) - 1)])


def _heading(line: str, names: Sequence[str], within: str) -> Section | None:
    """`within` is the call that the lines above are for; a mention of that one needs no doubt."""
    found = _HEADING.fullmatch(unbulleted(line))
    if not found or line.startswith(('"', "“")):
        return None
    label, *condition = re.split(r",? \(?(?=unless )", found["head"], maxsplit=1, flags=re.I)
    typed = label.replace("_", " ").split()
    typed = typed[1:] if len(typed) > 1 and fold(typed[0]) in ("my", "our") else typed
    words = [fold(word) for word in typed]
    colon = bool(re.search("[:：]", line[:100]))
    marked = colon or bool(found["rest"])
    rest = [text for text in (*condition, found["rest"]) if text]
    near = None
    for name in names if marked else [name for name in names if words and name.startswith(words[0])]:
        size = len(name.split())
        head, tail = " ".join(words[:size]), typed[size:]
        tail = tail[1:] if tail and fold(tail[0]) in _FILLER else tail
        if not tail or (colon and len(tail) > 1 and fold(tail[0]) in PREPOSITIONS):
            section = Section(name, " ".join(tail), line, lines=rest, inline=bool(rest))
            if head in (name, f"{name}s", name.removesuffix("s")) and (marked or head == name):
                return section
            if colon and len(head) > 3 and [each for each in names if each.startswith(head)] == [name]:
                section.shortened = True
                return section
            if marked and _resembles(head, name):
                section.misspelt, near = True, section
        mentioned = colon and len(words) <= size + 3 and f" {name_key(name)} " in f" {bare(label)} "
        if mentioned and not near and name != within and (not rest or words[1:] == name.split()):
            near = Section(name, "", line, misspelt=True, lines=rest, inline=bool(rest))
    return near


def _heading_in_words(line: str, names: Sequence[str], within: str, known: frozenset[str]) -> Section | None:
    """ "For the land phase:" is a heading, unless the lines above it are for that call already."""
    label, colon, rest = unbulleted(line).partition(":")
    name = (
        labels.call_named(label, names, known, has_colon=bool(colon)) if len(label) < _LONGEST_LABEL else ""
    )
    if name in ("", within) or line.startswith(('"', "“")):
        return None
    return Section(name, "", line, lines=[rest.strip()] if rest.strip() else [], inline=bool(rest.strip()))


def split(
    lines: Sequence[str],
    calls: Iterable[str],
    answered: str,
    is_order: Callable[[str], bool],
    breaks: Sequence[int] = (),
    known: frozenset[str] = frozenset(),
) -> list[Section]:
    """`answered` names the call above the first heading. `known` has the seat's and the turn's words."""
    names = sorted(calls, key=len, reverse=True)
    sections = [Section()]
    for number, raw in enumerate(lines):
        if number in breaks and sections[-1].lines:
            sections[-1].lines += ["", BREAK, ""]
        line = tidy(raw[:LONGEST_LINE])
        line = line.ljust(LONGEST_LINE + 1, ".") if line and len(raw) > LONGEST_LINE else line
        within = sections[-1].name or answered
        section = None
        if ruled := _RULED.fullmatch(line):
            section = _heading(ruled["head"], names, within)
        if not section and _COMMENT.match(line):
            continue
        section = section or _heading(line, names, within)
        if (not section or section.misspelt) and (worded := _heading_in_words(line, names, within, known)):
            section = section if is_order(line) else worded
        if section and not ((section.misspelt or section.shortened) and (wordless(line) or is_order(line))):
            sections[-1].closed = BREAK not in sections[-1].lines[-3:]
            sections.append(section)
            again = _heading(section.lines[0], names, "") if section.inline else None
            if again and again.name == section.name and not again.misspelt:  # Pasted into the blank form.
                section.lines, section.inline = again.lines, again.inline
                section.about = section.about or again.about
            section.lines = [part for each in section.lines for part in _parts(each)]
        elif line or sections[-1].lines:
            sections[-1].lines += _parts(line)
    return sections


def _parts(line: str) -> Sequence[str]:
    both = _PASS_UNLESS.fullmatch(line) or _UNLESS_PASS.fullmatch(line)
    return (both["pass"], both["unless"]) if both else (line,)
