/** A box by its middle, in pixels. @typedef {{x: number, y: number, width: number, height: number}} Box */
/** @typedef {Box & {lines: string[]}} Tag */

const LINE = 1.15; // These two lengths are in ems.
const PADDING = { x: 0.8, y: 0.2 };
const GAP = 1; // A name keeps this many pixels from anything of another player's.
const SHIFTS = [0, 0.2, -0.2, 0.4, -0.4, 0.6, -0.6, 0.8, -0.8, 1, -1];

/** An accent stays with its letter, and a joined emoji stays whole. @param {string} name @returns {string[]} */
export const lettersOf = (name) => name.match(/.(?:\p{M}|\p{Emoji_Modifier}|\u200d.)*/gu) ?? [];

/**
 * Shorten a name to `length` letters. If another name begins with the same ones, the part that differs is kept.
 * @param {string[]} letters @param {string[][]} others @param {number} length
 */
function shorten(letters, others, length) {
  const part = (/** @type {number} */ from, /** @type {number} */ to) =>
    letters.slice(from, to).join("").trim() + (to < letters.length ? "…" : "");
  if (letters.length <= length + 1) return letters.join("");
  const firstDifferences = others.map((other) => letters.findIndex((letter, at) => letter !== other[at]));
  const shared = Math.max(0, ...firstDifferences);
  if (shared < length) return part(0, length);
  const word = letters.lastIndexOf(" ", shared) + 1;
  const tail = Math.min(Math.max(letters.length - word, 1), Math.round(length * 0.6));
  const from = Math.max(word, shared + 1 - tail);
  return part(0, length - tail) + letters.slice(from, from + tail).join("");
}

/** The ways to set a text: on one line, or on two that break at a space. @param {string} text */
function wrappings(text) {
  const words = text.split(" ");
  const breakAt = (/** @type {number} */ at) => [words.slice(0, at).join(" "), words.slice(at).join(" ")];
  return words.map((_, at) => (at ? breakAt(at) : [text]));
}

/** The places where a tag touches its seat. The cheapest is straight above or below it, away from the middle. @param {Box} seat @param {number} width @param {number} height @param {Box} board */
function spots(seat, width, height, board) {
  const outward = seat.y < 0.9 * board.y ? -1 : 1;
  const [across, down] = [(seat.width + width) / 2, (seat.height + height) / 2];
  return SHIFTS.flatMap((shift) => {
    const x = seat.x + (shift * width) / 2;
    const y = seat.y + (shift * seat.height) / 3;
    return [
      { x, y: seat.y + outward * down, cost: Math.abs(shift) },
      { x, y: seat.y - outward * down, cost: Math.abs(shift) + 0.9 },
      { x: seat.x + across, y, cost: Math.abs(shift) + 1 },
      { x: seat.x - across, y, cost: Math.abs(shift) + 1 },
    ];
  });
}

/** @param {Box} a @param {Box} b */
const overlap = (a, b) =>
  Math.abs(a.x - b.x) < (a.width + b.width) / 2 + GAP &&
  Math.abs(a.y - b.y) < (a.height + b.height) / 2 + GAP;

/** @param {Box} box @param {Box} board */
const isOn = ({ x, y, width, height }, board) =>
  Math.abs(x - board.x) + width / 2 <= board.x && Math.abs(y - board.y) + height / 2 <= board.y;

/** Returns a function that gives a text's width in ems. */
function measurer() {
  const ruler = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));
  ruler.font = `700 100px ${getComputedStyle(document.body).fontFamily}`;
  return (/** @type {string} */ text) => ruler.measureText(text).width / 100;
}

/**
 * A tag for each name, beside its seat and clear of the others and of `things`. This is slow, and depends on
 * nothing but its arguments, so the caller may keep the result.
 * @param {string[]} names @param {Box[]} seats @param {Box[]} things @param {Box} board
 * @param {number} em the size of the letters
 */
export function layOut(names, seats, things, board, em) {
  const [spelled, measure] = [names.map(lettersOf), measurer()];
  /** @type {(Tag | undefined)[]} */
  const tags = names.map(() => undefined);
  const longest = Math.max(...spelled.map((letters) => letters.length));
  for (let length = 1; length <= longest + 2; length++) {
    spelled.forEach((letters, seat) => {
      const others = (/** @type {unknown} */ _, /** @type {number} */ other) => other !== seat;
      const taken = [...things, ...seats.filter(others), ...tags.filter(others)];
      const choices = wrappings(shorten(letters, spelled.filter(others), length)).flatMap((lines) => {
        const width = em * (Math.max(...lines.map(measure)) + PADDING.x);
        const height = em * (LINE * lines.length + PADDING.y);
        const extra = 0.7 * lines.length + width / board.width;
        const places = spots(seats[seat], width, height, board);
        return places.map((spot) => ({ ...spot, width, height, lines, cost: spot.cost + extra }));
      });
      choices.sort((a, b) => a.cost - b.cost);
      const free = choices.find((tag) => isOn(tag, board) && !taken.some((box) => box && overlap(tag, box)));
      tags[seat] = free ?? tags[seat];
    });
  }
  return tags;
}
