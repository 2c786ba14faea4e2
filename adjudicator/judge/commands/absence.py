"""Being away, and having a deputy."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime, time

from ...engine import Refused
from ...engine.reading.courtesy import polite
from ..game import absences, play, seating
from ..game.dates import WEEKDAYS, moment_named
from ..game.events import AbsenceBooked, Away, Deputised
from ..game.lengths import DAY, months_or_minutes, span
from ..game.lobby import invite
from ..game.zones import clock_of
from ..updates import Farewell
from .base import Command, Request, Unclear

_UNTIL = r"(?:until|untill|till|til|to|through|thru)"
_FORMS = (
    rf"(?:(?:from )?(?P<start>.+?) )??{_UNTIL} (?P<until>.+)",
    r"between (?P<start>.+) and (?P<until>.+)",
    r"for (?P<length>.+?),? (?:from|starting|beginning) (?P<start>.+)",
    r"(?:(?:from )?(?P<start>.+?) )??for (?P<length>.+)",
    r"(?:from )?(?P<start>.+) [-–—] (?P<until>.+)",
    r"(?:from )?(?P<start>[^-–]+)[-–](?P<until>(?=.*[a-z])[^-–]+|(?<=[a-z] \d.)\d+|(?<=[a-z] \d\d.)\d+)",
    r"(?P<length>(?:\d+|an?) ?(?:[dhw]|hours?|days?|weeks?))",
    r"(?:on )?(?P<start>(?P<until>(?!from ).+))",
)
_MONTH = re.compile(r"\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*", re.I)
_BARE_DAY = re.compile(r"(?:the )?\d\d?(?:st|nd|rd|th)?", re.I)
_NAMES_A_TIME = re.compile(
    r"\d|^(?:until|till)|day|tomorrow|tonight|noon|week|fortnight|month|hour|\b(?:mon|tue|wed|thu|fri|sat|sun)",
    re.I,
)
"""`Away from the coast` and `away to Ulm` are no absences."""
_A_WEEK = re.compile(
    r"(?:(?:for|over|during|at|on|all(?: of)?) )*(?:(?:the rest of )?(?P<which>this|next|the) )?"
    r"week(?P<end>-?end)?",
    re.I,
)
_REMARK = re.compile(r"[,.;!] | [-–—]+ | (?=\(|(?:because|as|since|due to|so|for (?:work|a \w+ing))\b)", re.I)
_OPENING = r"(?:(?:sorry|apologies|fyi|btw|also|note)(?: all| everyone)?[,:.]? (?:but )?)?"
_LONG_AGO = 60 * DAY
"""An absence may be said to have begun this far back."""


def _period(request: Request, when: str) -> tuple[datetime, datetime]:
    """Both of the days that are named are days of absence."""
    now, clock = request.game.now, clock_of(request.me().zone or request.game.record.terms.zone)
    found = next(filter(None, (re.fullmatch(form, when, re.I) for form in _FORMS)), None)
    if not found:
        raise ValueError('Say when it ends, as in "away from 10 January to 15 January".')
    first, last, length = (found.groupdict().get(key) or "" for key in ("start", "until", "length"))
    if month := _MONTH.search(f"{first} {last}"):  # `from 10 to 15 January`
        first, last = (f"{day} {month[0]}" if _BARE_DAY.fullmatch(day) else day for day in (first, last))
    today, start = now.astimezone(clock).date(), now
    if first and first.lower() != "now":
        start = moment_named(first, today, clock, time(), today - _LONG_AGO)
    if short := re.fullmatch(r"(\d|1[012]) ?m", length):
        raise ValueError(months_or_minutes(short[1]))
    if length:
        return max(start, now), start + span(length)
    counted_from = today if last == first or last.lower() == "tomorrow" else start.astimezone(clock).date()
    return max(start, now), moment_named(last, max(counted_from, today), clock, time(23, 59))


def _ask_which_days(request: Request) -> None:
    """People differ on when `next week` begins and ends, so its days are offered."""
    if not (found := _A_WEEK.fullmatch(request.words["when"])):
        return
    game = request.game
    today = game.now.astimezone(clock_of(request.me().zone or game.record.terms.zone)).date()
    weeks_on = (0,) if (found["which"] or "").lower() != "next" else (0, 1) if found["end"] else (1,)
    offers = []
    for sunday in (today + DAY * (6 - today.weekday() + 7 * weeks) for weeks in weeks_on):
        first = max(today, sunday - DAY * (1 if found["end"] else 6))
        offers.append(f"away from {first.day} {first:%B} to {sunday.day} {sunday:%B}")
    raise Unclear("The judge needs the first and the last day of your absence.", offers)


def _period_typed(request: Request) -> tuple[datetime, datetime]:
    """A reason or an apology may follow the days. Any other words may change them, or be an order."""
    when = request.words["when"]
    try:
        return _period(request, when)
    except ValueError as error:
        fault = str(error)
    for cut in reversed(list(_REMARK.finditer(when))[:5]):
        days, remark = when[: cut.start()], when[cut.end() :]
        with suppress(ValueError):
            period = _period(request, days)
            if polite(remark):
                return period
            if remark.lower().startswith("because") and not _REMARK.search(remark):
                request.say("passed_over", said=[remark])
                return period
            if _NAMES_A_TIME.search(remark) or _MONTH.match(remark):
                break
            cause = f'The judge cannot tell whether "{remark[:60]}" changes it. Give that a line of its own.'
            raise Unclear(cause, [f"away {days}"])
    raise Refused(fault)


def _call_off(request: Request, periods: Sequence[tuple[datetime, datetime]]) -> None:
    game, me = request.game, request.me()
    me.booked = [each for each in me.booked if each not in periods]
    for _, until in periods:
        game.log.announce(AbsenceBooked(seat=request.my_seat(), start="", until=game.time_for(None, until)))


def away(request: Request) -> None:
    game, me, seat = request.game, request.me(), request.my_seat()
    _ask_which_days(request)
    start, until = _period_typed(request)
    if until <= start:
        raise Refused("That day has passed." if until <= game.now else "It would end before it began.")
    _call_off(request, [each for each in me.booked if each[0] <= until and each[1] >= start])
    if start == game.now:
        absences.cut_short(game, me)
    if until - start > (left := absences.days_left(game, me)):
        raise Refused(
            f"That is {round((until - start) / DAY)} days, and you have {max(left.days, 0)} of "
            f"{game.record.terms.absence.days} days of absence left this year. "
            "The moderator can extend a deadline."
        )
    if start == game.now:
        absences.begin(game, me, until)
    else:
        me.booked = sorted([*me.booked, (start, until)])
        told = (game.time_for(None, moment) for moment in (start, until))
        game.log.announce(AbsenceBooked(seat=seat, start=next(told), until=next(told)))
    request.say("acknowledged")


def back(request: Request) -> None:
    seat = request.my_seat()
    absences.cut_short(request.game, request.me())
    request.game.log.announce(Away(seat=seat, until="", deputy=False))
    play.put_open_calls(request.game, request.me())
    request.say("acknowledged")


def cancel_absence(request: Request) -> None:
    request.my_seat()
    game, me, typed = request.game, request.me(), request.words["day"]
    if not me.booked:
        raise Refused('You have booked no absence. "back" ends one that has begun.')
    clock, meant = clock_of(me.zone or game.record.terms.zone), me.booked
    days = {each: each[0].astimezone(clock).date() for each in me.booked}
    if typed:
        meant = []
        with suppress(ValueError):
            day = moment_named(typed, game.now.astimezone(clock).date(), clock, time()).astimezone(clock)
            meant = [each for each in me.booked if days[each] == day.date()]
    if not meant or (len(meant) > 1 and not (typed or request.words["all"])):
        offers = [f"cancel absence from {day.day} {day:%B %Y}" for day in days.values()]
        raise Unclear("The judge cannot tell which absence you mean.", [*offers, "cancel all absences"])
    _call_off(request, meant)
    request.say("acknowledged")


def deputy(request: Request) -> None:
    game, record, seat = request.game, request.game.record, request.my_seat()
    old, typed = record.with_role("deputy", seat), request.words["address"]
    if address := typed and request.private_address(typed):
        new = record.add("deputy", [address], seat, confirmed=False)
        invite(game, new, address, request.by)
    for member in old:
        seating.dismiss(game, member)
        game.updates.farewells += [Farewell(each, "") for each in member.reachable[:1] if each != address]
        if member.confirmed:
            game.log.announce(Deputised(seat=seat, deputy=False))
    request.say(
        "done",
        text="Your deputy is invited, and counts once they accept." if typed else "You have no deputy now.",
    )


COMMANDS = (
    Command(
        "away until DATE",
        'Deadlines wait for you, or your deputy is asked. Also "away for 5d" and "away from DATE to DATE".',
        rf"{_OPENING}(?:(?:i am|i['’]m|i will be|i['’]ll be) )?"
        r"(?:away|absent|on (?:holiday|vacation)|set absence):? "
        rf"(?P<when>(?:{_UNTIL}|for|from|between|on|today|tomorrow|this|next|all|over|during)\b.*|.*\d.*"
        rf"|(?:{'|'.join(WEEKDAYS)})\b.*|(?:at )?the weekend)",
        away,
        trigger=r"away$|set absence",
        when=lambda game, words: bool(_NAMES_A_TIME.search(words["when"])),
    ),
    Command(
        "cancel absence",
        'Call off an absence that you have booked ahead. Also "cancel absence from DATE".',
        r"cancel (?:all (?:of )?)?(?:my |the )?(?:absence(?P<all>s)?|away|holiday|vacation)"
        r"(?: (?:from|on|of) (?P<day>.*\d.*))?",
        cancel_absence,
    ),
    Command(
        "back",
        "End your absence early.",
        r"(?:i am |i['’]m )?back(?: (?:now|early|again|home))?",
        back,
        when=lambda game, words: any(m.away_until and m.away_until > game.now for m in game.record.members),
    ),
    Command(
        "deputy ADDRESS",
        'Who answers for you, and sees your secrets, while you are away or overdue. "no deputy" undoes it.',
        r"(?:(?:set )?deputy:? |my deputy (?:is|will be) |(?:make|name|appoint) (?=.* my deputy$))"
        r"(?P<address>.*@.*?)(?: (?:as )?my deputy)?|no deputy|deputy none",
        deputy,
        moves_seat=lambda game, member, words: bool(words["address"]),
    ),
)
