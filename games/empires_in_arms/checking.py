"""What `adjudicator check` says of a map, a position or a house-rules file."""

from adjudicator.engine import File, listing

from . import atlas
from .boards import opening_state
from .europe.opening import lay_out
from .house_rules import amended, shipped
from .months import spelt
from .position import Position, take_position
from .rulebook import Tables


def _map(file: File, game: str) -> str:
    found = atlas.read(file)
    minors = sum(each.is_minor for each in found.territories.values())
    provinces = len(found.territories) - minors
    counts = f"{len(found.areas)} areas, {len(found.seas)} seas, {provinces} provinces"
    return f"A map for {game}: {counts} and {minors} minors."


def _position(file: File, game: str) -> str:
    state = opening_state(shipped())
    take_position(state, file)
    if "pieces" in file.toml():
        lay_out(state, atlas.europe_file(), file)
    counts = f"wars {len(state.wars)}, alliances {len(state.alliances)}, minors {len(state.minors)}"
    return f"A position for {game}: {spelt(state.month)}, {state.phase} phase; {counts}."


def checked(file: File, game: str) -> str | None:
    """A file is taken for a position or for house rules if most of its keys are theirs."""
    keys = set(file.toml())
    if "areas" in keys and keys & {"territories", "capitals", "seas"}:
        return _map(file, game)
    if 2 * len(keys & set(Position.model_fields)) > len(keys):
        return _position(file, game)
    if 2 * len(keys & set(Tables.model_fields)) > len(keys):
        amended(shipped(), file)
        return f"House rules for {game}, changing {listing(sorted(keys))}."
    return None
