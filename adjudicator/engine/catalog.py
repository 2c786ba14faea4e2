"""Finding installed rulesets, and reading their settings as people type them."""

import re
from collections.abc import Callable, Mapping
from functools import cache
from importlib.metadata import entry_points, metadata
from importlib.resources import files
from typing import Any, TypeVar, get_args

from pydantic import BaseModel, ValidationError

from .files import File
from .grammar.words import fold, suggest
from .model import Refused, Seat, complaint
from .ruleset import Ruleset

GROUP = "adjudicator.games"
_PROGRAM = "adjudicator"
M = TypeVar("M", bound=BaseModel)


def installed() -> list[str]:
    return sorted(entry_points(group=GROUP).names)


@cache
def release_of(name: str) -> str:
    """The versions of this program, and of any other that brings the ruleset of this name."""
    makers = (point.dist for point in entry_points(group=GROUP, name=name) if point.dist)
    described = [each.metadata for each in makers]
    if not any(each["Name"] == _PROGRAM for each in described):
        described.insert(0, metadata(_PROGRAM))
    return ", ".join(f"{each['Name']} {each['Version']}" for each in described)


@cache
def find_ruleset(name: str) -> Ruleset[Any]:
    for point in entry_points(group=GROUP, name="-".join(fold(name).replace("_", " ").split())):
        try:
            ruleset = point.load()
        except Exception as error:
            raise Refused(f"The ruleset {point.name} is installed, but does not load: {error!r}") from error
        if not isinstance(ruleset, Ruleset):
            raise Refused(f"The entry point {point.value} is not an instance of a Ruleset.")
        return ruleset
    raise Refused(f'There is no ruleset "{name}". {suggest(name, installed())}')


def setting_name(key: str) -> str:
    return key.strip().lower().replace("-", "_").replace(" ", "_")


def is_file(model: type[BaseModel], key: str) -> bool:
    annotation = model.model_fields[key].annotation
    return File in (annotation, *get_args(annotation))


def read_settings(model: type[M], values: Mapping[str, str], open_file: Callable[[str], File]) -> M:
    fields: dict[str, object] = {}
    for typed, value in values.items():
        key = setting_name(typed)
        if key not in model.model_fields:
            raise Refused(f'There is no setting "{typed}". {suggest(key, list(model.model_fields))}')
        allowed = [word for word in get_args(model.model_fields[key].annotation) if isinstance(word, str)]
        value = next((word for word in allowed if fold(word) == fold(value)), value.strip())
        fields[key] = open_file(value) if is_file(model, key) else value
    try:
        return model.model_validate(fields)
    except ValidationError as error:
        first = error.errors()[0]
        where = f'The setting "{first["loc"][0]}"' if first["loc"] else "The settings"
        raise Refused(f"{where}: {complaint(first)}") from None


def shipped(ruleset: Ruleset[Any], open_file: Callable[[str], File]) -> Callable[[str], File]:
    """Where there is no such file, a bare name may mean an example in the game's `data` folder."""

    def opened(name: str) -> File:
        try:
            return open_file(name)
        except Refused:
            example = files(ruleset.package) / "data" / f"{name}.toml"
            if not re.fullmatch(r"[\w-]+", name) or not example.is_file():
                raise
            return File.decode(example.name, example.read_bytes())

    return opened


def find_seat(seats: Mapping[Seat, Any], typed: str) -> Seat:
    """The seat with this id, name, nickname or unique prefix."""
    wanted = fold(typed).removeprefix("the ")
    names = {seat: [fold(name) for name in (seat, *spellings)] for seat, spellings in seats.items()}
    found = [seat for seat in seats if wanted in names[seat]]
    if not found and len(wanted) >= 3:
        found = [seat for seat in seats if any(name.startswith(wanted) for name in names[seat])]
    if len(found) != 1:
        raise Refused(f'There is no seat "{typed}". {suggest(typed, list(seats))}')
    return found[0]
