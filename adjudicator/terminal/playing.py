"""Taking turns at the keyboard: each seat reads what its letters would say, and types what it would mail."""

import shlex
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from ..engine.reading.keywords import keyword
from ..judge import api
from ..judge.updates import Origin, Update
from ..local import saves, unread
from ..local.judge import GAME, LocalJudge
from ..reports.story import put_question, show_opening, show_position, tell
from ..reports.writer import Writer
from .screen import Screen


class Turn(NamedTuple):
    """Who is wanted at the keyboard, and for which call."""

    member: int
    agenda_id: int
    call: int

    def author(self, game: api.HostedGame) -> api.Author:
        member = game.record.member(self.member)
        assert member
        return api.Author(game, member, self.agenda_id, self.call)


class Terminal:
    """Plays one game until it ends or its players leave."""

    def __init__(self, judge: LocalJudge) -> None:
        self.judge = judge
        self.turn: Turn | None = None
        self.checking = False
        """The player at the keyboard has a receipt to confirm."""
        self.taught: set[tuple[int, str]] = set()
        """Examples are shown once to a seat, since they push the report and the board off the screen."""
        with self._game() as game:
            people = [member.seat for member in game.record.with_role("player")]
            self.screen, writer = Screen(len(people)), api.new_writer(game, None)
            writer.write("terminal_opens", game.main().ruleset.title, people, game.record.computers)
            self.screen.show(writer.page.blocks)

    def run(self) -> None:
        try:
            while turn := self._next_turn():
                self._take(turn)
        except (EOFError, KeyboardInterrupt):
            print(f"\nStopped. {self._keep()}")
        else:
            self._show_ending()
            self.judge.save()

    def _keep(self) -> str:
        """Saves a game that is left unfinished, and says where. A script's game is kept only if it asks."""
        with self._game() as game:
            ruleset = game.main().ruleset.name
        if not self.judge.file and self.screen.is_live:
            (folder := saves.usual_folder()).mkdir(parents=True, exist_ok=True)
            self.judge.file = saves.new_file(folder, ruleset)
        if not self.judge.file:
            return "To keep a game, start it with --save FILE."
        self.judge.save()
        command = shlex.join(["adjudicator", "play", ruleset, "--save", str(self.judge.file)])
        return f"The game is saved. To go on with it, run:\n\n    {command}"

    @contextmanager
    def _game(self) -> Iterator[api.HostedGame]:
        with api.view(self.judge.host, GAME) as (game, _):
            yield game

    def _present(self, game: api.HostedGame) -> api.Member:
        """Whoever has the keyboard, or else the first who could."""
        people = unread.readers(game)
        return next((each for each in people if self.turn and each.id == self.turn.member), people[0])

    def _next_turn(self) -> Turn | None:
        """An escrow comes before the game's own call, and the seat at the keyboard before the others."""
        with self._game() as game:
            if game.record.phase == "finished":
                return None
            present = self._present(game)
            if self.checking and self.turn:
                return self.turn
            for agenda_id, agenda in reversed(game.open_agendas()):
                seats = agenda.under_review() or agenda.awaited()
                if awaited := list(filter(None, map(game.record.holder, seats))):
                    return Turn((present if present in awaited else awaited[0]).id, agenda_id, agenda.call)
            # The game is paused, or a seat is vacant.
            return Turn(present.id, api.MAIN, game.calls(api.MAIN))

    def _take(self, turn: Turn) -> None:
        with self._game() as game:
            author = turn.author(game)
            name = game.record.title(author.member)
            if not self.turn or turn.member != self.turn.member:
                if leaving := self.turn and game.record.member(self.turn.member):
                    self.screen.show(self._report(game, leaving).page.blocks)
                self.screen.hand_over(name, wipe=bool(self.turn))
            writer = self._report(game, author.member)
            if turn != self.turn:
                self._put_call(writer, author)
            self.screen.show(writer.page.blocks)
        self.turn, self.judge.unread.reader = turn, turn.member
        self._submit(turn, self._typed(turn, name))

    def _typed(self, turn: Turn, name: str) -> list[str]:
        """One mail's worth of lines. A question to the judge is answered at once, amid the orders."""
        lines: list[str] = []
        while True:
            try:
                line = self.screen.read(f"{'...':>{len(name)}}> " if lines else f"\n{name}> ")
            except EOFError:
                if not lines:
                    raise
                line = ""
            if self.checking and not (line or lines):
                return ["ready"]
            with self._game() as game:
                commands = [each.command for each in api.read(turn.author(game), [line]).commands]
            whole = bool(commands) and not any(each.block or each.follows for each in commands)
            if whole and lines and commands[0].reads:
                self._submit(turn, [line])
                continue
            lines += [line] if line else []
            alone = len(lines) == 1 and (whole or keyword(line) in ("pass", "ready"))
            if lines and (not line or alone or keyword(line) == "done"):
                return lines

    def _submit(self, turn: Turn, lines: list[str]) -> None:
        with self.judge.changing() as transaction:
            author = turn.author(game := transaction.named(GAME))
            message = api.Message(lines, game.now, Origin(author.member.confirmed[0]))
            outcome = api.submit(transaction, author, message)
            if not (outcome.receipt or outcome.commands):
                game.update(author.member).say("nothing_to_do", role=author.member.role, closed=False)
        if outcome.has_orders or outcome.is_under_review:
            self.checking = outcome.is_under_review
        self._show_update(author, self.judge.unread.update)

    # What is shown

    def _show_update(self, author: api.Author, update: Update) -> None:
        game, seat = author.game, author.member.seat
        writer = api.new_writer(game, author.member)
        for macro, values in update.notices:
            writer.write(macro, **values)
        if any(macro == "help" and not values["topic"] for macro, values in update.notices):
            writer.write("terminal_help")
        tell(writer, update.retold)
        if update.position:
            show_position(writer, game.main().ruleset, game.main().view(seat), seat)
        if receipt := update.receipt:
            writer.write("receipt", receipt, seat)
            for figure in () if receipt.is_in else receipt.figures:
                writer.add(figure)
        if self.checking:
            writer.write("terminal_review")
        self.screen.show(writer.page.blocks)
        for attachment in update.attachments:
            self.screen.offer(attachment)

    def _report(self, game: api.HostedGame, member: api.Member) -> Writer:
        """All that has happened since the member last had the keyboard, but for the ending."""
        with self.judge.host.database.writing() as db:
            entries = unread.take(db, member)
        writer = api.new_writer(game, member)
        for notice in (entry for entry in entries if entry["kind"] == "notice"):
            writer.write("terminal_notice", notice["text"].splitlines())
        tell(writer, [entry for entry in entries if entry.get("event") not in ("Finished", "GameBegan")])
        return writer

    def _put_call(self, writer: Writer, author: api.Author) -> None:
        agenda, seat = author.agenda(), author.member.seat
        if not (agenda and seat and seat in (*agenda.awaited(), *agenda.under_review())):
            writer.write("terminal_idle", bool(author.game.record.paused), author.game.main().awaited())
            return
        view, call = agenda.view(seat), api.open_call(agenda, seat)
        side = "" if author.agenda_id == api.MAIN else agenda.ruleset.name
        if not side and not any(member == author.member.id for member, _ in self.taught):
            show_opening(writer, view, seat)
        if not side:
            show_position(writer, agenda.ruleset, view, seat)
        writer.write("call_opens", seat, call.ask, side, view)
        if not side:
            put_question(writer, agenda.ruleset, view, seat, call.ask)
        if call.stand.answer:
            writer.write("already", call.stand)
        lesson = (author.member.id, call.ask.name)
        examples = [] if lesson in self.taught else call.examples
        writer.write("terminal_how", call.ask, call.choices, examples, [each.heading for each in call.later])
        self.taught.add(lesson)

    def _show_ending(self) -> None:
        with self._game() as game:
            reader, agenda = self._present(game), game.main()
            writer = self._report(game, reader)
            show_position(writer, agenda.ruleset, agenda.view(reader.seat), reader.seat)
            writer.write("Finished", agenda.save.ending)
            self.screen.show(writer.page.blocks)
