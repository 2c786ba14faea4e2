"""Fixtures: real mail servers on loopback, started once, and a judge on Maildirs.

The servers' libraries are imported only when a test asks for them.
"""

import gc
import os
import re
import shutil
from collections import defaultdict
from contextlib import closing

import pytest

os.environ["ADJUDICATOR_BEACON_RELAYS"] = ""  # No test, and no program that one starts, asks a public relay.
from support.depth import THOROUGH, sample

gc.set_threshold(50_000)  # With every game loaded, frequent collections slow the whole run.
LONG_TABLE = 4
SAMPLED_FOLDERS = ("judge", "by_mail", "customs", "casebook", "games")


def pytest_collection_modifyitems(config, items):
    """A whole run leaves out the tests marked `thorough`, and every other row of a long table."""
    if config.args_source == config.ArgsSource.ARGS:
        return
    tables = defaultdict(list)
    for item in items:
        if "make_club" in item.fixturenames and item.path.parent.name in SAMPLED_FOLDERS:
            tables[item.path, item.originalname].append(item)
    long = [rows for rows in tables.values() if len(rows) >= LONG_TABLE]
    left_out = {item for rows in long for item in rows} - {item for rows in long for item in sample(rows, 2)}
    left_out |= {item for item in items if item.get_closest_marker("thorough") and not THOROUGH}
    config.hook.pytest_deselected(items=list(left_out))
    items[:] = [item for item in items if item not in left_out]


@pytest.fixture(autouse=True)
def journal_only_where_it_matters(request, monkeypatch):
    """Its pages are a sixth of a test's work. The tests of restores and faults always write them."""
    is_about_it = re.search("restor|journal|backup|password|leak|crash_in", request.node.name)
    folder = request.path.parent.name
    can_do_without = folder in ("audit", "beacon") or (
        "make_club" in request.fixturenames and folder in SAMPLED_FOLDERS
    )
    if can_do_without and not (THOROUGH or is_about_it):
        monkeypatch.setattr("adjudicator.daemon.journal.Journal.keep", lambda journal, letters=None: None)


@pytest.fixture(scope="session")
def background():
    from support.background import Background

    with closing(Background()) as loop:
        yield loop


@pytest.fixture(scope="session")
def certificates(tmp_path_factory):
    from support.certificates import Certificates

    return Certificates(tmp_path_factory.mktemp("certificates"))


@pytest.fixture(scope="session")
def pymap_server(background, certificates):
    from support.pymap_server import Pymap
    from support.servers import PASSWORD

    with closing(Pymap(background, certificates, PASSWORD)) as server:
        yield server


@pytest.fixture(scope="session")
def dovecot_server(certificates):
    from support.dovecot_server import Dovecot, find_program
    from support.servers import PASSWORD

    if not find_program("dovecot"):
        if os.environ.get("ADJUDICATOR_REQUIRE_DOVECOT"):
            pytest.fail("ADJUDICATOR_REQUIRE_DOVECOT is set, but Dovecot is missing: install dovecot-imapd.")
        pytest.skip("Dovecot is not installed")
    with closing(Dovecot(certificates, PASSWORD)) as server:
        yield server


@pytest.fixture(params=["pymap", "dovecot"])
def post(request, background, certificates):
    """A `support.servers.Post`. To use one IMAP server only, parametrize "post" with indirect=True."""
    from support.servers import Post

    with closing(Post(background, certificates, request.getfixturevalue(f"{request.param}_server"))) as post:
        yield post


@pytest.fixture(scope="session")
def postgres_server():
    from support.postgres import Postgres, find_programs

    if not find_programs():
        if os.environ.get("ADJUDICATOR_REQUIRE_POSTGRES"):
            pytest.fail("ADJUDICATOR_REQUIRE_POSTGRES is set, but PostgreSQL is missing: install postgresql.")
        pytest.skip("PostgreSQL is not installed")
    with closing(Postgres()) as server:
        yield server


@pytest.fixture(scope="session")
def chromium():
    from support.chromium import Chromium, missing

    if not (program := shutil.which("chromium") or shutil.which("chromium-browser")):
        missing("Chromium is not installed")
    with closing(Chromium(program)) as browser:
        yield browser


@pytest.fixture
def new_tab(chromium):
    """`new_tab(address, width)` gives a `support.tabs.Tab`. A script's error fails the test."""
    with chromium.in_use() as opener:
        yield opener


@pytest.fixture
def at_home(tmp_path):
    """The page at home, as a `support.sites.AtHome`, which can start games."""
    from support.sites import AtHome

    with closing(AtHome(tmp_path / "games")) as site:
        yield site


@pytest.fixture
def new_database(request):
    """Makes a value for the `database` setting: with ADJUDICATOR_TEST_DATABASE=postgresql a URL, else ""."""
    if os.environ.get("ADJUDICATOR_TEST_DATABASE") == "postgresql":
        return request.getfixturevalue("postgres_server").new_database
    return lambda like="": ""


@pytest.fixture
def make_club(tmp_path, new_database):
    """Makes a `support.club.Club`; keyword arguments go into its configuration."""
    from support.club import Club

    clubs = []

    def make(**config):
        clubs.append(Club(tmp_path / f"club{len(clubs)}", **{"database": new_database(), **config}))
        return clubs[-1]

    yield make
    for each in clubs:
        each.home.close()


@pytest.fixture
def club(make_club):
    return make_club()


@pytest.fixture
def passphrase(monkeypatch):
    """Sets the backups' passphrase, and spares the test the second that age spends on stretching it."""
    from support import backups

    monkeypatch.setenv("ADJUDICATOR_BACKUP_PASSPHRASE", backups.PASSPHRASE)
    monkeypatch.setattr("pyrage.passphrase", backups.Unstretched())
    return backups.PASSPHRASE


@pytest.fixture(autouse=True)
def no_swallowed_faults(request, caplog):
    """The judge survives a fault by logging it. Only a test marked `faulty` may cause one."""
    yield
    errors = [
        record.getMessage()
        for record in caplog.get_records("call")
        if record.name.startswith("adjudicator") and record.levelname == "ERROR"
    ]
    assert not errors or request.node.get_closest_marker("faulty"), errors
