"""Logs whose lines, signature, private entries or end are wrong."""

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from .cases import EVERY_EXPORT, ONES, Case, before_end, damage, edited

# Without the key


@damage("chain", "not the line whose hash", exports=EVERY_EXPORT)
def an_edited_line(log):
    return edited(log, lambda lines: lines.__setitem__(1, lines[1].replace('"at":"', '"at":" ')), "entry 2")


@damage("chain", "missing or out of place")
def a_missing_line(log):
    return edited(log, lambda lines: lines.pop(4), "entry 5")


@damage("chain", "each key once")
def a_key_given_twice(log):
    return edited(log, lambda lines: lines.__setitem__(0, '{"game":"other",' + lines[0][1:]), "entry 1")


@damage("signature", "whole signed last line")
def no_last_line(log):
    return edited(log, list.pop, f"entry {log.number([e for e in log.entries if 'after' not in e][-1]) + 1}")


@damage("signature", "not the ones that were signed", exports=("prussias", "ended"))
def a_private_entry_left_out(log):
    return edited(log, lambda lines: lines.pop(-2), "the private entries")


@damage("signature", "not signed by the key")
def another_key(log):
    return Case(log.signed(Ed25519PrivateKey.generate()), [], "the last line")


# The shape of the log


@damage("chain", "one start entry")
def a_second_start(log):
    return before_end(log, log.entries[0])


@damage("chain", "needs another verifier")
def a_format_to_come(log):
    log.entries[0]["format"] = 3
    return log.entries[0]


@damage("chain", "in format 2 already", formats=(2,))
def going_back_to_format_1(log):
    return before_end(log, {"kind": "format", "format": 1})


@damage("private", "only its digest")
def a_line_that_is_public_and_private_at_once(log):
    log.one("Won")["private"] = ONES
    return log.one("Won")


@damage("private", "only format 1 has private lines", formats=(2,), exports=("running",))
def a_private_line_that_never_opens(log):
    line = log.insert(log.one("asked"), {"private": ONES})
    del line["at"]
    return line


def made_private(kind):
    def change(log):
        entry = log.all(kind)[-1]
        hidden = log.insert(entry, {key: entry[key] for key in entry if key != "prev"}, ["russia"])
        log.drop(entry)
        return hidden

    change.__name__ = f"{kind}_shown_to_one_seat_only"
    return change


for kind in ("link", "asked", "closed", "entropy", "GameBegan", "Moderated", "Finished"):
    damage("private", "must be public")(made_private(kind))


@damage("private", "not the ones that it commits to", formats=(2,), exports=("prussias", "ended"))
def a_private_entry_altered_afterwards(log):
    log.mends_digests = False
    (sealed := log.one("sealed", seat="prussia"))["later"].append(ONES)
    return next(each for each in log.entries[log.place(sealed) :] if each["kind"] == "shut")


@damage("private", "not the ones that it commits to", formats=(2,), exports=("prussias", "ended"))
def a_private_entry_dropped_afterwards(log):
    log.mends_digests = False
    sealed = log.one("sealed", seat="prussia")
    shut = next(each for each in log.entries[log.place(sealed) :] if each["kind"] == "shut")
    log.drop(sealed)
    return shut


@damage("private", "does not name each seat once", formats=(2,), exports=("running",))
def a_seat_that_is_no_longer_committed_to(log):
    log.all("shut")[-1]["seats"].pop(0)
    return log.all("shut")[-1]


@damage("private", "no entry that shuts", formats=(2,), exports=("running",))
def a_transaction_left_open(log):
    log.drop(log.entries[-1])
    return log.entries[-1]


@damage("private", "not for this export's reader", formats=(2,), exports=("running",))
def a_private_entry_that_nothing_vouches_for(log):
    return log.insert(log.one("closed"), {"kind": "event", "event": "Spied", "data": {}}, ["russia"])


# The end


@damage("end", "not the pinned secret")
def another_secret_at_the_end(log):
    log.one("end")["secret"] = ONES
    return log.one("end")


@damage("end", "not disclosed", formats=(1,))
def an_ending_that_discloses_nothing(log):
    log.drop(log.one("end"))
    return log.one("Finished")


@damage("end", "not disclosed", formats=(2,), exports=("running",))
def an_ending_with_no_end(log):
    finished = {"kind": "event", "event": "Finished", "data": {"winners": ["russia"], "reason": ""}}
    return log.insert(log.entries[-1], finished)


@damage("end", "has not ended", formats=(2,))
def secrets_disclosed_in_mid_game(log):
    log.drop(log.one("Finished"))
    return log.one("end")


@damage("end", "already ended")
def a_second_ending(log):
    return log.insert(log.one("end"), log.one("Finished"))


@damage("end", "a seal is still shut")
def an_ending_that_leaves_a_seal_shut(log):
    log.drop(log.all("opened")[-1])
    return log.one("end")


@damage("end", "still private", formats=(1,))
def an_ending_that_keeps_an_entry_private(log):
    (spied := log.one("Spied")).clear()
    spied["private"] = ONES
    return spied


@damage("end", "the game has ended")
def a_result_after_the_end(log):
    won = log.insert(log.one("end"), log.one("Won"))
    log.drop(end := log.one("end"))
    log.entries.insert(log.place(won), end)
    return won
