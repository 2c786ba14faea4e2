import pytest

from adjudicator.engine.catalog import find_ruleset, installed


@pytest.fixture
def no_maps(monkeypatch):
    """Drawing takes most of a game's time, and each game tests its own maps for secrets."""
    for name in installed():
        monkeypatch.setattr(type(find_ruleset(name)), "figures", lambda self, view, seat: ())
