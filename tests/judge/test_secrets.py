"""Committing to a secret, and revealing it."""

import pytest

from adjudicator.audit.verify import verify
from support.attaching import VSAV, files_to, send
from support.charts import start_chart
from support.club import LIST

SETUP = "secret setup\nGun in H5\n\nMines in J7\nroll 2d6 for walnut\nSniper -> K2\ndone"


@pytest.fixture
def game(club):
    return start_chart(club, list_address=LIST)


def told(game, word):
    return any(word in letter for who in ("list", "south", "moderator") for letter in game.to(who))


def test_lines_are_revealed_one_by_one_and_the_rest_at_the_end(game):
    assert "2 Mines in J7" in game.send("north", SETUP)
    assert 'North commits to the secret "setup"' in game.last("list") and game.waiting == ["north", "south"]
    assert "cannot be changed" in game.send("north", "secret setup\nGun in A1\ndone")
    assert "no secret called" in game.send("south", "reveal setup")
    letter = game.send("north", "reveal setup: J7\nI reveal my gun at H5")
    assert "reveal line 2 of setup" in letter and "reveal line 1 of setup" in letter and not told(game, "J7")
    game.send("north", "reveal line 2 of setup")
    assert "Mines in J7" in game.last("list") and not told(game, "H5") and "H5" not in game.export("south")
    game.send("north", "Please reveal my setup lines 1-2 to South.")
    assert "Gun in H5" in game.last("south") and "revealed before" in game.last("south")
    assert "H5" not in game.last("list") and verify(game.export("south")) and not game.entries("roll")
    game.send("moderator", "end game because that is all")
    assert "Sniper -> K2" in game.send("south", "secrets") and verify(game.export()).claims.disclosed


def test_a_file_is_a_secret_until_it_is_revealed(game):
    name = "hip.txt"
    send(game, "north", "secret hip\n\nRegards,\nAnn", {name: b"Gun -> H5\n"})
    assert game.waiting == ["north", "south"] and not told(game, name) and not files_to(game, "south")
    assert "no file" in game.send("south", f"file {name}")
    game.send("north", "reveal hip")
    assert files_to(game, "list") == {name: b"Gun -> H5\n"}
    assert game.entries("SecretRevealed")


def test_a_secret_without_its_end_is_neither_kept_nor_published(game):
    game.all_send("pass")
    letter = send(game, "north", "secret setup\nGun -> H5", {"hip.vsav": VSAV})
    assert "Nothing was kept" in letter and "NOT TAKEN: the file hip.vsav" in letter
    assert game.waiting == ["north"] and not told(game, "H5") and not game.entries("SecretKept")


def test_a_line_revealed_with_a_move_waits_for_that_move(game):
    game.send("south", "secret ambush: Gun in H5")
    game.all_send("pass")
    game.send("south", "movement:\nreveal 4-6-7 in B2\nreveal ambush\ndone")
    assert "H5" not in game.export("north")
    game.send("north", "pass")
    assert "South reveal 4-6-7 in B2" in game.last("list") and "Gun in H5" in game.last("list")


def test_what_only_resembles_a_secret_is_neither_kept_nor_published(game):
    game.all_send("pass")
    for text in (
        "My secret setup for scenario A:\nGun -> H5\ndone",
        "secert setup\nGun -> H5\ndone",
        "Secret: I go to H5",
        "secret plan: I go to H5\nA -> B\ndone",
        "press to South\nHello.\nSecret plan:\nI go to H5\ndone",
    ):
        letter = game.send("north", text)
        assert "NOT DONE" in letter or "Nothing was sent yet" in letter, text
    assert game.waiting == ["north"] and not told(game, "H5") and not game.entries("SecretKept")


def test_a_secret_is_no_way_round_a_ban_on_press(club):
    game = start_chart(club, press="none")
    assert "North rolls" in game.send("north", "secret offer: Let us split H5\nroll 1d6 for luck")
    assert "does not allow" in game.send("north", "reveal offer to South")
    assert not told(game, "H5")
