"""Homeland, played by clicks alone."""

from support.chromium import DESK, PHONE

NEIGHBOURS = """
[war]
peace_turns = 0
hit_on = 1
[start]
infantry = 6
"""


def test_a_building_of_the_layout_is_dragged_at_a_desk(at_home, new_tab):
    tab = new_tab(at_home.start("homeland", ["red"], {"blue": "random"}), DESK).drag("Factory", place="G6")
    assert "JOINED TO THE CAPITAL 6 / 8" in tab.text("#resources") and "factory G6" in tab.orders


def test_laying_out_building_and_taking_a_capital(at_home, new_tab, tmp_path):
    (rules := tmp_path / "neighbours.toml").write_text(NEIGHBOURS)
    tab = new_tab(at_home.address, PHONE).press("Homeland")
    tab.page.get_by_label("Rules").set_input_files(rules)
    tab.fill(**{"seat-blue": "nobody", "seat-yellow": "person"}).press("Start the game", "I am Red")
    assert "JOINED TO THE CAPITAL 8 / 8" in tab.text("#resources")
    tab.press("Factory").place("G6")
    assert "JOINED TO THE CAPITAL 6 / 8" in tab.text("#resources") and "cut off" in tab.page.content()
    tab.press("Roads").place("G4")
    tab.place("G5").place("D5").press("Close")
    assert "JOINED TO THE CAPITAL 8 / 8" in tab.text("#resources")
    tab.place("D4").press("Move the capital")
    assert tab.serious_faults() == []
    tab.place("G3")
    assert {"capital G3", "factory G6", "road C3, D5, E4, F4, G4, G5"} <= set(tab.orders)
    tab.send().press("Hand over to Yellow", "I am Yellow", "Capital").place("H3")

    tab.send().piece("yellow H3").press("Split", "5 of them").place("H4")
    assert tab.orders == ["5 from H3 -> H4"]
    tab.send().press("Hand over to Red", "I am Red").go_on()
    assert "5 from H3" not in tab.page.content()

    tab.press("Farm")
    tab.place("E3").press("Factory").place("G2")
    assert tab.orders == ["build farm at E3", "queue factory at G2"]
    tab.piece("red G3")
    tab.piece("yellow H3").page.get_by_text("You win").wait_for()
    assert tab.serious_faults() == []
    tab.press("Order the attack")
    tab.page.locator("#send").click()
    while "Battle at H3" not in tab.settled().text("#step"):
        tab.press("Next step")
    assert "Hits on" in tab.text("#step")
    assert tab.go_on().is_over and "Red wins" in tab.text(".ending")
