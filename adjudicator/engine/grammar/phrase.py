"""Declaring how something is written: its forms, and what each slot in them holds."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, TypeAlias

from ..model import Frozen

Names: TypeAlias = Callable[[str], Mapping[str, Sequence[str]]]


class Phrase(Frozen):
    """An order, or a part of one that has its own forms.

    A form is made of words, `{field}` slots, `[optional parts]` and `(one|or another)`.
    """

    forms: ClassVar[Sequence[str]] = ()

    def spelling(self, field: str, spellings: Sequence[str]) -> str:
        """Which spelling of a name or a word is printed in this field, such as its plural."""
        return spellings[0]


@dataclass(frozen=True)
class Name:
    """Marks a field as the id of something in `view.names(kind)`."""

    kind: str


@dataclass(frozen=True, eq=False)
class Words:
    """Marks a field as one of these values, each with its printed words and then other spellings."""

    spellings: Mapping[object, Sequence[str]]

    def __init__(self, spellings: Mapping[Any, Sequence[str]]) -> None:
        object.__setattr__(self, "spellings", spellings)


@dataclass(frozen=True)
class Prose:
    """Marks a `str` field as any text. Unmarked, it takes up to 12 words and stops at `,` and `;`."""


@dataclass(frozen=True)
class Signed:
    """Marks an `int` field as a change, written with its sign."""


@dataclass(frozen=True)
class Joined:
    """Marks a `tuple` field with what stands between its items. Unmarked, that is a comma."""

    by: str
