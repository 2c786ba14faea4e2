// A saved mail as people keep them: an .eml file, an mbox, or text that was pasted into a file.

const DEEPEST = 20;
const asBytes = (text) => Uint8Array.from(text, (letter) => letter.charCodeAt(0));

// One letter for each byte, so that nothing is lost before a part says how it is encoded.
function asLetters(bytes) {
  let text = "";
  for (let at = 0; at < bytes.length; at += 8192) text += String.fromCharCode(...bytes.subarray(at, at + 8192));
  return text;
}

export function decoded(bytes) {
  const mark = asLetters(bytes.subarray(0, 2));
  return new TextDecoder({ "\xff\xfe": "utf-16le", "\xfe\xff": "utf-16be" }[mark] ?? "utf-8").decode(bytes);
}

// Gives { text, received, by } for each mail in the file. `received` is a time, or NaN.
export function mailsIn(bytes) {
  const isWide = bytes[0] + bytes[1] === 0xff + 0xfe;
  const file = (isWide ? decoded(bytes) : asLetters(bytes)).replace(/^\xef\xbb\xbf/, "").replaceAll("\r\n", "\n");
  const mails = file.startsWith("From ") ? file.split(/^From \S+ [^\n]*\d{4}[^\n]*\n(?=[\w-]+:)/m) : [file];
  return mails.filter(Boolean).map((mail) => {
    const message = mail.replace(/^\d+ *\n/, ""); // Apple Mail puts the mail's length first.
    const stamp = split(message).header("received");
    return {
      text: [...textsOf(message, 0), mail, withoutMarkup(mail)].join("\n~\n"),
      received: timeIn(stamp.slice(stamp.lastIndexOf(";") + 1)),
      by: /\bby ([^\s;]+)/.exec(stamp)?.[1] ?? "a server",
    };
  });
}

function timeIn(text) {
  const found = /\d{1,2} [a-z]{3} \d{4} \d\d?:\d\d(?::\d\d)?( [+-]\d{4}| [a-z]{2,3}\b)?/i.exec(text);
  return found ? Date.parse(found[1] ? found[0] : `${found[0]} +0000`) : Number.NaN;
}

function split(part) {
  const end = part.startsWith("\n") ? 0 : part.indexOf("\n\n");
  const lines = (end < 0 ? part : part.slice(0, end)).replace(/\n[ \t]+/g, " ").split("\n");
  const header = (name) => {
    const line = lines.find((each) => each.toLowerCase().startsWith(`${name}:`)) ?? "";
    return line.slice(name.length + 1).replace(/\s+/g, " ").trim();
  };
  return { header, body: end < 0 ? "" : part.slice(end + 1).replace(/^\n/, "") };
}

function textsOf(part, depth) {
  if (depth > DEEPEST) return [];
  const { header, body } = split(part);
  const type = header("content-type") || "text/plain";
  const parameter = (name) => new RegExp(`\\b${name}=(?:"([^"]*)"|([^\\s;]+))`, "i").exec(type)?.slice(1).join("");
  if (/^multipart\//i.test(type)) {
    const pieces = `\n${body}`.split(`\n--${parameter("boundary")}`).slice(1);
    return pieces.flatMap((piece) => textsOf(piece.slice(piece.indexOf("\n") + 1), depth + 1));
  }
  if (/^(image|audio|video)\//i.test(type)) return [];
  const content = unpacked(body, header("content-transfer-encoding").toLowerCase());
  if (!/^text\//i.test(type)) return [content, ...textsOf(content.replaceAll("\r\n", "\n"), depth + 1)];
  const text = /^utf-16/i.test(parameter("charset")) ? decoded(asBytes(content)) : content;
  return [/^text\/html/i.test(type) ? withoutMarkup(text) : text];
}

function unpacked(body, encoding) {
  if (encoding === "quoted-printable") {
    const byte = (_, digits) => String.fromCharCode(Number.parseInt(digits, 16));
    return body.replace(/=[ \t]*\n/g, "").replace(/=([0-9a-f]{2})/gi, byte);
  }
  if (encoding !== "base64") return body;
  const digits = body.replace(/[^A-Za-z0-9+/]/g, "");
  return atob(digits.length % 4 === 1 ? digits.slice(0, -1) : digits);
}

// A proof is only letters and digits, so all that matters is that no tag, entity or control word of rich text adds any.
function withoutMarkup(html) {
  const letter = (_, isHex, digits) => {
    const code = Number.parseInt(digits, isHex ? 16 : 10);
    return code < 128 ? String.fromCharCode(code) : " ";
  };
  return html.replace(/<[^<>]*>|\\[a-z]+-?\d*|\\'[0-9a-f]{2}/g, " ").replace(/&#(x?)([0-9a-f]+);/gi, letter).replaceAll("&gt;", ">").replace(/&\w+;/g, " ");
}
