"""Reading the TOML files that people write, with errors that name the line and the cause."""

import logging
import re
import tomllib
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Self, TypeVar

from pydantic import BaseModel, ValidationError

from .grammar.words import fold, slip
from .model import Frozen, Refused, complaint

M = TypeVar("M", bound=BaseModel)
_SPACES = str.maketrans({"\u00a0": " ", "\u202f": " ", "\u200b": None, "\ufeff": None})
_QUOTES = str.maketrans({"“": '"', "”": '"', "„": '"', "‘": "'", "’": "'", "−": "-", "–": "-"})
_KEY = re.compile(r"""\s*(?:\[\[?\s*(?P<table>[^\[\]=,]+?)\s*\]\]?\s*(?:#.*)?$|(?P<key>[^=#\[\]{}]+?)\s*=)""")

# It warns of every file that has a byte which it cannot read.
logging.getLogger("bs4.dammit").setLevel(logging.ERROR)


def _key(text: object) -> str:
    return re.sub(r"[\s_-]+", "_", fold(str(text)).strip("\"'"))


def _meant(key: str, entry: object, known: Iterable[str]) -> str | None:
    """The known key that a new entry's is a slip for. A new thing gives its name, and `fort2` is no slip."""
    if not isinstance(entry, dict) or entry.keys() & {"name", "names"} or re.search(r"\d", key):
        return None
    near = (each for each in known if len(each) > 4 and each[0] == key[:1] and slip(key, each) in (0, 1))
    return next(near, None)


class File(Frozen):
    """A file that a group wrote. The game keeps the text, never the path."""

    name: str
    text: str

    @classmethod
    def decode(cls, name: str, data: bytes) -> Self:
        if data.isascii():  # There is nothing to decide, and the library is slow to import.
            text = data.decode("ascii")
        else:
            from bs4.dammit import UnicodeDammit

            text = UnicodeDammit(data, user_encodings=["utf-8", "cp1252"]).unicode_markup or ""
        return cls(name=name, text=re.sub(r"\r\n?", "\n", text).rstrip("\x1a"))

    def toml(self) -> dict[str, Any]:
        """The file's tables. Keys come back in lower case, with spaces as underscores."""
        text = re.sub(r"\r\n?", "\n", self.text).translate(_SPACES)
        try:
            return self._lower(tomllib.loads(text), ())  # type: ignore[no-any-return]
        except tomllib.TOMLDecodeError:
            pass
        try:  # Word processors curl the quotes.
            return self._lower(tomllib.loads(text.translate(_QUOTES)), ())  # type: ignore[no-any-return]
        except tomllib.TOMLDecodeError as error:
            cause, _, place = str(error).partition(" (at ")
            lines = text.rstrip("\n").split("\n")
            number = int(found[1]) if (found := re.search(r"line (\d+)", place)) else len(lines)
            hint = (
                ' Text needs quotes: key = "text".' if cause.startswith(("Invalid v", "Expected n")) else ""
            )
            line = lines[min(number, len(lines)) - 1].strip()[:60]
            raise Refused(f"{self.name}, line {number}: {cause.lower()} in `{line}`.{hint}") from None

    def read(self, model: type[M], data: object = None) -> M:
        """The file as a model; or `data`, if the caller has merged the file's tables with others."""
        try:
            return model.model_validate(self.toml() if data is None else data)
        except ValidationError as error:
            faults = [str(self.fault(each["loc"], complaint(each))) for each in error.errors()[:10]]
            raise Refused("\n".join(dict.fromkeys(faults))) from None

    def over(self, base: M, *, spellings: Mapping[str, str] | None = None) -> M:
        """`base` with the file's values in place of its own. `spellings` maps other keys to the model's."""
        return self.read(type(base), self._merged(base.model_dump(mode="json"), self.toml(), spellings or {}))

    def _merged(self, old: Any, new: Any, spellings: Mapping[str, str], path: tuple[str, ...] = ()) -> Any:
        if not (isinstance(old, dict) and isinstance(new, dict)):
            return new
        merged = dict(old)
        for typed, value in new.items():
            key = spellings.get(typed, typed)
            if key not in old and (meant := _meant(key, value, old)):
                raise self.fault((*path, typed), f'there is no such key here. Did you mean "{meant}"?')
            merged[key] = self._merged(old.get(key), value, spellings, (*path, typed))
        return merged

    def suits(self, model: type[BaseModel]) -> bool:
        """Whether most of the file's keys are the model's, so that it is meant as one, mistakes and all."""
        keys = self.toml().keys()
        return 2 * len(keys & model.model_fields.keys()) > len(keys)

    def fault(self, path: Sequence[str | int], cause: str) -> Refused:
        """The error to raise about the value at `path`, such as `("status", "france")`."""
        number = self._line_of(path)
        where = f"{self.name}, line {number}" if number else self.name
        keys = ".".join(part for part in path if isinstance(part, str) and not part.startswith("["))
        return Refused(f"{where}: {keys}: {cause}" if keys else f"{where}: {cause}")

    def _lower(self, value: Any, path: tuple[str | int, ...]) -> Any:
        if isinstance(value, list):
            return [self._lower(item, (*path, index)) for index, item in enumerate(value)]
        if not isinstance(value, dict):
            return value
        table: dict[str, Any] = {}
        for typed, item in value.items():
            key = "_".join(typed.lower().split())
            if key in table:
                raise self.fault((*path, key), "this is given twice.")
            table[key] = self._lower(item, (*path, key))
        return table

    def _line_of(self, path: Sequence[str | int]) -> int:
        """The line that spells out the longest start of the path; 0 if none does."""
        wanted = [_key(part) for part in path]
        best, depth = 0, 0
        table: list[str] = []
        counts: dict[tuple[str, ...], int] = {}
        for number, line in enumerate(self.text.translate(_SPACES).splitlines(), 1):
            if not (found := _KEY.match(line)):
                continue
            keys = [_key(part) for part in (found["table"] or found["key"]).split(".")]
            if found["table"]:
                table = []
                for index, key in enumerate(keys, 1):
                    table.append(key)
                    if index == len(keys) and line.lstrip().startswith("[["):
                        counts[tuple(table)] = counts.get(tuple(table), -1) + 1
                    if tuple(table) in counts:
                        table.append(str(counts[tuple(table)]))
            here = table if found["table"] else table + keys
            if len(here) > depth and wanted[: len(here)] == here:
                best, depth = number, len(here)
        return best
