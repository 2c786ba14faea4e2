"""The kit in a browser: the map, the list of orders, and all that can come between a click and the judge."""

import pytest
from playwright.sync_api import expect

from adjudicator.games.civil_war_strategy.page import WarPage
from adjudicator.games.civil_war_strategy.turn import Council
from support.chromium import DESK, PHONE


@pytest.fixture
def address(at_home):
    return at_home.start("state-of-war", ["red"], {"blue": "random"}, weather="off")


def view(tab):
    """The map's left, top and scale."""
    matrix = "node => { const {e, f, a} = new DOMMatrix(node.style.transform); return [e, f, a]; }"
    return tab.page.locator(".panzoom-sheet").evaluate(matrix)


def test_orders_are_dragged_typed_reordered_edited_and_undone(new_tab, address):
    tab = new_tab(address).piece("RI1").place("E2").drag("Infantry", place="C2").type("rt1 to d1")
    assert tab.orders == ["RI1 -> E2", "build infantry at C2", "RT1 -> D1"]
    assert tab.page.locator("#map .arrows .arrow").count() == 3
    tab.press("Earlier: RT1 -> D1", "Edit: RI1 -> E2").page.get_by_label("Change this order").fill(
        "RI1 -> C3"
    )
    assert tab.press("Save", "Remove: build").orders == ["RI1 -> C3", "RT1 -> D1"]
    assert tab.press("Undo", "Undo").orders == ["RI1 -> E2", "RT1 -> D1", "build infantry at C2"]
    assert tab.piece("RT1").press("Special").serious_faults() == []

    tab.type("help")
    assert "attacks" in tab.text("#answer")
    tab.page.keyboard.press("Escape")
    tab.send().press("History", "Earlier turn")
    assert "RI1 moves C2-D2-E2" in tab.text("#history")
    assert tab.page.locator("#map [data-piece=RI3]").count() == 0


def test_the_map_pans_and_zooms_by_mouse_and_keyboard(new_tab, address):
    tab = new_tab(address, DESK)
    mouse, whole = tab.page.mouse, view(tab)
    tab.press("Zoom in", "Zoom in")
    mouse.move(400, 400)
    left, top, scale = view(tab)
    mouse.down()
    mouse.move(350, 380, steps=2)
    mouse.up()
    assert view(tab) == pytest.approx([left - 50, top - 20, scale], abs=0.1) and not tab.text("#menu")
    tab.page.locator("#map").press("ArrowLeft")
    assert view(tab)[0] == pytest.approx(left + 10, abs=0.1)
    tab.page.locator(".panzoom-mini").click(position={"x": 3, "y": 3})
    assert view(tab)[0] > 0
    tab.page.locator("#map").press("0")
    assert view(tab) == whole
    mouse.move(400, 400)
    mouse.wheel(0, -100)
    tab.page.locator(".panzoom-mini").wait_for()

    tab.page.get_by_label("Find a piece").fill("ri2")
    tab.page.keyboard.press("Enter")
    tab.settled().button("Move").press("Enter")
    tab.settled().button("A3").press("Enter")
    assert tab.settled().orders == ["RI2 -> A3"]


def test_two_fingers_zoom_the_map(new_tab, address):
    tab = new_tab(address, PHONE)
    screen, scale = tab.page.context.new_cdp_session(tab.page), view(tab)[2]
    for kind, gap in (("touchStart", 30), ("touchMove", 45), ("touchMove", 60), ("touchEnd", 0)):
        points = [{"x": 195 + gap * way, "y": 260} for way in (-1, 1) if gap]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    assert view(tab)[2] == pytest.approx(2 * scale, rel=0.02) and not tab.settled().text("#menu")


def test_a_reload_back_a_second_tab_and_a_double_click_lose_nothing_and_send_once(at_home, new_tab, address):
    tab = new_tab(address).piece("RI1").place("E2")
    tab.page.reload()
    assert tab.settled().orders == ["RI1 -> E2"]
    assert tab.press("Games").serious_faults() == []
    tab.page.go_back()
    second = new_tab(address, beside=tab.settled())
    assert tab.orders == second.orders == ["RI1 -> E2"]

    second.press("Infantry").place("C2")
    tab.page.get_by_text("build infantry at C2").wait_for()
    tab.settled().page.locator("#send").dblclick()
    second.page.get_by_text("Round 2", exact=True).wait_for()
    assert second.settled().go_on().orders == [] and not second.text(".unsent")
    assert (at_home.state().round, at_home.state().players["red"].raised["infantry"]) == (2, 3)


def test_a_draft_outlasts_a_lost_connection_and_its_call(at_home, new_tab, address):
    tab = new_tab(address).piece("RI1").place("E2")
    tab.page.route("**/version", lambda route: route.abort())
    tab.page.route("**/send", lambda route: route.abort(), times=1)
    assert "Your draft is kept" in tab.press("Send orders").trouble and tab.orders == ["RI1 -> E2"]

    at_home.board().look(lines=["pass"]).send()
    assert "that call has closed" in tab.press("Send orders").trouble
    assert at_home.state().units["RI1"].at == "C2" and tab.go_on().orders == []
    assert tab.press("Put them in my draft").orders == ["RI1 -> E2"]
    assert tab.send() and at_home.state().units["RI1"].at == "E2"


def test_what_happened_plays_itself_and_pieces_move(new_tab, address):
    tab = new_tab(address, moving=True).piece("RI1").place("E2")
    tab.page.locator("#send").click()
    tab.page.locator("#map .moving [data-piece=RI1]").wait_for()
    tab.page.get_by_text("captures the iron at E2").and_(tab.page.locator("#step *")).wait_for()
    assert "Round 2" in tab.go_on().text("#when")


def test_back_and_a_second_tab_show_nothing_after_a_hand_over(at_home, new_tab):
    address = at_home.start("civil-war-strategy", ["union", "rebel"])
    tab = new_tab(address).press("I am Union").type("march 1 to Manassas").send()
    second = new_tab(address, beside=tab)
    assert second.orders == ["march 1 McDowell to Manassas"]
    assert tab.press("Hand over to Rebel").serious_faults() == []
    second.page.get_by_text("Over to Rebel").wait_for()
    tab.page.go_back()
    tab.page.get_by_text("Over to Rebel").wait_for()
    assert tab.press("I am Rebel").orders == []
    tab.press("Change seat").page.go_back()
    tab.page.get_by_text("Over to Rebel").wait_for()
    assert "Over to" in tab.settled().press("I am Union", "Games", "Continue").text("h1")


def test_the_sandbox_keeps_each_seats_trial_orders_apart_from_the_draft(at_home, new_tab, monkeypatch):
    monkeypatch.setattr(WarPage, "sandbox", lambda page: Council())
    monkeypatch.setattr(WarPage, "stages", lambda page: ())
    tab = new_tab(at_home.start("civil-war-strategy", ["union"], {"rebel": "random"})).type("drill 2")
    tab.press("Try out orders").piece("1").place("manassas").piece("23").place("tullahoma")
    assert tab.orders == ["march 23 A.S. Johnston to Tullahoma"]
    assert tab.press("Leave sandbox").orders == ["drill 2 McClellan"]
    assert "Manassas" in tab.press("Try out orders", "Resolve").text("#step")
    tab.go_on().press("Make my trial orders my draft")
    assert tab.orders == ["drill 2 McClellan", "march 1 McDowell to Manassas"]


def test_on_a_phone_a_double_tap_gives_one_order_and_typed_words_are_never_left_behind(at_home, new_tab):
    tab = new_tab(at_home.start("civil-war-strategy", ["union"], {"rebel": "random"}), PHONE)
    tools, frame = (tab.page.locator(each).bounding_box() for each in ("#map-tools", "#map"))
    assert tools["y"] + tools["height"] <= frame["y"]
    x, y = tab.press("Next: Armies").point("place", "baltimore")
    for _ in range(2):
        tab.page.touchscreen.tap(x, y)
    assert tab.settled().orders == ["march 1 McDowell to Baltimore"]

    tab.type("pope goes to cincinati").press("Next: Buy")
    tab.page.locator("#send").click(force=True)
    assert "has a question" in tab.settled().trouble
    expect(tab.page.get_by_text("This looks misspelt")).to_be_in_viewport()
    tab.press("march 5 Pope", "2. Armies").type("drill 2")
    expect(tab.page.locator("#typing")).to_be_in_viewport()

    tab.fill(typed="drill 4").page.reload()
    assert "not in your orders yet" in tab.settled().press("Send").trouble and tab.text(".state") == "Draft"
    assert tab.press("Add").orders[-1] == "drill 4 Buell"
    tab.fill(typed="dri").press("Send", "Leave it out").send()
    assert "4 Buell drills" in tab.text("#news")
