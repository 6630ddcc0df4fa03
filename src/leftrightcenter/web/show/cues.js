// How each kind of event and notice is shown, on a phone and on the television.
// tsc refuses an event that is missing here, and tests/web/show/test_cues.py looks for each kind on the screen.

import { isCrowded } from "../board/geometry.js";
import { finishedEvening, isHost, isRunning, state } from "../core/state.js";
import { isCovered, openSheet } from "../ui/sheets.js";

/**
 * Three ways show a line's own words:
 *
 * - caption: under the table, until the next roll.
 * - banner: in place of the caption for a few seconds, in turn with other banners.
 * - moment: on the table for a moment, with the player's picture.
 *
 * With the others a view draws what has happened from the state: the seats, the result, the card of an offer
 * or a claim, or the sheet that is open.
 *
 * @typedef {"caption" | "banner" | "moment" | "seats" | "result" | "card" | "sheet"} Way
 * @typedef {Way | (() => Way)} Cue
 */

/** @type {Record<Exclude<wire.Event["type"], "notice">, Cue>} */
const EVENTS = {
  began: "caption",
  started: "caption",
  rolled: "caption",
  took: "caption",
  threw: "caption",
  tied: "caption",
  declared: "banner",
  undone: "caption",
  skipped: "seats",
  returned: "moment",
  knockedout: "moment",
  jackpot: "moment",
  alone: "banner",
  restocked: "banner",
  limitreached: "banner",
  rolloff: "caption",
  proposed: "card",
  answered: () => (state.game?.offer ? "card" : "banner"),
  excused: "banner",
  lapsed: "banner",
  won: "result",
  voided: "result",
  split: "result",
  calledoff: "result",
  settled: "result",
  matchwon: "result",
  awarded: "result",
  cleared: "banner",
};

/** Whether this device is asked to decide a claim to a seat. */
const isDecider = () => Object.values(state.table?.deciders ?? {}).some((ids) => ids.includes(state.device));

/** Any other notice is a banner. @type {Partial<Record<wire.FixedNoticeKind, Cue>>} */
const NOTICES = {
  joined: () => (state.game || isCrowded() ? "banner" : "seats"),
  ante: () => (isRunning() ? "banner" : "seats"),
  chat: () => (openSheet() === "chat-sheet" ? "sheet" : "banner"),
  claim: () => (isDecider() ? "card" : "banner"),
  rules: () => (isHost() && openSheet() === "rules-sheet" ? "sheet" : "banner"),
  evening: "caption",
  finished: () => (finishedEvening() ? "result" : "banner"),
};

/** A kind that only a newer server knows is a banner. So is what an open sheet or the result would hide. @param {wire.Event} event @returns {Way} */
export function wayOf(event) {
  const cue = (event.type === "notice" ? Reflect.get(NOTICES, event.kind) : EVENTS[event.type]) ?? "banner";
  const way = typeof cue === "function" ? cue() : cue;
  if (way === "moment" && !isRunning()) return "banner";
  return isCovered() && (way === "moment" || way === "result") ? "banner" : way;
}
