"""Running one agenda again through the entries of one release."""

from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from ...audit.faults import Entry
from ...engine import Deck, File, Refused, Ruleset, Setup
from ...engine.agenda.agenda import Agenda, begin
from ...engine.agenda.save import Save
from ...engine.edits import edit, value_of
from ...engine.orders import Action, Order, Standing
from ..commands.adjusting import lay_over
from ..game.checkpoints import carry_over
from ..game.old_rolls import OldRolls
from ..game.record import MAIN
from . import cards
from .answers import Answers, orders_from
from .evidence import Differs, Evidence, StillShut
from .outputs import CheckedRunner, LoggedDice
from .sealed_rolls import SealedRolls

INPUTS = ("data", "setup", "position", "sealed", "given", "ruled", "pending")


class Rerun:
    """Gives the rules each input in its place, and expects their every entry in its own."""

    def __init__(
        self, evidence: Evidence, ruleset: Ruleset[Any], number: int, entries: Sequence[Entry]
    ) -> None:
        self._evidence, self._ruleset, self._number = evidence, ruleset, number
        self._entries, self._dice = deque(entries), LoggedDice(evidence, entries)
        self._answers, self._sealed_rolls = Answers(evidence, ruleset), SealedRolls(evidence)
        self._files: dict[str, File] = {}
        self._decks: dict[str, Deck] = {}
        """Those that were made before the game began."""
        self._runner: CheckedRunner | None = None
        self._wanted = {str(entry.get("call")) for entry in entries if entry["kind"] == "ruled"}
        self._checkpoints: dict[int, str] = {}
        """Of the calls that a ruling goes back to."""
        self._last_turn = ""
        self._is_pending = self._awaits_position = False
        self.entry = entries[0]
        """The one that it has come to."""

    @property
    def runner(self) -> CheckedRunner:
        if not self._runner and not self._evidence.is_whole:
            raise StillShut("the position that the rules began from is still shut")
        if not self._runner:
            raise Differs(self.entry, "no rules have been set up for this")
        return self._runner

    @property
    def agenda(self) -> Agenda:
        return self.runner.agenda

    def run(self, *, from_position: bool) -> None:
        """Raises `Differs` or `StillShut`."""
        self._awaits_position = from_position
        while self._entries:
            entry = self.entry = self._entries[0]
            try:
                self._take(entry)
            except (Differs, StillShut):
                raise
            except Exception as error:
                raise Differs(entry, f"the rules cannot run this: {type(error).__name__}: {error}") from None

    def _take(self, entry: Entry) -> None:
        kind = entry["kind"]
        if cards.is_card_command(entry):
            self._follow_cards()
        elif kind in INPUTS:
            if kind in ("given", "ruled") and not self._is_pending and self._evidence.is_whole:
                self.runner.run_to_call()
            self._is_pending = kind == "pending"
            self._entries.popleft()
            getattr(self, f"_on_{kind}")(entry)
        elif kind == "closed" and self.agenda.call:
            self._close(entry)
        else:
            self.runner.run_to_call()
            if self._entries and self._entries[0] is entry and not (kind == "closed" and self.agenda.call):
                raise Differs(entry, "the rules give no such entry here")

    def _follow_cards(self) -> None:
        """Those that came with orders are moved between two steps, as soon as the orders are published."""
        while self._entries and cards.is_card_command(entry := self._entries[0]):
            decks = self.agenda.save.state.card_decks if self._runner else self._decks
            self._entries.popleft()
            if not cards.follow(decks, entry, self._entries):
                del decks[entry["data"]["deck"]]
            if self._runner:
                self.agenda.changed()

    def _start(self, save: Save) -> None:
        self._runner = CheckedRunner(Agenda(self._ruleset, save), self._dice, self._evidence, self._entries)
        self._runner.is_main, self._runner.last_turn = self._number == MAIN, self._last_turn
        self._runner.after_step, self._runner.on_release = self._after_step, self._sealed_rolls.release
        self._sealed_rolls.forget()

    def _after_step(self) -> None:
        self._sealed_rolls.check(self.runner.last, self._entries)
        self._follow_cards()

    def _close(self, entry: Entry) -> None:
        agenda, frame = self.agenda, self.agenda.save.agenda[-1]
        if entry["call"] != agenda.call:
            raise Differs(entry, f"the open call is number {agenda.call}")
        if str(agenda.call) in self._wanted:
            self._checkpoints[agenda.call] = agenda.save.dump()
        frame.answers = self._answers.to(agenda, entry)
        self._sealed_rolls.enclose(entry, frame.answers)
        self.runner.close(frame)
        self.runner.run_to_call()

    # Beginning

    def _on_data(self, entry: Entry) -> None:
        self._files[entry["setting"]] = File(name=entry["name"], text=entry["text"])

    def _on_setup(self, entry: Entry) -> None:
        if self._runner or self._awaits_position:
            raise Differs(entry, "these rules have been set up already")
        if "settings" not in entry:
            self._awaits_position = True
            return
        values = dict(entry["settings"])
        for key in (key for key, value in values.items() if isinstance(value, dict) and [*value] == ["name"]):
            if key not in self._files and not self._evidence.is_whole:
                raise StillShut(f"the file {values[key]['name']} may hold secrets, and is still shut")
            values[key] = self._files[key]
        settings = self._ruleset.settings.model_validate(values)
        save = begin(self._ruleset, settings, Setup(tuple(entry["seats"]), entry["bids"]))
        save.computers, save.state.card_decks = dict(entry["computers"]), self._decks
        self._start(save)

    def _on_position(self, entry: Entry) -> None:
        if not self._awaits_position:
            raise Differs(entry, "this replaces the position that the rules had reached")
        self._awaits_position = False
        self._evidence.found.unjudged.append(f"the position at entry {entry['n']}, which is taken on trust.")
        self._start(Save.from_data(self._ruleset, dict(entry["save"])))
        self._answers.take_on(entry["held"])
        self._answers.take_on(self._evidence.counted_before(entry))

    # Orders outside a call

    def _on_pending(self, entry: Entry) -> None:
        """It only keeps the steps that were to run from running before the next input."""

    def _on_sealed(self, entry: Entry) -> None:
        self._answers.sent_ahead(self.agenda, entry)

    def _on_given(self, entry: Entry) -> None:
        agenda, seat = self.agenda, entry["seat"]
        self._answers.remember(agenda)
        if "action" in entry:
            (action,) = orders_from(self._ruleset, [entry["action"]])
            self._require_given(entry, action, Action)
            agenda.save.actions.append((seat, action))
            self.runner.run_actions()
            return
        standing = orders_from(self._ruleset, entry["standing"])
        for order in standing:
            if order not in agenda.save.state.standing.get(seat, ()):
                self._require_given(entry, order, Standing)
        agenda.save.state.standing[seat] = standing
        agenda.changed()

    def _require_given(self, entry: Entry, order: Order, kind: type[Order]) -> None:
        if not isinstance(order, kind) or entry["seat"] not in self.agenda.save.state.seats:
            raise Differs(entry, f'"{order.echo}" cannot be given in this way')
        # It may have waited through a pause, or a ruling, in a game that has since changed.
        if doubt := self._answers.doubt_of(self.agenda, entry["seat"], order):
            self._evidence.found.unjudged.append(f'the order "{order.echo}" at entry {entry["n"]}: {doubt}.')

    # Rulings

    def _on_ruled(self, entry: Entry) -> None:
        act, agenda = entry["act"], self.agenda
        self._answers.remember(agenda)
        if act == "adjust":
            with suppress(Refused):  # One that does not fit what is hidden is published all the same.
                edit(self.runner.escrow, entry["path"], value_of(entry["value"]))
        elif act == "amend":
            lay_over(agenda, entry["text"])
        elif act == "last turn":
            self._last_turn = self.runner.last_turn = entry["text"]
        elif act == "computer":
            computers = agenda.save.computers | {entry["seat"]: entry["text"]}
            agenda.save.computers = {seat: bot for seat, bot in computers.items() if bot}
        elif act == "finish":
            self._sealed_rolls.forget()
            self._evidence.found.notes.append(f"Entry {entry['n']} ends the game early: {entry['reason']}.")
            self.runner.do(lambda game: self._ruleset.conclude(game, entry["winners"], entry["reason"]))
        elif act in ("redo", "rewind"):
            self._go_back(entry)
        else:
            raise Differs(entry, "there is no such ruling")

    def _go_back(self, entry: Entry) -> None:
        call, now, entries = entry["call"], self.agenda.save, self._evidence.entries
        if entry["act"] == "redo":
            until = self._evidence.places[entry["n"]]
            closings = self._evidence.log.claims.calls.calls[MAIN, call].closed
            since = self._evidence.places[max(each for each in closings if each < entry["n"])]
            self._dice.begin_redo(entry, OldRolls(entries[since:until]))
            self._answers.begin_redo()
        if call not in self._checkpoints:  # Another release closed it.
            self._runner, self._awaits_position = None, True
            return
        then = Save.load(self._ruleset, self._checkpoints[call])
        self._checkpoints = {number: text for number, text in self._checkpoints.items() if number < call}
        carry_over(then, now, is_redo=entry["act"] == "redo")
        then.state.card_decks = now.state.card_decks | then.state.card_decks
        self._start(then)
