// A map that pans and zooms by mouse, touch and keyboard, with a minimap.
// This is no module, because the casebook opens from disk, where a browser refuses modules.
//
//   const map = new PanZoom(frame);              // an element with a height and an aria-label
//   map.show(picture, width, height, address);   // an <img> or <svg>; the address of an image for the minimap
//
// The frame gets a "tap" event, whose detail has x and y on the picture and the element that was hit.
"use strict";

globalThis.PanZoom = class PanZoom {
  static SLOP = 7; // A pointer that strays less than this many pixels has tapped.
  static DOUBLE_TAP = { milliseconds: 500, pixels: 12 };
  static MOST = 4;
  static KEYS = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

  #pointers = new Map();
  #hit = null;
  #lastTap = null;
  #fitted = true;
  #miniAddress = "";

  // With `wheelScrolls`, a plain wheel is left to the page, and the map zooms only while Ctrl is held.
  constructor(frame, { wheelScrolls = false } = {}) {
    Object.assign(this, { frame, picture: null, width: 0, height: 0, x: 0, y: 0, scale: 1 });
    frame.classList.add("panzoom");
    frame.tabIndex = 0;
    frame.setAttribute("role", "group");
    this.#addTools();
    this.#addMinimap();
    frame.addEventListener("pointerdown", (event) => this.#press(event));
    frame.addEventListener("pointermove", (event) => this.#drag(event));
    frame.addEventListener("pointerup", (event) => this.#release(event));
    frame.addEventListener("pointercancel", (event) => this.#release(event));
    addEventListener("pointerdown", ({ target }) => {
      if (!frame.contains(target)) this.#lastTap = null;
    }, true);
    frame.addEventListener("dragstart", (event) => event.preventDefault());
    frame.addEventListener("keydown", (event) => this.#key(event));
    frame.addEventListener("wheel", (event) => {
      if (wheelScrolls && !event.ctrlKey) return;
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
      this.zoom(Math.exp(-Math.max(-60, Math.min(60, pixels)) * (event.ctrlKey ? 0.01 : 0.004)), this.#inFrame(event));
    }, { passive: false });
    new ResizeObserver(() => (this.#fitted ? this.fit() : this.#draw())).observe(frame);
  }

  // A picture of the same size as the last keeps the view.
  show(picture, width, height, address) {
    const same = Math.abs(width - this.width) < 1 && Math.abs(height - this.height) < 1;
    if (picture !== this.picture) {
      this.picture?.remove();
      this.frame.prepend(picture);
    }
    Object.assign(this, { picture, width, height });
    picture.classList.add("panzoom-sheet");
    Object.assign(picture.style, { width: `${width}px`, height: `${height}px` });
    this.address = address;
    if (same) this.#draw();
    else this.fit();
  }

  get least() {
    return Math.min(this.frame.clientWidth / this.width, this.frame.clientHeight / this.height);
  }

  fit() {
    this.scale = 0;
    this.#draw();
  }

  zoom(factor, [x, y] = [this.frame.clientWidth / 2, this.frame.clientHeight / 2]) {
    const scale = this.#allowed(this.scale * factor);
    this.x = x - ((x - this.x) * scale) / this.scale;
    this.y = y - ((y - this.y) * scale) / this.scale;
    this.scale = scale;
    this.#draw();
  }

  centre(x, y, scale = this.scale) {
    this.scale = this.#allowed(scale);
    this.x = this.frame.clientWidth / 2 - x * this.scale;
    this.y = this.frame.clientHeight / 2 - y * this.scale;
    this.#draw();
  }

  // Brings some points into sight, as near to `scale` as they allow. It leaves a view that will do as it is.
  reveal(points, scale = 0, margin = 40) {
    if (!points.length || !this.picture) return;
    const [xs, ys] = [points.map(([x]) => x), points.map(([, y]) => y)];
    const [left, right, top, foot] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
    const { clientWidth: across, clientHeight: down } = this.frame;
    const room = Math.min(across / (right - left + 2 * margin), down / (foot - top + 2 * margin));
    const wanted = Math.min(Math.max(this.scale, scale), room);
    const inSight = points.every(([x, y]) => {
      const [atX, atY] = [this.x + x * this.scale, this.y + y * this.scale];
      return Math.min(atX, across - atX, atY, down - atY) > Math.min(across, down) / 12;
    });
    if (!inSight || wanted > this.scale * 1.15) this.centre((left + right) / 2, (top + foot) / 2, wanted);
  }

  // Gives a function that brings the present view back.
  bookmark() {
    const { x, y, scale, width } = this;
    return () => {
      if (width === this.width) Object.assign(this, { x, y, scale }).#draw();
    };
  }

  onPicture(event) {
    const [x, y] = this.#inFrame(event);
    return { x: (x - this.x) / this.scale, y: (y - this.y) / this.scale };
  }

  #allowed(scale) {
    return Math.max(this.least, Math.min(scale, Math.max(PanZoom.MOST, this.least)));
  }

  #inFrame(event) {
    const box = this.frame.getBoundingClientRect();
    return [event.clientX - box.left, event.clientY - box.top];
  }

  #draw() {
    const { clientWidth: across, clientHeight: down } = this.frame;
    if (!this.picture || !across || !down) return;
    this.scale = this.#allowed(this.scale);
    this.#fitted = this.scale <= this.least * 1.001;
    // A little slack lets a corner be pulled out from under the buttons and the minimap.
    const slack = this.#fitted ? 0 : 90;
    const kept = (at, size, room) => (size <= room ? (room - size) / 2 : Math.min(slack, Math.max(room - size - slack, at)));
    const [width, height] = [this.width * this.scale, this.height * this.scale];
    [this.x, this.y] = [kept(this.x, width, across), kept(this.y, height, down)];
    this.picture.style.transform = `translate(${this.x}px, ${this.y}px) scale(${this.scale})`;
    this.mini.hidden = this.#fitted || !this.address;
    const [image, box] = this.mini.children;
    if (!this.mini.hidden && this.#miniAddress !== this.address) {
      this.#miniAddress = this.address;
      setTimeout(() => image.setAttribute("src", this.#miniAddress), 60); // The map itself is drawn first.
    }
    this.mini.style.aspectRatio = `${this.width} / ${this.height}`;
    const share = (part, whole) => `${(100 * part) / whole}%`;
    Object.assign(box.style, {
      left: share(-this.x, width), top: share(-this.y, height), width: share(across, width), height: share(down, height),
    });
  }

  #addTools() {
    const tools = Object.assign(document.createElement("div"), { className: "panzoom-tools" });
    const actions = [["+", "Zoom in", () => this.zoom(1.5)], ["−", "Zoom out", () => this.zoom(1 / 1.5)], ["▣", "Whole map", () => this.fit()]];
    for (const [textContent, title, onclick] of actions) {
      const button = Object.assign(document.createElement("button"), { type: "button", textContent, title, onclick });
      button.setAttribute("aria-label", title);
      tools.append(button);
    }
    this.tools = tools;
    this.frame.append(tools);
  }

  #addMinimap() {
    const mini = Object.assign(document.createElement("div"), { className: "panzoom-mini", hidden: true });
    mini.append(Object.assign(document.createElement("img"), { alt: "" }), document.createElement("div"));
    const follow = (event) => {
      const box = mini.getBoundingClientRect();
      this.centre(((event.clientX - box.left) / box.width) * this.width, ((event.clientY - box.top) / box.height) * this.height);
    };
    mini.addEventListener("pointerdown", (event) => {
      mini.setPointerCapture(event.pointerId);
      follow(event);
    });
    mini.addEventListener("pointermove", (event) => mini.hasPointerCapture(event.pointerId) && follow(event));
    this.mini = mini;
    this.frame.append(mini);
  }

  #press(event) {
    if (event.button || event.target.closest("button, .panzoom-mini")) return;
    this.#pointers.set(event.pointerId, this.#inFrame(event));
    this.#hit = this.#pointers.size === 1 ? event.target : null;
    this.frame.setPointerCapture(event.pointerId);
  }

  #drag(event) {
    const [was, now] = [this.#pointers.get(event.pointerId), this.#inFrame(event)];
    const apart = (one, other) => Math.hypot(one[0] - other[0], one[1] - other[1]);
    if (!was || (this.#hit && apart(was, now) < PanZoom.SLOP)) return;
    this.#hit = null;
    this.frame.classList.add("panning");
    this.#pointers.set(event.pointerId, now);
    this.x += (now[0] - was[0]) / this.#pointers.size;
    this.y += (now[1] - was[1]) / this.#pointers.size;
    const other = [...this.#pointers.values()].find((point) => point !== now);
    if (other) this.zoom(apart(now, other) / Math.max(1, apart(was, other)), [(now[0] + other[0]) / 2, (now[1] + other[1]) / 2]);
    else this.#draw();
  }

  #release(event) {
    if (!this.#pointers.delete(event.pointerId)) return;
    if (!this.#pointers.size) this.frame.classList.remove("panning");
    if (this.#hit && event.type === "pointerup" && !this.#repeatsLastTap(event)) {
      this.frame.dispatchEvent(new CustomEvent("tap", { detail: { ...this.onPicture(event), target: this.#hit } }));
    }
    this.#hit = null;
  }

  // The second half of a double tap is ignored, since by then the same spot may stand for another order.
  #repeatsLastTap(event) {
    const [last, { milliseconds, pixels }] = [this.#lastTap, PanZoom.DOUBLE_TAP];
    this.#lastTap = event;
    return last && event.timeStamp - last.timeStamp < milliseconds && Math.hypot(event.clientX - last.clientX, event.clientY - last.clientY) < pixels;
  }

  #key(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const step = PanZoom.KEYS[event.key];
    if (step) {
      this.x += step[0] * 60;
      this.y += step[1] * 60;
      this.#draw();
    } else if (event.key === "+" || event.key === "=") this.zoom(1.3);
    else if (event.key === "-") this.zoom(1 / 1.3);
    else if (event.key === "0") this.fit();
    else return;
    event.preventDefault();
  }
};
