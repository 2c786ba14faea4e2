"""Commands for single cards: playing, discarding, removing, giving, showing, returning and taking them."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from ...engine import Deck, Refused, Seat, fold, listing
from ...engine.cards import Place
from ...engine.dealing import Way
from ...engine.events import sees
from ...engine.grammar.words import slip, suggest
from ..game.decks import decks_of
from ..game.hosted import HostedGame
from .base import Command, Found, Request, Unclear, plain_line
from .card_wishes import TAKES_A_SEAT, Wish, first_words, read_wish, resembles_card
from .card_words import Decks, Named, among, cards_called, cards_like, cards_mentioned, every_card, readings
from .cards import I, acting_seat, dealing, own_deck
from .context import Context
from .dice import spend_dice
from .hedges import casts_doubt

_MENTION = re.compile(r"\b(?P<verb>play|discard)(?:s|ing)? (?P<rest>.+)", re.I)
_LABEL = re.compile(r"[^:]{1,40}: ?")
_CLAUSE = re.compile(r"(?:[,;] | (?=and |then ))(?:and )?(?:then )?", re.I)
_ANOTHER_COMMAND = re.compile(r"roll \S*d\d|(?:draw|discard|take) (?:\w+ ){0,2}cards?\b|reveal ", re.I)
_IS_NOT_PLAYED = "This names a card that you hold, but does not play it, so it stays in your hand."


def _hand(decks: Decks, seat: Seat | None) -> list[str]:
    return [card for deck in decks.values() for card in deck.hand(seat)]


def _way(wish: Wish, seat: Seat, source: Place) -> Way:
    giver = wish.giver or seat if source == "hand" else None
    way = Way(wish.verb, source, "discards", giver, note=wish.note)
    if wish.verb == "give":
        return replace(way, target="hand", taker=wish.to[0], seen_by=(seat, *wish.to))
    if wish.verb == "take":
        return replace(way, target="hand", taker=seat, seen_by=(seat, giver) if giver else None)
    if wish.verb == "show" and (wish.to or wish.to_everyone or not wish.named):
        return replace(way, target="hand", taker=seat, seen_by=(seat, *wish.to) if wish.to else None)
    if wish.verb == "return":
        return replace(way, target="pile", seen_by=(seat,) if wish.face_down and giver else None)
    if wish.verb == "remove" or wish.removes:
        return replace(way, target="removed")
    return replace(way, target="face down", seen_by=(seat,)) if wish.face_down else way


def _sources(wish: Wish, deck: Deck, seat: Seat) -> Sequence[Place]:
    """A refusal must not tell what is in a pile, so only a seat that knows may name a card of it."""
    if wish.source:
        return [wish.source]
    if wish.verb not in ("remove", "return", "take"):
        return ["hand"]
    hand: list[Place] = [] if wish.verb == "take" else ["hand"]
    if deck.owner not in (None, seat):
        return hand
    if wish.verb == "return":
        return ["hand", "discards", "removed"]
    return [*hand, "discards", "pile"] if sees(seat, deck.followed_by) else [*hand, "discards"]


def _move_named(request: Request, wish: Wish, named: Named, seat: Seat, decks: Decks) -> None:
    places = [
        (name, source, cards)
        for name, deck in decks.items()
        for source in _sources(wish, deck, seat)
        if (cards := among(named.keys, _there(deck, source, seat)))
    ]
    if named.are_bare_numbers and not (wish.deck or wish.source) and wish.verb != "play":
        offers = [*(_line(request, wish, *each) for each in places), f'"{request.line}"']
        raise Unclear("A number may be a card, or an amount in a move that is to be published.", offers)
    if not places:
        raise _not_there(request, wish, named, seat, decks)
    (name, source, cards), *others = [each for each in places if each[1] != "pile"] or places
    if others:
        offers = [_line(request, wish, *each) for each in places if each[1] != "pile"]
        raise Unclear("That card is in more than one place.", offers)
    if source != "hand":
        own_deck(request, name)
    with dealing(request) as dealer:
        dealer.move(name, _way(wish, seat, source), cards)


def _there(deck: Deck, source: Place, seat: Seat) -> list[str]:
    return (
        deck.hand(seat)
        if source == "hand"
        else [*deck.top, *deck.pile]
        if source == "pile"
        else deck.at(source)
    )


def _line(request: Request, wish: Wish, name: str, source: Place, cards: Sequence[str]) -> str:
    """The command, with nothing left to guess."""
    place = {"discards": f"the discards of {name}", "removed": f"the removed cards of {name}"}.get(
        source, name
    )
    if source == "hand" and wish.verb in ("remove", "return"):
        place = f"my hand from {name}"
    to = listing([request.game.record.name(seat) for seat in wish.to]) or ("all" if wish.to_everyone else "")
    parts = [
        f"{wish.verb} {', '.join(cards)} from {place}",
        f"to {to}" if to else "",
        "face down" if wish.face_down else "",
        "and remove it" if wish.removes and wish.verb != "remove" else "",
        wish.note,
    ]
    return " ".join(filter(None, parts))


def _not_there(request: Request, wish: Wish, named: Named, seat: Seat, decks: Decks) -> Refused:
    hand = _hand(decks, seat)
    every = every_card(decks_of(request.game))
    if len(named.keys) == 1 and len(alike := cards_called(named.keys[0], hand)) > 1 and wish.verb != "take":
        offers = [
            _line(request, wish, name, "hand", [card])
            for name in decks
            for card in alike
            if card in decks[name].hand(seat)
        ]
        return Unclear("You hold more than one card of that name.", offers)
    missing = [key for key in named.keys if not among([key], hand)]
    typed = listing([(among([key], every) or [key])[0] for key in missing or named.keys], "or")
    if wish.verb == "take" or wish.source in ("discards", "removed"):
        return Refused(f'"{typed}" is not where you may {wish.verb} it from. "hand" lists the discards.')
    if not missing:
        return Refused("You do not hold all of those from one deck. Give each card a line of its own.")
    held = f"You hold: {', '.join(hand)}." if hand else ""
    return Refused(f'You hold no "{typed}"{f" from {wish.deck}" if wish.deck else ""}. {held}')


def _move_unnamed(request: Request, wish: Wish, seat: Seat, decks: Decks) -> None:
    """Cards at random, or a whole hand."""
    giver = wish.giver or seat
    whose = "You hold" if giver == seat else f"{request.game.record.name(giver)} holds"
    hands = {name: list(hand) for name, deck in decks.items() if (hand := deck.hand(giver))}
    if wish.verb == "take" and giver == seat:
        raise Refused("That is your own hand.")
    if wish.at_random and len(hands) > 1:
        offers = [f"{plain_line(request.line).rstrip('.')} from {name}" for name in hands]
        raise Unclear(f"{whose} cards of more than one deck.", offers)
    if (held := sum(map(len, hands.values()))) < max(wish.at_random, 1):
        raise Refused(f"{whose} {f'only {held}' if held else 'no cards'}.")
    spend_dice(request, wish.at_random, wish.at_random)
    with dealing(request) as dealer:
        for name, hand in hands.items():
            if wish.at_random:
                dealer.move_by_chance(name, _way(wish, seat, "hand"), wish.at_random)
            else:
                dealer.move(name, _way(wish, seat, "hand"), hand)


def _refuse_order_in_note(request: Request, note: str) -> None:
    """A card's purpose is only published, so an order within it would be shown and never carried out."""
    context, (purpose, *later) = Context(request.game, request.member, request.agenda_id), _CLAUSE.split(note)
    if any(_ANOTHER_COMMAND.match(each) or context.is_typed_order(each) for each in later):
        line = plain_line(request.line)
        first = line[: line.find(note)] + purpose
        raise Unclear("Each order or command needs a line of its own.", ["\n".join([first, *later])])


def move(request: Request) -> None:
    seat, decks = acting_seat(request), decks_of(request.game)
    if not (wish := read_wish(request.game, seat, request.words)):
        raise _not_understood(request.game, seat, request.words)
    if casts_doubt(wish.note):
        raise Refused(
            f'"{wish.note[:60]}" seems to make it depend on something. Send it without those words.'
        )
    if request.released_in is None:
        _refuse_order_in_note(request, wish.note)
    if seat in wish.to:
        raise Refused("You have named your own seat.")
    decks = {name: deck for name, deck in decks.items() if wish.deck in ("", name)}
    if wish.named:
        _move_named(request, wish, wish.named, seat, decks)
    else:
        _move_unnamed(request, wish, seat, decks)


def _not_understood(game: HostedGame, seat: Seat | None, words: Mapping[str, str]) -> Refused:
    verb, decks = words["verb"].lower(), decks_of(game)
    usage = next(command.usage for command in COMMANDS if command.usage.startswith(verb))
    cause = f'No card was moved. Write it on a line of its own, as "{usage}".'
    hand = _hand(decks, seat)
    named = next(readings(words["rest"], decks), None)
    if named and verb in ("play", "discard") and (held := among(named.keys, hand)):
        return Refused(f'No card was moved. If you mean it, send the line "{verb} {", ".join(held)}".')
    if hand and not named:
        like = cards_like(typed := first_words(words["rest"]), hand)
        cause += (
            f' Did you mean "{like[0]}"?' if len(set(like)) == 1 else f" {suggest(typed, sorted(set(hand)))}"
        )
    return Refused(cause)


def _is_about_cards(game: HostedGame, words: Mapping[str, str]) -> bool:
    """`remove Davout from Paris` among a player's moves is no command, but a line that names a deck is."""
    decks, text = decks_of(game), words["rest"]
    if not decks:
        return False
    if read_wish(game, None, words):
        return True
    places = re.findall(r" (?:from|to) (?:the )?(.+?)(?= from | to |$)", fold(text))
    seats = {fold(name) for names in game.record.seats.values() for name in names}
    if any(slip(each, name) is not None and each not in seats for each in places for name in decks):
        return True
    # A line that stayed among the moves would publish a card that was meant for one seat, or for none.
    if words["verb"].lower() in ("discard", "play") and re.search("face ?down", text, re.I):
        return True
    is_secret = words["verb"].lower() in TAKES_A_SEAT or re.search(r"face ?down|secret", text, re.I)
    return bool(is_secret and resembles_card(text, decks))


def mentioned_in(line: str, context: Context) -> Found | None:
    """A card in a line of prose is not played, and its author is told so."""
    if not (context.game and context.seat and (decks := decks_of(context.game))):
        return None
    hand, cause = _hand(decks, context.seat), ""
    if found := _MENTION.search(line[:1000]):
        begins = not _LABEL.sub("", line[: found.start()], count=1).strip()
        if (begins and (hand or re.search(r"\bcards?\b", line, re.I))) or resembles_card(
            found["rest"], decks
        ):
            cause = str(_not_understood(context.game, context.seat, found.groupdict()))
    elif hand and (held := _held_at_start(line, decks, hand) or cards_mentioned(line[:1000], hand)[:1]):
        cards = ", ".join(held)
        cause = f'{_IS_NOT_PLAYED} To move it, send the line "play {cards}" or "discard {cards}".'
    if not cause or context.is_typed_order(line):
        return None
    return Found(PLAY, line, None, refusal=cause, stays=True)


def _held_at_start(line: str, decks: Decks, hand: Sequence[str]) -> list[str] | None:
    """The cards in hand with which a line begins, as in `Headline: Storm` or `Storm for 3 ops`."""
    text = _LABEL.sub("", plain_line(line), count=1)
    named = (each for each in readings(text, decks) if not any(map(str.isdecimal, each.keys)))
    return next(filter(None, (among(each.keys, hand) for each in named)), None)


def without_needless_warnings(commands: Sequence[Found]) -> list[Found]:
    """Beside a card that is played, a line that has a card's name only tells of the move."""
    plays = any(found.command is PLAY and found.is_exact for found in commands)
    return [found for found in commands if not (plays and found.refusal.startswith(_IS_NOT_PLAYED))]


def _command(usage: str, help: str, more: str = "") -> Command:
    pattern = rf"{I}(?P<verb>{usage.partition(' ')[0]}){more}:? (?P<rest>.+)"
    return Command(usage, help, pattern, move, when=_is_about_cards, throws=True, may_hide=True)


PLAY = _command(
    "play CARD [for PURPOSE]",
    'Show a card from your hand, and discard it. Add "and remove it" if it leaves the game.',
    r"(?P<remove> and remove)?",
)
COMMANDS = (
    PLAY,
    _command("discard CARD, CARD [face down]", 'Discard cards, "a random card" or "my hand".'),
    _command("remove CARD", "Take a card out of the game, from your hand or the discards."),
    _command("give CARD to SEAT", 'Pass a card, or "a random card", to another hand in secret.'),
    _command(
        "show CARD to SEAT", 'Show a card, "a random card" or "my hand" to seats or "all", and keep it.'
    ),
    _command("return CARD to DECK [face down]", "Shuffle a card back in, from your hand or the discards."),
    _command(
        "take a random card from SEAT",
        'Take a card from another hand. "take CARD from DECK" picks one out of the discards or the pile.',
    ),
)
