// Laying out a ruleset's panels: facts, tables, options and forms. What they mean is the judge's business.
import { button, el } from "./dom.js";

const shown = (value) => (typeof value === "number" ? value.toLocaleString("en") : value);

// In a panel a bar turns red as it runs low, as for health. Among the resources it only shows how far it has got.
export function fact({ label, value, was, most, tone, note }, warns) {
  const changed = was !== null && was !== value;
  const bar = most !== null && typeof value === "number";
  return el("div", { title: note || null },
    el("dt", {}, label),
    el("dd", { class: tone },
      changed && [el("s", {}, el("span", { class: "unseen" }, "was "), shown(was)), " "],
      el("b", {}, shown(value)),
      bar && [` / ${shown(most)}`, el("meter", { min: 0, max: most, value, ...(warns && { low: most / 4, high: most / 2, optimum: most }), "aria-label": label })],
      note && el("span", { class: "note" }, note)));
}

function table({ head, rows }) {
  const numeric = (column) => (rows.every((row) => typeof row[column] === "number" || row[column] === "") ? "number" : null);
  const cells = (tag, row) => el("tr", {}, row.map((text, column) => el(text === "" ? "td" : tag, { class: numeric(column) }, shown(text))));
  return el("div", { class: "wide", tabindex: 0 }, el("table", {}, head.length > 0 && cells("th", head), rows.map((row) => cells("td", row))));
}

function field({ type, name, label, value, ...more }) {
  if (type === "Tick") return el("label", { class: "tick" }, el("input", { type: "checkbox", name, checked: value }), label);
  const inputs = {
    Select: () => el("select", { name }, more.choices.map(([key, text]) => el("option", { value: key, selected: key === value }, text))),
    Number: () => el("input", { name, type: "number", required: true, min: more.least, max: more.most, value: value ?? Math.min(more.most, Math.max(0, more.least)) }),
    Text: () => (more.long
      ? el("textarea", { name, rows: Math.min(12, value.split("\n").length + 2), spellcheck: "false" }, value)
      : el("input", { name, value, autocomplete: "off" })),
  };
  const input = inputs[type]();
  input.ariaLabel = label;
  return el("label", { class: "field" }, el("span", {}, label), input);
}

function form(panel, hands) {
  const onsubmit = (event) => {
    event.preventDefault();
    const node = event.target;
    const values = [...node.querySelectorAll("[name]")].map((input) => [input.name, input.type === "checkbox" ? input.checked : input.value]);
    hands.submit(panel.path, Object.fromEntries(values), () => node.reset());
  };
  const onclick = (event) => event.detail > 1 && event.preventDefault();
  return el("form", { onsubmit, "data-path": panel.path.join("/") }, panel.form.fields.map(field), el("button", { onclick }, panel.form.button));
}

function option(panel, each, hands) {
  const note = each.barred || each.note;
  const drags = panel.tray && !each.barred;
  const label = [
    drags && el("span", { class: "grip", "aria-hidden": "true" }),
    el("span", { class: "label" }, each.label),
    each.cost && [" ", el("span", { class: "cost" }, each.cost)],
    note && [" ", el("span", { class: "note" }, note)],
  ];
  return button(label, () => !each.barred && hands.take(panel.path, each), {
    class: `option ${each.kind}${note ? " noted" : ""}${each.opens ? " opens" : ""}`,
    repeats: !each.opens && (each.again || panel.tray),
    "data-key": each.key,
    "aria-disabled": each.barred ? "true" : null,
    "aria-pressed": each.chosen ? "true" : null,
    onpointerenter: () => hands.point(each),
    onpointerleave: () => hands.point(null),
    onpointerdown: drags && ((event) => hands.drag(event, panel.path, each)),
  });
}

const options = (panel, some, hands) => some.length > 0 && el("div", { class: "options" }, some.map((each) => option(panel, each, hands)));

export const groupsOf = (panel) => [...new Set(panel.options.map(({ group }) => group).filter(Boolean))];

function details(panel) {
  return [panel.text && el("p", {}, panel.text), panel.facts.length > 0 && el("dl", { class: "facts" }, panel.facts.map((each) => fact(each, true))), panel.table && table(panel.table)];
}

// A panel beside the map shows all its groups at once.
export function panelBody(panel, hands) {
  const of = (name) => panel.options.filter(({ group = "" }) => group === name);
  return [
    details(panel),
    options(panel, of(""), hands),
    groupsOf(panel).map((name) => [el("h3", {}, name), options(panel, of(name), hands)]),
    panel.form && form(panel, hands),
  ];
}

// Facts that are slow to work out come after the rest of their panel, and hold up no click.
function reckoning(panel, hands) {
  const node = el("div", { class: "reckoning", "aria-live": "polite" }, el("p", { class: "small" }, "Working it out…"));
  hands.reckon(panel.path).then(
    ({ facts }) => node.replaceChildren(...details({ facts }).filter(Boolean)),
    ({ message }) => node.replaceChildren(el("p", { class: "small" }, message)));
  return node;
}

// The open panel shows one group, or the options that share a spot on the map.
export function menu({ panel, group, among }, hands) {
  const groups = groupsOf(panel);
  const turnTo = (name) => button(name, () => hands.group(name === group ? "" : name), { "aria-pressed": String(name === group) });
  const of = (name) => panel.options.filter((each) => (each.group ?? "") === name);
  const onMap = panel.options.some((each) => (each.place || each.piece) && !each.barred);
  const leads = groups.length > 0 && !panel.options[0].group;
  const choosing = [
    leads && options(panel, of(""), hands),
    groups.length > 1 && el("div", { class: "groups" }, groups.map(turnTo)),
    onMap && el("p", { class: "small" }, `Click a lit place on the map, or ${group || !groups.length ? "choose here" : "open a list above"}.`),
    group && options(panel, of(group), hands),
    !leads && options(panel, of(""), hands),
  ];
  return el("section", { class: "card menu", "aria-label": panel.title },
    el("div", { class: "top" },
      panel.path.length > 1 && button("‹", hands.back, { class: "quiet", "aria-label": "Back" }),
      el("h2", { tabindex: -1 }, panel.title),
      button("✕", hands.close, { class: "quiet", "aria-label": "Close" })),
    among
      ? [el("p", {}, "Which do you mean?"), options(panel, among, hands)]
      : [panel.text && el("p", {}, panel.text), choosing, panel.reckons && reckoning(panel, hands), details({ ...panel, text: "" }), panel.form && form(panel, hands)]);
}
