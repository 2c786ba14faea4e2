"""Checking what a log's entries claim, in order. Calls, seals and dice each have a checker of their own."""

import re

from .calls import BY_HAND, Calls
from .chain import FORMAT
from .faults import Entry, Fault, blaming, digest, own_event, require, typed
from .private import Trails
from .rolls import Rolls
from .rounds import Rounds
from .seals import Seals

_ALWAYS_PUBLIC = ("format", "shut", "chain", "entropy", "link", "asked", "closed", "end")
_PUBLIC_EVENTS = ("GameBegan", "SeatChanged", "Moderated")
_CHECKED = (*_ALWAYS_PUBLIC, "setup", "sealed", "counted", "opened", "roll", "event", "round")
_NOT_AFTER_THE_END = ("roll", "link", "asked", "closed")
_PROVE_THAT_RULES_RAN = ("asked", "closed", "given", "event")


class Claims:
    """What a log has claimed so far, from its first entry on."""

    def __init__(self, first: Entry, trails: Trails) -> None:
        require(first.get("kind") == "start", "a log begins with one start entry")
        self.first_format = self.format = typed(first, "format", int)
        require(1 <= self.format <= FORMAT, f"log format {self.format} needs another verifier")
        self.game, self.key = typed(first, "game", str), digest(first, "key")
        require(re.fullmatch("[!-~]{1,100}", self.game), "this is no game's name")
        self.trails, self.calls, self.seals = trails, Calls(), Seals(self.game, trails.has_all_of)
        self.rolls = Rolls(self.game, digest(first, "dice"), digest(first, "hidden"))
        self.rounds = Rounds(trails)
        self.redone: list[int] = []
        """The entries that begin a redo."""
        self.unopened: list[int] = []
        """The private entries of format 1 that this export does not open."""
        self.moved = 0
        """The entry at which a log of format 1 went on in format 2."""
        self.disclosed = False
        self._has_rules = first.get("ruleset") != "none"
        self._heard: set[str] = set()
        """The seats that may no longer stir the dice."""
        self._at: object = first.get("at")
        self._redo = self._finished = 0
        self._runs: set[str] = set()
        """The times at which the rules are seen to have run."""
        self._rolls_of_runs: dict[str, int] = {}
        """By its time, the entry of the first roll that claims to be the rules'."""

    def check(self, entry: Entry) -> None:
        """`entry` is a public entry, a private one (with `to`), or the bare digest of one in format 1."""
        kind = entry.get("kind")
        with blaming(entry["n"]):
            require((entry["n"] == 1) == (kind == "start"), "a log begins with one start entry")
            if "to" in entry:
                is_public = kind in _ALWAYS_PUBLIC or own_event(entry) in _PUBLIC_EVENTS
                require(not is_public and entry.get("event") != "Finished", "this must be public")
            else:
                self.seals.require_counted()
            self.seals.check_printing(entry)
            self.rounds.check(entry)
            if kind is None:
                require(not self.disclosed, "the game has ended, but this is still private")
                self.unopened.append(entry["n"])
                return
            if entry.get("at") != self._at:
                self._end_transaction()
                self._at = entry.get("at")
            if self.disclosed:
                require(kind not in _NOT_AFTER_THE_END and not entry.get("step"), "the game has ended")
            if entry.get("step") and kind in _PROVE_THAT_RULES_RAN:
                self._runs.add(str(self._at))
            if kind in _CHECKED:
                getattr(self, f"_on_{kind}")(entry)

    def finish(self) -> None:
        """An export falls between two transactions, so nothing may be half done."""
        self._end_transaction()
        self.rounds.finish()
        self.seals.finish()
        if self._finished and not self.disclosed:
            raise Fault(f"entry {self._finished}", "the game ends here, but its secrets are not disclosed")

    def _end_transaction(self) -> None:
        self.rolls.retire_link()
        self._redo = 0

    def _on_format(self, entry: Entry) -> None:
        version = typed(entry, "format", int)
        require(version <= FORMAT, f"log format {version} needs another verifier")
        require(version > self.format, f"the log is in format {self.format} already")
        self.format, self.moved = version, entry["n"]

    def _on_shut(self, entry: Entry) -> None:
        self._end_transaction()
        self.trails.check_shut(entry)

    def _on_event(self, entry: Entry) -> None:
        name, data = typed(entry, "event", str), typed(entry, "data", dict)
        if name == "Finished":
            require(not self._finished, "the game has already ended")
            self._finished = entry["n"]
        elif entry.get("step"):
            return
        elif name == "GameBegan":
            self.calls.begin(data)
        elif name == "SeatChanged":
            self.calls.computers -= {data.get("seat")}
        elif name == "Moderated" and data.get("command") == "redo":
            self._redo = entry["n"]
            self.redone.append(entry["n"])

    def _on_end(self, entry: Entry) -> None:
        require(not self.disclosed, "the game has already ended")
        is_over = self._finished or not self._has_rules or self.format == 1
        require(is_over, "the game has not ended, so its secrets must stay shut")
        if self.unopened:
            raise Fault(f"entry {self.unopened[0]}", "the game has ended, but this is still private")
        self.rolls.disclose(self.trails.secret)
        for time, number in self._rolls_of_runs.items():
            if time not in self._runs:
                raise Fault(f"entry {number}", "this roll belongs to no event, and to no run of the rules")
        is_all_open = self.seals.committed.keys() == self.seals.opened.keys()
        require(is_all_open, "the game has ended, but a seal is still shut")
        self.disclosed = True

    # Calls and seals

    def _on_setup(self, entry: Entry) -> None:
        if "to" not in entry:
            self.calls.set_up(entry)

    def _on_asked(self, entry: Entry) -> None:
        self.calls.ask(entry)

    def _on_sealed(self, entry: Entry) -> None:
        self.seals.seal(entry)

    def _on_closed(self, entry: Entry) -> None:
        answers = typed(entry, "seals" if self.format == 1 else "roots", dict)
        call = self.calls.close(entry, answers, self.redone[-1] if self.redone else 0)
        if self.format == 1:
            self.seals.close_listed(entry, call)
        else:
            self.seals.close(entry)
        self._heard |= {seat for seat in answers if self.seals.answers[entry["n"], seat].how in BY_HAND}

    def _on_counted(self, entry: Entry) -> None:
        self.seals.count(entry, is_receipted=self.first_format > 1)

    def _on_opened(self, entry: Entry) -> None:
        self.seals.open(entry, has_end=bool(self.trails.secret))

    # Dice

    def _on_entropy(self, entry: Entry) -> None:
        """Each of these changes all later rolls, so a host must not be able to add them at will."""
        seat, seats = typed(entry, "seat", str), self.calls.seats
        if seats is None:
            may_stir = not (self._has_rules or self._heard or self.rolls.has_linked)
        else:
            may_stir = seat in seats and seat not in self._heard | self.calls.computers
        require(may_stir, "only a seat's first mail may be stirred into the dice")
        self._heard.add(seat)
        self.rolls.stir(digest(entry, "digest"))

    def _on_chain(self, entry: Entry) -> None:
        self.rolls.new_chain(entry)

    def _on_round(self, entry: Entry) -> None:
        self.rolls.stir(entry["signature"])

    def _on_link(self, entry: Entry) -> None:
        self.rolls.link(entry)

    def _on_roll(self, entry: Entry) -> None:
        self.rolls.roll(entry, self.format, self._redo)
        if entry.get("step"):
            self._rolls_of_runs.setdefault(str(self._at), entry["n"])
