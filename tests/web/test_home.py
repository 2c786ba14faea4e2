"""The page at home: the command, the opening screen, and games that save themselves."""

import re
import signal
import subprocess
from contextlib import contextmanager

import httpx2
import pytest
from typer.testing import CliRunner

from adjudicator.cli import program
from support.command import PROGRAM, environment
from support.sites import Board


@contextmanager
def playing(data, *words):
    command = [*PROGRAM, "play", *map(str, words), "--web", "--port", "0", "--no-browser"]
    env = {**environment(), "XDG_DATA_HOME": str(data)}
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = re.search(r"http://127\.0\.0\.1:\d+", server.stdout.readline())[0]
            with httpx2.Client(base_url=address, trust_env=False, timeout=120) as client:
                yield client
        finally:
            server.send_signal(signal.SIGINT)
        assert server.wait(60) == 0


def test_a_game_saves_itself_and_goes_on_in_the_terminal(tmp_path):
    with playing(tmp_path, "state-of-war", "--computer", "red", "--set", "grid=square") as client:
        form = client.get("/").text
        assert "<option selected>square" in form
        assert re.findall(r'value="(\w+)" selected', form)[:2] == ["computer", "person"]
        assert client.get("/", headers={"Host": "elsewhere.example"}).status_code == 400
        started = client.post("/new/state-of-war", data={"start": "yes", "seat-blue": "random"})
        Board(client, started.headers["location"]).pick("piece:RI1").take("E2").send()
    saved = tmp_path / "adjudicator" / "games" / "state-of-war-1.game"
    resumed = CliRunner().invoke(program(), ["play", "state-of-war", "--save", str(saved)])
    assert resumed.exit_code == 0 and "Round 2" in resumed.stdout


def test_a_form_that_is_sent_twice_begins_one_game(at_home):
    form = {"start": "yes", "once": "1", "seat-blue": "random", "scenario": "1"}
    begun = {
        at_home.client.post(f"{at_home.address}/new/state-of-war", data=form).headers["location"]
        for _ in "12"
    }
    assert begun == {"/games/state-of-war-1/"}
    at_home.name = "state-of-war-1"
    assert not at_home.state().options.weather


@pytest.mark.parametrize(
    ("form", "files", "told"),
    [
        ({"seat-red": "computer"}, None, "Take a seat"),
        ({"seat-blue": "nobody"}, None, "needs 2 players"),
        ({"set-grid": "round"}, None, "should be &#39;hex&#39; or &#39;square&#39;"),
        ({"set-rules": "/etc/passwd"}, None, "There is no file"),
        ({}, {"file-rules": ("<mine>.toml", b"stock = ")}, "&lt;mine&gt;.toml"),
    ],
)
def test_a_game_that_cannot_begin_is_explained(at_home, form, files, told):
    page = at_home.client.post(
        f"{at_home.address}/new/state-of-war", data={"start": "yes", **form}, files=files
    )
    assert told in page.text and not at_home.shelf.saved()


def test_a_damaged_save_is_named_and_left_as_it_is(at_home):
    at_home.start("state-of-war", ["red", "blue"])
    (damaged := at_home.shelf.folder / "old.game").write_bytes(b"SQLite format 3\0 and no more")
    listed = at_home.client.get(f"{at_home.address}/games").text
    assert "is damaged" in listed and "Red, Blue · Round 1" in listed
    assert "is damaged" in at_home.client.get(f"{at_home.address}/games/old/").text and damaged.exists()
    assert at_home.client.get(f"{at_home.address}/games/..%2Fold/").status_code == 404
    at_home.client.post(f"{at_home.address}/games/old/remove")
    assert [each.name for each in at_home.shelf.saved()] == ["state-of-war-1"]
