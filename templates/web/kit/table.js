// One seat's place at the table: its draft and its open panel, and the requests that change them.
import { same } from "./dom.js";
import { ask, newMark, Refusal } from "./judge.js";
import { Keeping } from "./keeping.js";
import { isSent, linesOf } from "./orders.js";
import { groupsOf } from "./panels.js";

export class Table {
  board = null; // As the judge last described it.
  menu = null; // { panel, group, among }
  map = 0;
  trial = null; // In the sandbox, each seat's lines.
  undoable = [];
  passedOver = new Set(); // The pieces of a stage's queue that have been offered.

  constructor(changedElsewhere) {
    this.changedElsewhere = changedElsewhere;
  }

  get lines() {
    return linesOf(this.board.draft);
  }

  get where() {
    const { board, map, trial } = this;
    if (!board) return {};
    const { who, sheet, moment, stage, sandbox } = board;
    return { who, sheet, moment, stage, map, lines: this.lines, sandbox: trial, acting: sandbox?.acting ?? "" };
  }

  // Looks at the game afresh, with the draft that the browser has kept for the call.
  async look(changes = {}) {
    const kept = (moment) => this.keeping?.draft(moment);
    const where = { ...this.where, ...changes };
    let board = await ask("look", { ...where, lines: kept(where.moment)?.lines ?? null });
    this.keeping ??= new Keeping(board.who, this.changedElsewhere);
    const hadDraft = kept(board.moment);
    for (const [moment, { once }] of this.keeping.drafts) if (board.marks.includes(once)) this.keeping.keep(moment);
    if (board.moment !== where.moment ? hadDraft || where.stage : hadDraft !== undefined && !kept(board.moment)) {
      const { sheet, moment } = board;
      board = await ask("look", { ...where, sheet, moment, stage: kept(moment)?.stage ?? "", lines: kept(moment)?.lines ?? null });
    }
    if (board.moment !== this.board?.moment) Object.assign(this, { undoable: [], passedOver: new Set() });
    if (board.moment !== this.board?.moment || changes.stage || changes.acting) this.menu = null;
    this.trial = where.sandbox;
    this.#adopt(board);
  }

  #adopt(board) {
    this.board = board;
    this.map = Math.max(0, Math.min(this.map, board.maps.length - 1));
    this.trial = board.sandbox && { ...this.trial, [board.sandbox.acting]: this.lines };
  }

  #changed(board, { undoing = false } = {}) {
    const before = { lines: this.lines, sandbox: this.trial };
    if (board.moment !== this.board.moment) throw new Refusal("That call has closed meanwhile.");
    const sameSeat = board.sandbox?.acting === this.board.sandbox?.acting;
    this.#adopt(board);
    if (!undoing && sameSeat && !same(before.lines, this.lines)) this.undoable.push(before);
    if (this.trial) this.keeping.set({ trial: { [board.header.turn]: this.trial } });
    else this.keepDraft();
  }

  keepDraft(changes = {}) {
    const { moment, draft, call, header, stage } = this.board;
    const old = this.keeping.draft(moment);
    const once = same(old?.lines, this.lines) ? old.once : newMark();
    const title = [call?.heading, header.turn].filter(Boolean).join(", ");
    const fresh = { lines: this.lines, once, title, stage, stamp: old?.stamp ?? draft.stamp, ...changes };
    this.keeping.keep(moment, isSent(draft) ? undefined : fresh);
  }

  // The drafts for calls that can no longer be answered.
  get lapsed() {
    const open = this.board.sheets.map(({ moment }) => moment);
    return this.trial ? [] : this.keeping.drafts.filter(([moment, { lines }]) => !open.includes(moment) && lines.length);
  }

  async rewrite(lines) {
    if (this.trial) this.#changed(await ask("look", { ...this.where, sandbox: { ...this.trial, [this.where.acting]: lines } }));
    else this.#changed(await ask("look", { ...this.where, lines }));
    this.menu = null;
  }

  async undo() {
    const before = this.undoable.pop();
    if (!before) return;
    this.trial = before.sandbox;
    this.#changed(await ask("look", { ...this.where, ...before }), { undoing: true });
    this.menu = null;
    this.passedOver.clear();
  }

  // A form may hold a command, such as a secret. The judge's answer to that is given back.
  async click(path, values = null) {
    const { board, menu: panel, command } = await ask("click", { ...this.where, path, values });
    if (command) return this.#say(command);
    if (board) this.#changed(board);
    const groups = panel ? groupsOf(panel) : [];
    const stays = same(panel?.path, this.menu?.panel.path) && groups.includes(this.menu?.group);
    this.menu = panel && { panel, group: stays ? this.menu.group : groups.length === 1 ? groups[0] : "" };
    this.map = panel?.map ?? this.map;
    return null;
  }

  async #say(typed) {
    const answer = await ask("say", { ...this.where, typed, once: newMark() });
    await this.look();
    return answer;
  }

  // Orders go into the draft. A command goes to the judge at once, and its answer is given back.
  async type(typed) {
    let answer = await ask("click", { ...this.where, typed });
    if (answer.other) {
      await this.look({ sheet: answer.other });
      answer = await ask("click", { ...this.where, typed });
    }
    if (answer.other) throw new Refusal("Those lines are for several calls. Type them for one call at a time.");
    if (answer.command) return this.#say(answer.command);
    this.#changed(answer.board);
    this.menu = null;
    return null;
  }

  async send() {
    if (!this.keeping.draft(this.board.moment)) this.keepDraft();
    const { moment } = this.board;
    const kept = this.keeping.draft(moment);
    if (!kept) return null;
    this.menu = null;
    try {
      const answer = await ask("send", { ...this.where, once: kept.once, stamp: kept.stamp });
      this.keeping.keep(moment);
      return answer;
    } finally {
      await this.look({ sheet: this.keeping.draft(moment) ? this.board.sheet : null });
      if (this.board.moment === moment) this.keepDraft({ stamp: this.board.draft.stamp });
    }
  }

  // The sandbox opens as it was left in this turn, or else with the seat's own draft.
  enterSandbox() {
    const { seat, call, header } = this.board;
    const own = seat && call && !call.later ? { [seat]: this.lines.filter((line) => line !== "pass") } : {};
    return this.look({ sandbox: { ...own, ...this.keeping.all.trial?.[header.turn] }, acting: seat ?? "" });
  }

  async leaveSandbox({ keepingOwn = false } = {}) {
    const own = this.trial[this.board.seat];
    await this.look({ sandbox: null });
    if (keepingOwn && this.board.call) await this.rewrite(own);
  }

  async attach(change, files = []) {
    const answer = await ask("attach", { ...this.where, ...change, once: newMark() }, files);
    await this.look();
    return answer;
  }

  get stage() {
    return this.board.stages.find(({ name }) => name === this.board.stage);
  }

  get queue() {
    return this.stage?.queue.filter((piece) => !this.passedOver.has(piece)) ?? [];
  }

  // The options of the open panel that can be taken on the map.
  get lit() {
    const { panel, group, among } = this.menu ?? {};
    const options = panel ? (among ?? panel.options) : this.board.panels.flatMap((each) => each.options.map((option) => ({ ...option, path: each.path })));
    return options.filter((each) => (each.place || each.piece) && !each.barred && (among || !group || each.group === group));
  }

  litAt({ piece, place }, placeOf) {
    const onPiece = this.lit.filter((each) => piece && each.piece === piece);
    return onPiece.length ? onPiece : this.lit.filter((each) => place && (placeOf(each) === place || each.also_at?.includes(place)));
  }
}
