"""Adds this release's fixture: a home with every ruleset in mid-game, and what its users would have kept.

The key in it guards nothing but these games.
"""

import json
import sqlite3
import sys
import tempfile
from contextlib import closing, nullcontext
from importlib.metadata import version
from pathlib import Path
from zipfile import ZIP_LZMA, ZipFile

sys.path.insert(0, str(Path(__file__).parents[1]))

from adjudicator.daemon.backups import back_up
from adjudicator.daemon.home import CONFIG, DATABASE, KEY
from adjudicator.demo.script import SEATS
from support.attaching import VSAV, send
from support.backups import PASSPHRASE
from support.beacon import Relay
from support.blank_maps import without_maps
from support.club import Club, address
from support.inprocess import cli

# Each game's ruleset, its two human seats, its computer seats, the calls to play, and its settings.
GAMES = {
    "chart": ("flowchart", ("france", "britain"), ("austria", "russia"), 5, {}),
    "own": ("empires-in-arms", SEATS[:2], SEATS[2:], 12, {"stand_ins": "use"}),
    "europe": ("empires-in-arms", SEATS[:2], SEATS[2:], 3, {"board": "europe-1805"}),
    "strategy": ("civil-war-strategy", ("union", "rebel"), (), 1, {}),
    "state": ("state-of-war", ("red", "blue"), (), 3, {}),
    "homeland": ("homeland", ("red", "blue"), (), 2, {}),
    "iron": ("cast-iron-life", ("usa", "csa"), (), 2, {}),
    "diplomacy": (
        "diplomacy",
        ("france", "germany"),
        ("austria", "england", "italy", "russia", "turkey"),
        3,
        {},
    ),
}


def answer(club, seat):
    club.post(club.draft(seat, club.advice(seat)))


def play(club, name):
    ruleset, people, computers, calls, settings = GAMES[name]
    seats = {seat: address(seat) for seat in people} | dict.fromkeys(computers, "computer:random")
    club.new(ruleset, seats, name=name, **settings)
    for _ in range(calls):
        for seat in club.waiting:
            answer(club, seat)
    if len(club.waiting) > 1:
        answer(club, club.waiting[0])


def keep_all_else(club, archive):
    """Cards, a secret, a file, an escrow and a backup, with the journal of a roll that came after it."""
    club.send("france", "shuffle cup: 1-6\ndraw 2 from cup\nroll 2d6 for luck\ntime zone Paris")
    club.send("france", "secret chit: Probe")
    send(club, "france", "broadcast\nThe board as it stands\ndone", {"turn.vsav": VSAV})
    club.post(club.draft("france", "escrow\nsubject A side bet\naddress France"))
    archive.writestr("letters/escrow.eml", club.last("france").raw)
    back_up(club.home, club.folder / "backup.zip", PASSPHRASE)
    archive.write(club.folder / "backup.zip", "backup.zip")
    club.send("britain", "roll 9d20 for the journal")
    for page in (club.folder / "in/.adjudicator-journal").glob("*/*"):
        archive.write(page, page.relative_to(club.folder / "in"))


def keep_a_frozen_game(club):
    """The host plays in it, and a roll waits for its round."""
    club.new("flowchart", ("france", "britain", "austria", "russia"), name="frozen", host_seat="britain")
    club.send("france", "roll 2d6 for the weather")
    assert club.status["beacon"]["time"]


def keep_a_terminals_save(folder, archive):
    file = folder / "play.db"
    cli(folder / "none", "play", "state-of-war", "--seat", "red", "--computer", "blue", "--save", file,
        typed=["hold", "build infantry", ""])  # fmt: skip
    archive.write(file, file.name)


def main(target):
    with (
        tempfile.TemporaryDirectory() as scratch,
        ZipFile(target, "x", ZIP_LZMA) as archive,
        closing(Relay(lambda: club.now)) as relay,
    ):
        club, games = Club(Path(scratch), beacon=relay.settings), {}
        for name in GAMES:
            with nullcontext() if name == "state" else without_maps():  # Every game's would take 17 MB.
                play(club, name)
            for seat in club.waiting:
                archive.writestr(f"letters/{name}/{seat}.eml", club.last(seat).raw)
            if name == "chart":
                keep_all_else(club, archive)
            archive.writestr(f"logs/{name}.jsonl", club.export())
            games[name] = club.status
        keep_a_frozen_game(club)
        keep_a_terminals_save(club.folder, archive)
        club.home.close()
        with closing(sqlite3.connect(club.home.path / DATABASE)) as database:
            database.execute("VACUUM")
        archive.writestr("games.json", json.dumps({"now": club.now.isoformat(), "games": games}, indent=1))
        config = (club.home.path / CONFIG).read_text()
        archive.writestr(
            f"home/{CONFIG}", config.replace(scratch, "/club").replace(relay.url, "http://relay")
        )
        for file in (KEY, DATABASE):
            archive.write(club.home.path / file, f"home/{file}")


if __name__ == "__main__":
    main(Path(__file__).with_name(f"{version('adjudicator')}.zip"))
