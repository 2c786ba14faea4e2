"""Messages between players. Private press is passed on and never logged."""

import re
from collections.abc import Mapping
from dataclasses import replace

from ...engine import Refused, fold, listing
from ...engine.grammar.words import slip, tidy
from ...engine.regex import regex
from ..game.events import Broadcast, FileSent, FilesPassed
from ..game.hosted import HostedGame
from ..game.press_copies import PressCopy, keep_copy
from ..game.record import Member
from .asides import MODERATOR
from .base import Command, Found, Request, plain_line
from .context import Context
from .press_readers import readers_named

MOST_LINES = 500
UNKNOWN = "someone"
"""The writer of anonymous press."""
_GREY = r"(?:anon|anonymous|unsigned|gr[ae]y)"
_UNSIGNED = r"(?:anon|anonymous|unsigned|gr[ae]y|black|faked?|forged)"
_MESSAGE = r"(?:press|broadcast|message|note|letter)"
_NOT_IN_OWN_NAME = regex(
    rf"(?:send )?(?:an? )?(?:{_UNSIGNED} {_MESSAGE}(?:$|:| (?:to|for|from) )"
    rf"|anonymously,? (?:{_MESSAGE}|send|tell)\b"
    rf"|{_MESSAGE}\b[^:]*(?:\banonymously|\(anonymous)\b[^:]{{0,40}}(?:$|:)"
    rf"|(?:press|broadcast) \(?{_UNSIGNED}\)?(?:$|:| to ))",
    re.I,
)
_QUALIFIED = regex(
    r"(?:(?!private |secret |no )\w+ press|press (?:from|as) \w+) to (?P<to>\w+(?:(?:,| and) \w+)*)(?::.*)?",
    re.I,
)
_TO_SOME = re.compile(r"broadcast (?:(?:to \w+,? )?(?:but|except)\b|(?:only )?to (?P<to>\w{4,}))", re.I)
_TELLS = re.compile(r"(?:tell|write to|mail|ask) (?P<told>\w{3,})\b|to (?P<to>\w{3,}):", re.I)


def _text(request: Request) -> list[str]:
    if request.me().role == "watcher":
        raise Refused("Watchers cannot send press.")
    lines = [tidy(line) for line in (request.words["text"], *request.block)]
    text = "\n".join(lines).strip()
    if not (text or request.files) or len(lines) > MOST_LINES or len(text) > 100 * MOST_LINES:
        raise Refused(f"A message has 1 to {MOST_LINES} lines, below the command.")
    return text.split("\n") if text else []


def _is_anonymous(request: Request, readers: list[Member] | None) -> bool:
    """Refuses what the game does not allow. `readers` is `None` for a broadcast.

    Letters to and from the moderator are named, and are allowed unless they pass between two players.
    """
    record, me = request.game.record, request.me()
    custom, wanted = record.terms.press, "grey" in request.words
    if wanted and custom == "named":
        raise Refused(
            'Press in this game always names its writer, so nothing was sent. Begin with "press to SEAT" or '
            '"broadcast".'
        )
    is_official = me.role == "moderator" or (readers is not None and not any(each.seat for each in readers))
    between_players = readers is not None and all(
        any(each.seat or record.same_person(each, "player") for each in side) for side in ([me], readers)
    )
    if custom == "none" and (between_players or not is_official):
        plays = any(record.same_person(each, "player") for each in record.with_role("moderator"))
        way = "dispute NUMBER: COMPLAINT" if plays else "press to moderator"
        raise Refused(f'This game has no press, so nothing was sent. For the moderator, write "{way}".')
    return wanted or (custom == "anonymous" and not is_official)


def _sign(request: Request, readers: list[Member] | None = None) -> str:
    """The writer's name as the readers get it."""
    if not _is_anonymous(request, readers):
        return request.by
    request.game.record.had_anonymous_press = True
    return UNKNOWN


def broadcast(request: Request) -> None:
    by = _sign(request)
    request.game.log.announce(Broadcast(by=by, lines=_text(request)))
    for file in request.files:
        request.game.log.announce(FileSent(by=by, file=file))
    request.say("acknowledged")


def press(request: Request) -> None:
    record, typed = request.game.record, request.words["to"]
    if typed.lower() in ("all", "everyone"):
        broadcast(request)
        return
    if typed == UNKNOWN:
        raise Refused(
            "That press was anonymous, so a reply has nobody to go to, and nothing was sent or ordered. "
            'Begin with a line "press to SEAT", or give orders in reply to the letter that asks for them.'
        )
    readers, names = readers_named(request, typed)
    by, lines = _sign(request, readers), _text(request)
    writer = UNKNOWN if by == UNKNOWN else record.name(request.me().seat) or "the moderator"
    copy = PressCopy(
        at=request.game.now,
        turn=record.turn,
        by=by,
        to=names,
        text=lines,
        reply_to=writer,
        files=request.files,
    )
    for reader in {member.id: member for member in readers}.values():
        request.game.update(reader).say(
            "press", by=by, to=names, text=lines, writer=writer, files=request.files
        )
        keep_copy(request.game, reader, copy)
    keep_copy(request.game, request.me(), copy.model_copy(update={"is_own": True, "reply_to": ""}))
    if request.files:
        # The entry must not show who wrote anonymous press.
        seats = (each.seat for each in (*readers, *([] if by == UNKNOWN else [request.me()])) if each.seat)
        passed = FilesPassed(files=[{"sha256": file.sha256} for file in request.files])
        request.game.log.announce(passed, tuple(dict.fromkeys(seats)))
    unsigned = ", without your name" if by == UNKNOWN else ""
    along = f", with {listing([file.name for file in request.files])}" if request.files else ""
    request.say(
        "done", text=f"Your press has gone to {listing(names) if readers else 'nobody'}{along}{unsigned}."
    )


def _names_a_reader(game: HostedGame, words: Mapping[str, str]) -> bool:
    """Without its "to", `press Russia` is press and `press on to Ulm` is a move."""
    if words["verb"].lower() == "press to":
        return True
    first = re.split(r"\W+", fold(words["to"]).removeprefix("the "))[0]
    names = [fold(name).split()[0] for seat, each in game.record.seats.items() for name in (seat, *each)]
    return first in ("all", "everyone", *MODERATOR, *names) or any(
        len(first) > 3 and (name.startswith(first) or slip(first, name) == 1) for name in names
    )


PRESS = Command(
    "press to SEAT, SEAT",
    'Send the lines below, up to "done", to those seats or the moderator.',
    r"(?P<verb>press to|(?:(?:private |secret )?press|(?:(?:private |secret )?(?:message|note|letter)"
    r"|private(?:ly)?|pm)"
    r"(?=:? (?:to|for) )):?(?: to| for)?):? (?P<to>[^:]+?)[.,]?(?::(?P<text>.*))?",
    press,
    trigger=r"press:?$|press: ",
    block="message",
    when=_names_a_reader,
)
BROADCAST = Command(
    "broadcast",
    'Publish the lines below, up to "done".',
    r"broadcast(?: to (?:all|everyone))?(?::(?P<text>.*))?",
    broadcast,
    trigger=r"broadcast ",
    block="message",
)
ANONYMOUS = Command(
    "anonymous press to SEAT",
    'Send press without your name. Also "anonymous broadcast".',
    rf"(?=[^:]*\b(?P<grey>{_GREY}|anonymously)\b)(?:send )?(?:an? )?(?:{_GREY} )?"
    rf"(?:(?:press|message) (?:{_GREY} )?to (?P<to>[^:]+?)|broadcast)"
    rf"(?:,? \(?(?:{_GREY}|anonymously)\)?)?[.,]?(?::(?P<text>.*))?",
    lambda request: press(request) if request.words["to"] else broadcast(request),
    block="message",
)
COMMANDS = (ANONYMOUS, PRESS, BROADCAST)


def meant_as_press(line: str, context: Context) -> Found | None:
    """`Tell Russia that I agree` sends nothing, and its author is told so. It may be a move, so it stays."""
    found = _TELLS.match(plain_line(line))
    if not (found and context.game and context.member) or (found["to"] and context.takes_text):
        return None
    seat = context.seat_named(found["told"] or found["to"])
    if not seat or context.is_order(line):
        return None
    name = context.game.record.name(seat)
    cause = f'Nothing was sent to {name}. Write a line "press to {name}", then your message, and then "done".'
    return Found(replace(PRESS, block=""), line, None, refusal=cause, stays=True)


def of_another_kind(game: HostedGame, line: str) -> Found | None:
    """Press that the judge has not got is refused with all its text, so that none of it is read as orders."""
    text = plain_line(line)
    if (some := _TO_SOME.match(text)) and (not some["to"] or Context(game).seat_named(some["to"])):
        cause = 'A broadcast goes to everyone, so nothing was sent. For some, begin with "press to SEAT".'
        return Found(PRESS, line, None, refusal=cause)
    qualified = _QUALIFIED.fullmatch(text)
    if ANONYMOUS.read(line) or not (
        _NOT_IN_OWN_NAME.match(text)
        or (qualified and _names_a_reader(game, {"verb": "", "to": qualified["to"]}))
    ):
        return None
    cause = (
        "The judge has no such kind of press, so nothing was sent. Press begins with a line "
        '"press to SEAT" or "broadcast".'
    )
    return Found(PRESS, line, None, refusal=cause)
