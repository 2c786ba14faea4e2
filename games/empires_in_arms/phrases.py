"""The words for troops and ground, which the orders of both boards use."""

from collections.abc import Iterable
from typing import Annotated

from pydantic import Field

from adjudicator.engine import Phrase, Words

from .fight import Kind

KINDS: dict[str, tuple[str, ...]] = {
    "infantry": ("infantry", "i", "inf"),
    "militia": ("militia", "m", "mil"),
    "cavalry": ("cavalry", "c", "cav"),
    "guard": ("guard", "g", "gd", "guards", "grenadiers"),
    "artillery": ("artillery", "a", "art", "arty"),
    "feudal_infantry": ("feudal infantry", "fi"),
    "feudal_cavalry": ("feudal cavalry", "fc"),
    "cossack": ("cossacks", "ck", "cossack", "freikorps"),
    "guerrilla": ("guerrillas", "gu", "guerrilla", "guerilla", "guerillas"),
}
GROUND = Words(
    {
        "clear": ("clear", "open", "plains", "clear terrain"),
        "forest": ("forest", "woods", "wood"),
        "mountain": ("mountain", "mountains"),
        "desert": ("desert",),
        "marsh": ("marsh", "swamp", "marshes"),
    }
)


KindName = Annotated[Kind, Words(KINDS)]


class Factors(Phrase):
    """A number of factors of one kind: `10i`."""

    forms = ("{count}{kind}",)
    count: int = Field(ge=0, le=99)
    kind: Annotated[Kind, Words({kind: (*names[1:], names[0]) for kind, names in KINDS.items()})]


def counted(factors: Iterable[Factors]) -> dict[Kind, int]:
    counts: dict[Kind, int] = {}
    for each in factors:
        if each.count:
            counts[each.kind] = min(999, counts.get(each.kind, 0) + each.count)
    return counts
