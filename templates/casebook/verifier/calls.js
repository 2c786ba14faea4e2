// A log's seats and calls, and the seals of their answers.
import { Fault, field, has, isDigest, isFlag, isInt, isList, isObject, isText, listOf, need, same } from "./faults.js";
import { hash, sealOf } from "./hashing.js";

export const BY_A_PERSON = ["mail", "deputy", "advance"];
export const callOf = (entry) => `${entry.agenda ?? 0} ${field(entry, "call", isInt)}`;

// A log's seats, calls and seals so far.
export class Calls {
  // `holds` says whether the export has a seat's private entries.
  constructor(start, holds, hasEnd) {
    Object.assign(this, { game: start.game, beganInFormat: start.format, holds, hasEnd });
    this.seats = null;
    this.computers = new Set();
    this.hasBegun = false;
    this.asked = new Map(); // By call: its `asked` entry.
    this.haveAnswered = new Set();
    this.latestCall = new Map();
    this.redoOfClosing = new Map();
    this.closings = new Map(); // By entry: { entry, counted: seals by seat, opened: seals by seat }.
    this.sealed = []; // The `sealed` entries.
    this.sealsOf = new Map();
    this.seatOfSeal = new Map(); // The seals that are known to have counted.
    this.listedOpenly = new Set();
    this.opened = new Map();
    this.uncounted = new Set();
    this.toPrint = null;
  }

  // `redo` is the number of the latest entry that began one.
  async check(entry, format, redo) {
    if (!has(entry, "to")) this.allAreCounted();
    if (this.toPrint || entry.event === "Revealed") this.isPrinted(entry);
    if (entry.kind === "asked") this.onAsked(entry);
    else if (entry.kind === "setup") this.seats ??= new Set(field(entry, "seats", listOf(isText)));
    else if (entry.kind === "sealed") this.onSealed(entry);
    else if (entry.kind === "closed") this.onClosed(entry, format, redo);
    else if (entry.kind === "counted" && format === 2) this.onCounted(entry);
    else if (entry.kind === "opened") await this.onOpened(entry);
    else if (entry.kind === "event" && !entry.step) this.onOwnEvent(entry);
  }

  finish() {
    this.allAreCounted();
    if (this.toPrint) throw new Fault(`entry ${this.toPrint.n}`, "these orders are never printed");
  }

  onOwnEvent({ event, data }) {
    if (event === "SeatChanged") this.computers.delete(data.seat);
    if (event !== "GameBegan") return;
    need(!this.hasBegun, "the game has begun already");
    const seats = Object.entries(field(data, "seats", isObject));
    this.hasBegun = true;
    this.seats = new Set(seats.map(([seat]) => seat));
    this.computers = new Set(seats.filter(([, holder]) => holder === "computer").map(([seat]) => seat));
  }

  onlySeats(names) {
    need(names.every((name) => this.seats?.has(name)), "it names a seat that the game does not have");
  }

  onAsked(entry) {
    const [names, agenda] = [Object.keys(field(entry, "headings", isObject)), entry.agenda ?? 0];
    this.seats ??= new Set(names);
    this.onlySeats(names);
    need(field(entry, "call", isInt) > (this.latestCall.get(agenda) ?? 0), "a call of this number, or a later one, was asked before");
    this.latestCall.set(agenda, entry.call);
    this.asked.set(callOf(entry), entry);
  }

  onSealed(entry) {
    const seat = field(entry, "seat", isText);
    const later = has(entry, "later") ? field(entry, "later", listOf(isText)) : [];
    if (!this.sealsOf.has(seat)) this.sealsOf.set(seat, new Set());
    for (const seal of [...field(entry, "seals", listOf(isText)), ...later]) this.sealsOf.get(seat).add(seal);
    this.sealed.push(entry);
  }

  onClosed(entry, format, redo) {
    const [call, answers] = [callOf(entry), field(entry, format === 1 ? "seals" : "roots", isObject)];
    if (has(entry, "how")) field(entry, "how", (how) => isObject(how) && Object.values(how).every(isText));
    need(this.asked.has(call), "this call was never asked");
    need(!this.redoOfClosing.has(call) || this.redoOfClosing.get(call) !== redo, "this call has closed already");
    this.redoOfClosing.set(call, redo);
    this.onlySeats(Object.keys(answers));
    const closing = { entry, format, counted: new Map(), opened: new Map() };
    this.closings.set(entry.n, closing);
    this.lastClosing = closing;
    for (const seat of Object.keys(answers)) {
      if (BY_A_PERSON.includes(entry.how?.[seat])) this.haveAnswered.add(seat);
      if (format === 2) {
        field(answers, seat, isDigest);
        if (this.holds(seat)) this.uncounted.add(seat);
      } else {
        const isLatest = this.latestCall.get(entry.agenda ?? 0) === entry.call;
        const seals = field(answers, seat, listOf(isText));
        if (isLatest && this.sealsOf.has(seat) && ["mail", "deputy"].includes(entry.how?.[seat])) {
          this.wereSealed(seat, seals.filter((seal) => !this.seatOfSeal.has(seal)));
        }
        this.count(closing, seat, seals);
        for (const seal of answers[seat]) this.listedOpenly.add(seal);
      }
    }
  }

  count(closing, seat, seals) {
    closing.counted.set(seat, seals);
    for (const seal of seals) {
      need((this.seatOfSeal.get(seal) ?? seat) === seat, "this counts one seal for two seats");
      this.seatOfSeal.set(seal, seat);
    }
  }

  onCounted(entry) {
    const [seat, seals] = [field(entry, "seat", isText), field(entry, "seals", listOf(isText))];
    const isWanted = entry.closed === this.lastClosing?.entry.n && same(entry.to, [seat]) && this.uncounted.delete(seat);
    need(isWanted, "this is not the one list of a seat's seals for the call that has just closed");
    this.count(this.lastClosing, seat, seals);
    if (this.beganInFormat === 2 && BY_A_PERSON.includes(this.lastClosing.entry.how?.[seat])) this.wereSealed(seat, seals);
  }

  wereSealed(seat, seals) {
    need(seals.every((seal) => this.sealsOf.get(seat)?.has(seal)), `a seal counts that ${seat} had no receipt for`);
  }

  allAreCounted() {
    for (const seat of this.uncounted) throw new Fault(`entry ${this.lastClosing.entry.n}`, `the seals of ${seat} are not listed`);
  }

  async onOpened(entry) {
    const orders = field(entry, "orders", listOf(isObject));
    await Promise.all(orders.map((order) => this.isSealed(order)));
    for (const order of orders) this.opened.set(order.seal, order);
    this.toPrint = field(entry, "printed", isFlag) ? entry : null;
  }

  async isSealed(order) {
    const [salt, call, seat, text] = ["salt", "call", "seat", "text"].map((key) => field(order, key, isText));
    const seal = await sealOf(salt, this.game, call, seat, text);
    need(seal === order.seal, `${seat}'s order does not match its seal`);
    const uncounted = `${seat}'s seal was not in any closed call`;
    if (!has(order, "closed")) {
      need(this.seatOfSeal.get(seal) === seat && (this.hasEnd || this.listedOpenly.has(seal)), uncounted);
      return;
    }
    const closing = this.closings.get(order.closed);
    let node = seal;
    for (const other of field(order, "path", listOf(isDigest))) node = await hash(node < other ? node + other : other + node);
    need(closing?.format === 2 && closing.entry.roots[seat] === node, uncounted);
    need(closing.counted.get(seat)?.includes(seal) ?? true, uncounted);
    need((this.seatOfSeal.get(seal) ?? seat) === seat, "this counts one seal for two seats");
    this.seatOfSeal.set(seal, seat);
    closing.opened.set(seat, [...(closing.opened.get(seat) ?? []), seal]);
  }

  isPrinted(entry) {
    const [opening, cause] = [this.toPrint, "this does not print the orders that were just opened"];
    this.toPrint = null;
    need(entry.kind === "event" && (!opening || same(opening.to, entry.to)), cause);
    const [orders, printed] = [opening?.orders ?? [], field(entry.data, "orders", isObject)];
    need(orders.every(({ seat }) => has(printed, seat)), cause);
    for (const [seat, lines] of Object.entries(printed)) {
      const texts = orders.filter((order) => order.seat === seat).map((order) => order.text);
      need(isList(lines) && (same(texts, lines) || (!lines.length && same(texts, ["pass"]))), cause);
    }
  }
}
