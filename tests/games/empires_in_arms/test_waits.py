"""The promised number of waits, counted as the benchmark counts them."""

import runpy
from pathlib import Path

import pytest

BENCHMARK = runpy.run_path(str(Path(__file__).parents[3] / "benchmarks" / "waits.py"))
waits, MONTHS = BENCHMARK["waits"], BENCHMARK["MONTHS"]


@pytest.mark.parametrize("board", BENCHMARK["BOARDS"])
@pytest.mark.parametrize("month", BENCHMARK["QUIET"])
def test_a_quiet_month_takes_one_wait(board, month):
    assert BENCHMARK["quiet_waits"](board, month, 0) == 1


@pytest.mark.parametrize("seed", range(6))
def test_a_day_of_battle_takes_one_more(seed):
    assert waits(MONTHS["a month with one battle"], seed) == 2


@pytest.mark.parametrize("board", ["own", "europe-1805"])
@pytest.mark.parametrize("seed", range(3))
def test_a_day_of_battle_from_unedited_forms_takes_one_wait(board, seed):
    assert BENCHMARK["battle_waits"](board, seed) == 1


def test_a_month_of_general_war_takes_five():
    assert waits(MONTHS["a month of general war"], 0) == 5
