// What the verifier throws, and reading a stranger's JSON without trusting its shape.

// Where a log or a letter fails a check, and why.
export class Fault extends Error {
  advice = "Keep this log and your letters, and ask the host and the moderator to explain.";

  constructor(where, cause) {
    super(`${where}: ${cause}`.slice(0, 400));
  }
}

// A file that is not as the judge signed it. Anyone could have changed it, so it accuses nobody.
export class Unsigned extends Fault {
  advice = 'This file is not as the judge signed it, and anyone could have changed it. To get the log afresh, write "log" to the judge. If that fails too, ask the host to explain.';
}

// A letter that was signed after this export was made, unless the host has cut the log.
export class Outdated extends Fault {
  advice = 'Write "log" to the judge for a fresh log, and give that file to this page. If it fails too, ask the host and the moderator to explain.';
}

// A letter that this log's key did not sign for this game.
export class OtherSigner extends Fault {
  advice = "If it is this game's letter, just as the judge sent it, keep both files and ask the host and the moderator to explain. If it is not, start again without it.";
}

// A failed check that has not yet been given its entry.
class Untrue extends Error {}

export function need(truth, cause) {
  if (!truth) throw new Untrue(cause);
}

// Whatever goes wrong in the work becomes a Fault at that entry.
export async function blaming(number, work) {
  try {
    return await work();
  } catch (error) {
    if (error instanceof Fault) throw error;
    throw new Fault(`entry ${number}`, error instanceof Untrue ? error.message : "it is malformed");
  }
}

// A number with a point or an exponent, which is never a whole one, even if it is 1.0.
class Fraction {
  constructor(text) {
    this.value = Number(text);
  }
}

export const isInt = (value) => typeof value === "number" || typeof value === "bigint";
export const isText = (value) => typeof value === "string";
export const isFlag = (value) => typeof value === "boolean";
export const isList = Array.isArray;
export const isObject = (value) => Boolean(value) && Object.getPrototypeOf(value) === Object.prototype;
export const isDigest = (value) => isText(value) && /^[0-9a-f]{64}$/.test(value);
export const listOf = (test) => (value) => isList(value) && value.every(test);
export const has = Object.hasOwn;

export function field(fields, key, test) {
  need(has(fields, key) && test(fields[key]), `its "${key}" is missing or malformed`);
  return fields[key];
}

const written = (value) => JSON.stringify(value, (_, each) => (typeof each === "bigint" ? [`${each}`, 0] : each));
export const same = (one, other) => written(one ?? null) === written(other ?? null);
export const counted = (number, word, words = `${word}s`) => `${number} ${number === 1 ? word : words}`;

const TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"([ \t\r]*:)?|-?\d[\d.eE+-]*/g;
const MARK = `number ${Math.random()} `;

function keysIn(value) {
  if (value === null || typeof value !== "object") return 0;
  const inner = Object.values(value);
  return inner.reduce((sum, each) => sum + keysIn(each), isList(value) ? 0 : inner.length);
}

function unmarked(_, value) {
  if (!isText(value) || !value.startsWith(MARK)) return value;
  const text = value.slice(MARK.length);
  if (!/^-?\d+$/.test(text)) return new Fraction(text);
  return Number.isSafeInteger(Number(text)) ? Number(text) : BigInt(text);
}

// A line's object, or null. JSON.parse alone would pass a key that is given twice, and round a large die.
export function parsed(line) {
  try {
    const plain = JSON.parse(line);
    if (!isObject(plain) || /[\u0080-\uffff]/.test(line)) return null;
    let keys = 0;
    const marked = line.replace(TOKEN, (token, colon) => {
      if (colon) keys += 1;
      return token[0] === '"' || /^-?\d{1,15}$/.test(token) ? token : `"${MARK}${token}"`;
    });
    if (keys !== keysIn(plain)) return null;
    return marked === line ? plain : JSON.parse(marked, unmarked);
  } catch {
    return null;
  }
}
