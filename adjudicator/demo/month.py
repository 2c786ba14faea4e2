"""Playing the script through a real daemon over Maildirs, with a commentary."""

import mailbox
import re
import tempfile
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from ..audit.verify import verify
from ..daemon.home import Home
from ..daemon.running import Daemon
from ..engine import Refused
from ..judge import api
from ..judge.api import Founding, no_files
from . import script
from .clients import parse, part, reply

Line = tuple[str, str]
"""A line of commentary, after its kind: `step`, `mail`, `letter`, `report` or `note`."""
_OURS = re.compile(rf"\d\d-(?:from|to)-[a-z]+\.(?:eml|html)|{script.GAME}\.jsonl")


class _Month:
    """A judge on Maildirs in `work`, and the mails that pass through it, which are kept in `out`."""

    def __init__(self, work: Path, out: Path) -> None:
        urls = {
            "imap": {"url": "maildir" + (work / "in").as_uri()[4:]},
            "smtp": {"url": "maildir" + (work / "out").as_uri()[4:]},
        }
        self.home = Home.create(work / "home", {"address": "judge@example.org", **urls})
        self.inbox, self.outbox, self.out = mailbox.Maildir(work / "in"), work / "out" / "new", out
        self.latest: dict[str, bytes] = {}
        self.reports: list[Path] = []
        self.files: list[Path] = []

    def close(self) -> None:
        self.home.close()

    def keep(self, name: str, raw: bytes) -> Path:
        self.files.append(self.out / f"{len(self.files) + 1:02}-{name}.eml")
        self.files[-1].write_bytes(raw)
        return self.files[-1]

    def round(self) -> Iterator[Line]:
        if errors := Daemon(self.home).once().errors:
            raise Refused("\n".join(errors))
        for file in sorted(self.outbox.iterdir()):
            raw = file.read_bytes()
            file.unlink()
            letter = parse(raw)
            name = "list" if letter["To"] == script.LIST else str(letter["To"]).partition("@")[0]
            self.latest[name] = raw
            kept = self.keep(f"to-{name}", raw)
            if name == "list":
                self.reports.append(kept)
                kept.with_suffix(".html").write_text(part(letter, "html"), "utf-8")
            yield "letter", f"to {name:<9}  {letter['Subject']}"

    def play(self) -> Iterator[Line]:
        players = [(seat, script.address_of(seat)) for seat in script.SEATS]
        wish = Founding(
            script.GAME, script.RULESET, [script.MODERATOR], players, script.LIST, script.SETTINGS
        )
        api.new_game(self.home.host, wish, no_files)
        yield "step", "A game of Empires in Arms begins. The judge calls for declarations of war."
        yield from self.round()
        for mail in script.MONTH:
            raw = reply(self.latest[mail.seat], mail)
            self.inbox.add(raw)
            self.keep(f"from-{mail.seat}", raw)
            yield "step", mail.comment
            lines = [f"{heading}: {typed}" for heading, typed in mail.form.items()] or mail.text.splitlines()
            yield "mail", lines[0] + (f"  (and {len(lines) - 1} more)" if lines[1:] else "")
            yield from self.round()
        yield from self.sum_up()

    def sum_up(self) -> Iterator[Line]:
        log = self.out / f"{script.GAME}.jsonl"
        log.write_text(api.export(self.home.host, script.GAME), "utf-8")
        yield "step", "This is how the list read of the battle."
        yield "report", part(parse(self.latest["list"]), "plain").partition("\nThis reports log")[0].rstrip()
        yield "step", "The log is exported and checked, as any player could check it."
        yield "note", verify(log.read_text("utf-8")).summary()[1]
        yield "step", f"All {len(self.files)} mails are in {self.out}. Open these first:"
        receipt = next(file for file in self.files[len(script.SEATS) + 2 :] if "to-france" in file.name)
        for file, what in (
            (next(file for file in self.files if "to-france" in file.name), "a call, with its blank form"),
            (receipt, "a receipt, with a line to fix"),
            (self.reports[-2].with_suffix(".html"), "the declarations, moves and sea battle"),
            (self.reports[-1].with_suffix(".html"), "the field battle"),
            (log, 'the log, for "adjudicator verify"'),
        ):
            yield "note", f"{file}  {what}"


def play_month(out: Path) -> Iterator[Line]:
    out.mkdir(parents=True, exist_ok=True)
    for file in out.iterdir():
        if _OURS.fullmatch(file.name):
            file.unlink()
    with tempfile.TemporaryDirectory() as work, closing(_Month(Path(work), out)) as month:
        yield from month.play()
