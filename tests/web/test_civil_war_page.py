"""Civil War Strategy, played by clicks alone."""

from support.chromium import PHONE

TAGS_ON_COUNTERS = """tags => tags.map(tag => {
  const one = tag.getBoundingClientRect();
  const meets = (other) => Math.min(one.right, other.right) > Math.max(one.left, other.left) + 1
    && Math.min(one.bottom, other.bottom) > Math.max(one.top, other.top) + 1;
  const counters = [...document.querySelectorAll("#map .over [data-piece]")];
  return counters.some(counter => meets(counter.getBoundingClientRect()));
})"""


def test_trains_then_armies_one_at_a_time_then_the_battle(at_home, new_tab):
    tab = new_tab(at_home.start("civil-war-strategy", ["union", "rebel"], last_turn="2"), PHONE)
    tab.press("I am Union", "5 Pope").place("harrisburg").press("Next: Armies")
    assert tab.text("#menu h2") == "Army 1 McDowell"
    assert sorted(tab.lit) == ["baltimore", "fredericksburg", "harpers_ferry", "manassas"]
    tab.place("manassas").press("Skip")
    assert tab.text("#menu h2") == "Army 3 Fremont"
    tab.place("front_royal")
    assert "You win 1% of the time" in tab.text("#menu") and "Outmanned 1 9" in tab.text("#menu")
    assert tab.serious_faults() == []
    tab.press("Order the attack", "Next", "Recruit at")
    assert tab.orders[:3] == [
        "rail 5 Pope to Harrisburg",
        "march 1 McDowell to Manassas",
        "march 3 Fremont to Front Royal",
    ]
    assert "was 490 390" in tab.text("#resources")
    assert set(tab.page.locator("#map .tag").evaluate_all(TAGS_ON_COUNTERS)) == {False}

    tab.send().press("Hand over to Rebel")
    assert "Manassas" not in tab.page.content()
    tab.press("I am Rebel", "3. Buy, sail", "Pass").page.locator("#send").click()
    while "Battle of Front Royal" not in tab.settled().text("#step"):
        tab.press("Next step")
    assert "Final value" in tab.text("#step")
    assert tab.page.locator("#map .moving [data-piece='5']").count() == 1
    assert "May 1861" in tab.go_on().text("#when")

    tab.press("Next").piece("23").place("tullahoma").send().press("Hand over to Union", "I am Union").go_on()
    assert tab.press("3. Buy, sail", "Pass").send().is_over
    assert "The game is over" in tab.text("#news")
    assert at_home.state().armies[23].city == "tullahoma"
