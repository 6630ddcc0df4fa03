// This device's part in dice that can be checked: it adds randomness before a game, and checks it afterwards.

import { backend } from "../core/backend.js";
import { on } from "../core/events.js";
import { t, wishes } from "../core/i18n.js";
import { send } from "../core/socket.js";
import { setState, state } from "../core/state.js";
import { randomHex, recall, rememberRecent } from "../core/storage.js";
import { Recording } from "./recorder.js";
import { firstFault, readRecord, tally } from "./verify.js";

/** @typedef {import("./verify.js").Evidence} Evidence */
/**
 * The outcome of this device's check of a finished game.
 * @typedef {Pick<Evidence, "commitment" | "secret" | "real_dice" | "fingerprint" | "die">
 *   & {counts: number[], contributed: boolean, fault?: import("./verify.js").Fault}} Finding
 */
/** `promised` is the commitment that was shown before the game. @typedef {{promised?: string, finding?: Finding}} Note */

// Phones that lost the Wi-Fi together come back together. They share one address's limit on downloads, so they spread them.
const SPREAD_MS = [2000, 30000, 120000];

/** This device's contribution to a commitment. @param {string} commitment @returns {string | undefined} */
export const givenTo = (commitment) =>
  recall("contributions", /** @type {Record<string, string>} */ ({}))[commitment];

/** @param {number} number @returns {Note} */
export const noteOf = (number) =>
  recall("games", /** @type {Record<string, Note>} */ ({}))[`${state.code} ${number}`] ?? {};

/** @param {number} number @param {Note} note */
const keep = (number, note) => rememberRecent("games", `${state.code} ${number}`, note);

/** @param {wire.TableView} table */
function notePromise({ commitment, setup }) {
  const number = setup?.number ?? 0;
  if (noteOf(number + 1).promised !== commitment) keep(number + 1, { promised: commitment });
  // A node that is catching up shows a commitment some games early.
  if (noteOf(number).promised === commitment) keep(number, {});
}

/** @param {Evidence} game @param {number[]} counts @returns {Finding} */
function findingOf({ commitment, contributions, secret, real_dice, fingerprint, die }, counts) {
  const contributed = Object.values(contributions).includes(givenTo(commitment) ?? "");
  return { commitment, secret, real_dice, fingerprint, die, counts, contributed };
}

/** Check each account of a game. An earlier finding or fault is never overwritten. @param {number} number @param {Evidence[]} accounts @param {number[]} counts */
async function judge(number, accounts, counts) {
  let fault;
  for (const game of accounts)
    if (!game.real_dice) fault = fault ?? (await firstFault(game, noteOf(number).promised));
  const { promised, finding = findingOf(accounts[0], counts) } = noteOf(number);
  const differs = (/** @type {Evidence} */ game) =>
    game.fingerprint && finding.fingerprint && game.fingerprint !== finding.fingerprint;
  // This device may have missed the undo that gave real dice another ending.
  const changed = !finding.real_dice && accounts.some(differs);
  finding.fault = finding.fault ?? fault ?? (changed ? { kind: "changed" } : undefined);
  keep(number, { promised, finding });
  setState({ suspectGame: finding.fault ? number : state.suspectGame });
}

/** Starts to contribute to each game and to check it. Returns the function that checks a game by its record. */
export function startChecker() {
  /** The commitment that this connection has contributed to. */
  let sentFor = "";
  /** @type {Recording | undefined} */
  let recording;
  /** The recordings whose check has begun. @type {WeakSet<Recording>} */
  const taken = new WeakSet();

  on("welcome", () => {
    sentFor = "";
  });

  // This listens to the socket, not to what is shown, so that no animation can make a contribution late.
  on("update", (update) => {
    const { table, game } = update;
    const setup = table?.setup;
    if (table) {
      contribute(table);
      notePromise(table);
    }
    if (setup && recording?.setup.commitment !== setup.commitment) {
      if (recording && recording.setup.number < setup.number) checkLater(recording); // It ended while this device was away.
      recording = new Recording(setup);
    }
    recording?.record(update);
    if (!recording || !setup || !game) return;
    recording.setup = setup;
    const [number, over] = [setup.number, game.actor === null];
    // An undo can reopen a game with real dice, so its last ending counts.
    if (setup.real_dice) keep(number, over ? { finding: findingOf(recording.evidence(), game.faces) } : {});
    else if (over) checkEnded(recording, game.faces);
    else keep(number, { promised: setup.commitment, ...noteOf(number) });
  });

  /** @param {wire.TableView} table */
  function contribute({ commitment, seats }) {
    if (commitment === sentFor || !seats.some((seat) => seat.device === state.device)) return;
    const randomness = givenTo(commitment) ?? randomHex();
    rememberRecent("contributions", commitment, randomness);
    if (send({ type: "contribute", commitment, randomness })) sentFor = commitment;
  }

  /** The table describes its last game in every update, and each description must agree with the first. @param {Recording} recorded @param {number[]} counts */
  function checkEnded(recorded, counts) {
    const { number, fingerprint } = recorded.setup;
    const { promised, finding } = noteOf(number);
    if (recorded.isWhole || finding) {
      if (taken.has(recorded) && fingerprint === finding?.fingerprint) return;
      taken.add(recorded);
      judge(number, [recorded.isWhole ? recorded.evidence() : { ...recorded.evidence(), draws: [] }], counts);
    } else if (promised) checkLater(recorded); // Whoever only came afterwards can ask for the check.
  }

  /** Check a game that was partly missed, by its record and after a random delay. @param {Recording} recorded */
  async function checkLater(recorded) {
    if (taken.has(recorded) || recorded.setup.real_dice) return;
    taken.add(recorded);
    const { number } = recorded.setup;
    for (const ms of SPREAD_MS) {
      await new Promise((resolve) => setTimeout(resolve, Math.random() * ms));
      if (noteOf(number).finding || !(await checkRecord(number, recorded))) return;
    }
  }

  /** Check a game by its record, and by what was `recorded` of it. Returns why not, or "". @param {number} number @param {Recording} [recorded] */
  async function checkRecord(number, recorded) {
    const running = recording?.setup.number === number && !recording.setup.fingerprint;
    if (running) return t("That has to wait until the game is over.");
    let record;
    try {
      const response = await backend.file(state.code, `games/${number}.jsonl`, wishes());
      if (!response.ok) return await response.text();
      record = readRecord(await response.text());
    } catch {
      return t("The record could not be read; try again.");
    }
    if (!record.secret && !record.real_dice) return t("The secret is revealed when the game ends.");
    const accounts = [record];
    if (recorded?.setup.secret) accounts.unshift(recorded.evidence(record.draws.length));
    else if (recorded) accounts.push({ ...record, draws: [...(recorded.head ?? []).entries()] });
    await judge(number, accounts, tally(record.draws.map(([, { faces }]) => faces ?? "").join("")));
    return "";
  }

  return checkRecord;
}
