"""Commands for whole decks: making, adding to, shuffling, drawing from and looking at them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

from ...engine import Dealer, Deck, Refused, Seat, fold, listing
from ...engine.dealing import MOST_CARDS, Way
from ...engine.grammar.words import slip
from ...engine.reading.courtesy import farewell
from ..game import play
from ..game.decks import decks_of, open_decks
from ..game.events import Ordered
from ..game.hosted import HostedGame
from ..game.record import MAIN
from .base import Command, Found, Request, Unclear
from .blocks import WRAPPED, is_end
from .card_words import COUNT, count_in, deck_called, deck_named, listed
from .contacts import names_in
from .dice import roller, spend_dice, write_rolls

_DECK = r"(?P<deck>\w[\w -]{0,49}?)"
_MORE = r"(?:more|new|extra|additional|fresh)"
_CARDS = rf"(?:(?:{_MORE} )?(?:cards?|chits?))"
_DISCARDS = r"(?:the |my |all )?discard(?:s|ed cards| pile)"
_OPENLY = r"(?:,? (?P<openly>openly|face up)|,? (?:secretly|in secret))?"
I = r"(?:(?:i|we) )?"  # noqa: E741


@contextmanager
def dealing(request: Request) -> Iterator[Dealer]:
    """A dealer whose moves go into the log. The rules' open call may depend on the cards."""
    request.require_unfinished()
    game, agenda = request.game, request.game.agenda()
    is_open = agenda and not request.is_trial and request.released_in != MAIN
    awaited = (agenda.call, agenda.awaited()) if agenda and is_open else None
    thrower = roller(game)
    thrower.state.card_decks = open_decks(game)
    yield Dealer(thrower, request.by)
    write_rolls(game, thrower)
    if agenda:
        agenda.changed()
    if awaited:
        game.escrow().recheck_all()
        play.await_answers(game, MAIN, awaited)
    request.say("acknowledged")


def acting_seat(request: Request) -> Seat:
    """A deputy who stands in plays the seat's cards."""
    return request.seat or request.my_seat()


def _moderates(request: Request) -> bool:
    return not request.member or request.member.role == "moderator"


def own_deck(request: Request, typed: str) -> tuple[str, Deck]:
    """A deck that is shared, or the asker's own. The moderator may handle any."""
    decks = decks_of(request.game)
    name = deck_named(typed, decks, request.seat)
    if not _moderates(request) and decks[name].owner not in (None, acting_seat(request)):
        owner = request.game.record.name(decks[name].owner)
        raise Refused(f'"{name}" belongs to {owner}, and no other seat may draw from it or change it.')
    return name, decks[name]


def _spare_hands(request: Request, name: str, deck: Deck) -> None:
    others = [request.game.record.name(seat) for seat in deck.secret_hands if seat != request.seat]
    if others and not _moderates(request):
        raise Unclear(
            f"That would take away the cards that {listing(others)} drew. They must first be played or "
            "discarded, unless the moderator shuffles.",
            [f"shuffle discards into {name}"],
        )


def _cards(request: Request, fewest: int = 2) -> list[str]:
    cards = listed(request.words["cards"], request.block)
    if not fewest <= len(cards) <= MOST_CARDS:
        raise Refused(f'List {fewest} to {MOST_CARDS} things, as in "shuffle events: Rain, 3x Calm, 1-10".')
    return cards


def name_of_new(words: Mapping[str, str], maker: str) -> str:
    """`my deck` is named for its seat."""
    name = re.sub(r"^(?:the )?(?:deck |cup )?", "", fold(words["deck"]))
    return fold(maker) if words["my"] and name == "deck" else name


def make(request: Request) -> None:
    words, cards, name = (
        request.words,
        _cards(request),
        name_of_new(request.words, request.game.record.name(request.seat)),
    )
    owner = None if _moderates(request) else acting_seat(request)
    if words["my"]:
        owner = acting_seat(request)
    elif words["owner"] and fold(words["owner"]) not in ("all", "everyone"):
        owner = owner if fold(words["owner"]) == "me" else request.seat_named(words["owner"])
    else:
        owner = None
    if name in decks_of(request.game):
        _, old = own_deck(request, name)
        _spare_hands(request, name, old)
        owner = owner if words["my"] or words["owner"] else old.owner
    request.budget.spend("text", len(", ".join(cards)))
    with dealing(request) as dealer:
        dealer.make(name, cards, owner=owner)


def add(request: Request) -> None:
    (name, _), cards = own_deck(request, request.words["deck"]), _cards(request, 1)
    if "colon" not in request.words and re.search(
        r"\b(?:and|cards?|discards)\b", request.words["cards"], re.I
    ):
        raise Refused(f'Name each new card after a colon, as in "add to {name}: Rain, 3x Calm".')
    request.budget.spend("text", len(", ".join(cards)))
    with dealing(request) as dealer:
        dealer.add(name, cards)


def shuffle_all(request: Request) -> None:
    name, deck = own_deck(request, request.words["deck"])
    _spare_hands(request, name, deck)
    if request.words["again"] and deck.hands:
        raise Unclear(
            "That may mean the discards alone, or the cards in hand too.",
            [f"shuffle discards into {name}", f"shuffle {name}"],
        )
    with dealing(request) as dealer:
        dealer.reshuffle(name, hands=True)


def shuffle_discards(request: Request) -> None:
    name, _ = own_deck(request, request.words["deck"])
    with dealing(request) as dealer:
        dealer.reshuffle(name)


def shuffle_openly(request: Request) -> None:
    things = _cards(request)
    left = list(things)
    acting_seat(request)
    spend_dice(request, len(left), len(left))
    thrower, order = roller(request.game), list[str]()
    while left:
        order.append(thrower.pick(f"{request.by}: place {len(order) + 1}", left))
        left.remove(order[-1])
    request.game.log.announce(Ordered(by=request.by, things=things, order=order))
    write_rolls(request.game, thrower)
    request.say("acknowledged")


def _from_pile(request: Request, name: str, ways: Sequence[Way], count: int) -> None:
    deck, wanted = decks_of(request.game)[name], count * len(ways)
    if not count:
        raise Refused("That asks for no card at all.")
    if wanted > deck.left:
        discards = len(deck.discards) + len(deck.face_down)
        more = f' "shuffle discards into {name}" puts {discards} back.' if discards else ""
        raise Refused(f'"{name}" has {deck.left} left.{more}')
    spend_dice(request, wanted, wanted)
    with dealing(request) as dealer:
        for way in ways:
            dealer.move_by_chance(name, way, count)


def _drawn_by(request: Request, seat: Seat) -> Way:
    return Way("draw", "pile", "hand", taker=seat, seen_by=None if request.words["openly"] else (seat,))


def draw(request: Request) -> None:
    seat, words = acting_seat(request), request.words
    name, deck = own_deck(request, words["deck"])
    count = count_in(words["count"])
    if not (words["cards"] or words["deck"]):
        parts = ["draw", words["up_to"], str(count), "from", name, words["openly"]]
        raise Unclear(
            "That may be cards, or a move that is to be published.",
            [" ".join(filter(None, parts)), f'"{request.line}"'],
        )
    if words["up_to"] and (count := count - len(deck.hand(seat))) < 1:
        raise Refused(f"You hold {len(deck.hand(seat))} from {name} already.")
    _from_pile(request, name, [_drawn_by(request, seat)], count)


def deal(request: Request) -> None:
    (name, _), typed = own_deck(request, request.words["deck"]), request.words["to"]
    if re.fullmatch(r"all|everyone|each(?: seat| player| side)?", typed, re.I):
        seats = list(request.game.record.seats)
    else:
        seats = list(dict.fromkeys(map(request.seat_named, names_in([typed]))))
    _from_pile(request, name, [_drawn_by(request, seat) for seat in seats], count_in(request.words["count"]))


def look(request: Request) -> None:
    seat, (name, _) = acting_seat(request), own_deck(request, request.words["deck"])
    way = Way("look", "pile", "top", seen_by=None if request.words["openly"] else (seat,))
    _from_pile(request, name, [way], count_in(request.words["count"]))


def show_hand(request: Request) -> None:
    decks = {name: deck.known_to(request.seat) for name, deck in decks_of(request.game).items()}
    request.say("card_table", decks=decks, seat=request.seat, seats=list(request.game.record.seats))


def names_a_deck(game: HostedGame, words: Mapping[str, str]) -> bool:
    """`draw 2 from garrison` among a player's moves is no command, but a misspelt deck is."""
    decks, typed = decks_of(game), fold(words["deck"]).removeprefix("the ")
    is_any = typed in ("", "deck", "my deck") or deck_called(typed, decks, None)
    return bool(decks) and bool(is_any or any(slip(typed, name) is not None for name in decks))


def is_for(new_decks: Sequence[str], found: Found) -> bool:
    """Is the command for one of the decks that its own message makes?"""
    if not (new_decks and found.command.throws):
        return False
    names = "|".join(map(re.escape, ["deck", *new_decks]))
    unnamed = (found.words or {}).get("deck") == ""
    return unnamed or bool(
        re.search(rf"\b(?:from|of|to|into|shuffle) (?:the |my )?(?:{names})\b", fold(found.line))
    )


def _more_cards(line: str, below: Sequence[str]) -> int:
    """A list goes on after a comma, or where a mail program has wrapped it. "Regards," is no card."""
    one_to_a_line = line.endswith(":") and bool(below) and not re.search("[,;]", below[0])
    for at, each in enumerate(below):
        goes_on = line.endswith((",", ";", ":")) or ("," in each.rstrip(",") and len(line) > WRAPPED)
        if not each or ":" in each or farewell(each) or is_end(each) or not (goes_on or one_to_a_line):
            return at
        line = each
    return len(below)


MAKE = Command(
    "shuffle [my] DECK [for SEAT]: CARD, 3x CARD, 1-10",
    'Make a deck or cup. With "my" or "for" only its owner may draw; otherwise it is shared.',
    rf"(?:shuffle|(?:new|make|make a) deck(?= \w)) (?:(?P<my>my) |(?:a )?shared )?{_DECK}"
    r"(?: (?:for|owned by) (?P<owner>[^:]{1,60}?))? ?:(?P<cards>.*)",
    make,
    follows=_more_cards,
    throws=True,
)
SHUFFLE_OPENLY = Command(
    "shuffle A, B, C",
    "Put things in a random order, in public.",
    r"shuffle (?P<cards>[^:]+,[^:]+|\d+ ?(?:-|to) ?\d+)",
    shuffle_openly,
    follows=_more_cards,
    throws=True,
    throws_openly=True,
)
DRAW = Command(
    "draw [NUMBER] from DECK [openly]",
    'Draw cards in secret, or fill your hand with "draw up to 7 from DECK".',
    rf"{I}draw(?= \w)(?: (?P<up_to>(?:back )?up to))?(?: another| the top| the next)?(?: {COUNT})?"
    rf"(?: {_MORE})?(?: (?P<cards>cards?|chits?))?(?: from {_DECK})?{_OPENLY}",
    draw,
    when=names_a_deck,
    throws=True,
)
COMMANDS = (
    Command(
        "hand",
        "Your cards, how many each seat holds, and the discards of every deck.",
        r"(?:(?:show(?: me)?|list|what(?: is|['’]?s) in) )?(?:my )?(?:hands?|cards|decks|discards)\??",
        show_hand,
        reads=True,
    ),
    Command(
        "shuffle discards into DECK",
        "Shuffle the discarded cards back. Every hand stays.",
        rf"{I}(?:re-?)?shuffle {_DISCARDS}(?: back)?(?: (?:in ?to|in|to|of|from) {_DECK})?(?: back)?",
        shuffle_discards,
        when=names_a_deck,
        throws=True,
    ),
    MAKE,
    SHUFFLE_OPENLY,
    Command(
        "shuffle DECK",
        "Put every card back but the removed ones, unless another seat holds one in secret.",
        rf"(?P<again>re-?)?shuffle {_DECK}",
        shuffle_all,
        when=names_a_deck,
        throws=True,
    ),
    Command(
        "add to DECK: CARD, CARD",
        "Shuffle new cards into a deck.",
        rf"add (?:{_CARDS} )?to {_DECK} ?(?P<colon>:)(?P<cards>.*)",
        add,
        when=names_a_deck,
        follows=_more_cards,
        throws=True,
    ),
    Command(
        "add CARD, CARD to DECK",
        "The same, in other words.",
        rf"add (?P<cards>[^:]+) (?:to|into) {_DECK}",
        add,
        when=names_a_deck,
        throws=True,
    ),
    DRAW,
    Command(
        "deal NUMBER from DECK to SEAT, SEAT",
        'Deal cards in secret to those seats, or "to each".',
        rf"deal {COUNT}(?: {_CARDS})?(?: from {_DECK})? to (?P<to>.+?){_OPENLY}",
        deal,
        when=names_a_deck,
        throws=True,
    ),
    Command(
        "look at top NUMBER of DECK",
        "See the cards that will be drawn next. Everyone is told that you looked.",
        rf"{I}(?:look|peek)(?: at)?(?: the)?(?: top| next|(?= \d))(?: {COUNT})?(?: {_CARDS})?"
        rf"(?: (?:of|from|in) {_DECK})?{_OPENLY}",
        look,
        when=names_a_deck,
        throws=True,
    ),
)
