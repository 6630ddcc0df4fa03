// "Are the dice fair?": what this device found, in words. See docs/trusted-dice.md.

import { wholeNumber } from "../core/digits.js";
import { byId, draw, el, field, grid, onClick, onSubmit, setValue, show } from "../core/dom.js";
import { on } from "../core/events.js";
import { t, words } from "../core/i18n.js";
import { isRunning, render, state } from "../core/state.js";
import { announce, warn } from "../ui/announcer.js";
import { download } from "../ui/download.js";
import { sentences } from "../ui/names.js";
import { givenTo, noteOf, startChecker } from "./checker.js";
import { FACES, isOrdinary, tally } from "./verify.js";

/** @typedef {import("./checker.js").Finding} Finding */

/** @param {number} game @param {import("./verify.js").Fault} fault */
function accusation(game, fault) {
  if (fault.kind === "roll") {
    const spell = (/** @type {string} */ dice) =>
      [...dice].map((face) => words.faces[face] ?? face).join(words.comma);
    const values = { ...fault, game, shown: spell(fault.shown), due: spell(fault.due) };
    return t("Roll {n} of game {game}, by {name}, is wrong: it showed “{shown}”, not “{due}”.", values);
  }
  return {
    secret: t("The dice of game {game} do not come from the secret that was promised.", { game }),
    start: t("In game {game}, the player who started is not the one that was drawn.", { game }),
    changed: t("The record of game {game} is not the game that this device saw.", { game }),
  }[fault.kind];
}

/** @param {number} game @param {Finding | undefined} finding @param {boolean} realDice */
function verdict(game, finding, realDice) {
  if (finding?.fault) return [accusation(game, finding.fault)];
  if (realDice) return [t("This game was played with real dice, which cannot be verified.")];
  if (!finding && isRunning()) return [t("This device will check every die when the game ends.")];
  if (!finding) return [t("This device has not checked game {game} yet.", { game })];
  return [
    t("This device has checked game {game}: every die fell as it had to.", { game }),
    ...(finding.contributed ? [] : [t("This device has no contribution in this game.")]),
  ];
}

/** @param {string} die @param {number[]} counts */
function faceCounts(die, counts) {
  const total = counts.reduce((sum, count) => sum + count, 0);
  if (!total) return [];
  const { format } = new Intl.NumberFormat(document.documentElement.lang, { maximumFractionDigits: 1 });
  const rows = tally(die).flatMap((sides, face) =>
    sides ? [[words.faces[FACES[face]], format(counts[face]), format((total * sides) / 6)]] : [],
  );
  const judgement = isOrdinary(die, counts)
    ? t("These counts are ordinary for this number of dice.")
    : t("These counts are unusual: fair dice stray so far in at most one game in a thousand.");
  return [el("p", {}, judgement), grid([t("Face"), t("Fell in this game"), t("Expected")], rows)];
}

/** @param {{commitment: string, secret: string}} game @param {boolean} contributed */
function hashes({ commitment, secret }, contributed) {
  const own = givenTo(commitment);
  return [
    t(
      "Before the game, the server committed to a secret. Only then did each device add randomness of its own. Every die follows from both.",
    ),
    t("Commitment: {hash}", { hash: commitment }),
    ...(own ? [t("Your contribution: {hash}", { hash: own })] : []),
    ...(contributed
      ? [t("This device saw that commitment before the game, and its contribution is part of every die.")]
      : []),
    secret ? t("Secret: {hash}", { hash: secret }) : t("The secret is revealed when the game ends."),
    t("On a true record of this game, lrc verify prints the same fingerprint."),
    t("This does not prove that nobody peeked: whoever can read the server’s database can foresee a game."),
  ];
}

/** @param {(number: number) => void} act */
function withNumber(act) {
  const number = wholeNumber(field("record-number").value);
  if (number !== null) act(number);
  else warn(t("Type a whole number there."));
}

export function mountFairness() {
  const checkRecord = startChecker();
  /** The number of the current or last game. */
  let numbered = 0;
  /** The game that the panel is about: the table's own, until another is asked for. */
  let picked = 0;

  onClick("download-record", () =>
    withNumber((number) => download(`games/${number}.jsonl`, `lrc-game-${number}.jsonl`)),
  );

  onSubmit("record-form", () =>
    withNumber(async (number) => {
      const refusal = await checkRecord(number);
      if (refusal) warn(refusal);
      if (!refusal || number === numbered) picked = number;
      render();
      if (!refusal) announce(Array.from(byId("verdict").children, (line) => line.textContent).join(" "));
    }),
  );

  on("change", function followGame({ table: { setup } }) {
    if (!setup || numbered === setup.number) return;
    numbered = picked = setup.number;
    if (document.activeElement !== byId("record-number")) setValue(field("record-number"), String(numbered));
  });

  return (/** @type {wire.TableView} */ { setup }) => {
    show(byId("trust"), setup);
    const fault = state.suspectGame && noteOf(state.suspectGame).finding?.fault;
    sentences(byId("unfair"), fault ? [accusation(state.suspectGame, fault)] : []);
    if (!setup || !state.game) return;
    // The checker is ahead of the screen, so a game may have been judged while its last dice are tumbling.
    const finding = picked === numbered && isRunning() ? undefined : noteOf(picked).finding;
    const game = finding ?? { ...setup, die: setup.rules.die, counts: state.game.faces };
    const digits = game.fingerprint?.replace(/ /g, "\u00a0");
    sentences(byId("verdict"), [
      ...verdict(picked, finding, game.real_dice),
      ...(digits ? [t("Fingerprint of game {game}: {digits}", { game: picked, digits })] : []),
    ]);
    draw(byId("face-counts"), faceCounts(game.die, game.counts));
    show(byId("hashes"), !game.real_dice);
    draw(
      byId("promise"),
      hashes(game, Boolean(finding?.contributed)).map((line) => el("p", {}, line)),
    );
  };
}
