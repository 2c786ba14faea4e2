"""A game with no clicks of its own is played by its choices, its form and its map."""

from adjudicator.games.state_of_war import RULESET
from support.chromium import PHONE


def test_a_flowchart_is_played_by_buttons_and_forms(at_home, new_tab):
    tab = new_tab(at_home.address + "/new/flowchart", PHONE).fill(**{"set-flowchart": "river-crossing"})
    assert tab.text(".seat b") == "Blue Red"
    assert tab.serious_faults() == []
    tab.press("Start the game").fill(form="<b>Rifles</b> at 0412\nGuns at 0101").page.reload()
    assert "Add to orders" in tab.settled().press("Pass", "Send orders").trouble
    tab.press("Add to orders").send()
    assert "<b>Rifles</b> at 0412" in tab.text("#news")

    tab.press("the ford", "north bridge")
    assert tab.orders == ["north bridge"]
    tab.send().page.get_by_text("All orders").click()
    tab.press("start").fill(procedure="barrage").page.locator("#menu").get_by_text("Add to orders").click()
    assert "shelling" in tab.settled().send().text("#news").lower()
    assert tab.fill(form="Rifles -> 0413").press("Add to orders").send().text("#when").startswith("Turn 2")


def test_a_ruleset_with_no_page_has_its_map_its_form_and_a_form_for_each_order(at_home, monkeypatch):
    monkeypatch.setattr(type(RULESET), "page", lambda ruleset: None)
    at_home.start("state-of-war", ["red"], {"blue": "random"})
    board = at_home.board().pick("piece:RI1")
    assert [fact["value"] for fact in board.menu["facts"]] == ["Plains", "Red infantry RI1"]

    form = board.pick("panel:Your answer").menu["form"]["fields"][0]["value"]
    board.fill({"form": form.replace("RI1 stays", "RI1 -> E2")})
    board.pick("panel:All orders").take("upgrade UNIT attack|defence").fill({"unit": "RT1", "stat": "attack"})
    assert board.lines == ["RI1 -> E2", "upgrade RT1 attack"]
    assert board.ask("map")["pieces"]["RI1"]["place"] == "E2"
