"""Cast Iron Life, played by clicks alone."""

from support.chromium import DESK, PHONE


def begin(tab, other, last_turn):
    tab.press("Cast Iron Life")
    assert "weaker generals" in tab.text("#seats")
    tab.page.get_by_text("More settings").click()
    tab.fill(**{"set-timeframe": "1860", "set-scale": "north-america", "set-last_turn": last_turn})
    return tab.fill(**{"seat-csa": other}).press("Start the game")


def test_dragging_a_blockade_and_a_battle(at_home, new_tab):
    tab = begin(new_tab(at_home.address, DESK), "person", "").press("I am USA")
    assert "Break the enemy's National Morale" in tab.text("#notices")
    tab.drag("Infantry", place="E3").drag("Naval gun", button="Fort at Washington")
    assert tab.orders == ["buy infantry for US2", "buy naval gun", "station naval gun at Washington"]
    assert "was 60 41" in tab.text("#resources")
    tab.piece("US2")
    assert "D4" in tab.lit and "D5" not in tab.lit
    tab.place("D4").send().press("Hand over to CSA", "I am CSA").go_on()
    assert "naval gun at" not in tab.page.content()
    tab.press("3. Strategic Warfare", "Pass").send().press("Hand over to USA", "I am USA").go_on()

    tab.press("3. Strategic Warfare", "Blockade").place("B9").press("Frigate from US4", "Frigate from US4")
    assert tab.orders == ["assign 2 frigates from US4 to blockade New Orleans"]
    tab.press("2. Move").piece("US2").place("D5").page.get_by_text("You win").wait_for()
    assert tab.serious_faults() == []
    tab.press("Order the attack")
    assert tab.orders[-1] == "US2 attacks Nashville"
    tab.page.locator("#send").click()
    while "The battle of Nashville" not in tab.settled().text("#step"):
        tab.press("Next step")
    assert "Effectiveness" in tab.text("#step") and "loses" in tab.text("#step")


def test_tapping_through_a_short_game(at_home, new_tab):
    tab = begin(new_tab(at_home.address, PHONE), "random", "Spring 1861")
    tab.press("Infantry").piece("US2").press("Infantry", "Army US2")
    assert tab.serious_faults() == []
    tab.piece("US2").place("D4")
    assert tab.orders == ["buy 2 infantry for US2", "US2 -> D4"]
    tab.send().press("3. Strategic Warfare", "Research", "Naval", "Naval")
    assert tab.orders == ["research naval with 2 PP"]
    assert tab.send().is_over
