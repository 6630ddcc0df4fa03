// "Are the dice fair?": what fell beside what one would expect, and each game's fingerprint and record.

import { wholeNumber } from "../core/digits.js";
import { byId, draw, el, field, grid, onSubmit, setValue, show } from "../core/dom.js";
import { on } from "../core/events.js";
import { formatted, t, words } from "../core/i18n.js";
import { render, state } from "../core/state.js";
import { recall, rememberRecent } from "../core/storage.js";
import { warn } from "../ui/announcer.js";
import { download } from "../ui/download.js";
import { sentences } from "../ui/names.js";
import { FACES, isOrdinary, sidesOf } from "./counts.js";

/** @param {string} die @param {number[]} counts */
function faceCounts(die, counts) {
  const total = counts.reduce((sum, count) => sum + count, 0);
  if (!total) return [];
  const format = (/** @type {number} */ n) => formatted(n, { maximumFractionDigits: 1 });
  const rows = sidesOf(die).flatMap((sides, face) =>
    sides ? [[words.faces[FACES[face]], format(counts[face]), format((total * sides) / 6)]] : [],
  );
  const judgement = isOrdinary(die, counts)
    ? t("These counts are ordinary for this number of dice.")
    : t("These counts are unusual: fair dice stray so far in at most one game in a thousand.");
  return [grid([t("Face"), t("Fell in this game"), t("Expected")], rows), el("p", {}, judgement)];
}

/** @typedef {Record<string, {finding?: {fingerprint: string}}>} Kept */

/** @param {number} game */
const keptFingerprint = (game) =>
  recall("games", /** @type {Kept} */ ({}))[`${state.code} ${game}`]?.finding?.fingerprint ?? "";

/** Only the fingerprint of a game that this device saw end shows a record that was altered afterwards. @param {wire.Update} update */
function keepFingerprint({ table }) {
  if (!table?.setup?.fingerprint) return;
  const { number, fingerprint, real_dice } = table.setup;
  // An undo can give a game with real dice another ending, so its last ending counts.
  if (real_dice || !keptFingerprint(number))
    rememberRecent("games", `${state.code} ${number}`, { finding: { fingerprint } });
}

/** @param {wire.TableView} table */
function alterations({ setup }) {
  const kept = setup?.fingerprint && !setup.real_dice && keptFingerprint(setup.number);
  if (!kept || kept === setup.fingerprint) return [];
  return [t("The record of game {game} is not the game that this device saw.", { game: setup.number })];
}

/** @param {number} game */
function fingerprintLines(game) {
  const digits = keptFingerprint(game).replace(/ /g, "\u00a0");
  if (!digits) return [];
  return [
    t("Fingerprint of game {game}: {digits}", { game, digits }),
    t("On a true record of this game, lrc verify prints the same fingerprint."),
  ];
}

export function mountFairness() {
  const box = field("record-number");
  /** The number of the current or last game. */
  let numbered = 0;

  on("update", keepFingerprint);
  box.addEventListener("input", render);
  onSubmit("record-form", () => {
    const number = wholeNumber(box.value);
    if (number === null) warn(t("Type a whole number there."));
    else download(`games/${number}.jsonl`, `lrc-game-${number}.jsonl`);
  });

  on("change", function followGame({ table: { setup } }) {
    if (!setup || numbered === setup.number) return;
    numbered = setup.number;
    if (document.activeElement !== box) setValue(box, String(numbered));
  });

  return (/** @type {wire.TableView} */ table) => {
    const { setup } = table;
    sentences(byId("unfair"), alterations(table));
    show(byId("trust"), setup);
    if (!setup || !state.game) return;
    sentences(byId("verdict"), [
      setup.real_dice
        ? t("This game was played with real dice, which cannot be verified.")
        : t("Each die is drawn at random at the moment it is rolled, so nobody can know it beforehand."),
    ]);
    draw(byId("face-counts"), faceCounts(setup.rules.die, state.game.faces));
    sentences(byId("fingerprint"), fingerprintLines(wholeNumber(box.value) ?? 0));
  };
}
