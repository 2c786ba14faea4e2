"""A home on the test servers, and a fence: these tests name real providers, but must never reach one."""

import os
import socket

import pytest

from support.certificates import LOOPBACK
from support.inprocess import cli


@pytest.fixture(autouse=True)
def loopback_only(monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", os.devnull)  # Loading the system's authorities is slow, too.
    look_up = socket.getaddrinfo

    def fenced(host, *rest, **options):
        if host not in (LOOPBACK, "localhost"):
            pytest.fail(f"a test tried to reach {host}")
        return look_up(host, *rest, **options)

    monkeypatch.setattr(socket, "getaddrinfo", fenced)


@pytest.fixture
def home(tmp_path):
    return tmp_path / "home"


@pytest.fixture
def hosted(home, post):
    servers = "--imap", post.imap_url, "--smtp", post.smtp_starttls_url, "--ca-file", post.ca_file
    cli(home, "init", "--address", post.address, *servers)
    return home


@pytest.fixture
def new_game(home):
    """Four letters are queued: the moderator's and three calls."""
    players = [f"--player={seat}={seat}@example.org" for seat in ("prussia", "russia", "britain")]
    return lambda: cli(home, "new", "g", "skirmish", *players, "--moderator", "moderator@example.org")
