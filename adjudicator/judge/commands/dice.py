"""Rolls on request: `roll 2d6 for REASON`, and the `#S` `#D` `#R` form of the old dice servers."""

import re
from collections.abc import Sequence
from dataclasses import replace

from ...engine import Game, Refused, State
from ..game import play
from ..game.events import Rolled
from ..game.hosted import HostedGame
from ..game.record import MAIN
from .base import Command, Found, Request, TrialEnds, Unclear, plain_line
from .blocks import WRAPPED
from .contacts import witnesses
from .context import Context
from .throws import (
    DICE_IN_WORDS,
    FURTHER_ROLL,
    SERVER_LINE,
    STARTS_WITH_DICE,
    Throw,
    dice_in,
    has_modifier,
    read_throw,
)

_SERVER = re.compile(SERVER_LINE, re.I)
_MENTION = re.compile(
    r"\b(?:roll|throw)\b.{0,20}?\b(?P<dice>\d*d\d+)\b|^\W*(?:\w+ )?(?P<bare>\d+d\d+)\b"
    r"|^\W*(?:please )?roll (?:for|to see)\b(?!.*\b\d*d\d)|^\W*(?:please )?roll\b.*\b(?P<late>\d*d\d+)\b",
    re.I,
)


def roller(game: HostedGame) -> Game[State]:
    """Dice for the judge's own commands. Pass it to `write_rolls` afterwards."""
    game.ledger.renew()
    return Game(State(turn=game.record.turn), game.ledger)


def write_rolls(game: HostedGame, thrower: Game[State]) -> None:
    for roll in thrower._records:
        game.log.write_down(roll)


def spend_dice(request: Request, rolls: int, dice: int) -> None:
    if request.game.record.phase == "finished" and not request.game.ruleset:
        raise Refused("This log is closed. To roll again, write a new mail to the judge.")
    request.require_unfinished()
    request.budget.spend("dice", dice)
    request.budget.spend("rolls", rolls)
    if request.is_trial and rolls:
        raise TrialEnds


def _roll(
    request: Request, throws: list[Throw], subject: str, comments: list[str], per_line: int = 20
) -> None:
    """Nothing is rolled unless all of it can be, and all that is rolled is published."""
    if request.member and request.member.role == "watcher":
        raise Refused("Watchers cannot roll in this log.")
    for throw in throws:
        throw.check()
    request.budget.spend("text", sum((each.times - 1) * len(each.purpose) for each in throws))
    spend_dice(request, sum(each.times for each in throws), sum(each.times * each.dice for each in throws))
    thrower = roller(request.game)
    results = []
    for throw in throws:
        totals = []
        for number in range(1, throw.times + 1):
            purpose = f"{request.by}: {throw.purpose or 'no purpose given'}"
            purpose += f" ({number} of {throw.times})" if throw.times > 1 else ""
            roll = thrower.roll(
                purpose,
                dice=throw.dice,
                sides=throw.sides,
                seat=request.seat,
                modifiers={"added": throw.plus},
                to=request.audience,
            )
            if dropped := sorted(roll.faces, reverse=not throw.lowest)[throw.keep or throw.dice :]:
                roll.modifiers = {
                    f"keeping the {'lowest' if throw.lowest else 'best'} {throw.keep}": -sum(dropped)
                } | roll.modifiers
            totals.append(roll.total)
        results.append(
            (throw.purpose, [totals[at : at + per_line] for at in range(0, len(totals), per_line)])
        )
    rolled = Rolled(by=request.by, subject=subject, comments=comments, results=results)
    request.game.log.announce(rolled, request.audience)
    write_rolls(request.game, thrower)
    request.say("acknowledged")


def _more_rolls(line: str, below: Sequence[str]) -> int:
    """Further rolls, past blank lines too, and lines that carry one on with a modifier or ask for another."""
    used, above = 0, line
    for at, each in enumerate(below):
        carries_on = above and (re.match(r"[-+−–]\d|\(?[-+] ?\d+\)?$", each) or len(above) > WRAPPED)
        if dice_in(each) or (carries_on and has_modifier(each)) or re.match(FURTHER_ROLL, each, re.I):
            used = at + 1
        elif each:
            break
        above = each
    return used


def _throws(line: str, first: str, block: Sequence[str]) -> list[Throw]:
    texts = [first] if first else []
    for each in filter(None, block):
        if dice := dice_in(each):
            texts.append(dice)
        else:
            texts[-1:] = [" ".join([*texts[-1:], each])]
    if not texts:
        raise Refused('Say what to roll, as in "roll 2d6 for the gold convoy".')
    throws = []
    for at, text in enumerate(texts):
        try:
            throws.append(read_throw(text, times_follow=line.startswith("!")))
        except Unclear as unclear:
            others = [f"roll {each}" for each in texts]
            offers = ["\n".join([*others[:at], offer, *others[at + 1 :]]) for offer in unclear.offers]
            where = f'In "{text[:60]}": ' if at else ""
            raise Unclear(f"No dice were thrown. {where}{unclear}", offers) from None
    return throws


def roll(request: Request) -> None:
    throws = _throws(request.line, request.words["roll"], request.block)
    _roll(request, throws, throws[0].purpose, [])


def _more_server_lines(line: str, below: Sequence[str]) -> int:
    """Further lines of the form, and those onto which a mail program has wrapped a comment."""
    used, wraps = 0, line[1].upper() in "CT"
    for at, each in enumerate(below):
        if _SERVER.match(each):
            used, wraps = at + 1, each[1].upper() in "CT"
        elif each and not (wraps and at - used < 8):
            break
        elif not each:
            wraps = False
    return used


def server_roll(request: Request) -> None:
    fields: dict[str, list[str]] = {}
    letter = ""
    for line in filter(None, (plain_line(request.line), *request.block)):
        if _SERVER.match(line):
            letter, value = line.lstrip("# ")[0].upper(), line.lstrip("# ")[1:]
            fields.setdefault(letter, []).append(value.lstrip(" :=")[:500])
        else:
            fields[letter][-1] = f"{fields[letter][-1]} {line}"[:1000]
    for letter, values in fields.items():
        if letter in "SDR" and len(values) > 1:
            raise Refused(f"#{letter} is given twice, so no dice were thrown. Send one request to a mail.")
        if letter in "CT" and (inside := re.search(r"#[SDRL] ?\d", " ".join(values), re.I)):
            raise Refused(f'No dice were thrown: "{inside[0]}" needs a line to itself.')

    def number(letter: str, default: int) -> int:
        values = fields.get(letter, [str(default)])
        if len(set(values)) > 1 or not re.fullmatch(r"[0-9]{1,7}", values[0]) or not int(values[0]):
            raise Refused(f"#{letter} needs one whole number, 1 or more.")
        return int(values[0])

    if not fields.keys() & set("SDR"):
        raise Refused("A dice request needs #S for the sides, #D for the dice or #R for the rolls.")
    subject, comments = " ".join(fields.get("T", [])), fields.get("C", [])[:100]
    throw = Throw(subject or next(iter(comments), ""), number("R", 1), number("D", 1), number("S", 6))
    throw.check()
    per_line = min(number("L", 20), 20)
    if "P" in fields:
        witnesses(request, fields["P"])
    _roll(request, [throw], subject, comments, per_line)


def name_witnesses(request: Request) -> None:
    witnesses(request, [request.words["who"]])
    request.say("done", text="Those witnesses get the rolls that follow.")


def close_log(request: Request) -> None:
    """Only the end of a log discloses the secret behind its hidden draws."""
    request.my_seat()
    request.require_unfinished()
    if request.game.ruleset or request.game.record.waits:
        raise Refused("That is for your own dice log, outside any game or escrow.")
    play.end_game(request.game, (), "this dice log is closed, and all its draws can now be checked")


WITNESS = Command(
    "witness ADDRESS, ADDRESS",
    "Outside a game: who else gets your rolls.",
    r"witness(?:es)?:? (?P<who>.*@.*)",
    name_witnesses,
    throws=True,
)
ROLL = Command(
    "roll DICE for PURPOSE",
    "Roll in public: 3d6+1, 6x2d6, 4d6 keep best 3. More rolls may follow, one to a line.",
    rf"!?roll(?::|:? (?:an? (?=\S*d[\d%]))?(?P<roll>(?:{STARTS_WITH_DICE}|{DICE_IN_WORDS}).*))",
    roll,
    trigger=r"!?roll(?:$| (?:\d+|an?|one|two|three|the) (?:dice|die|d\d)| \d+ ?d ?\d| \d*(?:df|w\d+)\b)",
    follows=_more_rolls,
    throws=True,
    throws_openly=True,
)
SERVER_ROLL = Command(
    "dice request: #S 6, #D 2, #R 1",
    "The dice servers' form, a line each: #S sides, #D dice, #R rolls, #L per line, #C comment, "
    "#T subject, #P witness.",
    rf"(?={SERVER_LINE}).*",
    server_roll,
    follows=_more_server_lines,
    throws=True,
    throws_openly=True,
)
CLOSE_LOG = Command(
    "close dice log",
    "Outside a game: end your log and disclose its secret draws, so that anyone can check them.",
    r"(?:close|end) (?:my |the |this )?(?:dice )?log",
    close_log,
    when=lambda game, words: not game.ruleset,
)
COMMANDS = (ROLL, SERVER_ROLL, WITNESS, CLOSE_LOG)


def mentioned_in(line: str, context: Context) -> Found | None:
    """Dice in a line of prose are not thrown, and its author is told so."""
    is_in_escrow = context.agenda_id != MAIN and context.takes_text
    if is_in_escrow or not (found := _MENTION.search(line[:1000])):
        return None
    if line.startswith(('"', "“")) or context.is_typed_order(line):
        return None
    if found["bare"] and context.is_order(line):  # "2d4 -> 3d4" may be a move between hexes.
        return None
    dice = found["dice"] or found["bare"] or found["late"] or "2d6"
    cause = f'No dice were thrown. A roll needs a line to itself, such as "roll {dice} for the weather".'
    return Found(ROLL, line, None, refusal=cause, stays=True)


def as_one_request(commands: Sequence[Found]) -> list[Found]:
    """No dice are thrown for a message in which some are in doubt, or a form is cut in two."""
    rolls = [found for found in commands if found.command in (ROLL, SERVER_ROLL)]
    cause = ""
    if unclear := next((found for found in rolls if not found.is_exact or _is_unclear(found)), None):
        cause = f'No dice were thrown, since "{unclear.line[:60]}" is in doubt. Send all the rolls again.'
    elif sum(found.command is SERVER_ROLL for found in rolls) > 1:
        cause = (
            "No dice were thrown: other lines stand between those of the request. Send its lines together."
        )
    doubted = [found for found in rolls if cause and found.is_exact and not _is_unclear(found)]
    return [replace(found, refusal=cause) if found in doubted else found for found in commands]


def _is_unclear(found: Found) -> bool:
    try:
        if found.command is ROLL:
            _throws(found.line, (found.words or {})["roll"], found.block)
    except Refused:
        return True
    return False
