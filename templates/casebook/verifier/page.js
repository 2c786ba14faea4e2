// The Verification page: it checks the casebook's own LOG, or another, against the letters that it is given.
// A log's and a letter's words reach the page only as text nodes.
import { Fault, Outdated } from "./faults.js";
import { whatIsLacking } from "./hashing.js";
import { agreement, genuineProofs, hasOthers } from "./letters.js";
import { decoded, mailsIn } from "./mail.js";
import { checkReceipts, isReceipt } from "./receipts.js";
import { witness } from "./rounds.js";
import { summary, verify } from "./verify.js";

const MOST_BYTES = 400_000_000;
const SHORTEST_PROOF = 192;
const part = (id) => document.getElementById(id);
const own = { name: "this casebook's log", text: globalThis.LOG };
let shown = own;
let letters = [];
let queue = Promise.resolve();
let waiting = 0;

function show(state, title, { notes = [], cautions = [], unchecked = [] } = {}) {
  const nodes = (tag, lines, className = "") => lines.map((textContent) => Object.assign(document.createElement(tag), { textContent, className }));
  part("verdict").className = `card case ${state}`;
  part("title").textContent = title;
  part("findings").replaceChildren(...nodes("p", cautions, "alert"), ...nodes("p", notes));
  part("unchecked").replaceChildren(...nodes("li", unchecked));
  part("left").hidden = !unchecked.length;
  part("given").textContent = `Checked in this browser: ${[shown.name, ...letters.map(({ name }) => name)].join(", ")}.`;
  part("afresh").hidden = shown === own && !letters.length;
}

const faultOf = (error) => {
  if (error instanceof Fault) return error;
  throw error;
};

async function check() {
  const lacking = (await whatIsLacking()) || (shown.text === undefined && "The casebook's log did not load. Choose its .jsonl file below.");
  if (lacking) return show("", "Nothing was checked", { cautions: [lacking] });
  show("", "Checking…");
  shown.log ??= await verify(shown.text).catch(faultOf);
  const { log } = shown;
  if (log instanceof Fault) {
    return show("bad", "✗ The log fails", { notes: [`It fails at ${log.message}.`, log.advice] });
  }
  const { notes, cautions, unchecked } = summary(log);
  const [proofs, faults, doubts, unread, said] = [[], [], [], [], []];
  for (const { name, mails } of letters) {
    const found = await genuineProofs(log, mails).catch(faultOf);
    if (found instanceof Fault) faults.push([name, found]);
    else if (found.length) said.push(`${name}: ${agreement(found)}`);
    else unread.push(`${name} holds no whole proof that this page can read. Paste the letter's last paragraph instead, which begins "Proof for".`);
    if (found instanceof Fault) continue;
    proofs.push(...found);
    if (found.length && hasOthers(log, mails, found)) {
      unread.push(`${name} also holds a proof that is clipped, or that this log's key did not sign for this game. It may be another game's, or a player's imitation, or this game's under an earlier key or name. Check each letter of this game by itself, and leave the others out.`);
    }
  }
  try {
    const found = checkReceipts(log, proofs, part("last").checked);
    said.push(...found.fates);
    doubts.push(...found.doubts);
  } catch (error) {
    faults.push(["It", faultOf(error)]);
  }
  if (proofs.some(isReceipt)) unchecked.unshift("Any answer of yours whose receipt you did not give.");
  else unchecked.unshift("Whether your own orders counted. Only a receipt that you kept can show that.");
  if (!letters.length) unchecked.unshift("Whether the host has signed another log as well. Only a letter that you kept can show that.");
  else unchecked.unshift("A letter's other words. Only its proof is signed, and where they differ from the log, the log is the record.");
  const seen = witness(log.rounds.runs, proofs);
  const failures = [...faults.map(([name, { message }]) => `${name} fails at ${message}.`), ...new Set(faults.map(([, { advice }]) => advice))];
  const found = { notes: [...said, ...notes, ...seen.notes], cautions: [...failures, ...doubts, ...unread, ...seen.cautions, ...cautions], unchecked };
  const isOnlyOld = faults.length && faults.every(([, fault]) => fault instanceof Outdated);
  if (isOnlyOld) return show("bad", "✗ The log stops before your letter, so it may only be out of date", found);
  if (faults.length) return show("bad", "✗ The log is sound in itself, but a letter does not bear it out", found);
  if (doubts.length) return show("", "Unsettled: the answer on a receipt is not the one that counted", found);
  if (unread.length) return show("", "The log is sound in itself, but a letter could not be checked", found);
  const title = letters.length ? "✓ The log verifies, and agrees with your letters" : "✓ The log verifies";
  return show("good", found.cautions.length ? `${title} (with cautions)` : title, found);
}

// Each file says by its first bytes whether it is a log or a letter.
async function take(files) {
  for (const file of files) {
    if (file.size > MOST_BYTES) throw new Error(`${file.name} is larger than 400 MB`);
    const bytes = new Uint8Array(await file.arrayBuffer());
    if (/^\s*\{"/.test(decoded(bytes.subarray(0, 64))) || /\.jsonl?$/i.test(file.name)) shown = { name: file.name, text: decoded(bytes) };
    else letters.push({ name: file.name, mails: mailsIn(bytes) });
  }
}

function inTurn(work) {
  waiting += 1;
  part("verdict").ariaBusy = "true";
  queue = queue
    .then(work)
    .then(check)
    .catch((error) => show("", "Nothing was checked", { cautions: [`The check could not be finished: ${error.message}.`] }))
    .then(() => {
      waiting -= 1;
      part("verdict").ariaBusy = String(waiting > 0);
    });
}

function offer(files) {
  inTurn(() => take(files));
  part("verdict").scrollIntoView({ block: "nearest" });
}

part("files").addEventListener("change", ({ target }) => {
  offer([...target.files]);
  target.value = "";
});
part("last").addEventListener("change", () => inTurn(() => {}));
part("afresh").addEventListener("click", () =>
  inTurn(() => {
    shown = own;
    letters = [];
  }),
);
document.addEventListener("dragover", (event) => event.preventDefault());
document.addEventListener("drop", (event) => {
  event.preventDefault();
  const [files, text] = [[...event.dataTransfer.files], event.dataTransfer.getData("text")];
  offer(files.length ? files : [new File([text], "the dropped text")]);
});
document.addEventListener("paste", (event) => {
  event.preventDefault();
  const files = [...event.clipboardData.files];
  offer(files.length ? files : [new File([event.clipboardData.getData("text")], "the pasted text")]);
});
// A phone pastes only into a box, and its keyboard may do so without a paste event.
part("pasted").addEventListener("input", ({ target }) => {
  if (target.value.length < SHORTEST_PROOF) return;
  offer([new File([target.value], "the pasted text")]);
  target.value = "";
});
part("checker").hidden = false;
inTurn(() => {});
