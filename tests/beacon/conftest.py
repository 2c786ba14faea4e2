import os
import shutil
from contextlib import closing
from copy import copy

import pytest

from support.beacon import Relay, to_a_battle
from support.club import Club


@pytest.fixture(scope="package")
def server():
    with closing(Relay()) as relay:
        yield relay


@pytest.fixture
def relay(server):
    server.answer, server.asked = None, []
    return server


@pytest.fixture
def club(make_club, relay):
    club = make_club(beacon=relay.settings)
    relay.clock = lambda: club.now
    return club


def freeze(club):
    to_a_battle(club)
    club.send("russia", "cordon")
    return club


@pytest.fixture(scope="package")
def played(tmp_path_factory, server):
    """The frozen game is played once, and its folder is put back for each test."""
    folder = tmp_path_factory.mktemp("frozen")
    club = freeze(Club(folder / "club", beacon=server.settings))
    club.home.close()
    shutil.copytree(club.folder, folder / "kept")
    return club


@pytest.fixture
def frozen(request, relay):
    """A game whose battle waits for its round. Britain is the host's seat."""
    if os.environ.get("ADJUDICATOR_TEST_DATABASE"):
        yield freeze(request.getfixturevalue("club"))
        return
    club = copy(request.getfixturevalue("played"))
    club.letters, club._seen = list(club.letters), set(club._seen)
    shutil.rmtree(club.folder)
    shutil.copytree(club.folder.with_name("kept"), club.folder)
    club.open()
    relay.clock = lambda: club.now
    yield club
    club.home.close()
