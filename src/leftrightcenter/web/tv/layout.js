// Where the television puts its seats: a few round an oval table, and a crowd on cards round the edge of the screen.
// Lengths are in percent of the screen.

import { isRunning, players, seatNames } from "../core/state.js";

const MOST_AT_OVAL = 8;
const OVAL = { x: 50, y: 48.5, across: 41, down: 31.5 };
const TALLEST_CARD = 9;

/** The names round the table: those of the game under way, or else those of the next. */
export const circle = () => (isRunning() ? players() : seatNames());

export const isCrowd = () => circle().length > MOST_AT_OVAL;

/** How many of a crowd's cards go along the top, the right, the bottom and the left, and the size of one. @param {number} count */
export function cards(count) {
  const along = count <= 30 ? 5 : 6;
  const bottom = Math.min(along, count - along);
  const right = Math.ceil((count - along - bottom) / 2);
  const [width, height] = [100 / along, Math.min(100 / (right + 2), TALLEST_CARD)];
  return { top: along, right, bottom, left: count - along - bottom - right, width, height };
}

/** The oval is fuller than an ellipse, which leaves more room in its middle. @param {number} part */
const bulge = (part) => Math.sign(part) * Math.abs(part) ** 0.75;

/** Seats go clockwise, so that a player's left is where it would be at a real table. @param {number} seat */
function placeOf(seat) {
  const count = circle().length;
  if (count <= MOST_AT_OVAL) {
    const angle = (2 * Math.PI * (seat + 0.5)) / count;
    return {
      x: OVAL.x - OVAL.across * bulge(Math.sin(angle)),
      y: OVAL.y + OVAL.down * bulge(Math.cos(angle)),
    };
  }
  const { top, right, bottom, left, width, height } = cards(count);
  const across = (/** @type {number} */ n, /** @type {number} */ of) => (100 * (n + 0.5)) / of;
  const down = (/** @type {number} */ n, /** @type {number} */ of) =>
    height + ((100 - 2 * height) * (n + 0.5)) / of;
  if (seat < top) return { x: across(seat, top), y: height / 2 };
  if (seat < top + right) return { x: 100 - width / 2, y: down(seat - top, right) };
  if (seat < count - left) return { x: 100 - across(seat - top - right, bottom), y: 100 - height / 2 };
  return { x: width / 2, y: 100 - down(seat - (count - left), left) };
}

/** tv.css puts the dice and the pot at these places. @type {import("../board/geometry.js").Layout} */
export const TELEVISION = {
  seat: placeOf,
  chips: placeOf,
  dice: () => ({ x: 50, y: 43 }),
  pot: () => ({ x: 50, y: 57 }),
  em: () => ({ x: 4 / screenAspect.value, y: 4 }),
};

/** Reading the window's size lays the page out, so tv/seats.js notes it only when it changes. */
export const screenAspect = { value: 16 / 9 };
