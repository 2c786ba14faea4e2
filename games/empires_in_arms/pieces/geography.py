"""What follows from a map alone. It is worked out once, and outlives every save."""

from functools import lru_cache
from math import atan2, cos, degrees, radians
from typing import TYPE_CHECKING

from adjudicator.engine import File, fold

if TYPE_CHECKING:
    from ..atlas import Atlas

_BOX, _DEPOT = ":blockade", ":depot"
LAND = "land:"
"""Marks a territory among places, since it may have the id of an area."""


def box_of(port: str) -> str:
    """The blockade box outside a port."""
    return port + _BOX


def is_box(station: str) -> bool:
    return station.endswith(_BOX)


def depot_of(place: str) -> str:
    """The post of a garrison that stands outside the city, at a depot."""
    return place + _DEPOT


def is_depot(post: str) -> bool:
    return post.endswith(_DEPOT)


def place_of(station: str) -> str:
    """The sea or the area in which a fleet's station or a garrison's post lies."""
    return station.partition(":")[0]


class Geography:
    """A map's ports, stations, names and distances. Only a game that has a map imports the map's modules."""

    def __init__(self, atlas: "Atlas") -> None:
        from adjudicator.board import LinkedMap

        self.atlas = atlas
        self.ports = {place: area.port for place, area in atlas.areas.items() if area.port}
        links = [*atlas.water.links, *((port, box_of(port)) for port in self.ports)]
        links += [(sea, box_of(place)) for place, port in self.ports.items() for sea in port.seas]
        self.stations = LinkedMap([*atlas.seas, *self.ports, *map(box_of, self.ports)], links)
        """Wherever a fleet can be: a sea, a port, or the box that lies between them."""
        self.names: dict[str, dict[str, tuple[str, ...]]] = {
            "area": {place: atlas.names[place] for place in atlas.areas},
            "port": {place: atlas.names[place] for place in self.ports},
            "sea or port": {place: atlas.names[place] for place in (*atlas.seas, *self.ports)},
            "territory": {key: (each.name, *each.also) for key, each in atlas.territories.items()},
            "province": {
                key: (each.name, *each.also, *(atlas.areas[place].name for place in atlas.areas_of[key]))
                for key, each in atlas.territories.items()
                if each.guerrillas
            },
            "new state": {key: (each.name,) for key, each in atlas.combinations.items()},
        }
        self._by_name = {fold(names[0]): place for place, names in atlas.names.items()}
        taken = {fold(name) for names in atlas.names.values() for name in names}
        self.names["place"] = atlas.names | {
            LAND + key: free
            for key, names in self.names["territory"].items()
            if (free := tuple(name for name in names if fold(name) not in taken))
        }

    def name(self, station: str) -> str:
        place, _, part = station.partition(":")
        return f"{self.atlas.place(place).name} {part}".strip()

    def named(self, name: str) -> str:
        """The place that is printed so; empty if there is none."""
        return self._by_name.get(fold(name), "")

    def apart(self, one: str, other: str) -> float:
        """As the crow flies, in degrees of latitude."""
        east, north = self._offset(one, other)
        return float((east**2 + north**2) ** 0.5)

    def bearing(self, start: str, goal: str) -> float:
        """In degrees, clockwise from north."""
        return degrees(atan2(*self._offset(start, goal))) % 360

    def _offset(self, start: str, goal: str) -> tuple[float, float]:
        (x, y), (a, b) = self.atlas.place(place_of(start)).at, self.atlas.place(place_of(goal)).at
        return (a - x) * cos(radians(y)), b - y


@lru_cache(maxsize=8)
def geography_of(text: str) -> Geography:
    """For the text of a map file that was checked when its game began."""
    from ..atlas import Atlas

    return Geography(File(name="map", text=text).read(Atlas))
