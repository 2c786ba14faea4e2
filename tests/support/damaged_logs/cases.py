"""How a damaged log is declared, and the edits that several of them share."""

from collections.abc import Callable
from dataclasses import dataclass

from support.logs import Forgery, history

CHECKS = ("chain", "signature", "private", "calls", "seals", "dice", "decks", "end", "letter", "replay")
"""The last two are for logs that are sound in themselves."""


@dataclass(frozen=True)
class Case:
    text: str
    letters: list[str]
    where: str
    """What the verdict blames: `entry 12`, `the letter`."""


@dataclass(frozen=True)
class Damage:
    name: str
    check: str
    cause: str
    """Words of the verdict."""
    format: int
    export: str
    letters: tuple[str, ...]
    change: Callable

    def __str__(self):
        return f"{self.name}, format {self.format}, {self.export}"

    def case(self):
        """`change` gives the entry to blame, or the place to blame, or a whole case."""
        game = history(self.format)
        blamed = self.change(log := Forgery(getattr(game, self.export)))
        if isinstance(blamed, Case):
            return blamed
        where = blamed if isinstance(blamed, str) else f"entry {log.number(blamed)}"
        return Case(log.signed(), [game.letters[name] for name in self.letters], where)


DAMAGED = []


def damage(check, cause, *, formats=(1, 2), exports=("ended",), letters=()):
    assert check in CHECKS

    def keep(change):
        name = change.__name__.replace("_", " ")
        DAMAGED.extend(Damage(name, check, cause, f, e, letters, change) for f in formats for e in exports)
        return change

    return keep


EVERY_EXPORT, MID_GAME = ("running", "prussias", "ended"), ("running", "prussias")
ONES = "1" * 64


def other_face(roll):
    roll["faces"][0] = roll["faces"][0] % roll["sides"] + 1
    return roll


def edited(log, change, where):
    lines = log.signed().splitlines()
    change(lines)
    return Case("\n".join(lines) + "\n", [], where)


def last_link(log):
    return log.all("link")[-1]


def stir(seat):
    return {"kind": "entropy", "seat": seat, "digest": ONES}


def before_end(log, entry, to=None):
    """In the last transaction, ahead of all that the rules do in it."""
    return log.insert(log.all("closed")[-1], entry, to)
