"""What the verifier raises, and reading a stranger's JSON without trusting its shape."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

Entry = dict[str, Any]
T = TypeVar("T")
_LONGEST = 400
_DIGEST = re.compile("[0-9a-f]{64}")


def harmless(text: object) -> str:
    """A log's own words, made unable to move a terminal's cursor or to pose as a line of ours."""
    said = str(text)
    shown = "".join(letter if letter.isprintable() else "?" for letter in said[:_LONGEST])
    return f"{shown}..." if len(said) > _LONGEST else shown


def counted(number: int, word: str, words: str = "") -> str:
    return f"{number} {word if number == 1 else words or word + 's'}"


def entries_named(numbers: Sequence[int]) -> str:
    return f"{'entry' if len(numbers) == 1 else 'entries'} {', '.join(map(str, numbers))}"


class Fault(Exception):
    """Where a log or a letter fails a check, and why."""

    advice = "Keep these files and your letters, and ask the host and the moderator to explain."

    def __init__(self, where: str, cause: str) -> None:
        super().__init__(harmless(f"{where}: {cause}"))


class Unsigned(Fault):
    """A file that is not as the judge signed it. Anyone could have changed it, so it accuses nobody."""

    advice = (
        "Anyone could have spoilt that file, so this alone says nothing against the host. Save it again "
        'without editing it, or write "log" to the judge for a fresh log. If that fails too, ask the host to '
        "explain."
    )


class NotALog(Unsigned):
    """Some other file, given in the log's place."""

    advice = (
        'This says nothing against the host. Write "log" to the judge, and save the file that is attached to '
        "its answer. Give that file first, and your letters after it."
    )


class Outdated(Fault):
    """A letter that was signed after this export was made, unless the host has cut the log."""

    advice = (
        'Write "log" to the judge for a fresh log, and check that one. If it fails too, ask the host and the '
        "moderator to explain."
    )


class OtherSigner(Fault):
    """A letter that this log's key did not sign for this game."""

    advice = (
        "If it is this game's letter, just as the judge sent it, keep both files and ask the host and the "
        "moderator to explain. If it is not, leave it out."
    )


def require(true: object, cause: str) -> None:
    if not true:
        raise ValueError(cause)


def typed(fields: Any, key: str, kind: type[T]) -> T:
    """The type must be exact, since Python takes `true` and `1.0` for 1."""
    value = fields.get(key)
    if type(value) is not kind:
        raise ValueError(f'its "{key}" is missing or malformed')
    return value


def listed(fields: Any, key: str, kind: type[T]) -> list[T]:
    values = typed(fields, key, list)
    require(all(type(value) is kind for value in values), f'its "{key}" is malformed')
    return values


def digest(fields: Any, key: str) -> str:
    require(_DIGEST.fullmatch(value := typed(fields, key, str)), f'its "{key}" is not 64 hex digits')
    return value


def own_event(entry: Entry) -> object:
    """The name of one of the judge's own events. A ruleset's may have any name, but belong to a step."""
    return entry.get("event") if entry.get("kind") == "event" and not entry.get("step") else None


def agenda_of(entry: Entry) -> int:
    return typed(entry, "agenda", int) if "agenda" in entry else 0


@contextmanager
def blaming(number: int) -> Iterator[None]:
    """Whatever goes wrong inside the block becomes a `Fault` at that entry."""
    try:
        yield
    except (UnicodeError, LookupError, TypeError, AttributeError, ArithmeticError, RecursionError):
        raise Fault(f"entry {number}", "it is malformed") from None
    except ValueError as error:
        raise Fault(f"entry {number}", str(error)) from None
