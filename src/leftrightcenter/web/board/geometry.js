// Who is drawn at the table, and where. Lengths are in percent of the board.

import { mine, players, state } from "../core/state.js";

/** @typedef {{x: number, y: number}} Place */

/**
 * Where things are on a table, for the show.
 * @typedef {object} Layout
 * @property {(seat: number) => Place} seat
 * @property {(seat: number) => Place} chips
 * @property {Place} dice
 * @property {Place} pot
 * @property {number} dieStep from one die to the next, in percent of the table's height
 * @property {() => number} aspect the table's width over its height
 */

// `face` is a picture's width and `letter` a name's size. In a crowd the names need the room that piles would take,
// and in the largest circle there is none for them.
const SCALES = [
  { most: 8, radius: 38, face: 13.4, letter: 3.9, stacks: 2 },
  { most: 12, radius: 39, face: 11.4, letter: 3.4, stacks: 1 },
  { most: 20, radius: 40.5, face: 9, letter: 3, stacks: 0 },
  { most: Number.POSITIVE_INFINITY, radius: 44, face: 6.6, letter: 0, stacks: 0 },
];
// With more seats than this, a board shows a close-up, unless the player asks for the whole circle.
const LEGIBLE = { small: 12, large: 20 };
const STEP = 0.85; // This is the angle between two seats in a close-up, in radians.

/** The names round the board. A finished game keeps its players until the next begins. */
export const seated = () => (state.game ? players() : (state.table?.seats ?? []).map((seat) => seat.name));

export const isCrowded = () => seated().length > LEGIBLE[state.smallBoard ? "small" : "large"];

const isCloseUp = () => isCrowded() && !state.wholeCircle;

export const scale = () => SCALES.filter(({ most }) => isCloseUp() || seated().length <= most)[0];

/** This device's first seat, or -1. */
function ownSeat() {
  const held = mine();
  return seated().findIndex((name) => held.includes(name));
}

/**
 * The angle of each seat that is drawn, clockwise from the bottom, where this device's first seat is.
 * A close-up has that seat and the roller's, each between its neighbours.
 */
export function angles() {
  const count = seated().length;
  const own = ownSeat();
  if (!isCloseUp())
    return new Map(seated().map((_, seat) => [seat, (2 * Math.PI * (seat - Math.max(own, 0))) / count]));
  const roller = state.game?.actor ?? state.game?.winners?.[0] ?? (own < 0 ? count - 1 : own);
  const ahead = ((roller - own + count + 2) % count) - 2;
  /** @param {number} seat @param {number} angle @returns {[number, number][]} */
  const around = (seat, angle) => [-1, 0, 1].map((way) => [(seat + way + count) % count, angle + way * STEP]);
  const near = own >= 0 && ahead <= 2;
  return new Map([...around(roller, near ? ahead * STEP : Math.PI), ...(own < 0 ? [] : around(own, 0))]);
}

/** The runs of seats that a close-up leaves out, each with the angle midway between those that it shows. */
export function gaps(drawn = angles()) {
  const count = seated().length;
  return [...drawn].flatMap(([seat, angle]) => {
    const seats = [];
    let next = (seat + 1) % count;
    for (; !drawn.has(next); next = (next + 1) % count) seats.push(next);
    const turn = ((drawn.get(next) ?? 0) - angle + 4 * Math.PI) % (2 * Math.PI);
    return seats.length ? [{ seats, angle: angle + turn / 2 }] : [];
  });
}

/** @param {number} angle */
export const at = (angle, radius = scale().radius) => ({
  x: 50 - radius * Math.sin(angle),
  y: 50 + radius * Math.cos(angle),
});

/** Where a seat is drawn. One that a close-up leaves out is in the middle of its gap. @param {number} seat */
export function placeOf(seat, radius = scale().radius) {
  const drawn = angles();
  return at(drawn.get(seat) ?? gaps(drawn).find(({ seats }) => seats.includes(seat))?.angle ?? 0, radius);
}

/** @param {number} seat */
export function chipsPlaceOf(seat) {
  const { radius, face, stacks } = scale();
  return placeOf(seat, stacks ? radius - 0.9 * face : radius);
}

/** @type {Layout} */
export const ROUND_TABLE = {
  seat: placeOf,
  chips: chipsPlaceOf,
  dice: { x: 50, y: 42 },
  pot: { x: 50, y: 57 },
  dieStep: 13,
  aspect: () => 1,
};

/** @param {HTMLElement} node @param {Place} place */
export function put(node, { x, y }) {
  node.style.left = `${x}%`;
  node.style.top = `${y}%`;
  return node;
}
