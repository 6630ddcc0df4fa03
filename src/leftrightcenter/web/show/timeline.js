// Turns the events of one update into a list of beats in time. It touches nothing, so it is tested without a browser.

/** @typedef {import("../core/state.js").Die} Die */
/** @typedef {import("../core/state.js").Flight} Flight */
/**
 * `at` and `ms` are in milliseconds at the normal pace.
 * @typedef {{at: number} & (
 *   | {kind: "throw", seat: number, count: number, ms: number}
 *   | {kind: "land", index: number, die: Die}
 *   | {kind: "keep", seat: number, ms: number}
 *   | {kind: "leave", flight: Flight, ms: number}
 *   | {kind: "arrive", flight: Flight}
 *   | {kind: "win", won: wire.Won, ms: number}
 *   | {kind: "end"})} Beat
 */

/** The factor on all times. An ordinary roll fits into the pause of table/pace.py, and after a tense one the next catches up. @type {Record<string, number>} */
export const PACES = { relaxed: 1.55, normal: 1, quick: 0.5, instant: 0 };

export const TUMBLE_MS = 480; // The first die lands after this long,
const NEXT_DIE_MS = 260; // and each other this long after the last.
const FLIGHT_MS = 440;
const DRUM_MS = 900; // A tense roll tumbles for this much longer, and its dice land at half the speed.
const STREAM_MS = 500; // The chips of one transfer, which may be a whole pot, leave within this time.
const SETTLE_MS = 30; // The last count starts to tick before the whole page is drawn, which takes a few frames.
const WIN_MS = 1500;
const MOST_FLIGHTS = 8;

/** Share a transfer's chips among a few flights. @param {wire.Transfer} transfer @returns {Flight[]} */
export function flightsOf([from, to, count]) {
  const length = Math.min(count, MOST_FLIGHTS);
  return Array.from({ length }, (_, n) => [from, to, Math.floor((count + n) / length)]);
}

/** @param {number} at @param {Flight} flight @returns {Beat[]} */
const journey = (at, flight) => [
  { at, kind: "leave", flight, ms: FLIGHT_MS },
  { at: at + FLIGHT_MS, kind: "arrive", flight },
];

/** The transfers of an event that none of its dice stands for. @param {wire.Event} event @param {Die[]} dice @returns {wire.Transfer[]} */
function otherTransfers(event, dice) {
  const sent = (/** @type {wire.Transfer} */ [from, to]) =>
    dice.filter(({ flight }) => flight?.[0] === from && flight[1] === to).length;
  return ("transfers" in event ? event.transfers : []).map((one) => [one[0], one[1], one[2] - sent(one)]);
}

/**
 * The beats in their order, or none if there is nothing to play.
 * @param {wire.Line[]} lines
 * @param {{tense?: boolean, tumbled?: number}} roll `tumbled` is how long the dice have been tumbling already
 */
export function beatsOf(lines, { tense = false, tumbled = 0 } = {}) {
  /** @type {Beat[]} */
  const beats = [];
  let now = 0;
  for (const { event, dice = [] } of lines) {
    if (event.type === "rolled" || event.type === "threw") {
      const first = now + Math.max(TUMBLE_MS - tumbled, 0) + (tense ? DRUM_MS : 0);
      const landing = (/** @type {number} */ index) => first + index * NEXT_DIE_MS * (tense ? 2 : 1);
      const { seat } = event;
      beats.push({ at: now, kind: "throw", seat, count: dice.length, ms: landing(dice.length - 1) - now });
      dice.forEach((die, index) => {
        beats.push({ at: landing(index), kind: "land", index, die });
        if (die.flight) beats.push(...journey(landing(index), die.flight));
        if (die.face === ".") beats.push({ at: landing(index), kind: "keep", seat, ms: FLIGHT_MS });
      });
      now = landing(dice.length - 1) + FLIGHT_MS;
    }
    const flights = otherTransfers(event, dice).flatMap(flightsOf);
    const start = now;
    flights.forEach((flight, index) => {
      const at = start + (STREAM_MS * index) / flights.length;
      beats.push(...journey(at, flight));
      now = at + FLIGHT_MS;
    });
    if (event.type === "won") {
      beats.push({ at: now, kind: "win", won: event, ms: WIN_MS });
      now += WIN_MS;
    }
  }
  if (beats.length) beats.push({ at: now + SETTLE_MS, kind: "end" });
  return beats.sort((a, b) => a.at - b.at);
}

/** What the table shows after a beat. @param {import("../core/state.js").Scene} scene @param {Beat} beat @returns {import("../core/state.js").Scene} */
export function after(scene, beat) {
  /** @param {Flight[0]} place @param {number} count */
  const add = (place, count) =>
    typeof place === "number"
      ? { ...scene, chips: scene.chips.map((held, seat) => held + (seat === place ? count : 0)) }
      : { ...scene, [place]: scene[place] + count };
  switch (beat.kind) {
    case "throw":
      return { ...scene, roller: beat.seat, dice: Array(beat.count).fill({ face: "" }) };
    case "land":
      return { ...scene, dice: scene.dice.map((die, index) => (index === beat.index ? beat.die : die)) };
    case "leave":
      return add(beat.flight[0], -beat.flight[2]);
    case "arrive":
      return add(beat.flight[1], beat.flight[2]);
    case "win":
      return { ...scene, winners: beat.won.winners, takers: beat.won.pot_winners };
    default:
      return scene;
  }
}
