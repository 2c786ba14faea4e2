// A log's dice: the chain of secrets, each roll, and the totals that the judge announces.
import { blaming, Fault, field, has, isDigest, isFlag, isInt, isText, listOf, need, same } from "./faults.js";
import { facesOf, hash, pinOf, ZEROS } from "./hashing.js";

const CHAIN_LENGTH = 4096;
const RESTORES = ["The host has restored a backup.", "Rolls were made that this log has lost."];

// A log's dice so far.
export class Dice {
  constructor(start, calls) {
    Object.assign(this, { game: start.game, calls, isSeatless: start.ruleset === "none" });
    this.pin = field(start, "dice", isDigest);
    field(start, "hidden", isDigest);
    this.start = ZEROS;
    this.links = 0;
    this.hasLinked = false;
    this.fresh = null; // The link that may still be used: { entry, isUsed }.
    this.linkOfRoll = new Map();
    this.heard = new Set();
    this.counts = new Map(); // The rolls so far of each count.
    this.repeated = new Set();
    this.hidden = []; // Each is checked at the end.
    this.hiddenChecked = 0;
    this.restores = [];
  }

  get openRolls() {
    return this.counts.get("open")?.length ?? 0;
  }

  async check(entry, format, redo) {
    const isLater = has(entry, "kind") && entry.at !== this.fresh?.entry.at;
    if (isLater || ["link", "chain", "shut"].includes(entry.kind)) this.linkIsSpent();
    if (entry.kind === "entropy") await this.onEntropy(entry);
    else if (entry.kind === "round") await this.stir(field(entry, "signature", isText));
    else if (entry.kind === "link") await this.onLink(entry);
    else if (entry.kind === "chain") await this.onChain(entry);
    else if (entry.kind === "roll") await this.onRoll(entry, format, redo);
  }

  linkIsSpent() {
    if (this.fresh && !this.fresh.isUsed) {
      throw new Fault(`entry ${this.fresh.entry.n}`, "this link is never rolled with, so a roll was dropped");
    }
    this.fresh = null;
  }

  async stir(digits) {
    this.start = await hash(this.start + digits);
  }

  async onEntropy(entry) {
    const [seat, { seats, computers, haveAnswered, asked }] = [field(entry, "seat", isText), this.calls];
    const isOnlyMail = this.isSeatless && !asked.size && !this.heard.size && !this.hasLinked;
    const mayStir = isOnlyMail || (seats?.has(seat) && !computers.has(seat) && !haveAnswered.has(seat));
    need(mayStir && !this.heard.has(seat), "only a seat's first mail may be stirred into the dice");
    this.heard.add(seat);
    await this.stir(field(entry, "digest", isDigest));
  }

  async onLink(entry) {
    const follows = (await pinOf(field(entry, "secret", isDigest))) === this.pin && entry.number === this.links + 1;
    need(follows && this.links < CHAIN_LENGTH, "this is not the next link of the dice chain");
    Object.assign(this, { pin: entry.secret, links: entry.number, hasLinked: true, fresh: { entry, isUsed: false } });
  }

  async onChain(entry) {
    const reason = field(entry, "reason", isText);
    if (this.links < CHAIN_LENGTH) {
      need(RESTORES.includes(reason), `the last dice chain is not used up, but has had ${this.links} links`);
      this.restores.push(entry);
    }
    Object.assign(this, { pin: field(entry, "dice", isDigest), links: 0 });
    await this.stir(this.pin);
  }

  async onRoll(entry, format, redo) {
    need(field(entry, "faces", listOf(isInt)).length && field(entry, "sides", isInt) >= 1, "a roll needs dice");
    need(field(entry, "hidden", isFlag) === has(entry, "to"), "a roll is private if hidden, and only then");
    if (entry.hidden) {
      this.hidden.push({ entry, redo, start: this.start, isOld: format === 1 || Boolean(entry.again && has(entry, "from")) });
    } else if (entry.again) {
      this.isRepeated(entry, "open", redo);
    } else {
      need(this.fresh, "no fresh link of the dice chain has been disclosed for this roll");
      await this.isThrown(entry, "open", this.pin, this.start);
      this.fresh.isUsed = true;
      this.linkOfRoll.set(entry.n, this.fresh.entry.n);
    }
  }

  async isThrown(entry, count, secret, start) {
    if (!this.counts.has(count)) this.counts.set(count, []);
    const [earlier, word] = [this.counts.get(count), entry.hidden ? "hidden roll" : "roll"];
    need(entry.number === earlier.length + 1, `${word} ${earlier.length + 1} should come next, not ${entry.number}`);
    const due = await facesOf(secret, `${this.game} ${entry.number} ${start}`, entry.faces.length, entry.sides);
    const shown = (faces) => faces.slice(0, 20).join(", ");
    need(due.every((face, at) => face === BigInt(entry.faces[at])), `${word} ${entry.number} should show ${shown(due)}, not ${shown(entry.faces)}`);
    earlier.push(entry);
  }

  isRepeated(entry, count, redo) {
    const use = `${redo} ${field(entry, "number", isInt)} ${count}`;
    need(redo && entry.step && !this.repeated.has(use), `roll ${entry.number} is used again, but not by a redo`);
    this.repeated.add(use);
    const first = this.counts.get(count)?.[entry.number - 1];
    need(first && ["sides", "faces", "purpose"].every((key) => same(first[key], entry[key])), `roll ${entry.number} is not as it was first rolled`);
  }

  async checkHidden(secret) {
    for (const { entry, redo, start, isOld } of this.hidden) {
      const count = isOld ? "hidden" : JSON.stringify(entry.to);
      await blaming(entry.n, async () => {
        if (entry.again) return this.isRepeated(entry, count, redo);
        this.hiddenChecked += 1;
        return this.isThrown(entry, count, isOld ? secret : await hash(["dice", secret, ...entry.to].join(" ")), start);
      });
    }
  }
}

// No roll is thrown away, and the judge announces of its own rolls what they gave.
export async function checkUseOfRolls(placed, hasEnd) {
  const entries = placed.map(({ fields }) => fields);
  const [announced, decks] = [new Set(), new Set()];
  const isOfRules = (entry) => ["asked", "closed", "given"].includes(entry.kind) || (entry.kind === "event" && entry.step);
  const timesOfRules = new Set(entries.filter(isOfRules).map((entry) => entry.at));
  for (const [at, entry] of entries.entries()) {
    if (entry.kind !== "event" && entry.kind !== "roll") continue;
    await blaming(entry.n, () => {
      const rollsAfter = (count) => {
        const rolls = entries.slice(at + 1, at + 1 + count);
        need(count && rolls.filter((each) => each.kind === "roll" && !each.step).length === count, "its rolls do not follow it");
        for (const roll of rolls) announced.add(roll);
        return rolls;
      };
      if (entry.kind === "roll" && entry.step) {
        need(!hasEnd || timesOfRules.has(entry.at), "this roll belongs to no run of the rules");
      } else if (entry.kind === "roll") {
        need(announced.has(entry) || decks.has(entry.rule), "no event announces this roll");
      } else if (entry.event === "DeckMade" || (entry.event === "Shuffled" && !entry.step)) {
        decks.add(`deck ${entry.data.deck}`);
      } else if (entry.event === "Rolled" && !entry.step) {
        const said = entry.data.results.flatMap(([, rows]) => rows.flat());
        need(rollsAfter(said.length).every((roll, place) => isInt(said[place]) && totalOf(roll) === BigInt(said[place])), "this does not announce what was rolled");
      } else if (entry.event === "Ordered" && !entry.step) {
        const said = entry.data.order.slice(0, -1);
        const rolls = rollsAfter(said.length);
        need(same(said, rolls.map((roll) => roll.outcome)), "this does not announce what was rolled");
        if (placed[at].format === 2) isInOrder(entry.data, rolls);
      }
    });
  }
}

function isInOrder(data, rolls) {
  const left = [...field(data, "things", listOf(isText))];
  for (const { sides, faces, outcome } of rolls) {
    need(sides === left.length && faces.length === 1 && left[faces[0] - 1] === outcome, "this is not what the roll picked");
    left.splice(left.indexOf(outcome), 1);
  }
  need(same(left, data.order.slice(-1)), "this is not what the roll picked");
}

const totalOf = ({ faces, modifiers }) => [...faces, ...modifiers.map(([, change]) => change)].reduce((sum, each) => sum + BigInt(each), 0n);
