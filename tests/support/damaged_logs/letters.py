"""Logs that only a kept letter exposes."""

import re

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from adjudicator.audit import chain
from adjudicator.audit.proofs import Proof, public_key
from support.logs import Forgery, history

from .cases import (
    EVERY_EXPORT,
    Case,
    damage,
)
from .orders import add_a_declaration


def with_a_mail_forged(log, seat, change):
    """The log then says that the seat sent a later answer."""
    closed = log.one("closed")
    seals = log.recount(closed, seat, change)
    if log.all("sealed", seat=seat):
        log.insert(closed, {"kind": "sealed", "call": 1, "seat": seat, "seals": list(seals)}, [seat])
    return closed


def mid_game_copy(log):
    """As the public has it, from a forgery of the whole."""
    del log.entries[log.place(log.one("link")) :]
    if log.format == 2:
        text = log.signed()
        log.entries, log.has_ended = [each for each in Forgery(text).entries if "after" not in each], False
        log.reader = None
    else:
        lines = re.findall(r'^\{"n":.*', log.signed(), re.M)
        log.entries = Forgery("\n".join([*lines, "{}"])).entries


def cheated_of(name, cause, change):
    def in_the_end(log):
        return with_a_mail_forged(log, "prussia", change)

    def in_public(log):
        with_a_mail_forged(log, "prussia", change)
        mid_game_copy(log)
        return log.one("closed")

    in_the_end.__name__, in_public.__name__ = name, f"{name}, in the public's export"
    damage("letter", cause, exports=("prussias", "ended"), letters=("receipt",))(in_the_end)
    damage("letter", cause, letters=("receipt",))(in_public)


def replace_all(orders):
    orders[:] = [orders[0] | {"text": "declare war on Britain"}]


cheated_of("an order that its player never sent", "NOT on prussia's receipt", add_a_declaration)
cheated_of("an order dropped", "has NOT counted", list.pop)
cheated_of("a whole answer replaced", "NOT", replace_all)


@damage("letter", "NOT", exports=EVERY_EXPORT, letters=("replaced",))
def a_receipt_whose_answer_did_not_count(log):
    """The log is honest, but only the later receipt can show that."""
    return log.one("closed")


@damage("letter", "NOT on britain's receipts", formats=(2,), letters=("passes_ahead",))
def an_advance_order_that_its_player_never_sent(log):
    closed = next(each for each in log.all("closed") if each["how"].get("britain") == "advance")
    seals = log.recount(closed, "britain", lambda orders: orders[0].update(text="I Corps -> Ulm"))
    log.insert(
        closed, {"kind": "sealed", "call": 1, "seat": "britain", "seals": [], "later": seals}, ["britain"]
    )
    return closed


def rebuilt(log):
    """Russia's declaration is another, with a new seal to match."""
    with_a_mail_forged(log, "russia", replace_all)
    return log


def signed_length(log, letter):
    return int(re.search(r"log\s+length\s+(\d+)", history(log.format).letters[letter])[1])


@damage("letter", "the log was rewritten", letters=("report",))
def a_log_rebuilt(log):
    return f"entry {signed_length(rebuilt(log), 'report')}"


def under_another_key(log):
    rebuilt(log).key = Ed25519PrivateKey.generate()
    log.one("start")["key"] = public_key(log.key)
    return log


@damage("letter", "one of them is not genuine", letters=("report",))
def a_log_rebuilt_under_another_key(log):
    under_another_key(log)
    return "the letter"


def with_an_mbox_of_two_keys():
    """A rebuilt log, and an mbox with a true letter and one that the host has sent since."""
    log = under_another_key(Forgery(history().ended))
    text, (fresh,) = letter_at(log, log.one("shut"))
    mails = history().report.raw, f"Subject: log\n\n{fresh}\n".encode()
    return text, b"".join(b"From judge Mon Mar  1 12:00:00 2021\n" + each + b"\n" for each in mails)


@damage("letter", "the letter was signed at", exports=("running",), letters=("report",))
def a_log_cut_short(log):
    length = log.number(log.one("link"))
    del log.entries[length - 1 :]
    return f"entry {length}"


def letter_at(log, entry):
    text, length = log.signed(), log.number(entry)
    proof = Proof(length, chain.sha256(text.splitlines()[length - 1])).signed(log.key, log.game)
    return text, [f"Proof for g: {proof}."]


@damage("letter", "already published", formats=(1,))
def a_link_sent_out_between_its_rolls(log):
    first, second = log.all("roll")[:2]
    return Case(*letter_at(log, first), f"entry {log.number(second)}")


@damage("letter", "before this transaction was shut", formats=(2,))
def a_letter_that_commits_to_no_private_entry(log):
    return Case(*letter_at(log, log.one("closed")), f"entry {log.number(log.one('closed'))}")
