// Following each deck's cards, as far as the export shows them.
import { blaming, Fault, field, has, isInt, isText, listOf, need, same } from "./faults.js";

const HAND = "hand of ";

// Where each card of one deck is.
class Deck {
  constructor(list, places = [["pile", list]]) {
    this.list = [...list];
    this.places = new Map([...places].map(([name, cards]) => [name, [...cards]]));
  }

  at(name) {
    if (!this.places.has(name)) this.places.set(name, []);
    return this.places.get(name);
  }

  intoPile(...names) {
    for (const name of names) this.at("pile").push(...this.at(name).splice(0));
  }

  take(source, card) {
    need(this.at(source).includes(card), "this card was not drawn, or is not there");
    this.at(source).splice(this.at(source).indexOf(card), 1);
  }

  // Release 0.1.0 counted the pile in its own order, and later ones count it in the list's.
  pick(source, roll, inOwnOrder) {
    const cards = this.at(source);
    if (!inOwnOrder) {
      const first = new Map(this.list.map((card, at) => [card, at]).reverse());
      cards.sort((one, other) => first.get(one) - first.get(other));
    }
    return blaming(roll.n, () => {
      const isPicked = roll.sides === cards.length && roll.faces.length === 1 && cards[roll.faces[0] - 1] === roll.outcome;
      need(isPicked, "this is not the card that the roll picked");
      return cards.splice(roll.faces[0] - 1, 1)[0];
    });
  }
}

// Gives the names of the decks that could not be followed to the end.
export async function checkDecks(entries, hasEnd) {
  let decks = new Map(); // A deck that cannot be followed is null.
  const [atClosing, lost, ofMoves] = [new Map(), new Set(), new Set()];
  const wanted = new Set(entries.filter(({ event }) => event === "CardsPutBack").map(({ data }) => data?.call));
  const copy = (deck) => deck && new Deck(deck.list, deck.places);
  for (const [at, entry] of entries.entries()) {
    if (entry.kind === "closed" && !entry.agenda && wanted.has(entry.call)) {
      atClosing.set(entry.call, new Map([...decks].map(([name, deck]) => [name, copy(deck)])));
    }
    if (entry.kind === "roll" && !entry.step && isText(entry.rule) && entry.rule.startsWith("deck ") && !ofMoves.has(entry)) {
      throw new Fault(`entry ${entry.n}`, "no move of cards is waiting for this roll");
    }
    const isOld = !entry.step && !entry.rule && ["Shuffled", "Drew", "Showed", "Returned"].includes(entry.event);
    if (entry.kind !== "event" || !(isOld || entry.rule === "cards")) continue;
    await blaming(entry.n, async () => {
      const { event, data } = entry;
      if (event === "CardsPutBack") {
        const then = field(data, "decks", listOf(isText)).map((name) => [name, copy(atClosing.get(data.call).get(name))]);
        decks = new Map([...decks, ...then]);
      } else if (event === "DeckMade" || event === "Shuffled") {
        decks.set(field(data, "deck", isText), new Deck(field(data, "cards", listOf(isText))));
      } else if (isOld || event === "Reshuffled" || event === "CardsMoved") {
        need(decks.get(data.deck) !== undefined, "this deck was never made");
        const [deck, shown] = [decks.get(data.deck), shownAfter(entries, at)];
        for (const roll of event === "Drew" || data.by_chance ? shown.rolls.slice(0, data.count) : []) ofMoves.add(roll);
        if (!deck || (await follow(deck, entry, shown))) return;
        need(!hasEnd, "its rolls or its cards do not follow it");
        decks.set(data.deck, null);
        lost.add(data.deck);
      }
    });
  }
  return [...lost];
}

// The rolls of a move, and the cards that it shows in private.
function shownAfter(entries, at) {
  const [name, shown] = [entries[at].data.deck, { rolls: [], cards: null }];
  for (let next = at + 1; next < entries.length; next++) {
    const entry = entries[next];
    if (entry.kind === "roll" && entry.rule === `deck ${name}`) shown.rolls.push(entry);
    else if (entry.event === "CardsSeen" && entry.data.deck === name) shown.cards = entry.data.cards;
    else if (has(entry, "kind")) break;
  }
  return shown;
}

// Says whether the export shows enough to follow this event.
async function follow(deck, { event, data }, { rolls, cards }) {
  if (event === "CardsMoved") return move(deck, data, rolls, data.cards ?? cards);
  if (event === "Reshuffled") {
    deck.intoPile("top", "discards", "face down", ...[...deck.places.keys()].filter((name) => data.hands && name.startsWith(HAND)));
  } else if (event === "Drew") {
    if (rolls.length < field(data, "count", isInt)) return false;
    need(rolls.length === data.count, "its rolls do not follow it");
    for (const roll of rolls) deck.at("drawn").push(await deck.pick("pile", roll, true));
    need(data.cards === null || same(data.cards, rolls.map((roll) => roll.outcome)), "this does not announce what was drawn");
  } else {
    deck.take("drawn", data.card);
    deck.at(event === "Returned" ? "pile" : "discards").push(data.card);
  }
  return true;
}

async function move(deck, data, rolls, cards) {
  const placeOf = (name, seat) => (name === "hand" ? HAND + seat : name);
  const [source, target, count] = [placeOf(data.source, data.giver), placeOf(data.target, data.taker), field(data, "count", isInt)];
  if (cards === null) return false;
  need(listOf(isText)(cards) && cards.length === count, "this does not announce what was drawn");
  if (data.by_chance) {
    const picked = source === "pile" ? deck.at("top").splice(0, count) : [];
    if (picked.length + rolls.length < count) return false;
    need(picked.length + rolls.length === count, "it has more rolls than cards");
    for (const roll of rolls) picked.push(await deck.pick(source, roll, false));
    need(same(picked, cards), "this does not announce what was drawn");
  } else if (source === "new") {
    deck.list.push(...cards);
  } else {
    if (source === "pile") deck.intoPile("top");
    for (const card of cards) deck.take(source, card);
  }
  if (target === "top") deck.at("top").unshift(...cards);
  else deck.at(target).push(...cards);
  if (target === "pile") deck.intoPile("top");
  need(!has(data, "left") || data.left === deck.at("pile").length + deck.at("top").length, "this is not how many cards are left");
  return true;
}
