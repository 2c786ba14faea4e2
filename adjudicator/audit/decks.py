"""Following each deck's cards through a log, and checking every draw against its roll."""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass, field

from .faults import Entry, Fault, blaming, listed, own_event, require, typed

_EVENTS = ("DeckMade", "CardsMoved", "CardsSeen", "Reshuffled", "CardsPutBack")
_EVENTS_OF_FORMAT_1 = ("Shuffled", "Drew", "Showed", "Returned")


@dataclass
class _Deck:
    """Where each card of one deck is, as far as the export shows."""

    cards: list[str]
    places: dict[str, list[str]]
    move: Entry | None = None
    """The move whose rolls, or whose secret cards, are still to come."""
    taken: list[str] = field(default_factory=list)
    """The cards that chance has picked for it so far."""
    rest: list[str] = field(default_factory=list)
    """Those that its next roll picks among."""
    is_lost: bool = False
    """The export leaves out a secret move, so the deck cannot be followed any further."""

    def at(self, place: str, seat: object = None) -> list[str]:
        return self.places.setdefault(f"hand {seat}" if place == "hand" else place, [])

    def shuffle(self, *places: str) -> None:
        self.places["pile"] = [*self.places.pop("top", []), *self.at("pile")]
        self.places["pile"] += [card for place in places for card in self.places.pop(place, [])]

    def begin(self, entry: Entry, move: Entry) -> None:
        self.move, self.taken = {**move, "n": entry["n"]}, []
        require(typed(move, "count", int) > 0, "this moves no card")
        if move["by_chance"]:
            self.taken = self.at("top")[: move["count"]] if move["source"] == "pile" else []
            self.rest = list(self.at(move["source"], move["giver"]))
            if entry["event"] == "CardsMoved":
                first = {card: at for at, card in reversed(list(enumerate(self.cards)))}
                self.rest.sort(key=first.__getitem__)
        self._finish_if_known()

    @property
    def wants_roll(self) -> bool:
        return bool(self.move and self.move["by_chance"] and len(self.taken) < self.move["count"])

    def roll(self, roll: Entry) -> None:
        require(self.wants_roll, "no move of cards is waiting for this roll")
        (face,), rest = roll["faces"], self.rest
        picked = (
            roll["sides"] == len(rest) and 1 <= face <= len(rest) and rest.pop(face - 1) == roll["outcome"]
        )
        require(picked, "this is not the card that the roll picked")
        self.taken.append(roll["outcome"])
        self._finish_if_known()

    def name(self, cards: list[str]) -> None:
        if not self.move or self.move["cards"] is not None:
            raise ValueError("no secret move of cards is waiting for this")
        self.move["cards"] = cards
        self._finish_if_known()

    def _finish_if_known(self) -> None:
        move = self.move
        if not move or self.wants_roll or (move["cards"] is None and "verb" in move):
            return
        with blaming(move["n"]):
            cards = self.taken if move["cards"] is None else listed(move, "cards", str)
            require(len(cards) == move["count"], "this is not as many cards as it says")
            require(not move["by_chance"] or cards == self.taken, "this does not announce what was rolled")
            self._carry_out(move, cards)
            left = len(self.at("pile")) + len(self.at("top"))
            require(move.get("left", left) == left, "this is not how many cards are left")
        self.move = None

    def _carry_out(self, move: Entry, cards: list[str]) -> None:
        source, target = move["source"], move["target"]
        if source == "pile" and not move["by_chance"]:
            self.shuffle()
        for card in cards:
            if source == "new":
                self.cards.append(card)
                continue
            there = (source == "pile" and self.at("top")) or self.at(source, move["giver"])
            require(card in there, "this card was not drawn, or is no longer there")
            there.remove(card)
        if target == "top":
            self.at("top")[:0] = cards
        else:
            self.at(target, move["taker"]).extend(cards)
        if target == "pile":
            self.shuffle()


def _as_move(event: str, data: Entry) -> Entry:
    """The events of release 0.1.0 name no seat, so all its hands are one place."""
    if event == "CardsMoved":
        return data
    move = {"giver": None, "taker": None, "by_chance": event == "Drew"}
    if event == "Drew":
        return {**move, "source": "pile", "target": "drawn", "count": data["count"], "cards": data["cards"]}
    target = "pile" if event == "Returned" else "discards"
    return {**move, "source": "drawn", "target": target, "count": 1, "cards": [data["card"]]}


class _Decks:
    """All the decks of a log, followed entry by entry."""

    def __init__(self, *, all_is_open: bool) -> None:
        self._all_is_open = all_is_open
        self._decks: dict[str, _Deck] = {}
        self._at_call: dict[int, dict[str, _Deck]] = {}
        self._copies: dict[str, _Deck] = {}
        """A copy of each deck that has not changed since a call closed."""

    def follow(self, entry: Entry) -> None:
        kind, rule, event = entry.get("kind"), entry.get("rule"), entry.get("event")
        if kind == "closed" and not entry.get("agenda"):
            self.settle()
            changed = self._decks.keys() - self._copies.keys()
            self._copies |= {name: deepcopy(self._decks[name]) for name in changed}
            self._at_call[entry.get("call", 0)] = dict(self._copies)
        elif kind == "roll" and isinstance(rule, str) and rule.startswith("deck "):
            if (deck := self._decks.get(rule.removeprefix("deck "))) and not deck.is_lost:
                deck.roll(entry)
        elif (rule == "cards" and event in _EVENTS) or own_event(entry) in _EVENTS_OF_FORMAT_1:
            self._on_event(entry, typed(entry, "event", str), typed(entry, "data", dict))

    def _on_event(self, entry: Entry, event: str, data: Entry) -> None:
        require(("to" in entry) == (event == "CardsSeen"), "only the names of secret cards are private")
        if event != "CardsSeen":
            self.settle()
        if event == "CardsPutBack":
            for name in listed(data, "decks", str):
                self._decks[name] = deepcopy(self._at_call[data["call"]][name])
                self._copies.pop(name, None)
            return
        name = typed(data, "deck", str)
        self._copies.pop(name, None)
        if event in ("DeckMade", "Shuffled"):
            self._decks[name] = _Deck(list(listed(data, "cards", str)), {"pile": list(data["cards"])})
            return
        require(name in self._decks, "this deck was never shuffled")
        if (deck := self._decks[name]).is_lost:
            return
        if event == "CardsSeen":
            deck.name(listed(data, "cards", str))
        elif event == "Reshuffled":
            hands = [place for place in deck.places if data["hands"] and place.startswith("hand ")]
            deck.shuffle("discards", "face down", *hands)
        else:
            deck.begin(entry, _as_move(event, data))

    def settle(self) -> None:
        """A move that still lacks its rolls or its cards has them in entries that this export keeps shut."""
        for deck in self._decks.values():
            if deck.move and self._all_is_open:
                raise Fault(f"entry {deck.move['n']}", "its rolls or its cards do not follow it")
            deck.is_lost, deck.move = deck.is_lost or bool(deck.move), None


def check_draws(entries: Sequence[Entry]) -> None:
    """Each card is the one that its roll picked, and leaves only a place where it was."""
    decks = _Decks(all_is_open=any(entry.get("kind") == "end" for entry in entries))
    for entry in entries:
        with blaming(entry["n"]):
            decks.follow(entry)
    decks.settle()
