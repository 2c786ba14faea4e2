"""A member's own affairs: joining, leaving, addresses and time zone."""

from collections.abc import Mapping

from ...engine import Refused
from ...engine.grammar.words import bare
from ..game import seating
from ..game.events import SeatChanged
from ..game.hosted import HostedGame
from ..game.lobby import invite, vacant
from ..game.record import Address, Member
from ..game.transaction import Transaction
from ..game.zones import zone_named
from ..updates import Farewell
from . import outside
from .base import Command, Found, Request
from .budget import HEAVY
from .context import Context

MOST_ADDRESSES = 8


def join(request: Request) -> None:
    game, me = request.game, request.me()
    name, typed = request.words.get("game", "").lower(), request.words["seat"]
    if name and name != game.name:
        outside.join(request.transaction, request.address, name, typed)
        request.say("done", text=f"A letter from {name} follows.")
    elif me.role in ("player", "deputy") and (not typed or request.seat_named(typed) == me.seat):
        if not request.update.says("you_are_in"):
            request.say("done", text="You are in.")
    elif me.role == "player" and not me.seat:
        request.say("done", text="You are in. Seats here are shared out when the game is full.")
    elif me.role == "player":
        raise Refused("You hold a seat already. The moderator can give you another.")
    else:
        seating.take_seat(game, me, request.seat_named(typed) if typed else None)


def watch(request: Request) -> None:
    name = request.words["game"].lower() or request.game.name
    if name != request.game.name:
        outside.watch(request.transaction, request.address, name)
    request.say("done", text=f"You get the public letters of {name}.")


def create(request: Request) -> None:
    request.require_mail()
    name = outside.create(request.transaction, request.address, request.words, request.block)
    request.say("done", text=f"A letter from {name} follows.")


def resign(request: Request) -> None:
    game, me = request.game, request.me()
    if request.words["game"].lower() != game.name:
        raise Refused(f'This cannot be undone, so name the game: "resign {game.name}".')
    if me.role == "moderator" and len(game.record.with_role("moderator")) == 1:
        raise Refused('A game needs a moderator. First "appoint ADDRESS because REASON".')
    if me.role == "player" and me.seat:
        seating.vacate(game, me.seat)
        game.log.announce(SeatChanged(seat=me.seat, change="resigned"))
        game.tell_moderators("seat_is_vacant", seat=me.seat)
    else:
        seating.dismiss(game, me)
        game.updates.farewells.append(Farewell(request.address, ""))


def add_address(request: Request) -> None:
    game, me = request.game, request.me()
    address = request.private_address(request.words["address"])
    replaces = not request.words["also"]
    if known := me.find(address):
        if known.confirmed and replaces:
            me.addresses = [known]
            me.change_keys()
    elif len(me.addresses) == MOST_ADDRESSES:
        raise Refused(f'You may have {MOST_ADDRESSES} addresses. First "remove address ADDRESS".')
    else:
        invite(game, me, address, request.by)
        me.addresses.append(Address(address=address, confirmed=False, replaces=replaces))
    request.say("addresses", addresses=me.confirmed, invited=address if address not in me.confirmed else "")


def remove_address(request: Request) -> None:
    me = request.me()
    entry = me.find(request.game.host.policy.outsider(request.words["address"]))
    if entry is None or me.confirmed == [entry.address]:
        raise Refused("That is your only address." if entry else "That is not one of your addresses.")
    me.addresses.remove(entry)
    me.change_keys()
    request.say("addresses", addresses=me.confirmed)


def _is_in_use(game: HostedGame, member: Member, words: Mapping[str, str]) -> bool:
    return len(member.confirmed) > 1 and any(each in words["address"].lower() for each in member.confirmed)


def set_zone(request: Request) -> None:
    try:
        request.me().zone = zone_named(request.words["zone"])
    except ValueError as error:
        raise Refused(str(error)) from None
    request.say("done", text=f"Your letters now give times in {request.me().zone}.")


def _names_a_game(game: HostedGame, words: Mapping[str, str]) -> bool:
    """`join Davout` among a player's moves is no command."""
    return not words["game"] or bool(Transaction(game.host, game.db).number_of(words["game"]))


def _is_joining(game: HostedGame, words: Mapping[str, str]) -> bool:
    """`I'll take Spain` asks for a seat only before the game begins. After that it is talk of conquest."""
    if words["wish"]:
        return game.record.phase == "lobby" and bool(Context(game).seat_named(words["seat"]))
    return _names_a_game(game, words)


def is_only_assent(found: Found, context: Context) -> bool:
    """From a seat that is asked something, a bare `accept` is about that, and not about joining."""
    return found.command is JOIN and bare(found.line) == "accept" and context.ask is not None


JOIN = Command(
    "join [GAME] [as SEAT]",
    "Accept an invitation, or take a free seat.",
    r"(?:(?:join|accept)(?: (?P<game>[\w.-]+))??(?: as (?=.)|$)"
    r"|(?P<wish>i(?:['’]ll| will|['’]d like to| would like to) (?:take|play)(?: as)?) )(?P<seat>.*)",
    join,
    when=_is_joining,
)
WATCH = Command(
    "watch GAME",
    "Get a game's public letters.",
    r"(?:watch|observe|monitor)(?: (?P<game>[\w.-]+))?",
    watch,
    when=_names_a_game,
)
CREATE = Command(
    "create NAME RULESET",
    'Start a game, if the host lets you. Below it: "player SEAT=ADDRESS", "list ADDRESS", "set KEY=VALUE".',
    outside.CREATE,
    create,
    block="rest",
    work=HEAVY,
    when=lambda game, words: outside.is_ruleset(words["ruleset"]),
)
COMMANDS = (
    JOIN,
    Command(
        "take over SEAT",
        "Take a seat that its player has left.",
        r"take ?over (?P<seat>\w[\w ]*)",
        join,
        when=lambda game, words: bool(vacant(game)),
    ),
    WATCH,
    CREATE,
    Command(
        "resign GAME",
        "Leave the game for good. Your unrevealed orders are void. It takes a code.",
        r"(?:(?:i )?resign|unwatch)(?: from)?(?: (?:the|this) game| (?P<game>[\w.-]+))?",
        resign,
        moves_seat=lambda game, member, words: member.role in ("player", "moderator") and bool(words["game"]),
    ),
    Command(
        "add address ADDRESS",
        'Also write from there. "change address to ADDRESS" moves you there. It takes a code.',
        r"(?:(?P<also>add address|address add|i ?am ?also)|(?:change|set|new) (?:my )?address"
        r"(?: to)?|my new (?:e-?mail|(?:e-?mail )?address) is):? (?P<address>.*@.*)",
        add_address,
        moves_seat=lambda game, member, words: True,
    ),
    Command(
        "remove address ADDRESS",
        "Stop using an address.",
        r"remove address:? (?P<address>.*@.*)",
        remove_address,
        moves_seat=_is_in_use,
    ),
    Command(
        "time zone ZONE",
        "Have times given in your own zone, such as Europe/Paris.",
        r"(?:(?:set )?time ?zone:?|my time ?zone is|set zone|zone(?= \w+/)) (?:= ?"
        r"|to )?(?P<zone>(?!.* because ).+)",
        set_zone,
    ),
)
