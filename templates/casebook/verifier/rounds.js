// A log's use of its beacon. WebCrypto cannot check a round's own signature, and the verdict says so.
import { Fault, field, has, isDigest, isInt, isObject, isText, listOf, need } from "./faults.js";

const QUICKNET = {
  chain: "52db9ba70e0cc0f6eaf7803dd07447a1f5477735fd3f661792ba94600c84e971",
  key:
    "83cf0f2896adee7eb8b5f01fcad3912212c437e0073e911fb90022d3e760183c8c4b450b6a0a6c3ac6a5776a2d106451" +
    "0d1fec758c921cc22b0e17e63aaf4bcb5ed66304de9cf809bd274ca73bab4af5a6e9c76a4bc09e76eae8991ef5ece45a",
  genesis: 1692803367,
  period: 3,
};
const isQuicknet = (beacon) => Object.entries(QUICKNET).every(([key, value]) => beacon[key] === value);
const NOT_UNTIL_SPENT = ["entropy", "chain", "sealed", "frozen", "due", "first", "end"];
const NOT_UNTIL_ROUND = ["asked", "closed", "opened", "link", "roll", "spent", "given", "ruled"];

// A log's beacon, freezes and rounds so far.
export class Rounds {
  constructor() {
    this.beacon = null;
    this.stage = "";
    this.runs = []; // { entry, round, time, last }
    this.sample = ""; // How to check the latest round by eye.
    this.notes = [];
    this.cautions = [];
  }

  check(entry) {
    const { kind } = entry;
    if (this.stage) {
      const isBarred = NOT_UNTIL_SPENT.includes(kind) || (this.stage === "frozen" && NOT_UNTIL_ROUND.includes(kind));
      need(!isBarred, `this cannot follow the freeze at entry ${this.runs.at(-1).entry} until its run is over`);
    }
    if (kind === "beacon" && entry.beacon === null) this.leave(entry);
    else if (kind === "beacon" || (kind === "start" && has(entry, "beacon"))) this.pin(entry);
    else if (kind === "due") this.onDue(entry);
    else if (kind === "round") this.onRound(entry);
    else if (kind === "spent") {
      need(this.stage === "running", "no round is in use");
      this.stage = "";
    } else if (kind === "roll" && this.beacon && !entry.again) {
      need(this.stage === "running", "this roll did not wait for a round of the beacon");
    }
    need(kind !== "shut" || this.stage !== "running", "a round serves only one transaction");
  }

  finish() {
    if (this.stage === "running") throw new Fault(`entry ${this.runs.at(-1).last}`, "this round is never spent");
  }

  pin(entry) {
    need(!this.beacon, "a beacon is pinned already");
    this.beacon = field(entry, "beacon", isObject);
    field(this.beacon, "chain", isDigest);
    need(field(this.beacon, "period", isInt) >= 1 && field(this.beacon, "delay", isInt) >= 2, "this is no beacon");
    if (isQuicknet(this.beacon)) {
      this.notes.push(`From entry ${entry.n} the dice wait for drand's quicknet.`);
    } else {
      this.cautions.push(`From entry ${entry.n} the dice wait for a TEST BEACON, whose owner can foresee them.`);
    }
  }

  leave(entry) {
    need(this.beacon && this.stage !== "running", "there is no beacon to leave here");
    const agreed = field(entry, "agreed", listOf(isText)).join(", ");
    this.cautions.push(`Entry ${entry.n} leaves the beacon, and says that ${agreed} agreed. The host could foresee the dice after it.`);
    Object.assign(this, { beacon: null, stage: "" });
  }

  onDue(entry) {
    need(this.beacon, "no beacon is pinned");
    const { genesis, period, delay } = this.beacon;
    const grid = Math.floor(delay / 2);
    const earliest = Math.ceil((Date.parse(field(entry, "at", isText)) / 1000 + delay) / grid) * grid;
    const round = Math.max(Math.ceil((earliest - genesis) / period), 0) + 1;
    need(entry.round === round, "this is not the round that its time calls for");
    this.runs.push({ entry: entry.n, round, time: (genesis + period * (round - 1)) * 1000, last: 0 });
    this.stage = "frozen";
  }

  onRound(entry) {
    need(this.stage === "frozen", "no round is due");
    const run = this.runs.at(-1);
    need(entry.round === run.round, `round ${run.round} is due, and any other is a re-roll`);
    run.last = entry.n;
    if (isQuicknet(this.beacon)) this.sample = `https://api.drand.sh/${QUICKNET.chain}/public/${run.round} should show the signature ${entry.signature}.`;
    this.stage = "running";
  }
}

const timeText = (time) => `${new Date(time).toISOString().slice(0, 19).replace("T", " ")} UTC`;

// Calls each run witnessed, late or unchecked. Each of `proofs` has its `length`, and its mail's `received` and `by`.
export function witness(runs, proofs) {
  const [notes, cautions] = [[], []];
  for (const run of runs) {
    const about = proofs.filter(({ length, received }) => received && length >= run.entry && !(run.last && length >= run.last));
    const [first] = about.sort((one, other) => one.received - other.received);
    if (!first) continue;
    const times = `${first.by} had its letter at ${timeText(first.received)}, and round ${run.round} was out at ${timeText(run.time)}`;
    if (first.received < run.time) notes.push(`The run of entry ${run.entry} is witnessed: ${times}.`);
    else cautions.push(`The run of entry ${run.entry} is LATE: ${times}. Unless another player's letter came in time, the host could have chosen those dice.`);
  }
  const unchecked = runs.length - notes.length - cautions.length;
  if (runs.length) notes.push(`Runs: ${notes.length} witnessed, ${cautions.length} late, ${unchecked} unchecked. This takes each round in the log to be the beacon's own.`);
  return { notes, cautions };
}
