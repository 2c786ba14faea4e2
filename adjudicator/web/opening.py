"""The opening screen's form: a game's scenarios, settings and seats, and what was chosen in it."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from importlib.resources import files
from typing import Any, Literal, NamedTuple, get_args, get_origin

from pydantic import BaseModel

from ..engine import File, Refused, Ruleset, Seat, Settings
from ..engine.catalog import find_ruleset, installed, is_file, read_settings, shipped
from ..judge import api
from ..local.judge import Choice
from .game.sitting import page_class

PERSON, NOBODY = "person", "nobody"
_LAST_TURN = "last_turn"
_PLAYERS = {"computer": "Computer", "random": "Computer, at random"}


class Setting(NamedTuple):
    """One field of the form."""

    name: str
    label: str
    help: str
    value: str
    choices: tuple[str, ...]
    is_file: bool


class SeatRow(NamedTuple):
    """One seat, and who is to play it."""

    seat: Seat
    name: str
    about: str
    player: str


def rulesets_on_offer() -> list[tuple[Ruleset[Any], str]]:
    """Each ruleset that can be loaded, with its blurb."""
    found = []
    for name in installed():
        with suppress(Refused):
            found.append((ruleset := find_ruleset(name), page_class(ruleset).blurb))
    return found


def _as_typed(value: object) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return ",".join(map(str, value)) if isinstance(value, list) else "" if value is None else str(value)


def _examples(ruleset: Ruleset[Any]) -> tuple[str, ...]:
    """The shipped files that some setting's description names."""
    folder = files(ruleset.package) / "data"
    said = " ".join(each.description or "" for each in ruleset.settings.model_fields.values())
    stems = [each.name.removesuffix(".toml") for each in folder.iterdir()] if folder.is_dir() else []
    return tuple(sorted(stem for stem in stems if stem in said))


def fields_of(model: type[BaseModel], form: Mapping[str, str], examples: Sequence[str] = ()) -> list[Setting]:
    defaults, found = model.model_construct().model_dump(mode="json", warnings=False), []
    for key, declared in model.model_fields.items():
        kind, said = declared.annotation, declared.description or ""
        choices = tuple(map(str, get_args(kind))) if get_origin(kind) is Literal else ()
        if is_file(model, key):
            choices = tuple(stem for stem in examples if "example" in said and stem in said)
        value = form.get(f"set-{key}", _as_typed(defaults.get(key)))
        label, choices = key.replace("_", " ").capitalize(), ("on", "off") if kind is bool else choices
        found.append(Setting(key, label, said, value, choices, is_file(model, key)))
    return found


def changed_in(fields: Sequence[Setting], untouched: Sequence[Setting]) -> dict[str, str]:
    """The settings that a form does not leave at their defaults."""
    defaults, given = ({each.name: each.value.strip() for each in some} for some in (untouched, fields))
    return {key: value for key, value in given.items() if value and value != defaults.get(key)}


@dataclass
class Opening:
    """The form as it has been filled in so far."""

    ruleset: Ruleset[Any]
    form: Mapping[str, str]
    """`scenario`, `set-KEY` and `seat-SEAT`."""
    uploads: dict[str, File] = field(default_factory=dict)

    @property
    def scenario(self) -> int:
        chosen = [str(number) for number, _ in enumerate(page_class(self.ruleset).scenarios)]
        return chosen.index(self.form["scenario"]) if self.form.get("scenario") in chosen else 0

    @property
    def _fixed(self) -> Mapping[str, str]:
        scenarios = page_class(self.ruleset).scenarios
        return scenarios[self.scenario].settings if scenarios else {}

    @property
    def fields(self) -> list[Setting]:
        listed = page_class(self.ruleset).setting_choices()
        found = [
            each._replace(choices=tuple(listed.get(each.name, each.choices)))
            for each in fields_of(self.ruleset.settings, self.form, _examples(self.ruleset))
        ]
        if type(self.ruleset).calendar is not Ruleset.calendar:
            said = f"{api.Terms.model_fields[_LAST_TURN].description} Leave it empty for a whole game."
            found.append(
                Setting(_LAST_TURN, "Last turn", said, self.form.get(f"set-{_LAST_TURN}", ""), (), False)
            )
        return [each for each in found if each.name not in self._fixed]

    @property
    def typed(self) -> dict[str, str]:
        """As `--set` would give them. An upload goes by its setting's name."""
        changed = changed_in(self.fields, Opening(self.ruleset, {}).fields)
        return {**changed, **self._fixed, **{key: f"upload {key}" for key in self.uploads}}

    def open_file(self, name: str) -> File:
        if (key := name.removeprefix("upload ")) not in self.uploads:
            raise Refused(f'There is no file "{name}". Choose one, or leave the setting empty.')
        return self.uploads[key]

    def settings(self) -> Settings:
        opened: Callable[[str], File] = shipped(self.ruleset, self.open_file)
        own = {key: value for key, value in self.typed.items() if key != _LAST_TURN}
        return read_settings(self.ruleset.settings, own, opened)

    @property
    def players(self) -> dict[str, str]:
        """Who may have a seat."""
        bots = sorted({"random", *self.ruleset.bots}, key=lambda name: (name != "computer", name))
        computers = {name: _PLAYERS.get(name, f"Computer: {name}") for name in bots}
        return {PERSON: "You", **computers, **({NOBODY: "Nobody"} if self.ruleset.fewest_seats else {})}

    def seats(self, settings: Settings) -> list[SeatRow]:
        """By default the first seat is yours, and the computer takes as few as make a game."""
        offered, rows = self.ruleset.seats_for(settings), []
        strongest, fewest = list(self.players)[1], self.ruleset.fewest_seats or len(offered)
        for number, (seat, names) in enumerate(offered.items()):
            player = self.form.get(f"seat-{seat}", "")
            usual = PERSON if number == 0 else strongest if number < max(fewest, 2) else NOBODY
            about = page_class(self.ruleset).about_seat(settings, seat)
            rows.append(SeatRow(seat, names[0], about, player if player in self.players else usual))
        return rows

    def choice(self, seed: int | None) -> Choice:
        rows = [row for row in self.seats(self.settings()) if row.player != NOBODY]
        if not any(row.player == PERSON for row in rows):
            raise Refused('Take a seat: choose "You" for at least one.')
        computers = {row.seat: row.player for row in rows if row.player != PERSON}
        return Choice([row.seat for row in rows], computers, self.typed, seed)
