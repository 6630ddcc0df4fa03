// This device's part in dice that can be checked: it adds randomness before a game, and checks it afterwards.

import { firstFault, readRecord, tally } from "./verify.js";
import { Hearing } from "./recorder.js";
import { on, send } from "../core/socket.js";
import { randomHex, recall, rememberRecent } from "../core/storage.js";
import { site } from "../core/backend.js";
import { render, state } from "../core/state.js";
import { t, wishes } from "../core/i18n.js";

/** @typedef {import("./verify.js").Evidence} Evidence */
/**
 * What this device made of a finished game.
 * @typedef {Pick<Evidence, "commitment" | "secret" | "real_dice" | "fingerprint" | "die">
 *   & {counts: number[], contributed: boolean, fault?: import("./verify.js").Fault}} Finding
 */
/** `promised` is the commitment that was shown before the game. @typedef {{promised?: string, finding?: Finding}} Note */

// Phones that lost the Wi-Fi together come back together, and share their address's downloads.
const SPREAD_MS = [2000, 30000, 120000];

/** This device's contribution to a commitment. @param {string} commitment @returns {string | undefined} */
export const givenTo = (commitment) =>
  recall("contributions", /** @type {Record<string, string>} */ ({}))[commitment];

/** @param {number} number @returns {Note} */
export const noteOf = (number) =>
  recall("games", /** @type {Record<string, Note>} */ ({}))[`${state.code} ${number}`] ?? {};

/** @param {number} number @param {Note} note */
const keep = (number, note) => rememberRecent("games", `${state.code} ${number}`, note);

/** The last game at this table that was found to be wrong, or 0. */
export let suspect = 0;
let sentFor = "";
/** @type {Hearing | undefined} */
let hearing;
/** @type {WeakSet<Hearing>} */
const taken = new WeakSet();

on("welcome", () => {
  sentFor = "";
});

// Straight from the link, so that no animation can make a contribution late.
on("update", (update) => {
  const { table, game } = update;
  const setup = table?.setup;
  if (table) {
    contribute(table);
    notePromise(table);
  }
  if (setup && hearing?.setup.commitment !== setup.commitment) {
    if (hearing && hearing.setup.number < setup.number) checkLater(hearing); // it ended out of earshot
    hearing = new Hearing(setup);
  }
  hearing?.hear(update);
  if (!hearing || !setup || !game) return;
  hearing.setup = setup;
  const [number, over] = [setup.number, game.actor === null];
  // An undo can reopen a game with real dice, so its last ending counts.
  if (setup.real_dice) keep(number, over ? { finding: findingOf(hearing.evidence(), game.faces) } : {});
  else if (over) checkEnded(hearing, game.faces);
  else keep(number, { promised: setup.commitment, ...noteOf(number) });
});

/** @param {wire.TableView} table */
function contribute({ commitment, seats }) {
  if (commitment === sentFor || !seats.some((seat) => seat.device === state.device)) return;
  const randomness = givenTo(commitment) ?? randomHex();
  rememberRecent("contributions", commitment, randomness);
  if (send({ type: "contribute", commitment, randomness })) sentFor = commitment;
}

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

/** The first finding stands, and so does the first fault. @param {number} number @param {Evidence[]} accounts @param {number[]} counts */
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
  if (finding.fault) suspect = number;
  render();
}

/** The table tells of its last game again and again, and must stick to its story. @param {Hearing} heard @param {number[]} counts */
function checkEnded(heard, counts) {
  const { number, fingerprint } = heard.setup;
  const { promised, finding } = noteOf(number);
  if (heard.isWhole || finding) {
    if (taken.has(heard) && fingerprint === finding?.fingerprint) return;
    taken.add(heard);
    judge(number, [heard.isWhole ? heard.evidence() : { ...heard.evidence(), draws: [] }], counts);
  } else if (promised) checkLater(heard); // whoever only came afterwards can ask
}

/** For a game of which some was missed. @param {Hearing} heard */
async function checkLater(heard) {
  if (taken.has(heard) || heard.setup.real_dice) return;
  taken.add(heard);
  const { number } = heard.setup;
  for (const ms of SPREAD_MS) {
    await new Promise((resolve) => setTimeout(resolve, Math.random() * ms));
    if (noteOf(number).finding || !(await checkRecord(number, heard))) return;
  }
}

/** Check a game by its record, and by what was `heard` of it. Returns why not, or "". @param {number} number @param {Hearing} [heard] */
export async function checkRecord(number, heard) {
  const running = hearing?.setup.number === number && !hearing.setup.fingerprint;
  if (running) return t("That has to wait until the game is over.");
  let record;
  try {
    const response = await site.file(state.code, `games/${number}.jsonl`, wishes());
    if (!response.ok) return await response.text();
    record = readRecord(await response.text());
  } catch {
    return t("The record could not be read; try again.");
  }
  if (!record.secret && !record.real_dice) return t("The secret is revealed when the game ends.");
  const accounts = [record];
  if (heard?.setup.secret) accounts.unshift(heard.evidence(record.draws.length));
  else if (heard) accounts.push({ ...record, draws: [...(heard.head ?? []).entries()] });
  await judge(number, accounts, tally(record.draws.map(([, { faces }]) => faces ?? "").join("")));
  return "";
}
