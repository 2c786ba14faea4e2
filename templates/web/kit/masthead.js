// The top of the board: the seat, the turn, who is awaited, and the resources.
import { byId, el, redraw } from "./dom.js";
import { fact } from "./panels.js";

const TITLE = document.title;

function status({ over, paused, frozen }, yours) {
  if (over) return "The game is over";
  if (paused) return "Paused";
  if (frozen) return "Waiting for the dice";
  return yours ? "Your move" : "";
}

export function drawMasthead({ header, resources }) {
  const phase = header.phase.replace(` in ${header.turn}`, "");
  const others = header.awaited.filter(({ you }) => !you).map(({ name }) => name).join(", ");
  const yours = header.awaited.some(({ you }) => you);
  redraw(byId("when"), header, () => [el("b", {}, header.turn), phase && el("span", {}, phase)]);
  redraw(byId("you"), header, () => header.you && el("span", {}, `as ${header.you}`));
  redraw(byId("awaited"), header, () => [
    status(header, yours) && el("b", {}, status(header, yours)),
    others && el("span", {}, `${yours ? "Also awaited:" : "Waiting for"} ${others}`),
    header.deadline && el("span", {}, `Due ${header.deadline}`),
  ]);
  document.title = `${yours ? "Your move · " : ""}${TITLE}`;
  byId("resources").hidden = !resources.length;
  redraw(byId("resources"), resources, () => resources.map((each) => fact(each, false)));
}
