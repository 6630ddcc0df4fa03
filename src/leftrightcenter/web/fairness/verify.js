// The arithmetic of docs/trusted-dice.md. It trusts nothing that the server worked out, and knows no rule.

import { fromHex, hmac, sha256, toHex, utf8 } from "../core/sha256.js";

/** A roll's faces, or a plain throw's pips. @typedef {{seat: number, faces?: string, pips?: number}} Draw */
/**
 * A finished game, as this device recorded it or as the server's record has it. `drawn` is the starter, if picked at random.
 * @typedef {Pick<wire.SetupView, "names" | "commitment" | "contributions" | "secret" | "real_dice" | "fingerprint">
 *   & {die: string, drawn?: number, draws: [number, Draw][]}} Evidence
 */
/**
 * @typedef {{kind: "secret" | "start" | "changed"}
 *   | {kind: "roll", n: number, name: string, shown: string, due: string}} Fault
 */

export const FACES = "LCRW.";
const RARITY = 1000;
const DIGITS = 20;
const DRAWS_AT_ONCE = 1000; // After this many draws, the check pauses so that the page stays responsive.

/** `count` numbers from 0 to `sides` - 1. @param {Evidence} game @param {number | string} label */
function draw(game, label, count = 1, sides = 6) {
  const mix = Object.values(game.contributions).sort().join(",");
  const numbers = [];
  for (let block = 0; numbers.length < count; block++) {
    for (const byte of hmac(fromHex(game.secret), utf8(`${mix}:${label}:${block}`)))
      if (byte < 256 - (256 % sides)) numbers.push(byte % sides);
  }
  return numbers.slice(0, count);
}

/** @param {Evidence} game @param {string} [promised] the commitment from before it @returns {Promise<Fault | undefined>} */
export async function firstFault(game, promised = game.commitment) {
  if (promised !== game.commitment || promised !== toHex(sha256(fromHex(game.secret))))
    return { kind: "secret" };
  if (game.drawn !== undefined && game.drawn !== draw(game, "first", 1, game.names.length)[0])
    return { kind: "start" };
  for (const [index, { seat, faces, pips }] of game.draws) {
    const shown = faces ?? String(pips);
    const die = faces === undefined ? "123456" : game.die;
    const due = draw(game, index, shown.length || 1).reduce((text, side) => text + die[side], "");
    if (shown !== due) return { kind: "roll", n: index + 1, name: game.names[seat], shown, due };
    if ((index + 1) % DRAWS_AT_ONCE === 0) await new Promise((resolve) => setTimeout(resolve));
  }
  return undefined;
}

/** How many sides of `die` show each of FACES; or how often each fell in a text of rolls. @param {string} die */
export const tally = (die) => [...FACES].map((face) => die.split(face).length - 1);

/**
 * Whether a loaded die of unknown bias explains `counts` less than RARITY times as well as a fair one.
 * That ratio is a martingale, so fair dice reach it in at most one game in RARITY (Ville's inequality), however
 * often one looks, and though the dice decide when the game stops. A chi-squared test allows neither.
 * @param {string} die @param {number[]} counts
 */
export function isOrdinary(die, counts) {
  let [logRatio, seen] = [0, 0];
  tally(die).forEach((sides, face) => {
    for (let i = 0; i < counts[face]; i++) logRatio += Math.log((sides + i) / (6 + seen++) / (sides / 6));
  });
  return logRatio < Math.log(RARITY);
}

/** JSON with its keys in the order of their bytes. @param {any} value @returns {string} */
function canonical(value) {
  if (Array.isArray(value)) return `[${value.map(canonical)}]`;
  if (value === null || typeof value !== "object") return JSON.stringify(value);
  const keys = Object.keys(value).sort((a, b) => (toHex(utf8(a)) < toHex(utf8(b)) ? -1 : 1));
  return `{${keys.map((key) => `${JSON.stringify(key)}:${canonical(value[key])}`)}}`;
}

/** @param {any[]} steps */
function fingerprint(steps) {
  const text = steps.map(({ n: _n, chips: _chips, pot: _pot, ...step }) => canonical(step)).join("");
  const digits = String(BigInt(`0x${toHex(sha256(utf8(text)))}`)).padStart(DIGITS, "0");
  return digits.slice(-DIGITS).replace(/\d{4}(?!$)/g, "$& ");
}

/** @param {string} text one game, as a table serves it @returns {Evidence} */
export function readRecord(text) {
  const [, ...steps] = text.split("\n").flatMap((line) => (line ? [JSON.parse(line)] : []));
  const { players, plan, first, commitment, contributions } = steps[0];
  return {
    names: players.map((/** @type {{name: string}} */ player) => player.name),
    commitment,
    contributions,
    secret: steps.find((step) => step.type === "reveal")?.secret ?? "",
    real_dice: plan.real_dice,
    fingerprint: fingerprint(steps.filter((step) => step.type !== "reveal")),
    die: plan.rules.die,
    drawn: plan.first === "random" ? first : undefined,
    draws: [...steps.filter((step) => step.type === "roll" || step.type === "throw").entries()],
  };
}
