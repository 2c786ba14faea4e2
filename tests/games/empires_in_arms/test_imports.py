"""A mail on the group's own board imports neither the refereed board, nor the bots, nor the maps."""

import subprocess
import sys

MAIL = """
import sys
from adjudicator.engine.testing import Play
from adjudicator.games.empires_in_arms import RULESET
play = Play(RULESET, {"position": "p"}, files={"p": 'month = "March 1806"'})
assert play.send("france", "declare war on Baden") == []
print(*sys.modules)
"""


def test_the_own_board_imports_no_more_than_it_needs():
    ran = subprocess.run([sys.executable, "-c", MAIL], capture_output=True, text=True, check=True)
    ours = [name.split(".")[3:] for name in ran.stdout.split() if ".empires_in_arms." in name]
    assert ["own", "board"] in ours
    assert [parts for parts in ours if {"europe", "atlas", "bots", "page"} & set(parts)] == []
