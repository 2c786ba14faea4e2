"""The ways that players write the name of a force, a unit or a field of research."""

from collections.abc import Collection, Sequence

from .pieces import Force
from .scenario import Rules, TechField

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
_ALSO = {
    "naval": ("navy",),
    "fortification": ("forts",),
    "small arms": ("rifles",),
    "artillery": ("cannon", "cannons"),
}
_FORMATIONS = ("unit", "units", "regiment", "regiments", "division", "divisions")


def of_forces(rules: Rules, forces: Sequence[Force]) -> dict[str, list[str]]:
    """`US2` is also `army 2`, `second army` and `the army at Cincinnati`; a lone fleet is `the fleet`."""
    lone_fleet, found = sum(force.role == "fleet" for force in forces) == 1, {}
    for force in forces:
        number, role = force.name.removeprefix(rules.nations[force.seat].code), force.role
        names = [force.name, f"{role} {number}", f"{role} {force.name}"]
        if number.isdigit() and 0 < int(number) <= len(_ORDINALS):
            ordinal = _ORDINALS[int(number) - 1]
            names += [f"{ordinal} {role}", f"{number}{ordinal[-2:]} {role}"]
        names += [f"{role} {word} {place}" for place in rules.hex_names[force.at] for word in ("at", "in")]
        found[force.name] = [*names, "fleet", "navy"] if role == "fleet" and lone_fleet else names
    return found


def of_items(rules: Rules, ships: Collection[str]) -> dict[str, list[str]]:
    """Each name, then its plural, then other spellings.

    A `ship` is any of the kinds given, so that it is asked about once there are two.
    """
    found = {key: [item.name, item.plural or item.name, f"{item.name}s"] for key, item in rules.items.items()}
    for key, unit in rules.units.items():
        if key in ships:
            found[key] += ["ship", "ships", "warship", "warships"]
        elif unit.element == "land":
            found[key] += [f"{unit.name} {formation}" for formation in _FORMATIONS]
            found[key] += _ALSO.get(unit.name, ())
    return found


def of_field(field: TechField) -> list[str]:
    """A field is also known by the advances that it leads to."""
    return [field.name, f"{field.name}s", *_ALSO.get(field.name, ()), *field.stages[1:]]
