"""Ten years on: archiving a game, forgetting an address, and dropping dead weight."""

import pytest
from sqlmodel import select

from adjudicator.audit.verify import verify
from adjudicator.daemon import damage, discarding
from adjudicator.engine import Refused
from adjudicator.judge import api
from adjudicator.store.tables import BodyRow, GameRow, LetterRow, MailRow, NoteRow, Row
from support.club import SKIRMISH
from support.inprocess import cli

PRUSSIA = "prussia@example.org"


def rows(club, table):
    with club.host.database.reading() as db:
        return db.exec(select(table)).all()


def stored_text(club):
    """Every value in the database, opened if it is sealed, and the bytes of its files."""
    found = [file.read_bytes() for file in club.home.path.glob("*.db*")]
    with club.host.database.reading() as db:
        assert damage.survey(db, club.host.vault) == []
        for table in Row.metadata.sorted_tables:
            for row in db.connection().execute(table.select()).mappings():
                place = damage._PLACES.get(table.name, "").format_map(row)
                found += [
                    club.host.vault.open(value, place) if place and value and "sealed" in key else value
                    for key, value in row.items()
                ]
    return " ".join(each.decode("latin-1") if isinstance(each, bytes) else str(each) for each in found)


@pytest.fixture
def finished(club):
    club.tick_to_today()
    club.new()
    club.send("prussia", "away for 2d\npass\nland: attack Russia at Ulm, clear\ntactics: assault")
    club.all_send("pass\ntactics: probe")
    club.send("moderator", "end game because it is late")
    return club


def test_an_archived_game_is_its_log_and_casebook_and_frees_its_name(finished):
    club, secrets = finished, finished.entries("Spied", "prussia")
    old, length = club.last("prussia"), club.status["log_length"]
    assert "is archived" in cli(club.home.path, "archive", "g")
    folder = club.home.path / "archive/g"
    entries = verify(next(folder.glob("*.jsonl")).read_text()).entries
    assert (folder / "index.html").exists() and secrets[0] in entries and entries[-1]["n"] == length
    assert [rows(club, each) for each in (GameRow, LetterRow, BodyRow)] == [[], [], []]
    assert PRUSSIA not in stored_text(club)

    club.new()
    assert "counts yet" in club.send("prussia", "pass", old)
    assert club.waiting == list(SKIRMISH) and not club.status["paused"]
    club.new(name="h")
    assert [game.id for game in rows(club, GameRow)] == [2, 3]


def test_an_archived_games_mail_is_not_judged_again(finished, tmp_path):
    api.archive(finished.host, "g", tmp_path / "out")
    finished.new()
    mails = [finished.inbox.get_bytes(key) for key in finished.inbox.iterkeys()]
    assert mails and [finished.daemon.deliver(mail).judged for mail in mails] == [0] * len(mails)


def test_nothing_is_archived_that_would_be_lost(finished, tmp_path):
    club = finished
    (tmp_path / "used").mkdir()
    (tmp_path / "used/g.jsonl").write_text("an earlier game of that name")
    with pytest.raises(Refused, match="not empty"):
        api.archive(club.host, "g", tmp_path / "used")
    club.new(name="h")
    with pytest.raises(Refused, match="not over"):
        api.archive(club.host, "h", tmp_path / "out")
    api.moderate(club.host, "h", ["end game because it is late"])
    with pytest.raises(Refused, match="not yet sent"):
        api.archive(club.host, "h", tmp_path / "out")
    assert api.game_names(club.host) == ["g", "h"]


def test_a_forgotten_address_is_nowhere_and_the_log_still_verifies(finished):
    club, log = finished, finished.export()
    club.confirmed("prussia", "game none\nroll 2d6 for luck")
    club.send("russia", f"press to moderator\nAsk {PRUSSIA} about it.\ndone")
    club.fresh("prussia", "game g\nstatus")
    assert "Check the spelling" in cli(club.home.path, "forget", "prusia@example.org")
    assert "is forgotten" in cli(club.home.path, "forget", "Prussia <Prussia@example.org>")
    assert PRUSSIA not in stored_text(club) and "russia@example.org" in stored_text(club)
    assert club.export() == log and club.entries() and api.game_names(club.host) == ["g"]
    assert club.send("russia", "status") and club.fresh("prussia", "status") == []


def test_an_address_is_forgotten_only_once_no_game_needs_it(club):
    club.new(seats={"prussia": PRUSSIA, "russia": "r@x.org,tsar@x.org", "britain": "b@x.org"})
    club.send("prussia", f"broadcast\nWrite to {PRUSSIA}\ndone")
    for address, what in ((PRUSSIA, "Prussia in g"), ("moderator@example.org", "the moderator in g")):
        with pytest.raises(Refused, match=what):
            discarding.forget(club.host, address)
    discarding.forget(club.host, "r@x.org")
    club.run()
    assert "Russia is in" in club.send("tsar@x.org", "pass").subject
    club.send("moderator", club.send("moderator", "eject Prussia because he has left").code)
    assert discarding.forget(club.host, PRUSSIA).logs == ["g"]
    assert club.entries("Broadcast") and not any(each.recipient == PRUSSIA for each in rows(club, LetterRow))


def test_dead_weight_goes_after_its_time_and_the_game_plays_on(make_club):
    club = make_club(users=["guest@example.net"])
    club.new()
    club.fresh("spam@example.net", "Buy now")
    club.fresh("guest@example.net", "roll 2d6 for luck")
    club.send("prussia", "declare war on Baden")
    assert club.fresh("russia", "declare war on Bavaria")[0].code

    def after(days):
        club.tick(days=days)
        club.run()
        return len(rows(club, BodyRow))

    assert (after(29), after(2)) == (4, 2)
    assert "example.net" not in {each.recipient.partition("@")[2] for each in rows(club, LetterRow)}
    assert not any(each.key.startswith("replies to") for each in rows(club, NoteRow))
    assert after(365) == 1 and len(rows(club, MailRow)) == 4
    club.all_send("pass")
    assert "Baden" in club.export() and club.entries()
