"""A backup and the mailbox together give the same game again, on either database."""

import random
import shutil
from contextlib import closing
from copy import copy

import pytest
from sqlalchemy import insert

from adjudicator.audit.letters import lengths_signed
from adjudicator.audit.verify import verify
from adjudicator.daemon import backups, pages
from adjudicator.daemon.journal import Superseded
from adjudicator.daemon.recovering import accept_break
from adjudicator.engine import Refused
from adjudicator.judge import api
from adjudicator.mail.transport import TransportError
from adjudicator.mail.transport.shelves import MaildirShelf
from adjudicator.store import changes
from adjudicator.store.tables import AddressRow, GameRow, MailRow, Row
from support.attaching import files_of, send
from support.charts import start_chart
from support.club import SKIRMISH, address
from support.inprocess import cli


class History:
    """Things that happen to a judge by every way in, chosen at random."""

    def __init__(self, club, seed):
        self.club, self.chance, self.games = club, random.Random(seed), 0
        self.found()

    def step(self):
        ways = [self.order] * 4 + [self.roll, self.confirm, self.deliver, self.wait, self.moderate, self.chat]
        self.chance.choice([*ways, self.found] if self.games < 2 else ways)()

    def letter(self, seat):
        return [each for each in self.club.to(seat) if each.subject.startswith(f"[{self.club.game}]")][-1]

    def answer(self):
        """A seat, and its answer to the open call."""
        if self.club.status["finished"]:
            self.found()
        seat = self.chance.choice(self.club.waiting or SKIRMISH)
        other = self.chance.choice([each for each in SKIRMISH if each != seat])
        attack = f"attack {other} at Ulm, clear"
        return seat, {"land": attack, "tactics": "probe"}.get(self.club.status["call"], "pass")

    def found(self):
        self.games += 1
        self.club.new(name=f"g{self.games}", deadline="3h", grace="1h", late="fallback")

    def order(self):
        seat, text = self.answer()
        prose = self.chance.choice(["", "", "\nWhat a wet week it has been."])  # This starts a review.
        self.club.post(self.club.draft(seat, text + prose, self.letter(seat)))

    def roll(self):
        seat, _ = self.answer()
        self.club.post(self.club.draft(seat, "roll 6d6 for luck", self.letter(seat)))

    def confirm(self):
        seat, text = self.answer()
        self.club.confirmed(seat, f"game {self.club.game}\n{text}\nroll 3d20 for luck")

    def deliver(self):
        seat, text = self.answer()
        mail = self.club.draft(seat, f"{text}\nroll 2d10 for luck", self.letter(seat))
        assert not self.club.daemon.deliver(mail).errors
        self.club.collect()

    def wait(self):
        self.club.wait(minutes=self.chance.choice([35, 250]))

    def moderate(self):
        self.answer()
        words = self.chance.choice(["extend 1h", f"force {self.club.status['number']}"])
        api.moderate(self.club.host, self.club.game, [f"{words} because the host says so"])
        self.club.run()

    def chat(self):
        self.club.confirmed("prussia", "game none\nroll 4d6 for a bet")


def logs(club):
    """Every line of every game's log, and every private entry."""
    found = {}
    for name in api.game_names(club.host):
        with api.view(club.host, name) as (game, _):
            found[name] = list(game.ledger.entries(None, everything=True)), game.record.log.head
    return found


def assert_restored(club, before):
    after = logs(club)
    assert after.keys() == before.keys()
    for name, (entries, _) in before.items():
        assert after[name][0][: len(entries)] == entries
        assert {entry["kind"] for entry in after[name][0][len(entries) :]} <= {"chain", "shut"}


def restore_to(club, file, new_database, home=None):
    """Without `home`, the judge's own is lost."""
    if home:
        club, club.folder = copy(club), home
    else:
        club.home.close()
        shutil.rmtree(club.home.path)
    backups.restore(file, club.folder / "home", lambda: "correct horse", new_database(), lambda: club.now)
    club.open()
    return club


@pytest.fixture
def again(file, new_database):
    return lambda club, home=None, file=file: restore_to(club, file, new_database, home)


@pytest.mark.parametrize("seed", range(2))
def test_a_backup_from_any_point_of_a_mixed_history_gives_every_order_and_roll_again(
    club, passphrase, tmp_path, again, seed
):
    history, files = History(club, seed), []
    for length in 10, 3, 3:
        for _ in range(length):
            if not files or history.chance.random() < 0.3:
                files.append(tmp_path / f"backup{len(files)}")
                backups.back_up(club.home, files[-1], passphrase)
            history.step()
        before, status, letters = logs(club), club.status, list(club.letters)
        again(club, file=history.chance.choice(files))
        assert all("restore" in each or "new dice chain" in each for each in club.run()), "none comes twice"
        assert_restored(club, before)
        assert club.status | {"log_length": 0} == status | {"log_length": 0}
        log = verify(club.export())
        assert all(lengths_signed(log, each.text) for each in letters if f"[{club.game}]" in each.subject)
    assert club.entries("chain") and any(
        entry["kind"] == "roll" for each, _ in before.values() for entry in each
    )


def test_files_come_back_from_the_backup_and_from_the_journal(club, passphrase, file, again):
    send(start_chart(club), "north", "pass", {"north.vsav": b"before"})
    backups.back_up(club.home, file, passphrase)
    send(club, "south", "pass\nhold", {"south.vsav": b"after"})
    again(club).run()
    assert files_of(club.send("south", "ready")) == {"north.vsav": b"before", "south.vsav": b"after"}


def test_what_the_host_typed_comes_back_though_the_judge_never_ran_again(game, file, restore):
    home = game.home.path
    cli(home, "backup", file)
    players = [f"--player={seat}={address(seat)}" for seat in SKIRMISH]
    cli(home, "new", "h", "skirmish", "--moderator=moderator@example.org", *players)
    cli(home, "moderate", "g", "force 1 because nobody writes")
    before = logs(game)
    restore(game)
    assert "not yet caught up" in cli(home, "health", code=1)
    with pytest.raises(Refused, match="not yet caught up"):
        api.moderate(game.host, "g", ["pause because it would be lost"])
    cli(home, "moderate", "h", "extend 1d because the host was away")
    game.home.close()
    game.open()
    assert logs(game)["g"] == before["g"] and logs(game)["h"][0][: len(before["h"][0])] == before["h"][0]
    assert any("[h]" in each.subject for each in game.to("russia", game.run()))


def test_when_the_restored_judge_starts_the_old_one_stops_and_answers_nothing(
    club, file, passphrase, again, tmp_path
):
    club.new()
    backups.back_up(club.home, file, passphrase)
    with closing((new := again(club, tmp_path / "elsewhere")).home):
        assert "leads from this backup" in cli(new.home.path, "doctor")
        club.send("russia", "roll 1d6 for luck")  # Trying a restore does not disturb the judge.
        new.daemon.once()
        club.collect()
        club.put(mail := club.draft("prussia", "roll 6d6 for luck"))
        for work in club.daemon.once, lambda: club.daemon.deliver(mail), club.daemon.run:
            with pytest.raises(Superseded):
                work()
        assert not club.collect() and len(club.entries("roll")) == 1
        assert "Another copy" in cli(club.home.path, "health", code=1)
        assert "Another copy" in cli(club.home.path, "moderate", "g", "pause because I can", code=1)
        assert "FAIL  journal: Another copy" in cli(club.home.path, "doctor", code=1)
        kept = file.read_bytes()
        assert "has taken over" in cli(club.home.path, "backup", file, code=1) and file.read_bytes() == kept
        assert "may be out of date. Another copy" in cli(club.home.path, "status")
        new.daemon.once()
        assert len(new.entries("roll")) == 2 and len(club.to("prussia", club.collect())) == 1


def test_no_letter_leaves_before_its_roll_is_in_the_journal(club, file, passphrase, again, monkeypatch):
    club.new()
    backups.back_up(club.home, file, passphrase)
    mail = club.draft("prussia", "roll 6d6 for luck")
    with monkeypatch.context() as patch:
        patch.setattr("adjudicator.daemon.sending.Sender._note", lambda self: self._unnoted and 1 / 0)
        assert club.daemon.deliver(mail).errors and (sent := club.collect())
    rolls = club.entries("roll")
    assert sent[0].raw in [each.raw for each in again(club).run()] and club.entries("roll") == rolls


def test_play_goes_on_while_the_journal_takes_nothing_and_the_host_is_told(game, file, restore, monkeypatch):
    def full(*_):
        raise TransportError("Is the mailbox full?")

    cli(game.home.path, "backup", file)
    with monkeypatch.context() as patch:
        patch.setattr(MaildirShelf, "add", full)
        for seat in "prussia", "russia":
            assert "luck" in game.send(seat, "roll 6d6 for luck")
        assert "The journal lacks the latest changes" in cli(game.home.path, "health", code=1)
    game.tick_to_today()
    game.run()
    assert "Healthy" in cli(game.home.path, "health")
    assert "leads from the last backup to the present" in cli(game.home.path, "doctor")
    before = logs(game)
    game.inbox.clear()
    restore(game)
    game.run()
    assert_restored(game, before)


@pytest.mark.parametrize("harm", ["missing", "damaged"])
def test_a_break_in_the_journal_stops_a_restore_until_the_host_accepts_it(
    club, file, passphrase, again, harm, monkeypatch
):
    monkeypatch.setattr(pages, "PART_BYTES", 20_000)
    club.new()
    backups.back_up(club.home, file, passphrase)
    club.send("prussia", "roll 6d6 for luck")
    older = set((club.folder / "in/.adjudicator-journal").glob("*/*"))
    club.confirmed("russia", "game g\ndeclare war on Baden\nroll 6d6 for luck")
    club.send("britain", "roll 6d6 for luck")
    rolls = [roll["faces"] for roll in club.entries("roll")]
    names = {path.name.partition(":")[0] for path in older}
    later = (
        each
        for each in (club.folder / "in/.adjudicator-journal").glob("*/*")
        if each.name.partition(":")[0] not in names
    )
    page = min(later, key=lambda each: int(each.name.partition(".")[0]))
    page.unlink() if harm == "missing" else page.write_bytes(page.read_bytes()[:-200])
    if harm == "missing":
        assert "Pages are missing since the last backup" in cli(club.home.path, "doctor", code=1)
    pages_before = set(page.parent.parent.glob("*/*"))
    assert "--without-journal" in cli(again(club).home.path, "run", "--once", code=1)
    assert not club.collect() and set(page.parent.parent.glob("*/*")) == pages_before
    if harm == "missing":
        assert "--without-journal" in cli(club.home.path, "doctor", code=1)
    accept_break(club.host)
    for restored in lambda: club, lambda: again(club):
        restored().run()
        assert [roll["faces"] for roll in club.entries("roll")] == rolls
        assert club.waiting == ["prussia", "britain"] and not club.status["paused"]


def test_a_page_that_a_stranger_has_mailed_into_the_folder_stops_nothing(club):
    club.new()
    MaildirShelf(club.folder / "in").add("99.aaaaaaaaaaaa.bbbbbbbbbbbb.1of1.0123456789abcdef", b"")
    assert club.send("prussia", "pass")


def test_a_backup_is_not_mixed_with_the_pages_of_a_copy_that_lacked_its_changes(
    club, passphrase, again, tmp_path
):
    club.new()
    backups.back_up(club.home, tmp_path / "older", passphrase)
    api.moderate(club.host, "g", ["force 1 because nobody writes"])
    backups.back_up(club.home, tmp_path / "newer", passphrase)
    again(club, file=tmp_path / "older").run()
    assert club.status["call"] == "war"
    again(club, file=tmp_path / "newer")
    assert "cannot catch up" in cli(club.home.path, "run", "--once", code=1)
    cli(club.home.path, "run", "--once", "--without-journal")
    assert club.status["call"] == "land" and club.entries("chain")


def test_a_backlog_is_not_taken_for_a_flood_nor_its_codes_for_stale(club, monkeypatch):
    monkeypatch.setattr("adjudicator.by_mail.hearing.MAILS_AN_HOUR", 2)
    club.new(deadline="30d")
    (asked,) = club.fresh("russia", "declare war on Baden")
    club.put(club.draft("russia", asked.code, asked))
    for number in range(4):
        club.tick(minutes=61)
        club.put(club.draft("prussia", f"roll 1d6 for luck {number}"))
    club.tick(days=8)
    club.run()
    assert len(club.entries("roll")) == 4 and "russia" not in club.waiting


def test_rows_that_took_each_others_names_and_places_are_put_right(club, make_club):
    other, games, mails = make_club(), GameRow.__table__, MailRow.__table__

    def passed_on(*statements):
        with club.host.database.writing() as db:
            for statement in statements:
                db.connection().execute(statement)
        with club.host.database.writing_at_one_moment() as db, other.host.database.writing() as theirs:
            taken = changes.take(db)
            taken.rows.pop("notes", None)
            changes.make(theirs, changes.Changes.load(taken.dump()))
            for table in (Row.metadata.tables[name] for name in ("games", "mails", "addresses")):
                assert set(db.connection().execute(table.select())) == set(
                    theirs.connection().execute(table.select())
                )

    passed_on(
        insert(games).values(id=1, name="g", ruleset="none"),
        insert(mails).values(id=1, digest="", arrived=club.now, game=1),
        insert(AddressRow).values(address='zoë"@example.org', game=1),
    )
    passed_on(
        games.update().values(name="old"),
        insert(games).values(id=2, name="g", ruleset="none"),
        mails.update().values(game=2),
        AddressRow.__table__.update().values(game=2),
        games.delete().filter_by(id=1),
    )
