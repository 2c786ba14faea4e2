"""Receipts whose answers did not count, with what each verifier should say when no later one is given."""

from functools import partial

from support.damaged_logs import Case, mid_game_copy, with_a_mail_forged
from support.logs import Forgery, history

NO_LATER_MAIL = "The log has no later mail of yours"
"""The only one of these that fails."""
BY_A_MAIL, NOT_SHOWN = "The log says that you replaced it", "which this copy of the log does not show"
BY_A_RULING = "the published act of entry"


def honest(log_format, export):
    game = history(log_format)
    return Case(getattr(game, export), [game.letters["replaced"]], "")


def changed(log_format, change):
    game = history(log_format)
    change(log := Forgery(game.ended))
    return Case(log.signed(), [game.letters["receipt"]], "")


def dropped(log):
    log.recount(log.one("closed"), "prussia", list.pop)


def dropped_by_a_forged_mail(log):
    with_a_mail_forged(log, "prussia", list.pop)


def dropped_after_the_same_answer(log):
    log.insert(log.one("closed"), log.all("sealed", seat="prussia", call=1)[-1], ["prussia"])
    dropped(log)


def dropped_in_public(log):
    dropped(log)
    mid_game_copy(log)


def said_to_be_the_moderators(log):
    dropped(log)
    log.one("closed")["how"]["prussia"] = "moderator"
    log.insert(log.one("closed"), {"kind": "event", "event": "Moderated", "data": {"command": "orders"}})


REPLACED = {
    f"{name}, format {log_format}": (partial(make, log_format, what), words)
    for log_format in (1, 2)
    for name, make, what, words in (
        ("honest, in public", honest, "running", NOT_SHOWN),
        ("honest, in the seat's log", honest, "prussias", BY_A_MAIL),
        ("honest, at the end", honest, "ended", BY_A_MAIL),
        ("dropped", changed, dropped, NO_LATER_MAIL),
        ("dropped after the same answer", changed, dropped_after_the_same_answer, NO_LATER_MAIL),
        ("dropped by a forged mail", changed, dropped_by_a_forged_mail, BY_A_MAIL),
        ("dropped, in public", changed, dropped_in_public, NOT_SHOWN),
        ("given by the moderator", changed, said_to_be_the_moderators, BY_A_RULING),
    )
}
