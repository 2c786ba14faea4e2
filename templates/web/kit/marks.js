// What is drawn over a map: arrows, rings, costs and timers. Points are [x, y] on the map.
import { shape } from "./dom.js";

const apart = (one, other) => Math.hypot(one[0] - other[0], one[1] - other[1]);

function towards(from, to, length) {
  const share = Math.min(length / (apart(from, to) || 1), 0.4);
  return [from[0] + (to[0] - from[0]) * share, from[1] + (to[1] - from[1]) * share];
}

const tagWidth = (text) => 12 + 8.2 * [...text].length;

// Where a town's tag covers least of the `boxes`. Of equal spots, it takes the nearest to the `usual` one.
export function clearSpot(town, usual, text, boxes) {
  const [halfWidth, halfHeight] = [tagWidth(text) / 2, 11];
  const shared = (middle, half, from, to) => Math.max(0, Math.min(middle + half, to) - Math.max(middle - half, from));
  const covered = ([x, y]) =>
    boxes.reduce((sum, box) => sum + shared(x, halfWidth, box.left, box.right) * shared(y, halfHeight, box.top, box.bottom), 0);
  const around = [-1, 0, 1].flatMap((across) => [-1, 0, 1].map((down) => [across, down])).filter(([across, down]) => across || down);
  const spots = [10, 24].flatMap((gap) =>
    around.map(([across, down]) => [town[0] + across * (halfWidth + gap), town[1] + down * (halfHeight + gap)]));
  const cost = (spot) => covered(spot) * 1000 + apart(spot, town) + apart(spot, usual) / 2;
  return covered(usual) ? spots.reduce((best, spot) => (cost(spot) < cost(best) ? spot : best), usual) : usual;
}

export function tag([x, y], text, classes = "") {
  const width = tagWidth(text);
  return shape("g", { class: `tag ${classes}`, transform: `translate(${x} ${y})` },
    shape("rect", { x: -width / 2, y: -10.5, width, height: 21, rx: 10.5 }),
    shape("text", { y: 5.4 }, text));
}

export function timer([x, y], { text, tone, share }) {
  if (share === null) return tag([x, y], text, tone);
  return shape("g", { class: `tag ${tone}`, transform: `translate(${x} ${y})` },
    shape("circle", { r: 14 }),
    shape("circle", { class: "dial", r: 12, pathLength: 1, "stroke-dasharray": `${share} 1`, transform: "rotate(-90)" }),
    shape("text", { y: 5.4 }, text));
}

function line(points, kind, gap, short = gap) {
  const tip = towards(points.at(-1), points.at(-2), short);
  const tail = towards(points[0], points[1], gap * 0.6);
  const neck = towards(tip, points.at(-2), 17);
  const [dx, dy] = [(tip[0] - neck[0]) * 0.62, (tip[1] - neck[1]) * 0.62];
  const d = `M${[tail, ...points.slice(1, -1), neck].join(" ")}`;
  const head = kind === "support" || kind === "convoy"
    ? shape("circle", { class: "head", cx: neck[0], cy: neck[1], r: 6.5 })
    : shape("path", { class: "head", d: `M${tip} ${[neck[0] - dy, neck[1] + dx]} ${[neck[0] + dy, neck[1] - dx]}Z` });
  return [shape("path", { class: "casing", d }), shape("path", { class: "shaft", d }), head];
}

function ring([x, y], kind, radius) {
  const reach = radius * 0.7;
  const d = kind === "remove"
    ? `M${x - reach},${y - reach}l${2 * reach},${2 * reach}m0,${-2 * reach}l${-2 * reach},${2 * reach}`
    : `M${x - radius},${y}a${radius},${radius} 0 1 0 ${2 * radius},0a${radius},${radius} 0 1 0 ${-2 * radius},0`;
  return [shape("path", { class: "casing", d }), shape("path", { class: "shaft", d })];
}

// Help for a move ends halfway along that move, which is drawn thinly in case it has no arrow of its own.
function help([helper, from, to], kind, radius) {
  const middle = from.map((part, axis) => (part + to[axis]) / 2);
  const d = `M${towards(from, to, radius * 0.5)} ${towards(to, from, radius * 0.8)}`;
  return [shape("path", { class: "helped", d }), line([helper, towards(middle, helper, -17)], kind, radius * 0.8, 0)];
}

// `radius` is about that of a counter.
export function arrow(points, { kind = "move", text = "", failed = false }, radius) {
  const path = points.filter((point, index) => !index || apart(point, points[index - 1]) > 0);
  const [x, y] = path.at(-1);
  return shape("g", { class: `arrow ${kind}${failed ? " failed" : ""}` },
    path.length === 3 && (kind === "support" || kind === "convoy") ? help(path, kind, radius) : path.length > 1 ? line(path, kind, radius * 0.8) : ring(path[0], kind, radius),
    text && tag([x, y - radius - 4], text, kind));
}
