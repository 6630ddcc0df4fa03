// Dice, chips and faces, so that a child who cannot read can follow the game.

import { el, svg } from "../core/dom.js";
import { words } from "../core/i18n.js";
import { seatOf } from "../core/state.js";
import { lettersOf } from "./labels.js";

// A seat's stored `look` is an index into one of these lists, so they may only grow at the end.
// No emoji is newer than 2015, for the sake of old phones.
export const PEOPLE = [..."🐶🐱🐸🐼🐵🐰🐯🐷🐧🐙🐨🐮🐢🐳🐝🐭🐻🐔🐞🐘🐴🐹🐺🐤🐍🐌🐠🐬🐊🐫🐑🐲🌻🌵🍄🍓🍉🍍🍩🍦"];
const BOTS = [..."🤖👾👽👻🎃⛄🗿🚀🚂🚁🚜🚒🚕⛵📺📻⏰💡🔮🎺"];

/** A pale colour for each look, far from the next one's. @param {number} look */
const tint = (look) => `hsl(${(45 + look * 137) % 360}, 85%, 87%)`;

/** @type {Record<string, [string, string]>} */
const FACES = {
  L: ["left", "M4 20 17 8v8h18v8H17v8z"],
  R: ["right", "M36 20 23 8v8H5v8h18v8z"],
  C: ["center", "M5 21h30v3a10 10 0 0 1-10 10H15A10 10 0 0 1 5 24zM20 19l-8-8h5V5h6v6h5z"],
  W: ["wild", "m20 4 4.7 10.5L36 15.7l-8.5 7.7L30 35l-10-5.9L10 35l2.5-11.6L4 15.7l11.3-1.2z"],
  ".": ["dot", "M20 14a6 6 0 1 0 0 12 6 6 0 0 0 0-12z"],
};

// Which of the nine places on a die each number of pips fills.
const PIPS = ["4", "26", "246", "0268", "02468", "023568"];

/** The initial of left, center or right. Where two begin alike, as in Arabic, it is the whole word. @param {string} face */
function letterOf(face) {
  const initial = (/** @type {string} */ other) =>
    (lettersOf(words.faces[other] ?? other)[0] ?? "").toUpperCase();
  return new Set([..."LCR"].map(initial)).size === 3 ? initial(face) : words.faces[face];
}

/** @param {number} angle in radians, clockwise from the right */
export function arrow(angle) {
  const transform = `rotate(${Math.round((angle * 180) / Math.PI)} 20 20)`;
  return svg("svg", { viewBox: "0 0 40 40" }, svg("path", { d: FACES.R[1], transform }));
}

/**
 * A die showing a face of "LCRW.", or a plain one showing "1" to "6"; with "" it is blank.
 * An L always has an arrow to the left, whoever threw it, for a child who is learning left from right.
 * @param {string} face
 */
export function die(face) {
  const [kind, path] = FACES[face] ?? ["plain", ""];
  const attributes = { class: `die ${kind}`, viewBox: "0 0 40 40", "aria-hidden": "true" };
  if (!path) {
    const pips = [...(PIPS[Number(face) - 1] ?? "")].map(Number);
    const pip = (/** @type {number} */ place) =>
      svg("circle", { cx: 10 + 10 * (place % 3), cy: 10 + 10 * Math.floor(place / 3), r: 3.6 });
    return svg("svg", attributes, ...pips.map(pip));
  }
  const mark = svg("path", { d: path });
  if (!"LCR".includes(face)) return svg("svg", attributes, mark);
  const letter = letterOf(face);
  const text = svg("text", { x: 20, y: 16, "font-size": letter.length > 3 ? 12 : 16 }, letter);
  return svg("svg", attributes, text, svg("g", { class: "mark" }, mark));
}

/** A die in the air, with these six faces. The dots go to the back. @param {string} sides */
export function cube(sides) {
  const dotsLast = [...sides].sort().reverse();
  return el("span", { class: "cube" }, ...dotsLast.map((face) => el("i", {}, die(face))));
}

/** A die that has come to rest. Only one face shows, so that no other can be taken for the result. @param {string} face */
export const landedDie = (face) => el("span", { class: `landed${face ? "" : " blank"}` }, die(face));

/** Stacks of five, as many as there is room for. @param {number} count @param {number} room in stacks */
export function stacks(count, room) {
  const made = [];
  for (let left = count; left > 0 && made.length < room; left -= 5) {
    made.push(el("span", { class: "stack" }, ...Array.from({ length: Math.min(left, 5) }, () => el("i"))));
  }
  return made;
}

/** The places of the chips in the pot, from the middle of the bottom row outward, so that they heap up. */
const MOUND = [7, 6, 7, 6, 5, 4, 3, 2]
  .flatMap((length, row) => Array.from({ length }, (_, n) => ({ row, x: n - (length - 1) / 2 })))
  .sort((a, b) => Math.abs(a.x) + 0.9 * a.row - Math.abs(b.x) - 0.9 * b.row);

/** The pot's chips, as far as there is room. @param {number} count */
export const mound = (count) =>
  MOUND.slice(0, count)
    .sort((a, b) => b.row - a.row)
    .map(({ row, x }) => {
      const node = el("i");
      node.style.transform = `translate(${0.9 * x}em, ${-0.3 * row}em) rotate(${((row * 7 + x * 22 + 99) % 30) - 15}deg)`;
      return node;
    });

/** Seats as last seen, since a finished game still shows those who have left. @type {Map<string, wire.SeatView>} */
const seen = new Map();

/** @param {string} name */
export function lookOf(name) {
  const seat = seatOf(name) ?? seen.get(name);
  if (!seat) return { picture: "👤", color: "#e4e6e4", bot: false };
  seen.set(name, seat);
  const pictures = seat.bot ? BOTS : PEOPLE;
  return { picture: pictures[seat.look % pictures.length], color: tint(seat.look), bot: seat.bot };
}

/** @param {string} name */
export const pictureOf = (name) => lookOf(name).picture;

/** A picture on a pale disc, where it shows in either theme and in a font with no colours. @param {ReturnType<typeof lookOf>} look */
function disc({ picture, color, bot }) {
  const node = el("span", { class: bot ? "avatar bot" : "avatar" }, picture);
  node.style.setProperty("--tint", color);
  return node;
}

/** One of `PEOPLE`, which a screen reader names by itself. @param {number} look */
export const portrait = (look) => disc({ picture: PEOPLE[look], color: tint(look), bot: false });

/** The pictures of up to `most` players, and the number of the rest. @param {string[]} names @param {number} most */
export const faces = (names, most) => [
  ...names.slice(0, most).map(avatar),
  ...(names.length > most ? [el("b", { class: "rest" }, `+${names.length - most}`)] : []),
];

/** @param {string} name */
export function avatar(name) {
  const node = disc(lookOf(name));
  node.setAttribute("aria-hidden", "true");
  return node;
}
