// Dice that tumble, chips that travel, and confetti.

import { byId, el, prefersStillness } from "../core/dom.js";
import { chipsPlaceOf, placeOf, POT, put } from "./geometry.js";
import { chip } from "./sprites.js";

/** One chip's journey. @typedef {[wire.Transfer[0], wire.Transfer[1]]} Flight */

const SWEEP_MS = 1400;
const MOST_FLIGHTS = 8; // This limits one transfer, which may be a whole pot.

export const mayAnimate = () => !prefersStillness() && !document.hidden && "animate" in document.body;

/** Let the dice on the board tumble in from a seat. @param {number} seat @param {number} ms */
export function tumble(seat, ms) {
  const { x, y } = placeOf(seat);
  const unit = byId("board").clientWidth / 140;
  [...byId("dice").children].forEach((node, index) => {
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

/** Fly the pot to whoever won it. @param {wire.Won} won */
export const sweepPot = ({ pot_winners, pot }) =>
  fly(
    pot_winners.flatMap((seat) => journeys(["pot", seat, pot])),
    SWEEP_MS,
  );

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
