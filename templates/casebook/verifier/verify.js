// Verifying a log, as docs/log-format.md describes it.
import { Calls } from "./calls.js";
import { checkShuts, readChain } from "./chain.js";
import { checkDecks } from "./decks.js";
import { checkUseOfRolls, Dice } from "./dice.js";
import { blaming, counted, Fault, field, has, isDigest, isObject, isText, need } from "./faults.js";
import { pinOf } from "./hashing.js";
import { Rounds } from "./rounds.js";

const ALWAYS_PUBLIC = ["start", "format", "shut", "asked", "closed", "entropy", "link", "chain", "end", "beacon", "due", "round", "spent", "first"];
const PUBLIC_EVENTS = ["GameBegan", "SeatChanged", "Moderated"];
const NOT_AFTER_END = ["roll", "link", "asked", "closed", "end"];

// Throws a Fault at the first bad entry.
export async function verify(text) {
  const chain = await readChain(text);
  const entries = chain.entries.map(({ fields }) => fields);
  const [start, end] = [entries[0], entries.find((entry) => entry.kind === "end")];
  await checkShuts(chain, end && (await blaming(end.n, () => secretOf(start, end))));
  const calls = new Calls(start, (seat) => Boolean(end) || seat === chain.reader?.seat, Boolean(end));
  const [dice, rounds] = [await blaming(1, () => new Dice(start, calls)), new Rounds()];
  const log = { ...chain, game: start.game, key: start.key, calls, dice, rounds, hasEnded: false, redos: [] };
  let [redo, finished] = [null, null];
  for (const { fields: entry, format } of chain.entries) {
    await blaming(entry.n, async () => {
      checkPlace(entry, log.hasEnded, end);
      if (entry.kind === "shut" || (has(entry, "kind") && entry.at !== redo?.at)) redo = null;
      if (entry.event === "Moderated" && entry.kind === "event" && !entry.step && entry.data.command === "redo") {
        redo = entry;
        log.redos.push(entry.n);
      }
      if (entry.event === "Finished" && entry.kind === "event") {
        need(!finished, "the game has finished already");
        finished = entry;
      }
      rounds.check(entry);
      await calls.check(entry, format, log.redos.at(-1) ?? 0);
      await dice.check(entry, format, redo?.n ?? 0);
      if (entry === end) {
        need(calls.opened.size === calls.seatOfSeal.size, "the game has ended, but a seal is still shut");
        log.hasEnded = true;
      }
    });
  }
  dice.linkIsSpent();
  calls.finish();
  rounds.finish();
  if (finished && !end) throw new Fault(`entry ${finished.n}`, "the game ends here, but its secrets are not disclosed");
  if (end && !finished && start.ruleset !== "none" && chain.entries[entries.indexOf(end)].format === 2) throw new Fault(`entry ${end.n}`, "the secrets are disclosed, but the game has not finished");
  await checkUseOfRolls(chain.entries, Boolean(end));
  if (end) await dice.checkHidden(end.secret);
  return { ...log, lostDecks: await checkDecks(entries, Boolean(end)) };
}

async function secretOf(start, end) {
  need((await pinOf(field(end, "secret", isDigest))) === start.hidden, "this is not the pinned secret of hidden rolls");
  return end.secret;
}

function checkPlace(entry, hasEnded, end) {
  need(has(entry, "kind") || !end, "the game has ended, but this is still private");
  need(!hasEnded || !(NOT_AFTER_END.includes(entry.kind) || entry.step), "this cannot follow the game's end");
  if (entry.kind === "event") {
    field(entry, "event", isText);
    field(entry, "data", isObject);
  }
  const isPublicEvent = entry.kind === "event" && (entry.event === "Finished" || (!entry.step && PUBLIC_EVENTS.includes(entry.event)));
  need(!has(entry, "to") || !(ALWAYS_PUBLIC.includes(entry.kind) || isPublicEvent), "this must be public");
}

// What was found, what a reader should be wary of, and what was left unchecked.
export function summary({ game, key, entries, heads, calls, dice, rounds, hasEnded, redos, lostDecks }) {
  const notes = [
    `${game}: the chain of ${counted(heads.length, "entry", "entries")} is whole, and signed by ${key}.`,
    `Checked: ${counted(calls.opened.size, "opened seal")}, and ${counted(dice.openRolls, "roll")} with none skipped.`,
    ...(hasEnded ? [`The game has ended: all is open, with ${counted(dice.hiddenChecked, "hidden roll")} checked too.`] : []),
    ...redos.map((number) => `Entry ${number} resolves a call again, and may repeat its rolls.`),
    ...rounds.notes,
  ];
  const cautions = [
    ...dice.restores.map(({ n, reason }) => `Entry ${n} pins a new dice chain, which changes every later roll. The log cannot prove its reason: ${reason}`),
    ...rounds.cautions,
  ];
  const oldRolls = entries.filter(({ fields, format }) => format === 1 && fields.kind === "roll" && fields.step && !fields.again).length;
  const unchecked = [
    "Whether the rules asked for these rolls and give these results. That takes adjudicator verify --replay.",
    ...(oldRolls ? [`Whether the rules asked for their ${counted(oldRolls, "roll")} in format 1, which no program can replay.`] : []),
    "Attached files, and the secrets that players sealed outside their orders. adjudicator verify checks those.",
    ...lostDecks.map((name) => `The deck "${name}", after the first draw that this log keeps secret.`),
    ...(hasEnded ? [] : ["Hidden rolls, seals that are still shut, and other seats' private entries. They are opened when the game ends."]),
    rounds.runs.length
      ? `The beacon's own signatures, that each round decided only what was frozen for it, and that no sealed roll was held back. adjudicator verify checks those. ${rounds.sample}`
      : "Whether the host foresaw the dice. Only a beacon can rule that out, and no roll here has waited for one.",
  ];
  return { notes, cautions, unchecked };
}
