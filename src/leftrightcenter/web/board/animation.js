// Dice that tumble, chips that travel, and confetti.

import { byId, el, fill } from "../core/dom.js";
import { chip, die, point } from "./sprites.js";
import { chipsPlaceOf, DICE, POT, placeOf, put } from "./geometry.js";
import { onShown } from "../core/events.js";
import { state, watch } from "../core/state.js";

/** One chip's journey. @typedef {[wire.Transfer[0], wire.Transfer[1]]} Flight */
/** A die, and the seat that it gave a chip to. @typedef {{face: string, toward?: number}} Face */

const DIE_STEP = 13; // from one die to the next, in percent of the board
const SWEEP_MS = 1400;
const MOST_FLIGHTS = 8; // for one transfer, which may be a whole pot
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/** @type {Face[]} */
let lying = [];

export const mayAnimate = () => !stillness.matches && !document.hidden && "animate" in document.body;

/** @param {wire.Event} event @returns {Face[]} */
export function facesOf(event) {
  if (event.type === "threw") return [{ face: String(event.pips) }];
  if (event.type !== "rolled") return [];
  // A roll lists what it passed to the left before what it passed to the right.
  const transfers = event.transfers ?? [];
  const passes = transfers.filter(([from, to]) => from === event.seat && to !== "pot");
  const drawn = transfers.find(([from, , count]) => from === "reserve" && count);
  return [...event.faces].map((face) => {
    const to = { L: passes[0], R: passes[passes.length - 1], C: drawn }[face]?.[1];
    return { face, toward: typeof to === "number" ? to : undefined };
  });
}

/** Point each die at whoever got its chip, wherever on this screen they sit. */
function aim() {
  lying.forEach(({ toward }, index) => {
    if (toward === undefined) return;
    const { x, y } = placeOf(toward);
    const from = DICE.x + DIE_STEP * (index - (lying.length - 1) / 2);
    point(byId("dice").children[index], Math.atan2(y - DICE.y, x - from));
  });
}

watch(() => (state.game ? aim() : showDice([..."LCR"])));

/** Lay dice in the middle; over `ms`, they tumble in from `seat`. @param {(Face | string)[]} faces */
export function showDice(faces, seat = 0, ms = 0) {
  lying = faces.map((face) => (typeof face === "string" ? { face } : face));
  const dice = lying.map(({ face }) => die(face));
  fill(byId("dice"), dice);
  aim();
  if (!ms) return;
  const { x, y } = placeOf(seat);
  const unit = byId("board").clientWidth / 140;
  dice.forEach((node, index) => {
    const angle = (index % 2 ? -1 : 1) * (400 + 70 * index);
    const transform = [
      `translate(${(x - 50) * unit}px, ${(y - 50) * unit}px) rotate(${angle}deg) scale(0.4)`,
      `translate(0, -12%) rotate(${angle / 12}deg) scale(1.2)`,
      "none",
    ];
    node.animate(
      { transform, offset: [0, 0.75, 1] },
      { duration: ms * (0.8 + 0.1 * index), easing: "ease-out" },
    );
  });
}

/** @param {wire.Transfer} transfer @returns {Flight[]} */
const journeys = ([from, to, count]) => Array(Math.min(count, MOST_FLIGHTS)).fill([from, to]);

/** @param {wire.Event} event */
export const flightsOf = (event) => ("transfers" in event ? event.transfers : []).flatMap(journeys);

/** @param {Flight[]} flights @param {number} ms */
export function fly(flights, ms) {
  flights.forEach((flight, index) => {
    const [from, to] = flight.map((place) => (typeof place === "number" ? chipsPlaceOf(place) : POT));
    const node = put(chip(), to);
    const unit = byId("board").clientWidth / 100;
    const away = (/** @type {number} */ part) =>
      `translate(${(from.x - to.x) * unit * part}px, ${(from.y - to.y) * unit * part}px)`;
    byId("flights").append(node);
    const timing = { duration: ms * 0.6, delay: (ms * 0.4 * index) / flights.length, easing: "ease-in-out" };
    node.animate(
      { transform: [away(1), `${away(0.5)} scale(1.6)`, "none"] },
      { ...timing, fill: "backwards" },
    );
    setTimeout(() => node.remove(), ms);
  });
}

onShown((events, timely) => {
  if (!timely || !mayAnimate()) return;
  for (const event of events) {
    if (event.type === "won")
      fly(
        event.pot_winners.flatMap((seat) => journeys(["pot", seat, event.pot])),
        SWEEP_MS,
      );
  }
});

/** @param {number} seat */
export function celebrate(seat) {
  const unit = byId("board").clientWidth / 100;
  const { x, y } = placeOf(seat);
  for (let index = 0; index < 48; index++) {
    const node = put(el("i", { class: "confetti" }), { x, y });
    node.style.background = `hsl(${index * 47}, 90%, 62%)`;
    const [dx, dy] = [5 + Math.random() * 90 - x, Math.random() * 70 - y].map((way) => way * unit);
    const transform = [
      "none",
      `translate(${dx}px, ${dy}px) rotate(400deg)`,
      `translate(${dx}px, ${dy + 25 * unit}px) rotate(900deg)`,
    ];
    byId("flights").append(node);
    node.animate({ transform, opacity: [1, 1, 0] }, { duration: 2400, easing: "ease-out", fill: "forwards" });
    setTimeout(() => node.remove(), 2400);
  }
}
