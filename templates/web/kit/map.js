// The map on the board: the judge's SVG, with places that can be picked and marks drawn over it.
import { byId, calm, el, fill, markup, shape } from "./dom.js";
import { arrow, clearSpot, tag, timer } from "./marks.js";

const READABLE = { least: 0.5, small: 0.62, large: 0.95 }; // The scale at which counters can be read and hit, by the frame's size.
const LARGE = 200_000; // Characters of SVG.
const VAST = 2500; // Its width.
const KEPT_MAPS = 12;

export class MapView {
  #known = new Map();
  #wanted = "";
  places = {};
  pieces = {};

  // `picked` and `pointed` get { piece, place }, either of which may be missing.
  constructor({ picked, pointed }) {
    this.frame = byId("map");
    this.view = new globalThis.PanZoom(this.frame);
    byId("map-tools").append(this.view.tools);
    this.sheet = el("div");
    this.frame.addEventListener("tap", ({ detail }) => picked(this.#spot(detail.target, detail)));
    this.frame.addEventListener("pointermove", (event) => {
      if (event.pointerType === "mouse" && !this.frame.matches(".panning")) pointed(this.spotAt(event));
    });
    this.frame.addEventListener("pointerleave", () => pointed({}));
    byId("find").addEventListener("submit", (event) => event.preventDefault());
    byId("find").addEventListener("change", ({ target }) => {
      const spot = this.#find(target.value);
      if (!spot) return;
      target.value = "";
      this.reveal([spot.place]);
      picked(spot);
    });
  }

  async show(key, load) {
    this.#wanted = key;
    if (!this.#known.has(key)) this.#known.set(key, await load());
    if (this.#wanted !== key || this.key === key) return;
    const drawn = this.#known.get(key);
    if (this.#known.size > KEPT_MAPS) this.#known.delete(this.#known.keys().next().value);
    Object.assign(this, { key, places: drawn.places, pieces: drawn.pieces, isGrid: drawn.tile > 0, radius: drawn.tile * 0.42 || 20 });
    this.sheet.innerHTML = drawn.svg;
    this.svg = this.sheet.querySelector("svg");
    this.svg.ariaHidden = "true";
    this.layers = Object.fromEntries(["places", "lit", "arrows", "moving", "tags", "route"].map((name) => [name, shape("g", { class: name })]));
    const { places, lit, ...above } = this.layers;
    this.svg.querySelector(".over")?.before(places, lit);
    this.svg.append(...Object.values(above));
    const points = ([, one], [, other]) => !one.outline - !other.outline; // They lie over the areas.
    fill(places, Object.entries(this.places).sort(points).map(([id]) => this.#outline(id, { "data-place": id })));
    const box = this.svg.viewBox.baseVal;
    const [width, height] = box?.width ? [box.width, box.height] : [this.svg.width.baseVal.value, this.svg.height.baseVal.value];
    // A large map's minimap shows only its ground, since its names would be slow to draw and too small to read.
    this.isVast = width > VAST;
    const small = drawn.svg.length > LARGE ? drawn.svg.replace(/<g class="over">.*/s, "</svg>") : drawn.svg;
    this.view.show(this.sheet, width, height, `data:image/svg+xml,${encodeURIComponent(small)}`);
    this.#showKey(drawn);
  }

  #showKey({ keys, notes }) {
    byId("legend").hidden = !keys.length;
    const entries = keys.map(([picture, name]) => el("li", {}, markup(picture, { "aria-hidden": "true" }), name));
    fill(byId("legend").lastElementChild, el("ul", {}, entries), notes.map((note) => el("p", { class: "small" }, note)));
    const names = [...Object.values(this.pieces), ...Object.values(this.places)].map(({ name }) => name);
    byId("find").hidden = !names.length;
    fill(byId("findable"), [...new Set(names)].map((value) => el("option", { value })));
  }

  #find(typed) {
    const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().trim();
    const spots = [
      ...Object.entries(this.pieces).map(([piece, { name, place }]) => ({ piece, place, names: [name, piece] })),
      ...Object.entries(this.places).map(([place, { name }]) => ({ place, names: [name, place] })),
    ];
    const having = (test) => spots.find(({ names }) => names.map(plain).some(test));
    const wanted = plain(typed);
    return wanted && (having((name) => name === wanted) ?? having((name) => name.includes(wanted)));
  }

  #outline(place, attributes) {
    const { outline, at: [cx, cy] } = this.places[place];
    return outline ? shape("path", { d: outline, ...attributes }) : shape("circle", { cx, cy, r: 17, ...attributes });
  }

  spotAt(event) {
    const target = document.elementFromPoint(event.clientX, event.clientY);
    return this.sheet.contains(target) ? this.#spot(target, this.view.onPicture(event)) : {};
  }

  #spot(target, { x, y }) {
    const piece = target.closest("[data-piece]")?.dataset.piece;
    if (piece) return { piece, place: this.pieces[piece]?.place };
    const area = target.closest("path[data-place]")?.dataset.place;
    const distance = (id) => Math.hypot(this.places[id].at[0] - x, this.places[id].at[1] - y);
    const near = Object.keys(this.places).filter((id) => !this.places[id].outline && distance(id) < 42);
    return { place: area ?? near.sort((one, other) => distance(one) - distance(other))[0] };
  }

  placeOf({ place, piece }) {
    const found = place || this.pieces[piece]?.place;
    return found in this.places ? found : undefined;
  }

  #points(places) {
    return places.length && places.every((place) => place in this.places) ? places.map((place) => this.places[place].at) : null;
  }

  #arrows(arrows) {
    return arrows.map((each) => this.#points(each.places) && arrow(this.#points(each.places), each, this.radius));
  }

  #takenBoxes() {
    const toMap = this.svg.getScreenCTM()?.inverse();
    return [...this.svg.querySelectorAll(".over [data-piece], .over text")].map((node) => {
      const { left, top, right, bottom } = node.getBoundingClientRect();
      const [from, to] = [new DOMPoint(left, top), new DOMPoint(right, bottom)].map((corner) => corner.matrixTransform(toMap));
      return { left: from.x, top: from.y, right: to.x, bottom: to.y };
    });
  }

  // `lit` are options, and `picked` is the piece or place whose panel is open.
  mark({ arrows = [], badges = [], lit = [], picked = {} }) {
    if (!this.svg) return;
    const firsts = new Map(lit.map((option) => [this.placeOf(option), option]).reverse());
    firsts.delete(undefined);
    const home = this.placeOf(picked);
    fill(this.layers.lit,
      [...firsts].map(([place, { kind }]) => this.#outline(place, { class: kind, "data-lit": place })),
      home && this.#outline(home, { class: "picked" }));
    fill(this.layers.arrows, this.#arrows(arrows));
    let taken;
    // The tag of a tile or an area must stay inside it. A town's gives way to the counters and names around it.
    const beside = (place, dx, dy, text) => {
      const { at, outline } = this.places[place];
      const usual = at.map((part, axis) => part + [dx, dy][axis] * this.radius);
      if (outline) return usual;
      taken ??= this.#takenBoxes();
      return clearSpot(at, usual, text, taken);
    };
    // On a map of towns, a cost that every move shares would only hide their names.
    const movesDiffer = this.isGrid || new Set(lit.filter(({ kind }) => kind === "move").map(({ cost }) => cost)).size > 1;
    const tells = (cost, kind) => cost && cost.length < 12 && (kind !== "move" || movesDiffer);
    fill(this.layers.tags,
      badges.filter(({ place }) => place in this.places).map((badge) => timer(beside(badge.place, 0.75, -0.75, badge.text), badge)),
      [...firsts].map(([place, { cost, kind }]) => tells(cost, kind) && tag(beside(place, 0, this.places[place].outline ? 0.72 : 1.2, cost), cost, kind)));
    for (const counter of this.svg.querySelectorAll(".over [data-piece]")) {
      const { piece } = counter.dataset;
      counter.classList.toggle("picked", piece === picked.piece || lit.some((option) => option.piece === piece));
      counter.classList.remove("gone");
    }
    fill(this.layers.moving);
    this.route(null);
  }

  route(option) {
    if (this.svg) fill(this.layers.route, option?.route && this.#arrows([{ places: option.route, kind: option.kind }]));
  }

  reveal(places) {
    const scale = this.frame.clientWidth > 700 && !this.isGrid ? READABLE.large : READABLE.small;
    const points = places.filter((place) => place in this.places).map((place) => this.places[place].at);
    this.view.reveal(points, scale);
    // A vast map cannot be read from far off, so it then shows only the surroundings of the first place.
    if (this.isVast && points.length && this.view.scale < READABLE.least) this.view.centre(...points[0], READABLE.least);
  }

  // Puts the counters where `earlier` arrows have left them, and sends them along the `present` ones.
  travel(earlier, present) {
    const lasts = new Map([...earlier, ...present].filter(({ piece, failed }) => piece && !failed).map((each) => [each.piece, each]));
    for (const counter of this.svg?.querySelectorAll(".over [data-piece]") ?? []) {
      const last = lasts.get(counter.dataset.piece);
      if (!last) continue;
      const [x, y] = this.places[this.pieces[last.piece]?.place]?.at ?? [0, 0];
      const stops = (this.#points(last.places) ?? [[x, y]]).map(([atX, atY]) => ({ transform: `translate(${atX - x}px, ${atY - y}px)` }));
      const { a, b, c, d, e, f } = this.svg.getScreenCTM().inverse().multiply(counter.getScreenCTM());
      const copy = shape("g", {}, shape("g", { transform: `matrix(${[a, b, c, d, e, f]})` }, counter.cloneNode(true)));
      const end = last.kind === "remove" ? { ...stops.at(-1), opacity: 0 } : stops.at(-1);
      counter.classList.add("gone");
      Object.assign(copy.style, end);
      this.layers.moving.append(copy);
      const frames = last.kind === "remove" ? [{ opacity: 1 }, { opacity: 0 }] : stops;
      if (present.includes(last) && !calm()) copy.animate(frames, { duration: 700, easing: "ease-in-out" });
    }
  }
}
