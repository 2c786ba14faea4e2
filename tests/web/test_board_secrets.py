"""No response holds what its seat may not see: wiping all such things from the database changes none."""

import json

import pytest
from sqlmodel import select

from adjudicator.engine.agenda.save import Save
from adjudicator.judge import api
from adjudicator.local.judge import GAME
from adjudicator.store.tables import CheckpointRow, EntryRow
from adjudicator.web.game.sitting import Sitting
from support.crawling import EVERY_GAME, answer_at_random, crawl, start_against_computers

CALLS, CLICKS = 3, 26


def _wipe(save, seat):
    """The others stay in, but with a pass in the place of their orders."""
    save.state = save.state.view(seat)
    for answer in (each for frame in save.agenda for other, each in frame.answers.items() if other != seat):
        was_in = answer.is_in
        answer.wipe()
        answer.passed = was_in
    for held in (save.ahead, save.previous, save.questions):
        for other in held.keys() - {seat}:
            del held[other]


def wipe_secrets(site, seat):
    vault = site.judge.host.vault
    with api.transaction(site.judge.host) as transaction:
        game = transaction.named(GAME)
        _wipe(game.main().save, seat)
        game.main().changed()
        for row in game.db.exec(select(CheckpointRow)):
            place = f"checkpoint {row.game} {row.call}"
            _wipe(save := Save.load(game.ruleset, vault.open(row.sealed, place)), seat)
            row.sealed = vault.seal(save.dump(), place, deflate=True)
        for row in game.db.exec(select(EntryRow)):
            if (
                row.sealed
                and seat not in json.loads(vault.open(row.sealed, f"log {row.game} {row.number}"))["to"]
            ):
                game.db.delete(row)


def before_and_after_wiping(site, name, settings, clicks=CLICKS):
    seat = start_against_computers(site, name, settings)
    board = site.board()
    for _ in range(CALLS):
        answer_at_random(site, board, seat)
    before = crawl(board, clicks)
    wipe_secrets(site, seat)
    return before, crawl(site.board(), clicks)


@pytest.mark.parametrize(("name", "settings"), EVERY_GAME, ids=str)
def test_no_response_depends_on_a_secret(at_home, name, settings):
    before, after = before_and_after_wiping(at_home, name, settings)
    assert before[0]["who"] and before[4]["html"]
    for one, other in zip(before, after, strict=True):
        assert one == other
    drafts = [each["board"]["draft"] for each in before if each.get("board")]
    assert not [entry for draft in drafts for entry in draft["entries"] if entry["problem"]]


def test_a_leak_would_be_noticed(at_home, monkeypatch):
    monkeypatch.setattr(Sitting, "view", property(lambda sitting: sitting.main.save.state))
    before, after = before_and_after_wiping(at_home, "civil-war-strategy", {}, clicks=0)
    assert before != after


def test_another_seats_sealed_orders_change_only_who_is_awaited(at_home):
    at_home.start("civil-war-strategy", ["union", "rebel"])
    at_home.board("rebel").type("march 21 to Manassas", "drill 22").send()
    first = crawl(at_home.board("union"), CLICKS)
    at_home.board("rebel").look(lines=["pass"]).send()
    assert first == crawl(at_home.board("union"), CLICKS)
    assert first[0]["header"]["awaited"] == [{"name": "Union", "you": True}]


def test_a_tab_of_the_last_seat_gets_nothing_of_the_next(at_home):
    at_home.start("civil-war-strategy", ["union", "rebel"])
    union = at_home.board("union")
    at_home.board("rebel")
    for route in (
        "look",
        "click",
        "reckon",
        "map",
        "version",
        "overview",
        "story",
        "turns",
        "resolve",
        "send",
        "say",
    ):
        response = at_home.client.post(union.address + route, json={**union.where, "once": "0123456789"})
        assert response.status_code == 403, route
