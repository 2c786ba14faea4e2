"""Logs whose dice or decks are wrong."""

from adjudicator.audit import dice
from support.logs import history

from .cases import EVERY_EXPORT, ONES, before_end, damage, last_link, other_face, stir

# Dice


@damage("dice", "roll 1 should show", exports=EVERY_EXPORT)
def a_changed_roll(log):
    return other_face(log.one("roll"))


@damage("dice", "roll 1 should come next")
def a_dropped_roll(log):
    first, second = log.all("roll")[:2]
    log.drop(first)
    return second


@damage("dice", "a roll was dropped")
def a_dropped_last_roll(log):
    log.drop(log.all("Rolled")[-1], log.all("roll", hidden=False)[-1])
    return last_link(log)


@damage("dice", "roll 5 should come next, not 4")
def a_roll_made_twice(log):
    roll = log.one("roll", purpose="Battle at Ulm")
    log.insert(roll, roll)
    return roll


@damage("dice", "not the next link")
def a_skipped_link(log):
    link = last_link(log)
    link["secret"] = dice.link(history(log.format).seed, link["number"] + 1)
    return link


@damage("dice", "a roll was dropped")
def a_link_disclosed_and_passed_over(log):
    link = last_link(log)
    passed = log.insert(link, link)
    link |= {"number": link["number"] + 1, "secret": dice.link(history(log.format).seed, link["number"] + 1)}
    return passed


def roll_on_the_last_link(log):
    """The last roll, without a link of its own, and announced as it then falls."""
    log.drop(last_link(log))
    log.throw_again()
    roll = log.all("roll", hidden=False)[-1]
    log.all("Rolled")[-1]["data"]["results"][0][1] = [[sum(roll["faces"])]]
    return roll


@damage("dice", "its link was published before", exports=EVERY_EXPORT)
def dice_thrown_on_a_link_that_is_already_published(log):
    return roll_on_the_last_link(log)


@damage("dice", "its link was published before")
def the_same_with_a_false_time(log):
    roll = roll_on_the_last_link(log)
    roll["at"] = log.all("Rolled")[-1]["at"] = last_link(log)["at"]
    return roll


def stirred_by(seat):
    def change(log):
        entry = log.insert(last_link(log), stir(seat))
        log.throw_again()
        return entry

    change.__name__ = f"the_dice_stirred_again_by_{seat}"
    damage("dice", "only a seat's first mail")(change)


stirred_by("prussia")
stirred_by("nobody")


@damage("dice", "only a seat's first mail")
def a_first_mail_kept_back_until_it_suits(log):
    log.drop(log.one("entropy", seat="britain"))
    return log.insert(log.one("link"), stir("britain"))


@damage("dice", "only a seat's first mail")
def a_first_mail_from_the_computer(log):
    log.one("GameBegan")["data"]["seats"]["russia"] = "computer"
    return log.one("entropy", seat="russia")


@damage("dice", "not used up: it had", exports=EVERY_EXPORT)
def a_chain_said_to_be_used_up(log):
    return log.insert(last_link(log), {"kind": "chain", "dice": ONES, "reason": dice.USED_UP})


@damage("dice", "not used up: it had")
def a_new_chain_for_some_other_reason(log):
    return before_end(log, {"kind": "chain", "dice": ONES, "reason": "Routine."})


@damage("dice", "not by a redo")
def an_old_roll_passed_off_as_a_repeat(log):
    return log.insert(log.all("Rolled")[-1], log.one("roll", again=True) | {"at": last_link(log)["at"]})


@damage("dice", "not by a redo")
def a_roll_repeated_twice_in_one_redo(log):
    roll = log.one("roll", again=True)
    log.insert(roll, roll)
    return roll


@damage("dice", "not as it was first rolled")
def a_redo_that_picks_another_roll(log):
    again, first = log.one("roll", again=True), log.one("roll")
    again |= {key: first[key] for key in ("number", "faces", "sides")}
    return again


@damage("dice", "sides")
def a_die_too_large_to_throw(log):
    log.one("roll")["sides"] = 2**64 + 1
    return log.one("roll")


@damage("dice", "should show")
def a_wrong_hidden_roll(log):
    return other_face(log.one("roll", purpose="Spy"))


@damage("dice", "hidden roll 1 should come next")
def a_dropped_hidden_roll(log):
    first, second = log.all("roll", hidden=True)[:2]
    log.drop(first)
    return second


@damage("dice", "private if hidden", formats=(2,))
def an_open_roll_that_claims_to_be_hidden(log):
    log.one("roll")["hidden"] = True
    return log.one("roll")


def burn(log, **fields):
    """Thirty hidden rolls before Prussia's draw."""
    draw = log.one("roll", hidden=True)
    event = next(each for each in reversed(log.entries[: log.place(draw)]) if each.get("kind") == "event")
    waste = {"kind": "roll", "hidden": True, "sides": 6, "faces": [1], "purpose": "x", "step": 0, **fields}
    burnt = [log.insert(event, waste, draw["to"]) for _ in range(30)]
    log.throw_again()
    return burnt[0]


@damage("dice", "belongs to no event", exports=("prussias", "ended"))
def thirty_hidden_rolls_burnt(log):
    return burn(log)


@damage("dice", "belongs to no event")
def rolls_burnt_for_a_deck_that_there_is_not(log):
    return burn(log, rule="deck none")


@damage("dice", "belongs to no event")
def rolls_burnt_in_the_name_of_the_rules(log):
    return burn(log, step=3)


@damage("dice", "belongs to no event", exports=("running",))
def an_open_roll_burnt(log):
    roll = log.all("roll", hidden=False)[-1]
    burnt = log.insert(log.all("Rolled")[-1], roll)
    log.throw_again()
    return burnt


@damage("dice", "does not announce what was rolled")
def a_total_that_the_dice_did_not_give(log):
    log.one("Rolled")["data"]["results"][0][1][0][0] += 1
    return log.one("Rolled")


@damage("dice", "not what the roll picked", formats=(2,))
def a_shuffle_that_the_dice_did_not_give(log):
    ordered = log.one("Ordered")
    roll = log.entries[log.place(ordered) + 1]
    roll["outcome"] = ordered["data"]["order"][0] = "South" if roll["outcome"] == "East" else "East"
    return ordered


# Decks


@damage("decks", "not the card that the roll picked")
def a_wrong_card_drawn_in_secret(log):
    log.one("roll", hidden=True)["outcome"] = "Joker"
    return log.one("roll", hidden=True)


@damage("decks", "not the card that the roll picked", exports=("running",))
def a_wrong_card_drawn_openly(log):
    log.one("roll", rule="deck events")["outcome"] = "Joker"
    return log.one("roll", rule="deck events")


@damage("decks", "does not announce", exports=("running",))
def a_card_announced_that_was_not_drawn(log):
    drew = log.one("Drew" if log.format == 1 else "CardsMoved")
    drew["data"]["cards"] = ["Joker"]
    return drew


@damage("decks", "was not drawn", formats=(2,))
def a_card_played_that_was_never_drawn(log):
    played = {
        "source": "hand",
        "target": "discards",
        "giver": "russia",
        "by_chance": False,
        "cards": ["Joker"],
    }
    moved = log.one("CardsMoved")
    return before_end(log, moved | {"data": moved["data"] | played})
