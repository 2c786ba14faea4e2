// Holding a log against the proofs in kept letters.
import { counted, Fault, OtherSigner, Outdated } from "./faults.js";
import { isSigned } from "./hashing.js";

const HEX = "[0-9a-f]";
const STANDING = `(?:seat(\\d+)receipt(\\d+)(?:call(\\d+)(?:in(\\d+))?(?:root(${HEX}{32}))?)?)?(?:seals((?:${HEX}{16})+))?(?:later((?:${HEX}{16})+))?`;
const PROOF = new RegExp(`loglength(\\d{1,9})head(${HEX}{64})(${STANDING})signed(${HEX}{128})`, "g");
const inSixteens = (digits = "") => digits.match(/.{16}/g) ?? [];
const bare = (text) => text.toLowerCase().replace(/[^a-z0-9]/g, "");
const lettersOf = (text) => bare(text.replace(/(^|[\s>])(?:\w{1,4}>)+/g, "$1"));
const BEGINNING = new RegExp(`loglength\\d{1,9}head${HEX}{4}(${HEX}{10})`, "g");

function proofsIn(text, game) {
  const letters = lettersOf(text);
  const found = new Map([...letters.matchAll(PROOF)].map((match) => [match[0], match]));
  return [...found.values()].map(([whole, length, head, standing, seat, receipt, call, agenda, root, seals, later, signature]) => ({
    namesGame: letters.includes(bare(`proof for ${game}`) + whole),
    length: Number(length),
    place: Number(seat ?? 0),
    rank: Number(receipt ?? length),
    call: call && `${Number(agenda ?? 0)} ${Number(call)}`,
    seals: inSixteens(seals),
    later: inSixteens(later),
    head,
    standing,
    root,
    signature,
    text,
  }));
}

function messageOf(game, { length, head, standing, place, seals }) {
  const parts = place ? [2, game, length, head, standing] : [1, game, length, head, ...seals];
  return `adjudicator letter ${parts.join(" ")}`;
}

// The proofs in one file's mails that the log's key signed. Throws a Fault if one disagrees with the log,
// or if the key signed none in the file, or none in a mail whose proof names this game.
export async function genuineProofs(log, mails) {
  const proofs = mails.flatMap(({ text, received, by }, mail) => proofsIn(text, log.game).map((proof) => ({ ...proof, received, by, mail })));
  if (!proofs.length) return [];
  const signed = await Promise.all(proofs.map((proof) => isSigned(log.key, messageOf(log.game, proof), proof.signature)));
  const genuine = proofs.filter((_, at) => signed[at]);
  const signedMails = new Set(genuine.map(({ mail }) => mail));
  if (!genuine.length || proofs.some(({ namesGame, mail }) => namesGame && !signedMails.has(mail))) {
    throw new OtherSigner("the letter", `this log's key did not sign it for ${log.game}: it is from another game, or one of them is not genuine`);
  }
  return genuine.map((proof) => ({ ...proof, seat: checkHead(log, proof) }));
}

// Do the mails hold a proof besides the genuine ones, whole or clipped? A spoilt copy of one of those is none.
export function hasOthers(log, mails, genuine) {
  const signed = genuine.flatMap(({ signature }) => inSixteens(signature));
  const heads = genuine.map(({ head }) => head).join(" ");
  return mails.some(({ text }) =>
    [...lettersOf(text).matchAll(BEGINNING)].some(([, begun]) => !heads.includes(begun))
    || proofsIn(text, log.game).some(({ signature }) => !signed.some((part) => signature.includes(part))));
}

// Gives the seat whose receipt it is, if the proof names one.
function checkHead(log, { length, head, place }) {
  if (length > log.heads.length) {
    throw new Outdated(`entry ${log.heads.length + 1}`, `the letter was signed at ${length} entries, so this export is older or was cut short`);
  }
  if (log.heads[length - 1] !== head) throw new Fault(`entry ${length}`, "the letter signs another head: the log was rewritten up to here");
  const { fields, format } = log.entries.find((each) => each.digest === head);
  if (format === 2 && fields.kind !== "shut") throw new Fault(`entry ${length}`, "the letter was sent before this transaction was shut");
  for (const [roll, link] of log.dice.linkOfRoll) {
    if (link <= length && roll > length) throw new Fault(`entry ${roll}`, "a letter had already published this roll's link");
  }
  return place ? fields.seats?.[place - 1]?.[0] : undefined;
}

export const agreement = (proofs) =>
  `It is genuine, and the log's first ${counted(Math.max(...proofs.map((each) => each.length)), "entry is", "entries are")} as it signed them.`;
