"""Fixtures for a judge with a game under way. It is set up once by real mail, and each test gets a copy."""

import os
import shutil

import pytest

from support.club import Club


def prepared(set_up, **config):
    """A fixture that gives a `Club` as `set_up(club)` leaves it. A PostgreSQL judge is set up every time."""
    original = None

    @pytest.fixture
    def fixture(make_club, tmp_path, tmp_path_factory):
        nonlocal original
        if os.environ.get("ADJUDICATOR_TEST_DATABASE") == "postgresql":
            club = make_club(**config)
            set_up(club)
            return club
        if original is None:
            club = Club(tmp_path_factory.mktemp("prepared") / "club", **config)
            set_up(club)
            club.home.close()
            original = club
        folder = shutil.copytree(original.folder, tmp_path / "club0")
        settings = folder / "home/config.toml"
        settings.write_text(settings.read_text().replace(str(original.folder), str(folder)))
        club = make_club(existing=True)
        club.now, club.game, club.letters = original.now, original.game, list(original.letters)
        club._seen = set(original._seen)
        return club

    return fixture
