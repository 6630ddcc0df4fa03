// What moves over the table: thrown dice, chips and confetti. With reduced motion, none of it does.
//
// Nothing here measures the page. The layout knows the size of 1em, so a distance follows from it.

import { put } from "../board/geometry.js";
import { byId, el, prefersStillness } from "../core/dom.js";

/** @typedef {import("../board/geometry.js").Layout} Layout */
/** @typedef {import("../board/geometry.js").Place} Place */
/** @typedef {import("../core/state.js").Flight} Flight */

const CONFETTI_MS = 2400;

const mayAnimate = () => !prefersStillness() && !document.hidden;

/** The transform that moves a thing at `place` this `part` of the way to `other`. @param {Layout} layout @param {Place} place @param {Place} other */
const towards = (layout, place, other, part = 1) =>
  `translate(${((other.x - place.x) * part) / layout.em().x}em, ${((other.y - place.y) * part) / layout.em().y}em)`;

/** @param {HTMLElement} node @param {Place} place @param {PropertyIndexedKeyframes} frames @param {KeyframeAnimationOptions & {duration: number}} timing */
function launch(node, place, frames, timing) {
  if (!mayAnimate() || !timing.duration) return;
  byId("flights").append(put(node, place));
  node.animate(frames, { easing: "ease-in-out", fill: "both", ...timing }).onfinish = () => node.remove();
}

/** Throw the dice in from a seat. @param {Layout} layout @param {number} seat @param {number} ms */
export function toss(layout, seat, ms) {
  const transform = [`${towards(layout, layout.dice(), layout.seat(seat), 0.6)} scale(0.4)`, "none"];
  if (mayAnimate()) byId("dice").animate({ transform }, { duration: ms * 0.7, easing: "ease-out" });
}

/** @param {Layout} layout @param {Flight} flight @param {number} ms */
export function fly(layout, flight, ms, delay = 0) {
  const [from, to] = [flight[0], flight[1]].map((end) =>
    typeof end === "number" ? layout.chips(end) : layout.pot(),
  );
  const transform = [towards(layout, to, from), `${towards(layout, to, from, 0.5)} scale(1.7)`, "none"];
  launch(el("i", { class: "chip" }), to, { transform }, { duration: ms, delay });
}

/** A dot: a chip lifts off its pile, and is put back with a tick. @param {Layout} layout @param {number} seat @param {number} ms */
export function keep(layout, seat, ms) {
  const lifted = "translateY(-1.1em) scale(1.45)";
  const transform = ["scale(0.7)", lifted, lifted, "scale(0.7)"];
  launch(el("i", { class: "chip kept" }), layout.chips(seat), { transform }, { duration: ms });
}

/** Let a count jump as a chip arrives. @param {Flight[1]} place */
export function tick(place) {
  const count = document.querySelector(place === "pot" ? "#pot b" : `[data-seat="${place}"] .count`);
  if (mayAnimate())
    count?.animate({ transform: ["scale(1.7)", "none"] }, { duration: 260, easing: "ease-out" });
}

/** @param {Layout} layout @param {Place} place @param {boolean} ours is whether this screen's own player has won */
export function celebrate(layout, place, ours) {
  for (let index = 0; index < (ours ? 40 : 12); index++) {
    const node = el("i", { class: "confetti" });
    node.style.background = `hsl(${index * 47}, 90%, 62%)`;
    const top = { x: 5 + Math.random() * 90, y: Math.random() * 70 };
    const [rise, fall] = [top, { ...top, y: top.y + 25 }].map((end) =>
      towards(layout, place, end, ours ? 1 : 0.4),
    );
    const transform = ["none", `${rise} rotate(400deg)`, `${fall} rotate(900deg)`];
    launch(node, place, { transform, opacity: [1, 1, 0] }, { duration: CONFETTI_MS, easing: "ease-out" });
  }
}
