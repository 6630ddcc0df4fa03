// Who is drawn at the table, where and how large. The table takes the shape of the board, with round ends.

import { isRunning, mine, players, seatNames, state } from "../core/state.js";

/** A point, in percent of the board's width and height. @typedef {{x: number, y: number}} Place */

/**
 * Where things are on a table, for the show.
 * @typedef {object} Layout
 * @property {(seat: number) => Place} seat
 * @property {(seat: number) => Place} chips
 * @property {() => Place} dice
 * @property {() => Place} pot
 * @property {() => Place} em the size of 1em, in percent of the width and of the height
 */

// These lengths are in pixels.
const NAMED_SPACING = 44; // Seats that are closer together have no room for names.
const TABLET = 520;
const LETTER = { least: 11, most: 20 };

const STEP = 0.85; // This is the angle between two seats in a close-up, in radians.
const IN_CLOSE_UP = 7;
const QUARTER = Math.PI / 2;
const PILE = 0.8; // A pile lies this many pictures' widths from its seat.

/** The names round the board. A finished game keeps its players until the next begins. */
export const seated = () => (state.game ? players() : seatNames());

/** About how far apart so many seats are. @param {number} count */
function spacing(count) {
  const { width, height } = state.board;
  return (2 * Math.abs(width - height) + 0.76 * Math.PI * Math.min(width, height)) / count;
}

export const isCrowded = () => seated().length > 12 && spacing(seated().length) < NAMED_SPACING;

const isCloseUp = () => isCrowded() && isRunning() && !state.wholeCircle;

/** A tablet that a family shares lies flat between them, so everything on it faces its seat. */
export const isFlat = () =>
  state.together &&
  Math.min(state.board.width, state.board.height) >= TABLET &&
  matchMedia("(pointer: coarse)").matches;

/**
 * The sizes, in pixels. `face` is a picture's width, `letter` a name's size and `em` that of the middle. The seats lie
 * on a ring that reaches `across` and `down` from the centre.
 */
export function scale() {
  const { width, height } = state.board;
  const [short, apart] = [Math.min(width, height), spacing(isCloseUp() ? IN_CLOSE_UP : seated().length)];
  const named = apart >= NAMED_SPACING || seated().length <= 12;
  const face = Math.min(short * 0.15, apart * (named ? 0.6 : 0.8));
  const letter = named ? Math.min(Math.max(face * 0.26, LETTER.least), LETTER.most) : 0;
  const stacks = apart > 2.2 * face ? 2 : apart > 1.7 * face ? 1 : 0;
  const rim = Math.max(1.5 * letter + 3, short * 0.04);
  const [across, down] = [(width - face) / 2 - (isFlat() ? rim : short * 0.04), (height - face) / 2 - rim];
  const reach = face * (stacks ? PILE + 0.25 : 0.6);
  const em = Math.min(short * (isFlat() ? 0.04 : 0.06), (across - reach) / 4.6, (down - reach) / 4.9);
  return { face, letter, stacks, apart, across, down, em: Math.max(em, short * 0.03) };
}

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
  const roller = state.game?.actor ?? 0;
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

/**
 * The place at this part of the way round the ring, given as an angle, and the direction in which it faces outward.
 * The ring is four straight sides, two of them of no length, with a quarter of a circle after each.
 * @param {number} angle @param {number} inward in pixels
 */
export function at(angle, inward = 0) {
  const { across, down } = scale();
  const radius = Math.max(Math.min(across, down), 1);
  const halves = [across - radius, down - radius].map((half) => Math.max(half, 0));
  const length = 4 * (halves[0] + halves[1] + QUARTER * radius);
  let left = ((((angle / (4 * QUARTER)) % 1) + 1) % 1) * length + halves[0];
  let side = 0;
  for (; left > 2 * halves[side % 2] + QUARTER * radius; side++)
    left -= 2 * halves[side % 2] + QUARTER * radius;
  const [half, depth, turn] = [halves[side % 2], halves[1 - (side % 2)], side * QUARTER];
  const along = Math.min(left, 2 * half) - half;
  const facing = turn + Math.max(left - 2 * half, 0) / radius;
  const x = -depth * Math.sin(turn) - along * Math.cos(turn) - (radius - inward) * Math.sin(facing);
  const y = depth * Math.cos(turn) - along * Math.sin(turn) + (radius - inward) * Math.cos(facing);
  return { x: 50 + (100 * x) / state.board.width, y: 50 + (100 * y) / state.board.height, facing };
}

/** Where a seat is drawn. One that a close-up leaves out is in the middle of its gap. @param {number} seat */
export function placeOf(seat, inward = 0) {
  const drawn = angles();
  return at(drawn.get(seat) ?? gaps(drawn).find(({ seats }) => seats.includes(seat))?.angle ?? 0, inward);
}

/** @param {number} seat */
export const chipsPlaceOf = (seat) => placeOf(seat, scale().stacks ? PILE * scale().face : 0);

const emSize = () => ({
  x: (100 * scale().em) / state.board.width,
  y: (100 * scale().em) / state.board.height,
});

/** show.css puts the dice and the pot at these places. @type {Layout} */
export const ROUND_TABLE = {
  seat: placeOf,
  chips: chipsPlaceOf,
  dice: () => ({ x: 50, y: 50 - 2 * emSize().y }),
  pot: () => ({ x: 50, y: isFlat() ? 50 : 50 + 2 * emSize().y }),
  em: emSize,
};

/** @param {HTMLElement} node @param {Place} place */
export function put(node, { x, y }) {
  node.style.left = `${x}%`;
  node.style.top = `${y}%`;
  return node;
}
