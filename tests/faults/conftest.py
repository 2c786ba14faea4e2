"""A club on real mail servers, for tests that break things."""

import os
from contextlib import closing

import pytest

from support.dovecot_server import find_program
from support.servers import Post
from support.wired import WiredClub


@pytest.fixture(autouse=True)
def only_the_test_authority(monkeypatch):
    """Loading the system's authorities is most of the cost of a connection."""
    monkeypatch.setenv("SSL_CERT_FILE", os.devnull)


@pytest.fixture
def servers(request, background, certificates):
    imap = request.getfixturevalue("dovecot_server" if find_program("dovecot") else "pymap_server")
    with closing(Post(background, certificates, imap)) as post:
        yield post


@pytest.fixture
def club(tmp_path, servers, new_database):
    """In this folder the club's judge is on real servers: Dovecot if it is installed, or else pymap."""
    club = WiredClub(tmp_path / "club", servers, database=new_database())
    yield club
    club.home.close()
