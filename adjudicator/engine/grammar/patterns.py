"""Compiling a phrase's forms and fields into the tree that reading and printing both walk."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeAlias, Union, get_args, get_origin

from ..regex import regex
from .phrase import Joined, Name, Phrase, Prose, Signed, Words
from .words import tokens


@dataclass(frozen=True, eq=False)
class Number:
    """What a slot holds: a whole number."""

    signed: bool = False


@dataclass(frozen=True, eq=False)
class Named:
    """What a slot holds: the name of something in the game."""

    kind: str
    numeric: bool = False


@dataclass(frozen=True, eq=False)
class Text:
    """What a slot holds: a few words as they were typed, or with `prose` the rest of the line."""

    prose: bool = False


@dataclass(frozen=True, eq=False)
class Several:
    """What a slot holds: a list, printed with `by` between its items."""

    item: "Holds"
    by: str


@dataclass(frozen=True, eq=False)
class Nested:
    """What a slot holds: a phrase of one of these kinds."""

    kinds: tuple[type[Phrase], ...]


Holds: TypeAlias = Number | Named | Words | Text | Several | Nested


@dataclass(frozen=True, eq=False)
class Fixed:
    """A part of a form: words that are always the same."""

    text: str
    words: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Slot:
    """A part of a form: the place of one field."""

    field: str
    holds: Holds


@dataclass(frozen=True, eq=False)
class Either:
    """A part of a form: one of several shorter forms, or if `optional` none."""

    options: tuple["Form", ...]
    optional: bool


Form: TypeAlias = tuple[Fixed | Slot | Either, ...]

_PIECE = regex(r"\{\w+\}|[\[\]()|]|(?:\\.|[^\[\]()|{\\])+")


def _holds(annotation: Any, marks: tuple[object, ...]) -> Holds:
    origin, args = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return _holds(args[0], (*marks, *args[1:]))
    if origin in (Union, UnionType):
        real = tuple(arg for arg in args if arg is not NoneType)
        return _holds(real[0], marks) if len(real) == 1 else Nested(real)
    if origin is tuple:
        by = next((mark.by for mark in marks if isinstance(mark, Joined)), ", ")
        return Several(_holds(args[0], marks), by)
    for mark in marks:
        if isinstance(mark, Words):
            return mark
        if isinstance(mark, Name):
            return Named(mark.kind, numeric=annotation is int)
    if origin is Literal or (isinstance(annotation, type) and issubclass(annotation, Enum)):
        values = args or tuple(annotation)
        return Words({value: (str(getattr(value, "value", value)).replace("_", " "),) for value in values})
    if annotation is int:
        return Number(signed=Signed() in marks)
    if annotation is str:
        return Text(prose=Prose() in marks)
    if isinstance(annotation, type) and issubclass(annotation, Phrase):
        return Nested((annotation,))
    raise TypeError(f"a slot cannot hold {annotation!r}; mark it with Words or Name")


def _options(kind: type[Phrase], pieces: list[str], closer: str) -> tuple[Form, ...]:
    options: list[list[Fixed | Slot | Either]] = [[]]
    while pieces:
        piece = pieces.pop(0)
        if piece == closer:
            return tuple(map(tuple, options))
        if piece == "|":
            options.append([])
        elif piece in ("[", "("):
            options[-1].append(Either(_options(kind, pieces, "]" if piece == "[" else ")"), piece == "["))
        elif piece.startswith("{"):
            field = kind.model_fields[piece[1:-1]]
            options[-1].append(Slot(piece[1:-1], _holds(field.annotation, tuple(field.metadata))))
        else:
            text = re.sub(r"\\(.)", r"\1", piece)
            options[-1].append(Fixed(text, tuple(token.word for token in tokens(text))))
    if closer:
        raise TypeError(f"a form of {kind.__name__} lacks its {closer}")
    return tuple(map(tuple, options))


@cache
def forms(kind: type[Phrase]) -> tuple[Form, ...]:
    if not kind.forms or isinstance(kind.forms, str):
        raise TypeError(f"{kind.__name__}.forms must be a tuple of patterns")
    if not getattr(kind, "__pydantic_fields_complete__", False):  # A field names a class that came later.
        kind.model_rebuild()
    return tuple(form for pattern in kind.forms for form in _options(kind, _PIECE.findall(pattern), ""))


def leaves(part: Form | Fixed | Slot | Either | Holds, seen: set[type[Phrase]]) -> Iterator[Fixed | Holds]:
    """Every fixed part and plain slot within a part. The kinds in `seen` are not entered again."""
    inner: tuple[Any, ...] = ()
    if isinstance(part, tuple):
        inner = part
    elif isinstance(part, Either):
        inner = part.options
    elif isinstance(part, Slot | Several):
        inner = (part.holds if isinstance(part, Slot) else part.item,)
    elif isinstance(part, Nested):
        inner = tuple(forms(kind) for kind in part.kinds if kind not in seen)
        seen.update(part.kinds)
    else:
        yield part
    for each in inner:
        yield from leaves(each, seen)


def _slots(form: Form) -> Iterator[Slot]:
    for part in form:
        if isinstance(part, Slot):
            yield part
        elif isinstance(part, Either):
            yield from (slot for option in part.options for slot in _slots(option))


@cache
def slots(kind: type[Phrase]) -> dict[str, Holds]:
    """What each of a phrase's slots holds, by its field."""
    return {slot.field: slot.holds for form in forms(kind) for slot in _slots(form)}


def texts(phrase: Phrase, *, prose: bool) -> Iterator[str]:
    """What an order's free-text slots hold."""
    for field, holds in slots(type(phrase)).items():
        value = getattr(phrase, field)
        for item in value if isinstance(value, tuple) else (value,):
            if isinstance(item, Phrase):
                yield from texts(item, prose=prose)
            elif item and any(
                isinstance(leaf, Text) and leaf.prose == prose for leaf in leaves(holds, set())
            ):
                yield item


@cache
def name_kinds(kind: type[Phrase]) -> frozenset[str]:
    """The kinds of name that a phrase's slots may hold."""
    return frozenset(leaf.kind for leaf in leaves(Nested((kind,)), set()) if isinstance(leaf, Named))


@cache
def takes_question_mark(kind: type[Phrase]) -> bool:
    """Is a closing `?` part of this phrase, or of its prose, and so no sign of a question to the judge?"""
    return any(
        (isinstance(leaf, Fixed) and "?" in leaf.words) or (isinstance(leaf, Text) and leaf.prose)
        for leaf in leaves(Nested((kind,)), set())
    )


def named_in(phrase: Phrase) -> Iterator[str]:
    """The ids that an order's name slots hold."""
    for field, holds in slots(type(phrase)).items():
        value = getattr(phrase, field)
        for item in value if isinstance(value, tuple) else (value,):
            if isinstance(item, Phrase):
                yield from named_in(item)
            elif item is not None and any(isinstance(leaf, Named) for leaf in leaves(holds, set())):
                yield str(item)
