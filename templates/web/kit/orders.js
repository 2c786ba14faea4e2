// The draft as a list that can be edited and reordered, with the live receipt.
import { button, el, same } from "./dom.js";

const notes = (some) => some.map(({ text, caution }) => el("p", { class: caution ? "alert" : "small" }, text));
const offers = (fixes, take) => fixes.length > 0 && el("div", { class: "options" }, fixes.map((fix) => button(fix, () => take(fix), { class: "option" })));
export const linesOf = (draft) => draft.entries.map(({ line }) => line);
export const isSent = (draft) => same(linesOf(draft), draft.sent) && !draft.unconfirmed;

function editor(entry, save, cancel) {
  const input = el("input", { value: entry.text, "aria-label": "Change this order", autocapitalize: "off", spellcheck: "false" });
  const onsubmit = (event) => {
    event.preventDefault();
    save(input.value.trim() === entry.text ? entry.line : input.value.trim());
  };
  input.addEventListener("keydown", ({ key }) => key === "Escape" && cancel());
  queueMicrotask(() => input.focus());
  return el("form", { class: "editing", onsubmit, onreset: cancel }, input, el("button", {}, "Save"));
}

function item(entry, at, lines, hands) {
  const replace = (...others) => hands.rewrite(lines.toSpliced(at, 1, ...others.filter(Boolean)));
  const swap = (other) => hands.rewrite(lines.with(at, lines[other]).with(other, lines[at]));
  const tool = (sign, name, action, more) => button(sign, action, { class: "quiet", title: name, "aria-label": `${name}: ${entry.text}`, ...more });
  const edit = () => {
    const restore = () => field.replaceWith(row);
    const field = editor(entry, (line) => {
      restore();
      replace(line);
    }, restore);
    row.replaceWith(field);
  };
  const row = el("div", { class: "order" },
    el("span", { class: "text" }, entry.text),
    tool("✎", "Edit", edit),
    lines.length > 1 && [
      tool("↑", "Earlier", () => swap(at - 1), { disabled: at === 0 }),
      tool("↓", "Later", () => swap(at + 1), { disabled: at === lines.length - 1 }),
    ],
    tool("✕", "Remove", () => replace()));
  return el("li", {}, row, notes(entry.notes),
    entry.problem && el("p", { class: "alert" }, entry.problem),
    offers(entry.fixes, replace));
}

export function orderList({ draft, call, sandbox, maps }, hands) {
  const lines = linesOf(draft);
  if (!call && !lines.length) return null;
  const sent = !sandbox && lines.length > 0 && isSent(draft);
  const fault = ({ text, fixes }) => [el("p", { class: "alert" }, text), offers(fixes, (fix) => hands.type([fix]))];
  const hint = maps.length ? "None yet. Pick a piece or a place on the map, or type an order." : "None yet.";
  return el("section", { class: "card", "aria-label": "Your orders" },
    el("div", { class: "top" },
      el("h2", {}, sandbox ? `${Object.fromEntries(sandbox.seats)[sandbox.acting]}’s trial orders` : "Your orders"),
      lines.length > 0 && !sandbox && el("span", { class: `state ${sent ? "good" : ""}` }, sent ? "✓ Sent" : "Draft"),
      lines.length > 1 && button("Clear", () => hands.rewrite([]), { class: "quiet" })),
    lines.length ? el("ol", { class: "draft" }, draft.entries.map((entry, at) => item(entry, at, lines, hands))) : el("p", { class: "small" }, hint),
    !lines.length && call?.given && el("p", {}, `Unless you say otherwise, this stands: ${call.given.join("; ")}.`),
    el("div", { class: "receipt", "aria-live": "polite" }, notes(draft.notes), draft.faults.map(fault)),
    sent && el("p", { class: "small" }, `Sealed as ${draft.seals.join(", ")}. You can change them until the call closes.`),
    !isSent(draft) && draft.sent.length > 0 && !draft.unconfirmed && [
      el("p", { class: "small" }, "Until you send again, these stand:"),
      el("div", { class: "lines" }, draft.sent.join("\n")),
      button("Go back to these", () => hands.rewrite(draft.sent)),
    ]);
}

// Where the list may be out of sight, this line says what is about to be sent.
export function summary(draft, show) {
  const counted = (count, word) => count > 0 && `${count} ${word}${count > 1 ? "s" : ""}`;
  const warnings = [...draft.entries.flatMap((entry) => entry.notes), ...draft.notes].filter(({ caution }) => caution).length;
  const problems = draft.entries.filter(({ problem }) => problem).length + draft.faults.length;
  const parts = [counted(draft.entries.length, "line"), counted(problems, "question"), counted(warnings, "warning")].filter(Boolean);
  return parts.length > 0 && !isSent(draft) && button(`Your draft: ${parts.join(", ")} ›`, show, { class: warnings + problems ? "warns" : null });
}

// Lines that did not count, which the player may take up again.
export function unsent(why, lines, { use, discard }) {
  return el("section", { class: "card unsent", "aria-label": "Orders that were not used" },
    el("p", { class: "alert" }, why),
    el("div", { class: "lines" }, lines.join("\n")),
    el("div", { class: "row" }, use && button("Put them in my draft", use), discard && button("Discard them", discard)));
}

export function standingOrders(orders, cancel) {
  const row = (text) => el("div", { class: "order" },
    el("span", { class: "text" }, text),
    button("✕", () => cancel(text), { class: "quiet", "aria-label": `Cancel: ${text}` }));
  return orders.length > 0 && el("section", { class: "card", "aria-label": "Standing orders" }, el("h2", {}, "Standing orders"), orders.map(row));
}
