"""The journal is a quarter of a mail's work, so tests of the log and the beacon go without it."""

import re
from contextlib import nullcontext
from unittest.mock import patch

import pytest

from support.depth import THOROUGH


def without_journal():
    return patch("adjudicator.daemon.journal.Journal.keep", lambda journal, letters=None: None)


@pytest.fixture(autouse=True)
def journal_only_for_restores(request):
    with nullcontext() if THOROUGH or re.search("restor|crash", request.node.name) else without_journal():
        yield
