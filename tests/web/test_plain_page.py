"""A game with no clicks of its own is played by its choices, its form and its map."""

from adjudicator.engine import File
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


HEADLINES = """seats = ["Red", "Blue"]
[decks.events]
cards = ["Storm 2", "Calm 1"]
owner = "Red"
[[step]]
name = "draw"
seats = ["Red"]
deal = 2
[[step]]
name = "headline"
"""


def test_cards_and_rolls_in_a_draft_wait_with_its_orders_and_can_be_changed(at_home):
    chart = File(name="ours.toml", text=HEADLINES)
    at_home.start("flowchart", ["red", "blue"], open_file=lambda name: chart, flowchart="ours.toml")
    board = at_home.board("red").pick("panel:Your answer")
    secret = ["secret setup", "Gun in H5"]
    assert board.ask("click", path=board.menu["path"], values={"form": "\n".join(secret)}) == {
        "command": secret
    }

    version = board.shown["version"]
    board.ask("say", typed=secret, once="first_mark")
    assert board.look().shown["version"] != version

    board.fill({"form": "roll d6  for luck\nWe ride out the storm"})
    assert "stays in your hand" in board.shown["draft"]["notes"][0]["text"]
    board.pick("panel:Your cards from events").take("Storm 2").take("Play")
    sent = ['"We ride out the storm"', "roll d6 for luck", "play Storm 2 from events"]
    assert board.lines == sent and board.shown["draft"]["notes"] == []
    assert "because of" in board.look(lines=[*sent, "discard Storm"]).try_to_send()["refused"]
    assert "refused" not in board.look(lines=sent).try_to_send()
    assert board.look(lines=None).lines == sent
    assert "refused" not in board.look(lines=["play Calm"]).try_to_send()
    assert board.look(lines=None).lines == ['"See the card."', "play Calm"]
    assert len(at_home.state().card_decks["events"].hand("red")) == 2
    at_home.answer("blue", "pass")
    story = board.ask("story", after=0)["html"]
    assert "Red plays Calm 1" in story and "plays Storm" not in story and "rolls" not in story
