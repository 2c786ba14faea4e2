"""Commands that settle arguments: search, why, mails, luck and dispute."""

import re
from textwrap import shorten
from typing import Any

from sqlmodel import col, func, or_, select

from ...engine import Refused, fold
from ...reports.explain import call_before, matches, rule_text, seals_by_call, summary
from ...reports.fields import facts
from ...reports.luck import luck_of
from ...store.tables import MailRow
from ..game.events import Disputed
from ..game.telling import is_news, new_writer
from ..updates import Entry
from .base import Command, Request, Unclear

_MOST_FOUND = 100
_MOST_MAILS = 60
_TARGET = r"(?:(?P<roll>roll )|entry |event |#)?(?P<number>h?\d{1,18})"
_FILTER = re.compile(r"\b(seat|turn|kind)[=:] ?(?:[\"“]([^\"”]*)[\"”]|(\S+(?: \d+\b)?))", re.I)


def _summaries(request: Request, entries: list[Entry]) -> list[tuple[int, str, str]]:
    game = request.game
    return [(e["n"], e.get("turn", ""), summary(new_writer(game, request.member), e)) for e in entries]


def search(request: Request) -> None:
    query = request.words["query"]
    wanted = {key.lower(): quoted or word for key, quoted, word in _FILTER.findall(query)}
    words = fold(_FILTER.sub(" ", query)).replace('"', " ").split()
    seat = request.seat_named(wanted["seat"]) if "seat" in wanted else None
    seats = request.game.record.seats
    found = [
        entry
        for entry in request.game.ledger.entries(request.seat)
        if matches(entry, seats, words, seat=seat, turn=wanted.get("turn", ""), kind=wanted.get("kind", ""))
    ]
    request.say("found", query=query, total=len(found), rows=_summaries(request, found[-_MOST_FOUND:]))


def _target(request: Request, entries: list[Entry]) -> Entry:
    typed = request.words["number"].upper()
    number = int(typed.lstrip("H"))
    if request.words["roll"] or typed.startswith("H"):
        found = [
            e for e in entries if e["kind"] == "roll" and (e["number"], e["hidden"]) == (number, "H" in typed)
        ]
    else:
        found = [entry for entry in entries if entry["n"] == number]
    if not found:
        what = "roll" if request.words["roll"] else "entry"
        raise Refused(f'There is no {what} {typed} that you may see. "search log WORD" finds entries.')
    if len(latest := {tuple(entry.get("to", ())): entry for entry in found}) > 1:
        told = [f"Entry {e['n']} is {e['purpose']}." for e in latest.values()]
        offers = [
            re.sub(rf"(?i)(?:roll )?{typed}", str(e["n"]), request.line, count=1) for e in latest.values()
        ]
        raise Unclear(f"Rolls that you share with others have a count of their own. {' '.join(told)}", offers)
    return found[-1]


def why(request: Request) -> None:
    game = request.game
    entries = list(game.ledger.entries(request.seat))
    target = _target(request, entries)
    beside = [entry for entry in entries if entry.get("agenda") == target.get("agenda")]
    step = [
        entry
        for entry in beside
        if entry is target or (target.get("step") and entry.get("step") == target["step"])
    ]
    closed = call_before(entries, target)
    shown = seals_by_call(entries)[closed[0]["n"]] if closed else {}
    seals = {seal for each in shown.values() for seal in each}
    opened = {
        o["seal"]: o for e in beside if e["kind"] == "opened" for o in e["orders"] if o["seal"] in seals
    }
    asked = next(
        (e for e in beside if e["kind"] == "asked" and closed and e["call"] == closed[0]["call"]), None
    )
    rule = target.get("rule", "")
    request.say(
        "why",
        entry=target,
        summary=_summaries(request, [target])[0][2],
        rule=rule,
        rule_text=rule_text(game.ruleset.package, rule) if game.ruleset and rule else "",
        facts=facts(target.get("data", {})),
        call={**closed[0], "headings": asked["headings"]} if asked else None,
        orders=list(opened.values()),
        shut=not game.record.log.disclosed,
        rolls=[entry for entry in step if entry["kind"] == "roll"],
        beside=_summaries(request, [e for e in step if e["kind"] == "event" and e is not target][:20]),
        rulings=_summaries(request, [e for e in entries if _concerns(e, target["n"])]),
    )


def _concerns(entry: Entry, number: int) -> bool:
    data = {} if entry.get("step") else entry.get("data", {})
    return number == {"Disputed": data.get("entry"), "Moderated": data.get("disputed_entry")}.get(
        entry.get("event", "")
    )


def mails(request: Request) -> None:
    """Times and fates only. Of another's mails, one who plays sees just the first that put it in."""
    game, record = request.game, request.game.record
    query = select(MailRow).where(MailRow.game == game.row.id)
    if typed := request.words["seat"]:
        query = query.where(MailRow.seat == request.seat_named(typed))
    me = request.member
    is_neutral = not me or (me.role == "moderator" and not record.same_person(me, "player"))
    only_own = record.hides_writers and not is_neutral
    only_first = not (is_neutral or only_own or record.log.disclosed)
    if me and only_own:
        query = query.where(MailRow.member == me.id)
    elif me and only_first:  # The rest would show its corrections, its actions and its press.
        is_in = MailRow.game == game.row.id, col(MailRow.fate).startswith("in for call")
        first = select(func.min(MailRow.id)).where(*is_in).group_by(col(MailRow.seat), col(MailRow.fate))
        query = query.where(or_(MailRow.member == me.id, col(MailRow.id).in_(first)))
    rows: list[dict[str, Any]] = []
    for row in game.db.exec(query.order_by(col(MailRow.id).desc()).limit(_MOST_MAILS)):
        member = record.member(row.member)
        by = record.title(member) if member else record.name(row.seat) or "unknown"
        own = member is not None and member is request.member
        fate = "; ".join(filter(None, (row.fate, row.private_fate if own else "")))
        fate = fate.replace("no answer", "no answer to the open call")
        rows.insert(0, {"arrived": row.arrived, "by": by, "how": row.authentication, "fate": fate})
    closed = [e for e in game.ledger.entries(None, max(record.log.length - 2000, 0)) if e["kind"] == "closed"]
    request.say(
        "mails",
        only_own=only_own,
        only_first=only_first,
        rows=[row for row in rows if row["fate"]],
        calls=[e for e in closed if e.get("deadline") and e.get("agenda", 0) == request.agenda_id][-10:],
    )


def luck(request: Request) -> None:
    request.say("luck", tally=luck_of(request.game.ledger.entries(request.seat)))


def _which_entry(request: Request) -> Unclear:
    """Offers the latest events that have the most of the complaint's words."""
    complaint, seats = request.words["complaint"], request.game.record.seats
    words = set(re.findall(r"\w{3,}", fold(complaint))[:40]) - {"the", "and", "not", "was", "our", "for"}
    events = [e for e in request.game.ledger.entries(request.seat) if e["kind"] == "event" and is_news(e)]

    def fit(entry: Entry) -> tuple[int, bool, int]:
        """A public entry comes first, since the moderator can see it."""
        shared = sum(matches(entry, seats, [word], seat=None, turn="", kind="") for word in words)
        return shared, "to" not in entry, entry["n"]

    likely = sorted(events[-_MOST_FOUND * 3 :], key=fit, reverse=True)[:3]
    likely = [entry for entry in likely if fit(entry)[0]] or likely
    told = " ".join(
        f'Entry {n} is "{shorten(text, 70, placeholder=" …").rstrip(".")}".'
        for n, _, text in _summaries(request, likely)
    )
    cause = f'A dispute names an entry of the log, which "search log WORD" finds. {told}'
    return Unclear(cause, [f"dispute {entry['n']}: {complaint}" for entry in likely])


def dispute(request: Request) -> None:
    game = request.game
    request.require_unfinished()
    if not request.words["number"]:
        raise _which_entry(request)
    target = _target(request, list(game.ledger.entries(request.seat)))
    number = game.record.log.length + 1
    complaint = request.words["complaint"]
    game.log.announce(Disputed(by=request.by, number=number, entry=target["n"], complaint=complaint))
    game.record.disputes[number] = target["n"]
    game.tell_moderators("please_rule", number=number, entry=target["n"], is_private="to" in target)
    request.say("done", text=f"Your dispute is number {number}, and the moderator has been told.")


COMMANDS = (
    Command(
        "search log [seat=SEAT] [turn=TURN] [kind=KIND] WORDS",
        "Find entries of the log, with their numbers.",
        r"search(?: (?:the )?log(?: for)?:?|:|(?= (?:seat|turn|kind)[=:]))(?P<query>.*)",
        search,
        reads=True,
    ),
    Command(
        "why NUMBER",
        'The orders, rule, figures and rolls behind an entry. "why roll 41" starts from a roll.',
        rf"why {_TARGET}\??",
        why,
        reads=True,
    ),
    Command(
        "mails [from SEAT]",
        "When each recent mail arrived, how its sender was known, and what became of it.",
        r"mails(?: (?:from|of|for) (?P<seat>.+))?",
        mails,
        reads=True,
    ),
    Command(
        "luck", "Each seat's rolls against expectation.", r"luck|dice (?:stats|statistics)", luck, reads=True
    ),
    Command(
        "dispute NUMBER: COMPLAINT",
        "Ask the moderator, in public, to rule on an entry or a roll.",
        rf"(?:i )?dispute(?: {_TARGET}(?::|,| because| -)?|:| -| that) (?P<complaint>.+)",
        dispute,
        trigger=r"(?:i )?dispute(?:$|:| (?:roll |entry |#)?\d| the | this)",
        wordy=True,
    ),
)
