// The lines of a log: the chain, the private entries and the signed last line.
import { blaming, Fault, field, has, isDigest, isInt, isList, isText, listOf, need, parsed, same, Unsigned } from "./faults.js";
import { hash, isSigned, ZEROS } from "./hashing.js";

const UNREADABLE = "it is not a JSON object in ASCII, with each key once";
export const SERIES = 1_000_000;

// Gives { entries, heads, reader }. Each of `entries` has `fields`, its line's `digest`, and its `format`.
export async function readChain(text) {
  const lines = text.replace(/^\ufeff/, "").match(/[^\r\n]+/g) ?? [];
  if (!lines.length) throw new Unsigned("line 1", "the file is empty");
  const objects = lines.map(parsed);
  if (!objects.some(Boolean)) throw new Unsigned("line 1", "this is not a game's log, which is a text file whose name ends in .jsonl");
  const digests = await Promise.all(lines.map((line, at) => (objects[at] ? hash(line) : "")));
  const all = objects.map((fields, at) => ({ fields, digest: digests[at], line: lines[at] }));
  const length = Math.max(objects.findLastIndex((fields) => fields && has(fields, "prev")) + 1, 1);
  const [chain, rest] = [all.slice(0, length), all.slice(length, -1)];
  await checkLinks(chain, objects.at(-1)?.head);
  await checkLastLine(chain, rest, all.length > length ? all.at(-1) : {});
  const taken = (test) => rest.splice(0, (rest.findIndex(({ fields }) => !test(fields)) + 1 || rest.length + 1) - 1);
  await putInOpenings(chain, taken((fields) => has(fields, "opens")));
  const [reader, second] = taken((fields) => has(fields, "reader") && !has(fields, "n"));
  if (second) throw new Fault("the private entries", "they name two readers");
  return {
    entries: await inOrder(chain, rest),
    heads: digests.slice(0, length),
    reader: reader && (await blaming(length, () => readerOf(reader.fields))),
  };
}

const readerOf = (fields) => ({ seat: field(fields, "reader", isText), key: field(fields, "key", isDigest) });

async function checkLinks(chain, signedHead) {
  let format = 0;
  for (const [at, entry] of chain.entries()) {
    const { fields, digest } = entry;
    if (!fields) throw new Unsigned(`entry ${at + 1}`, UNREADABLE);
    if (fields.n !== at + 1) throw new Unsigned(`entry ${at + 1}`, "it is missing or out of place");
    if (fields.prev !== (at ? chain[at - 1].digest : ZEROS)) {
      // If this line is as the next remembers it, then it is the line before that has changed.
      const remembered = at + 1 < chain.length ? chain[at + 1].fields?.prev : signedHead;
      if (at && [undefined, digest].includes(remembered)) {
        throw new Unsigned(`entry ${at}`, `it has been changed, and is not the line whose hash entry ${at + 1} holds`);
      }
      throw new Unsigned(`entry ${at + 1}`, "it does not follow from the line before, so it has been changed");
    }
    await blaming(at + 1, () => {
      need((at === 0) === (fields.kind === "start"), "a log begins with one start entry");
      if (at === 0) {
        format = field(fields, "format", isInt);
        need(format === 1 || format === 2, `log format ${format} needs another verifier`);
        need(/^[!-~]{1,100}$/.test(field(fields, "game", isText)), "this is no game's name");
        field(fields, "key", isDigest);
      }
      entry.format = format;
      if (fields.kind === "format") {
        need(format === 1 && fields.format === 2, "only a log of format 1 can go on in format 2");
        format = 2;
      }
    });
  }
}

async function checkLastLine(chain, between, { fields, line }) {
  const [{ game, key }, length, head] = [chain[0].fields, chain.length, chain.at(-1).digest];
  if (!fields || !has(fields, "signature")) {
    throw new Unsigned(`entry ${length + 1}`, "the file is cut short, and does not go on to a whole signed last line");
  }
  if (fields.length !== length) throw new Unsigned(`entry ${length + 1}`, `the log has ${length} entries, which were not what was signed`);
  if (fields.head !== head) throw new Unsigned(`entry ${length}`, "it is not the head that was signed");
  const openings = await hash(between.map((each) => each.digest).join(""));
  if (fields.openings !== openings || between.some((each) => !each.fields)) {
    throw new Unsigned("the private entries", "they are not the ones that were signed");
  }
  const { signature } = fields;
  const isExact = isText(signature) && line === JSON.stringify({ game, length, head, openings, signature });
  if (!isExact || !(await isSigned(key, `adjudicator export 1 ${game} ${length} ${head} ${openings}`, signature))) {
    throw new Unsigned("the last line", "it is not signed by the key in entry 1");
  }
}

// In format 1, an opening takes the place of its private entry.
async function putInOpenings(chain, openings) {
  const opened = new Map(openings.map((each) => [each.fields.opens, each]));
  for (const entry of chain) {
    const { fields } = entry;
    await blaming(fields.n, () => {
      if (entry.format === 2 || !has(fields, "private")) {
        need(!opened.has(fields.n) && !has(fields, "to") && !has(fields, "opens"), "it is public, but has an opening");
        need(!has(fields, "private"), "only format 1 has private lines");
        need(entry.format === 1 || !has(fields, "after"), "it is public, but is placed as a private one");
        field(fields, "kind", isText);
        return;
      }
      need(Object.keys(fields).length === 3, "a private line holds only its digest");
      const opening = opened.get(fields.n);
      if (!opening) return;
      need(opening.digest === fields.private, "its opening does not match its digest");
      field(opening.fields, "to", listOf(isText));
      field(opening.fields, "kind", isText);
      entry.fields = { ...opening.fields, n: fields.n };
    });
  }
  const numbers = chain.filter(({ fields }) => has(fields, "to")).map(({ fields }) => fields.n);
  if (!same(numbers, openings.map(({ fields }) => fields.opens))) {
    throw new Fault("the private entries", "they are not one to a private entry, in order");
  }
}

// In format 2, each private entry follows the public one that it names.
async function inOrder(chain, hidden) {
  const [entries, latest, firsts] = [[], new Map(), new Set()];
  let placed = 0;
  for (const entry of hidden) {
    const { fields } = entry;
    await blaming(fields.n, () => {
      const [number, after, to] = [field(fields, "n", isInt), field(fields, "after", isInt), field(fields, "to", listOf(isText))];
      field(fields, "kind", isText);
      need(after >= Math.max(placed, 1) && after <= chain.length, "it is out of place");
      need(chain[after - 1].format === 2 || chain[after - 1].fields.kind === "format", "format 1 has no such entry");
      need(to.every((seat, at) => !at || to[at - 1] < seat), "its readers are not sorted, or one is named twice");
      const [series, before] = [JSON.stringify(to), latest.get(JSON.stringify(to))];
      const begins = number > SERIES && number % SERIES === 1 && !firsts.has(number);
      need(before ? number === before + 1 : begins, "it is missing or out of place");
      if (!before) firsts.add(number);
      latest.set(series, number);
      while (placed < after) entries.push(chain[placed++]);
      entries.push({ ...entry, format: 2 });
    });
  }
  return entries.concat(chain.slice(placed));
}

// Each `shut` commits the judge to the private entries before it. `secret` is that of the log's end.
export async function checkShuts({ entries, reader }, secret) {
  const [trails, keys] = [new Map(), new Map()];
  const everyone = Symbol("all");
  const keyOf = async (seat) => {
    if (!secret) return seat === reader?.seat && reader.key;
    if (!keys.has(seat)) keys.set(seat, await hash(seat === everyone ? `all ${secret}` : `reader ${secret} ${seat}`));
    return keys.get(seat);
  };
  let named = [];
  let unshut = null;
  for (const { fields, digest, format } of entries) {
    if (format === 1 && fields.kind !== "format") {
      if (fields.kind === "shut") throw new Fault(`entry ${fields.n}`, "format 1 has no such entry");
      continue;
    }
    unshut = fields.kind === "shut" ? null : fields;
    await blaming(fields.n, async () => {
      if (has(fields, "to")) {
        need(secret || fields.to.includes(reader?.seat), "this export's reader may not see it");
        for (const seat of [everyone, ...fields.to]) trails.set(seat, await hash((trails.get(seat) ?? ZEROS) + digest));
      } else if (fields.kind === "shut") {
        const pairs = field(fields, "seats", listOf((pair) => isList(pair) && pair.length === 2 && isText(pair[0]) && isDigest(pair[1])));
        const seats = pairs.map(([seat]) => seat);
        need(same(seats.slice(0, named.length), named) && new Set(seats).size === seats.length, "its seats are not those of the last, each once");
        need([...trails.keys()].every((seat) => seat === everyone || seats.includes(seat)), "it leaves out a seat that has private entries");
        named = seats;
        await Promise.all(
          [[everyone, field(fields, "all", isDigest)], ...pairs].map(async ([seat, held]) => {
            const key = await keyOf(seat);
            const isTrue = !key || held === (await hash(`${key} ${fields.n} ${trails.get(seat) ?? ZEROS}`));
            need(isTrue, "the private entries before it are not the ones that it commits to");
          }),
        );
      }
    });
  }
  if (unshut) throw new Fault(`entry ${unshut.n}`, "no shut entry follows it");
}
