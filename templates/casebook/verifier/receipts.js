// Whether the answers on a player's receipts are the ones that counted.
import { BY_A_PERSON, callOf } from "./calls.js";
import { SERIES } from "./chain.js";
import { Fault, same } from "./faults.js";

const short = (seal) => seal.slice(0, 16);
const shownSeals = ({ counted: listed, opened }, seat) => (listed.get(seat) ?? opened.get(seat) ?? []).map(short);
const isWithin = (some, all) => some.every((seal) => all.includes(seal));
export const isReceipt = ({ place, seals }) => place || seals.length;

// Gives { fates, doubts }: a sentence for each seal, and for each answer that a later mail may have replaced.
// Throws a Fault if an answer did not count and nothing explains it. With `areLast`, no later mail does.
export function checkReceipts(log, proofs, areLast) {
  const doubts = new Set();
  const closings = [...log.calls.closings.values()];
  const receipts = proofs.filter(isReceipt).map((proof) => (proof.place ? proof : asOldReceipt(log, proof)));
  for (const receipt of receipts.filter(({ call, root, place }) => call && (root || !place))) {
    const closing = closings.find(({ entry }) => callOf(entry) === receipt.call);
    const rivals = receipts.filter(({ seat, call }) => call === receipt.call && (seat === receipt.seat || !seat || !receipt.seat));
    const latest = rivals.reduce((one, other) => ((other.place > 0) - (one.place > 0) || other.rank - one.rank) > 0 ? other : one);
    if (closing && !agrees(closing, latest)) doubts.add(judged(log, closing, latest, { areLast }));
  }
  const known = receipts.flatMap(({ seals, later }) => [...seals, ...later]);
  for (const receipt of receipts.filter(({ place, later }) => place && later.length)) {
    const { seat, length, later, text } = receipt;
    const turnEnds = log.entries.find(({ fields }) => fields.event === "TurnBegan" && (fields.after ?? fields.n) > length)?.fields.n ?? Infinity;
    for (const closing of closings.filter(({ entry }) => entry.n > length && entry.n < turnEnds && entry.how?.[seat] === "advance")) {
      const [shown, heading] = [shownSeals(closing, seat), log.calls.asked.get(callOf(closing.entry)).headings[seat]];
      const rows = tableIn(text).filter(({ digits }) => later.some((seal) => digits.includes(seal.slice(0, 8))));
      const isMeant = !rows.length || shown.some((seal) => later.includes(seal)) || rows.some((row) => heading?.startsWith(row.heading));
      if (isMeant && !isWithin(shown, known)) doubts.add(judged(log, closing, receipt, { areLast, isForLater: true }));
    }
  }
  return { fates: [...new Set(known)].map((seal) => fateOf(log, seal, receipts)), doubts: [...doubts] };
}

function agrees(closing, { seat, root, seals, place }) {
  const shown = shownSeals(closing, seat);
  if (place && !root) return !BY_A_PERSON.includes(closing.entry.how?.[seat]);
  if (root && closing.format === 2 && !closing.entry.roots[seat]?.startsWith(root)) return false;
  return isWithin(shown, seals) && ((closing.format === 2 && !closing.counted.has(seat)) || isWithin(seals, shown));
}

// Gives a sentence, if an honest host could have logged this other answer.
function judged(log, closing, receipt, { areLast, isForLater }) {
  const entries = log.entries.map(({ fields }) => fields);
  const since = entries.slice(entries.findIndex(({ n }) => n === receipt.length) + 1, entries.indexOf(closing.entry));
  const cause = `the answer that counted for ${receipt.seat ?? "its seat"} is not the one on its receipt`;
  const excuse = rulingAmong(since, closing, receipt) || (!areLast && laterMail(log, since, closing, receipt, isForLater));
  if (excuse) return `At entry ${closing.entry.n}, ${cause}. ${excuse}`;
  const why = areLast ? "You sent no later answer" : "The log has no later mail of yours that explains this";
  throw new Fault(`entry ${closing.entry.n}`, `${cause}. ${why}`);
}

// A moderator may answer for a seat, and a seat that changes hands loses its orders. Both are public.
function rulingAmong(since, { entry }, { seat }) {
  const how = entry.how?.[seat];
  const isAct = ({ event, data }) => (event === "SeatChanged" && data.seat === seat) || (event === "Moderated" && ["moderator", "computer"].includes(how));
  const act = how && !BY_A_PERSON.includes(how) && since.find((each) => each.kind === "event" && !each.step && isAct(each));
  return act && `That is right only if the published act of entry ${act.n} took the answer's place.`;
}

function laterMail(log, since, closing, receipt, isForLater) {
  const isLater = ({ n }) => n < SERIES || !receipt.place || n % SERIES > receipt.rank;
  const mails = since.filter((each) => each.kind === "sealed" && each.seat === receipt.seat && (each.agenda ?? 0) === (closing.entry.agenda ?? 0) && isLater(each));
  if (!mails.length) {
    const advice = 'Add its receipt, or write "log" to the judge and check the copy that it sends you.';
    return mayHideMail(log, since, receipt) && `That is right only if you sent a later answer, which this copy of the log does not show. ${advice}`;
  }
  const { n, at } = mails.at(-1);
  const advice = "If you did, add that mail's receipt. If you did not, the host has changed your orders.";
  return explains(mails, closing, receipt, isForLater) && `The log says that you replaced it, by the mail of entry ${n}, at ${at}. ${advice}`;
}

// Whether these `sealed` entries change the receipt's answer, and to the one that counted.
function explains(mails, closing, { seat, seals }, isForLater) {
  const [last, isByHand] = [mails.at(-1), BY_A_PERSON.includes(closing.entry.how?.[seat])];
  const shown = isByHand ? shownSeals(closing, seat) : [];
  if (isForLater || last.call !== closing.entry.call) return isWithin(shown, mails.flatMap((mail) => [...mail.seals, ...(mail.later ?? [])]).map(short));
  const sent = last.seals.map(short);
  return !same(sent, seals) && (!isByHand || (isWithin(shown, sent) && isWithin(sent, shown)));
}

function mayHideMail({ calls, entries }, since, { seat, place }) {
  if (calls.holds(seat ?? "")) return false;
  if (place || entries.at(-1).format === 2) return true;
  // In format 1 a seat's export opens all its own mails, and any other leaves a private line for each.
  return !calls.sealsOf.has(seat) && since.some((entry) => !entry.kind);
}

// Each heading of a receipt's table, with the first digits of the seals under it.
function tableIn(text) {
  const rows = /^Call +Orders +Seal\n((?:.+\n)+)/m.exec(text)?.[1].split(/^(?=\S)/m) ?? [];
  return rows.map((row) => ({ heading: row.split("  ")[0], digits: row.match(/\b[0-9a-f]{8}$/gm) ?? [] }));
}

// A receipt of format 1 names neither its seat nor its call, so its seals and its table have to.
function asOldReceipt({ calls, entries }, proof) {
  const [first, ...others] = tableIn(proof.text);
  const isUnder = (row, seal) => row?.digits.includes(seal.slice(0, 8));
  const parted = (isForCall, found) => ({ ...proof, seals: proof.seals.filter(isForCall), later: proof.seals.filter((seal) => !isForCall(seal)), ...found });
  const sealed = calls.sealed.findLast(({ n }) => n <= proof.length);
  const own = sealed?.seals.map(short) ?? [];
  if (own.some((seal) => proof.seals.includes(seal))) {
    return parted((seal) => own.includes(seal) || isUnder(first, seal), { seat: sealed.seat, call: callOf(sealed) });
  }
  const receipt = parted((seal) => !others.some((row) => isUnder(row, seal)), {});
  const closings = [...calls.closings.values()];
  for (const closing of closings) {
    for (const seat of closing.counted.keys()) {
      const counts = closing.entry.how?.[seat] !== "advance" && shownSeals(closing, seat).some((seal) => receipt.seals.includes(seal));
      if (counts) return { ...receipt, seat, call: callOf(closing.entry) };
    }
  }
  const { at } = entries.findLast(({ fields }) => fields.n <= proof.length && fields.at)?.fields ?? {};
  for (const [call, asked] of receipt.seals.length ? calls.asked : []) {
    const closed = closings.find(({ entry }) => callOf(entry) === call)?.entry;
    const wasOpen = asked.n <= proof.length && (!closed || closed.n > proof.length || closed.at === at);
    if (wasOpen && (!first || Object.values(asked.headings).includes(first.heading))) return { ...receipt, call };
  }
  return receipt;
}

function fateOf({ calls }, seal, receipts) {
  const whole = [...calls.seatOfSeal.keys()].find((each) => each.startsWith(seal));
  if (calls.opened.has(whole)) return `Seal ${seal} was opened: ${calls.opened.get(whole).text}`;
  const hasCounted = ({ seat, root }) => [...calls.closings.values()].some(({ entry }) => entry.roots?.[seat]?.startsWith(root));
  if (whole || receipts.some((each) => each.root && each.seals.includes(seal) && hasCounted(each))) return `Seal ${seal} counted, and is still shut.`;
  const { place, seat } = receipts.find(({ seals, later }) => [...seals, ...later].includes(seal));
  if (place && !calls.holds(seat)) return `Seal ${seal} is still shut. Only its seat's own log shows whether it has counted.`;
  return `Seal ${seal} has not counted: it is not yet due, has lapsed or was replaced.`;
}
