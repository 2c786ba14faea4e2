"""A new release, and a judge of the first release that its host forgot to stop."""

from pathlib import Path
from zipfile import ZipFile

from filelock import FileLock

from adjudicator.daemon import locks
from support.inprocess import cli


def test_the_database_is_not_migrated_under_a_running_judge(home, monkeypatch):
    monkeypatch.setattr(locks, "LAST_BREATH", 0)
    with ZipFile(Path(__file__).parents[1] / "releases/0.1.0.zip") as release:
        release.extractall(home.parent, [name for name in release.namelist() if name.startswith("home/")])
    before = (home / "adjudicator.db").read_bytes()
    with FileLock(home / "run.lock"):
        assert "An earlier release is still running" in cli(home, "queue", code=1)
    assert (home / "adjudicator.db").read_bytes() == before
    cli(home, "queue")
    with FileLock(home / "run.lock"):
        cli(home, "queue")
