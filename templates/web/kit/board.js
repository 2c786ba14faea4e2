// The board: it shows what the judge describes, and turns clicks into requests. It knows no game's rules.
import { button, byId, calm, el, fill, markup, redraw, same } from "./dom.js";
import { drag } from "./dragging.js";
import { enclosures } from "./files.js";
import { ask, Refusal } from "./judge.js";
import { MapView } from "./map.js";
import { drawMasthead } from "./masthead.js";
import { isSent, orderList, standingOrders, summary, unsent } from "./orders.js";
import { menu, panelBody } from "./panels.js";
import { Replay } from "./replay.js";
import { Table } from "./table.js";
import { Typed, unaddedForm } from "./typed.js";

const POLL = 4000;
const roomy = matchMedia("(min-width: 761px) and (min-height: 640px)");
const table = new Table(() => act(() => table.look(), { quietly: true }));
const map = new MapView({ picked, pointed });
const typed = new Typed(() => table.where);
const shown = { tab: "play", replay: null, news: null, opening: "", version: "", moment: "", past: null, sending: false, offers: 0 };

// One thing is done at a time, in the order of the clicks.
let work = Promise.resolve();
let waiting = 0;

function busy(task) {
  waiting += 1;
  byId("board").ariaBusy = "true";
  work = work.then(task).catch(complain).then(() => {
    waiting -= 1;
    byId("board").ariaBusy = String(waiting > 0);
  });
  return work;
}

function warn(...words) {
  const close = button("✕", () => fill(byId("trouble")), { class: "quiet", "aria-label": "Dismiss" });
  fill(byId("trouble"), el("p", { class: "alert" }, el("span", {}, words), close));
}

function complain(error) {
  if (!(error instanceof Refusal)) reportError(error);
  warn(error.message);
}

function act(task, { quietly = false } = {}) {
  return busy(async () => {
    if (!quietly) fill(byId("trouble"));
    try {
      await task();
    } catch (error) {
      complain(error);
      if (table.board) await table.look().catch(() => {});
    }
    if (!table.board) return;
    if (table.board.version !== shown.version) await catchUp();
    await offerNextPiece();
    await draw();
  });
}

// The draft stays under the finger while it is edited, whatever opens or closes above it.
async function actOnDraft(task) {
  const top = () => byId("draft").getBoundingClientRect().top;
  const was = top();
  await act(task);
  if (byId("pinned").hidden) byId("scroll").scrollTop += top() - was;
}

// What a click does

const hands = {
  take: (path, option) => act(() => open([...path, option.key])),
  submit: (path, values, done) => act(async () => {
    const answer = await table.click(path, values);
    done();
    if (answer) showAnswer(answer);
  }),
  rewrite: (lines) => act(() => table.rewrite(lines)),
  type: (lines) => act(() => table.type(lines)),
  group: (group) => act(() => Object.assign(table.menu ?? {}, { group, among: null, revealed: false })),
  back: () => act(() => table.menu && open(table.menu.panel.path.slice(0, -1))),
  close: () => act(close),
  reckon: (path) => ask("reckon", { ...table.where, path }),
  point: (option) => map.route(option),
  drag: (press, path, option) => drag(press, option.label, {
    began: () => option.opens && hands.take(path, option),
    moved: (event) => pointed(map.spotAt(event)),
    dropped: (event) => act(() => drop(event, path, option)),
  }),
};

const handsOnDraft = {
  rewrite: (lines) => actOnDraft(() => table.rewrite(lines)),
  type: (lines) => actOnDraft(() => table.type(lines)),
};

async function open(path) {
  if (path.length === 1 && path[0].startsWith("panel:")) table.menu = null;
  else await table.click(path);
  shown.tab = "play";
}

function close() {
  const piece = pickedSpot().piece;
  if (piece) table.passedOver.add(piece);
  table.menu = null;
}

function pickedSpot() {
  const [, kind, id] = table.menu?.panel.path[0].match(/^(piece|place):(.*)$/s) ?? [];
  return kind ? { [kind]: id } : { place: table.menu?.panel.about };
}

const litAt = (spot) => table.litAt(spot, (option) => map.placeOf(option));

async function takeAt(spot) {
  const among = litAt(spot);
  if (among.length > 1 && !table.menu) await table.click(among[0].path);
  if (among.length > 1 && table.menu) table.menu.among = among;
  else if (among.length) await open([...(among[0].path ?? table.menu.panel.path), among[0].key]);
  return among.length > 0;
}

// A tap that was made before the next piece came up was not meant for that piece.
function picked(spot) {
  const { offers } = shown;
  act(() => offers === shown.offers && pick(spot));
}

async function pick(spot) {
  if (shown.replay) {
    if (shown.replay.playing) await shown.replay.end();
  } else if (!(await takeAt(spot))) {
    const root = spot.piece ? `piece:${spot.piece}` : spot.place && `place:${spot.place}`;
    if (root && !same([root], table.menu?.panel.path)) await open([root]);
    else if (!root) close();
  }
}

async function drop(event, path, option) {
  const under = document.elementFromPoint(event.clientX, event.clientY);
  const key = under?.closest("#menu .option")?.dataset.key;
  if (!option.opens) {
    if (under?.closest("#map, #orders")) await open([...path, option.key]);
  } else if (key && table.menu) await open([...table.menu.panel.path, key]);
  else if (table.menu) await takeAt(map.spotAt(event));
}

function pointed(spot) {
  if (!table.board || shown.replay) return;
  const [option] = litAt(spot);
  const name = map.pieces[spot.piece]?.name ?? map.places[spot.place]?.name;
  const tip = option ? [[option.group, option.label].filter(Boolean).join(": "), option.cost, option.note].filter(Boolean).join(" · ") : name;
  Object.assign(byId("tip"), { textContent: tip ?? "", hidden: !tip });
  map.route(option);
}

async function offerNextPiece() {
  const [piece] = table.queue;
  if (piece && !table.menu && !shown.replay) {
    await table.click([`piece:${piece}`]).catch(() => table.passedOver.add(piece));
    shown.offers += 1;
  }
}

function turnToStage({ name, map: index }) {
  return act(async () => {
    table.map = index ?? table.map;
    table.passedOver.clear();
    await table.look({ stage: name });
    if (!table.trial) table.keepDraft();
  });
}

const maySend = () => {
  const { draft } = table.board;
  return !isSent(draft) && draft.sound && (table.lines.length > 0 || draft.sent.length > 0);
};

async function send() {
  if (shown.sending) return;
  shown.sending = true;
  drawActions();
  let explain = null;
  await act(async () => {
    try {
      const form = unaddedForm();
      if (!form && maySend()) showAnswer(await table.send());
      else {
        shown.tab = "play";
        explain = form ? () => pointOutUnadded(form) : explainUnsendable;
      }
    } finally {
      shown.sending = false;
    }
  });
  explain?.();
}

function pointOutUnadded(form) {
  const leaveOut = () => act(() => form.reset());
  const add = form.querySelector("button").textContent;
  warn(`Nothing was sent: what you filled in is not in your orders yet. Press “${add}” first. `, button("Leave it out", leaveOut));
  form.scrollIntoView({ block: "nearest" });
}

function explainUnsendable() {
  const { draft } = table.board;
  if (!draft.sound) warn("Nothing was sent: your draft has a question. Answer it, or remove its line.");
  else if (!table.lines.length) warn("Nothing was sent: you have given no orders yet.");
  (byId("orders").querySelector(".alert") ?? byId("orders")).scrollIntoView({ block: "nearest" });
}

async function showDraft() {
  await act(() => Object.assign(shown, { tab: "play" }));
  byId("orders").scrollIntoView({ block: "nearest" });
}

function showAnswer(answer) {
  if (!answer?.html) return;
  const download = ({ name, data }) => el("p", {}, el("a", { download: name, href: `data:application/octet-stream;base64,${data}` }, `Save ${name}`));
  fill(byId("answer").firstElementChild, markup(answer.html), (answer.files ?? []).map(download));
  byId("answer").showModal();
}

function handOver({ address }) {
  const form = el("form", { method: "post", action: address });
  document.body.append(form);
  document.body.hidden = true;
  tabs.postMessage("look");
  form.submit();
}

// What happened

async function catchUp() {
  const { keeping, where, board } = table;
  const { seen, newsFrom, welcomed } = keeping.all;
  const isFirst = !shown.version;
  Object.assign(shown, { version: board.version, past: null });
  const [story, overview] = await Promise.all([ask("story", { who: where.who, after: seen }), isFirst && !welcomed && ask("overview", where)]);
  if (overview) shown.opening = overview.opening;
  if (story.last !== story.after) {
    keeping.set({ seen: story.last, newsFrom: story.after });
    shown.news = story;
    if (seen !== undefined && story.steps.length) await startReplay(story.steps, !calm());
  } else if (newsFrom !== undefined) shown.news = await ask("story", { who: where.who, after: newsFrom });
  if (shown.tab !== "play") await loadTab();
}

async function startReplay(steps, playing = false) {
  shown.replay?.stop();
  const showMap = ({ before, resolved = false, arrows }) => {
    const index = arrows.find((each) => each.map !== null)?.map ?? table.map;
    const key = `${index} ${before || JSON.stringify([table.board.version, table.trial, resolved])}`;
    return table.board.maps.length && map.show(key, () => ask("map", { ...table.where, lines: null, map: index, before, resolved }));
  };
  const goBack = map.view.bookmark();
  const ended = async () => {
    shown.replay = null;
    goBack();
    byId("scroll").scrollTop = 0;
    await offerNextPiece();
    await draw();
  };
  table.menu = null;
  shown.replay = new Replay(steps, { map, showMap, busy, ended }, { playing });
  drawFrame();
  await shown.replay.show(0);
}

async function resolveTrial() {
  const { html, steps } = await ask("resolve", table.where);
  await startReplay([...steps, { html: steps.length ? "<p>This is how things would then stand.</p>" : html, arrows: [], before: 0, resolved: true }]);
}

function storyCard(title, story) {
  return el("section", { class: "card", "aria-label": title },
    el("div", { class: "top" }, el("h2", {}, title), story.steps.length > 0 && button("Step through", () => act(() => startReplay(story.steps)))),
    markup(story.html || "<p>Nothing that you could see.</p>"));
}

async function loadTab() {
  const { who } = table.where;
  if (shown.tab === "overview") {
    const { opening, position } = await ask("overview", { who });
    const parts = [opening, position].filter(Boolean);
    fill(byId("overview"), (parts.length ? parts : ["<p>This game has no overview.</p>"]).map((html) => markup(html, { class: "card" })));
  } else if (shown.tab === "history") {
    const { turns } = await ask("turns", { who });
    const at = shown.past ?? turns.length - 1;
    const story = turns.length ? await ask("story", { who, ...turns[at] }) : { html: "", steps: [] };
    const turnTo = (index) => act(() => {
      shown.past = index;
      return loadTab();
    });
    const choices = turns.map(({ turn }, index) => el("option", { value: index, selected: index === at }, turn));
    redraw(byId("history"), [turns, at], () => [
      el("div", { class: "turns" },
        button("‹", () => turnTo(at - 1), { "aria-label": "Earlier turn", disabled: at < 1 }),
        el("select", { "aria-label": "Turn", onchange: ({ target }) => turnTo(Number(target.value)) }, choices),
        button("›", () => turnTo(at + 1), { "aria-label": "Later turn", disabled: at >= turns.length - 1 })),
      storyCard(turns[at]?.turn ?? "So far", story),
    ]);
    shown.pastMap = at < turns.length - 1 && story.began;
  }
}

// Drawing

async function draw() {
  drawFrame();
  if (shown.replay) return;
  const { board } = table;
  drawMenu();
  drawNotices();
  drawCall();
  drawPanels();
  const listed = byId("orders").querySelectorAll("li").length;
  redraw(byId("orders"), [board.draft, board.call, board.sandbox], () => orderList(board, handsOnDraft));
  if (board.draft.entries.length > listed) byId("orders").scrollTop = byId("orders").scrollHeight;
  drawExtras();
  redraw(byId("news"), shown.news, () => shown.news?.html && storyCard("Latest news", shown.news));
  drawActions();
  typed.restore();
  if (board.moment !== shown.moment) byId("scroll").scrollTop = 0;
  shown.moment = board.moment;
  await drawMap();
}

function drawFrame() {
  const { maps, may_type: mayType } = table.board;
  drawMasthead(table.board);
  byId("table").hidden = !maps.length;
  byId("board").classList.toggle("mapless", !maps.length);
  byId("typing").hidden = !mayType;
  // Where there is room, the draft stays in sight below whatever else is open.
  const home = byId(roomy.matches && maps.length ? "pinned" : "unpinned");
  if (byId("draft").parentNode !== home) home.append(byId("draft"));
  byId("pinned").hidden = Boolean(shown.replay) || shown.tab !== "play" || home.id !== "pinned" || !mayType;
  byId("summary").hidden = Boolean(shown.replay) || !byId("pinned").hidden;
  redraw(byId("summary"), table.board.draft, () => summary(table.board.draft, showDraft));
  byId("step").hidden = !shown.replay;
  for (const id of ["play", "overview", "history"]) {
    byId(id).hidden = Boolean(shown.replay) || id !== shown.tab;
    byId(`${id}-tab`).ariaSelected = String(id === shown.tab);
  }
}

async function drawMap() {
  const { board, menu: open, map: index } = table;
  const turnTo = (each) => () => act(async () => {
    Object.assign(table, { map: each, menu: null });
    await table.look();
  });
  redraw(byId("map-tabs"), [board.maps.map(({ title }) => title), index], () => board.maps.length > 1
    && board.maps.map(({ title }, each) => button(title, turnTo(each), { "aria-pressed": String(each === index) })));
  if (!board.maps.length) return;
  const before = shown.tab === "history" && shown.pastMap;
  await map.show(before ? `${index} ${before}` : board.maps[index].key, () => ask("map", { ...table.where, before: before || 0 }));
  const here = (some) => some.filter((each) => (each.map ?? index) === index);
  const spot = pickedSpot();
  map.mark(before ? {} : { arrows: here([...board.arrows, ...(open?.panel.arrows ?? [])]), badges: here(board.badges), lit: table.lit, picked: spot });
  if (!shown.focused) map.reveal(board.focus);
  shown.focused = true;
  if (open && !open.revealed) map.reveal([spot, ...table.lit].map((each) => map.placeOf(each)));
  if (open) open.revealed = true;
  byId("tip").hidden = true;
}

function drawMenu() {
  const { panel, group, among, revealed } = table.menu ?? {};
  const byKeyboard = document.activeElement?.matches(":focus-visible:not(textarea)");
  redraw(byId("menu"), [panel, group, among], () => panel && menu(table.menu, hands));
  if (panel && (!revealed || among)) byId("scroll").scrollTop = 0;
  if (panel && !revealed && byKeyboard && !byId("menu").contains(document.activeElement)) byId("menu").querySelector("h2").focus();
}

function drawNotices() {
  const { board, keeping, lapsed } = table;
  const { header, draft, notices } = board;
  const add = (lines) => board.may_order && (() => hands.rewrite([...table.lines.filter((line) => line !== "pass"), ...lines]));
  const lapsedCard = ([moment, { title, lines }]) => unsent(`These orders for ${title} were not sent, and that call is no longer open.`, lines, {
    use: board.may_order && (() => act(() => table.rewrite([...table.lines, ...lines]).then(() => keeping.keep(moment)))),
    discard: () => act(() => keeping.keep(moment)),
  });
  const welcome = () => {
    keeping.set({ welcomed: true });
    shown.opening = "";
  };
  if (shown.opening && table.undoable.length) welcome(); // It has done its work, and stays under Overview.
  const names = header.winners.join(" and ");
  const result = header.winners.length === 1 ? `${names} wins` : names ? `${names} draw` : "The game is over";
  redraw(byId("notices"), [header.over, lapsed, draft.withdrawn, notices, shown.opening, board.moment], () => [
    header.over && el("section", { class: "card ending", "aria-label": "The result" }, el("h2", {}, result), el("p", {}, header.reason.replace(/\.?$/, "."))),
    lapsed.map(lapsedCard),
    draft.withdrawn && unsent(`Your advance orders were not used. ${draft.withdrawn.why}`, draft.withdrawn.lines, { use: add(draft.withdrawn.lines) }),
    notices.map((text) => el("div", { class: "card lines" }, text)),
    shown.opening && !header.over && el("section", { class: "card opening", "aria-label": "How to play" },
      el("div", { class: "top" }, el("h2", {}, "How to play"), button("Got it", () => act(welcome))), markup(shown.opening)),
  ]);
}

function drawCall() {
  const { call, sheets, sheet, stages, sandbox, header } = table.board;
  const sheetName = (each) => (each.later ? `Ahead: ${each.heading}` : `Now: ${each.heading || "not asked"}`) + (each.answered ? " ✓" : "");
  const choose = (label, choices, change) => el("select", { "aria-label": label, onchange: ({ target }) => act(() => change(target.value)) },
    choices.map(([value, text, selected]) => el("option", { value, selected }, text)));
  const stageButton = (each, at) => button(`${at + 1}. ${each.name}`, () => turnToStage(each), { "aria-pressed": String(each === table.stage) });
  const aheadButton = (each) => button(`Order ahead: ${each.heading}`, () => act(() => table.look({ sheet: each.sheet })));
  const heading = sandbox ? "Sandbox" : call?.heading ?? "Nothing is asked of you now";
  redraw(byId("call"), [call, sheets, sheet, stages, table.board.stage, sandbox, header.over], () => (sheets.length || sandbox) && el("section", { class: "call", "aria-label": "The call" },
    el("div", { class: "top" },
      el("h2", {}, heading),
      sheets.length > 1 && choose("Call to answer", sheets.map((each, at) => [at, sheetName(each), same(each.sheet, sheet)]), (at) => table.look({ sheet: sheets[at].sheet })),
      sandbox && choose("Seat to order", sandbox.seats.map(([seat, name]) => [seat, name, seat === sandbox.acting]), (acting) => table.look({ acting }))),
    sandbox ? el("p", {}, "Give orders for any seat, and see how they would come out. Nothing here is sent.") : call && markup(call.html),
    !call && !sandbox && el("div", { class: "options" }, sheets.filter(({ later }) => later).slice(0, 4).map(aheadButton)),
    call?.later && el("p", { class: "small" }, "This call is still to come. What you send now stays sealed, and saves a wait."),
    stages.length > 1 && el("div", { class: "groups" }, stages.map(stageButton)),
    table.stage?.text && el("p", {}, table.stage.text)));
}

function drawPanels() {
  const { panels, moment } = table.board;
  const holder = byId("panels");
  redraw(holder, [moment, panels.map(({ title }) => title)], () => panels.map(({ title }) => el("section", { class: "card", "aria-label": title })));
  for (const [at, panel] of panels.entries()) redraw(holder.children[at], panel, () => [el("h2", {}, panel.title), panelBody(panel, hands)]);
}

function drawExtras() {
  const { standing, all_orders: all, has_sandbox: hasSandbox, sandbox, files } = table.board;
  const enter = () => act(() => table.enterSandbox());
  const adopt = () => act(() => table.leaveSandbox({ keepingOwn: true }));
  const hasOwn = Boolean(table.trial?.[table.board.seat]?.length);
  redraw(byId("extras"), [standing, all, hasSandbox, !sandbox, hasOwn, files], () => [
    hasOwn && el("p", {}, button("Make my trial orders my draft", adopt)),
    hasSandbox && !sandbox && el("p", {}, button("Try out orders in the sandbox", enter)),
    files && enclosures(files, (change, chosen) => act(() => table.attach(change, chosen).then(showAnswer))),
    standingOrders(standing, (text) => hands.type([`cancel ${text}`])),
    all && el("details", { class: "all" }, el("summary", {}, all.title), panelBody(all, hands)),
  ]);
}

function drawActions() {
  const { board, lines, queue } = table;
  const { call, draft, hand_over: next, sandbox, stages } = board;
  const undo = button("Undo", () => act(() => table.undo()), { disabled: !table.undoable.length, repeats: true });
  const leave = () => act(() => table.leaveSandbox());
  const sent = isSent(draft);
  const nextStage = stages[stages.indexOf(table.stage) + 1];
  const label = shown.sending ? "Sending…" : sent && lines.length ? "✓ Sent" : !lines.length && !sent ? "Withdraw orders" : "Send orders";
  const skips = queue.includes(pickedSpot().piece);
  const state = [board.moment, draft, call, next, sandbox, nextStage?.name, skips, table.undoable.length, shown.sending];
  redraw(byId("actions"), state, () => {
    if (sandbox) return [undo, button("Leave sandbox", leave), button("Resolve", () => act(resolveTrial), { class: "primary" })];
    if (next && sent) return button(next.label, () => handOver(next), { class: "primary" });
    return (call || !sent) && [
      undo,
      skips && button("Skip", hands.close, { "aria-label": "Skip this piece" }),
      call?.may_pass && !lines.length && !nextStage && button("Pass", () => hands.rewrite(["pass"])),
      nextStage && button(`Next: ${nextStage.name}`, () => turnToStage(nextStage), { class: "primary" }),
      (!nextStage || maySend()) && button(nextStage ? "Send" : label, send, {
        id: "send",
        class: nextStage ? null : "primary",
        "aria-disabled": maySend() && !shown.sending ? null : "true", // It can still be pressed, to learn why.
      }),
    ];
  });
}

// Setting up

for (const tab of ["play", "overview", "history"]) {
  byId(`${tab}-tab`).addEventListener("click", () => act(() => {
    shown.replay?.stop();
    Object.assign(shown, { tab, replay: null });
    byId("scroll").scrollTop = 0;
    return loadTab();
  }));
}

const typing = byId("typing");
typing.addEventListener("submit", async (event) => {
  event.preventDefault();
  const text = typing.typed.value;
  if (!text.trim()) return;
  typing.reset();
  await act(async () => {
    const answer = await table.type(text.split(/\r?\n/).map((line) => line.trim())).catch((error) => {
      typing.typed.value ||= text;
      typed.keep(typing);
      throw error;
    });
    showAnswer(answer);
  });
  typing.scrollIntoView({ block: "nearest" });
});
typing.typed.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  typing.requestSubmit();
});

addEventListener("keydown", (event) => {
  if (event.target.matches("input, textarea, select") || byId("answer").open) return;
  if (event.key === "Escape") act(() => (shown.replay ? shown.replay.end() : close()));
  else if (event.key === "z" && (event.ctrlKey || event.metaKey) && !shown.replay) act(() => table.undo());
});

async function poll() {
  if (document.hidden || waiting || !table.board) return;
  const { version } = await ask("version", { who: table.board.who }).catch(() => table.board);
  if (version !== table.board.version) act(() => table.look(table.board.call ? {} : { sheet: null }), { quietly: true });
}

// When one tab hands the keyboard over, the others must put that seat's secrets away too.
const tabs = new BroadcastChannel(location.pathname);
tabs.addEventListener("message", () => {
  document.body.hidden = true;
  setTimeout(() => location.reload(), 500);
});
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
addEventListener("pagehide", () => (document.body.hidden = true));
document.addEventListener("visibilitychange", poll);
roomy.addEventListener("change", () => table.board && drawFrame());
setInterval(poll, POLL);
act(() => table.look());
