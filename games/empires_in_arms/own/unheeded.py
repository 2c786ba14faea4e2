"""Free text that speaks of a battle, a breach or an interception for which the answer has no line."""

import re

from adjudicator.engine import Order, Orders, Refused, Seat, fold, plain

from ..powers import SEATS
from ..state import Campaign
from .orders import Attack, Breach, Halt, SeaAttack
from .written import Marching, Sailing, stated_terrain

_NOT_NOW = re.compile(r"\b(?:no|not|never|if|unless|next(?! to)|later|last|avoid\w*)\b|n't\b")
_FIGHTS = (
    r"\b(?:(?:attack|fight|engag|assail|strik|hit|battl(?=es |ing))(?:e|s|es|ing|ting)?"
    r"|(?:giv|offer|join|do|seek|forc)\w* (?:\w+ )?(?:battle|combat|action)|(?:for|into|to) (?:battle|combat)"
    r"|(?:fall|pounc)\w* (?:on|upon)|tak(?:e|es|ing) on the)\b"
)
_STORMS = r"\b(?:assault|storm)(?:s|ing)?\b"
_FIGHT_AT = re.compile(rf"(?:{_FIGHTS}|{_STORMS})(?: \w+){{1,3}} (?:at|in) (?!the |an? |force|dawn|port)\w")
_BREACH = "breach {} at CITY, N fleches, garrison N"
_BESIEGES = re.compile(r"\b(?:be)?s(?:ie|ei)g(?:e|es|ing)\b")
NO_BREACH = f'Your siege makes no roll without a line like "{_BREACH.format("POWER")}".'
_DEEDS: tuple[tuple[type[Marching | Sailing], str, tuple[type[Order], ...], str], ...] = (
    (Marching, _FIGHTS, (Attack,), "attack {} at PLACE, TERRAIN"),
    (Marching, r"\bbreach(?:es|ing)?\b|\bsiege roll|\broll\w* (?:\w+ ){0,2}siege", (Breach,), _BREACH),
    (Marching, _STORMS, (Attack, Breach), f'attack {{0}} at PLACE, TERRAIN" or "{_BREACH.format("{0}")}'),
    (Sailing, rf"{_FIGHTS}|\b(?:assault|raid)(?:s|ing)?\b", (SeaAttack,), "attack {} at PLACE"),
    (Sailing, r"\bintercept.*\?", (Halt,), "intercept? {} at PLACE"),
)


def _check_terrain(orders: Orders) -> None:
    attacks = orders.all(Attack)
    for line in orders.all(Marching) if attacks else ():
        terrain = stated_terrain(line.text)
        named = [attack for attack in attacks if fold(attack.place) in fold(line.text)] or attacks
        if terrain and all(attack.terrain != terrain for attack in named):
            raise Refused(
                f'"{line.text}" would only be published, and the battle at {named[0].place} be fought in '
                f"{named[0].terrain} terrain. Send the attack again with its terrain, or cancel that line."
            )


def _is_ordered(words: str, deeds: Orders) -> bool:
    """Does one of these orders start the line's fight? Any will do, unless the line names another place."""
    places = [fold(getattr(deed, "city", "") or getattr(deed, "place", "")) for deed in deeds]
    elsewhere = _FIGHT_AT.search(words) and not any(place in fold(words) for place in places)
    return bool(places) and not elsewhere


def lays_siege_only(orders: Orders) -> bool:
    """A siege without a roll is a lawful move, so it gets a note and no question."""
    return not orders.all(Breach) and any(_BESIEGES.search(plain(line.text)) for line in orders.all(Marching))


def check_deeds(view: Campaign, seat: Seat, orders: Orders) -> None:
    """Were such a line only published, play would go on without the fight that its author expects."""
    _check_terrain(orders)
    enemies = [nation for nation in (*SEATS, *view.minors) if view.hostile(seat, nation)]
    for text, deed, kinds, form in _DEEDS if enemies else ():
        for line in orders.all(text):
            words, names = plain(line.text), view.names("nation")
            named = [each for each in enemies if any(fold(name) in words for name in names[each][:2])]
            if (
                re.search(deed, words)
                and not _NOT_NOW.search(words)
                and not _is_ordered(words, orders.only(*kinds))
            ):
                order = form.format(view.name_of((named or enemies)[0]))
                raise Refused(
                    f'"{line.text}" would only be published, and start nothing. Add a line like "{order}", '
                    "or put it in other words."
                )
