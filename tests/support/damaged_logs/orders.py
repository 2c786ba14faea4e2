"""Logs whose calls or seals are wrong."""

from copy import deepcopy

from adjudicator.audit import chain

from .cases import EVERY_EXPORT, MID_GAME, before_end, damage, last_link, stir

# Seats and calls


@damage("calls", "not a seat of this game", exports=EVERY_EXPORT)
def a_seat_invented_to_choose_the_dice(log):
    link = last_link(log)
    asked = log.insert(link, {"kind": "asked", "call": 99, "headings": {"ghost": "war"}, "agenda": 7})
    log.insert(link, stir("ghost"))
    log.throw_again()
    return asked


@damage("calls", "already begun")
def a_second_beginning_with_more_seats(log):
    began = deepcopy(log.one("GameBegan"))
    began["data"]["seats"]["ghost"] = "player"
    return before_end(log, began)


@damage("calls", "never asked")
def a_call_that_nobody_was_asked(log):
    log.drop(log.one("asked"))
    return log.one("closed")


@damage("calls", "a call with this number")
def a_call_asked_twice(log):
    return before_end(log, log.one("asked"))


@damage("calls", "already closed", exports=("running",))
def a_call_closed_twice(log):
    return log.insert(log.one("opened"), log.one("closed"))


# Seals


@damage("seals", "prussia's order does not match its seal", exports=EVERY_EXPORT)
def a_swapped_order(log):
    log.one("opened")["orders"][0]["text"] = "declare war on Britain"
    return log.one("opened")


@damage("seals", "not in any closed call", exports=EVERY_EXPORT)
def an_order_sealed_after_its_call_closed(log):
    order = log.one("opened")["orders"][0]
    order["text"] = "declare war on Britain"
    order["seal"] = chain.seal_of(order["salt"], "g", order["call"], order["seat"], order["text"])
    return log.one("opened")


@damage("seals", "not in any closed call", formats=(2,), exports=MID_GAME)
def an_order_with_no_path(log):
    del log.one("opened")["orders"][0]["closed"]
    return log.one("opened")


@damage("seals", "not in any closed call", formats=(2,), exports=("prussias", "ended"))
def a_spare_order_hidden_under_the_root(log):
    log.one("counted", seat="prussia")["seals"].pop()
    return log.one("opened")


@damage("seals", "do not follow it", formats=(2,), exports=("prussias", "ended"))
def an_answer_whose_seals_are_never_listed(log):
    log.drop(log.one("counted", seat="prussia"))
    return log.one("closed")


@damage("seals", "no answer is waiting", formats=(2,))
def an_answer_listed_twice(log):
    return log.insert(log.one("opened"), log.one("counted"))


def add_a_declaration(orders):
    orders.append(orders[0] | {"text": "declare war on Britain"})


@damage("seals", "prussia had no receipt for", exports=("prussias", "ended"))
def an_order_that_was_never_sealed_for_its_seat(log):
    log.recount(log.one("closed"), "prussia", add_a_declaration)
    return log.one("closed") if log.format == 1 else log.one("counted", seat="prussia")


def misprinted(name, change):
    def misprint(log):
        change(log.one("Revealed")["data"]["orders"])
        return log.one("Revealed")

    misprint.__name__ = f"a_reveal_with_{name}"
    damage("seals", "does not print the orders")(misprint)


misprinted(
    "seats exchanged", lambda orders: orders.update(prussia=orders["russia"], russia=orders["prussia"])
)
misprinted("an order added", lambda orders: orders["russia"].append("declare war on Baden"))
misprinted("an order left out", lambda orders: orders["prussia"].pop())
misprinted("orders reordered", lambda orders: orders["prussia"].reverse())
misprinted("a false pass", lambda orders: orders["russia"].clear())
misprinted("a seat left out", lambda orders: orders.pop("russia"))


@damage("seals", "does not print the orders")
def a_reveal_with_no_seals_behind_it(log):
    log.drop(log.one("opened"))
    return log.one("Revealed")
