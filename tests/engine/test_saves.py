"""A save keeps its types, refuses what it does not know, and migrates."""

import json

import pytest
from pydantic import ValidationError

from adjudicator.engine import Frozen, Refused, State
from adjudicator.engine.agenda.save import Save
from adjudicator.engine.testing import self_play
from support.match import battle
from support.skirmish import RULESET, Battle, Chit, Skirmish


@pytest.fixture
def raw():
    match = battle()
    match.send("probe\nalways cordon")
    return json.loads(match.agenda.save.dump())


def load(raw, ruleset=RULESET):
    return Save.load(ruleset, json.dumps(raw))


def test_steps_and_orders_keep_their_types(raw):
    frame = load(raw).agenda[-1]
    assert frame.step == Battle(attacker="prussia", defender="russia", place="Ulm")
    assert frame.answers["prussia"].orders == [Chit(tactic="probe")]


def test_an_unknown_field_is_an_error(raw):
    raw["state"]["weather"] = "rain"
    with pytest.raises(ValidationError, match="weather"):
        load(raw)


def test_an_unknown_step_is_an_error(raw):
    raw["agenda"][-1]["step"]["@"] = "Parley"
    with pytest.raises(ValidationError, match="no step called Parley"):
        load(raw)


def test_a_save_from_a_later_version_is_refused(raw):
    with pytest.raises(Refused, match="later version"):
        load(raw | {"version": 2})


def test_migrations_run_in_order(raw):
    class Third(Skirmish):
        version = 3
        package = RULESET.package

        def migrate(self, save, version):
            save["state"]["months"] = save["state"]["months"] * 10 + version

    save = load(raw, Third())
    assert (save.version, save.state.months) == (3, 1212)


def test_self_play_reaches_the_end_through_saves():
    played = self_play(RULESET, RULESET.settings(months=3), dict.fromkeys(RULESET.seats, "random"), 1)
    assert (played.error, played.finished, played.turns, played.calls) == ("", True, 3, 12)


def test_self_play_reports_a_game_without_an_end():
    played = self_play(RULESET, RULESET.settings(), dict.fromkeys(RULESET.seats, "random"), 1, most_calls=5)
    assert played.dead_end and not played.finished


class Odds(Frozen):
    rows: dict[str, int]


class Tabled(State):
    constants = ("odds",)
    inner: dict[str, Odds] = {}
    odds: Odds


def tabled(rows, version=1, **inner):
    state = Tabled(odds=Odds(rows=rows), inner={key: Odds(rows=each) for key, each in inner.items()})
    return Save(version=version, state=state, agenda=[])


class Tables(Skirmish):
    state, version = Tabled, 1

    def migrate(self, raw, version):
        raw["state"]["odds"]["rows"]["added"] = 1


def test_saves_share_a_constant_only_where_it_is_the_same():
    saves = [tabled({"a": 1}), tabled({"a": 1}), tabled({"a": 2}), tabled({"a": 3}, odds={"a": 1})]
    loaded = [Save.load(Tables(), save.dump()) for save in saves]
    assert loaded == saves and loaded[0].state.odds is loaded[1].state.odds


def test_a_migration_has_a_constant_as_plain_data_and_changes_no_other_save():
    before = Save.load(Tables(), tabled({"b": 1}).dump())
    assert Save.load(Tables(), tabled({"b": 1}, version=0).dump()) == tabled({"b": 1, "added": 1})
    assert before == tabled({"b": 1})
