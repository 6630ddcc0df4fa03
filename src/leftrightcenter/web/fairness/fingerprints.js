// Keeps the fingerprint of each game that this device saw end. Only that shows a record that was altered afterwards.

import { byId } from "../core/dom.js";
import { on } from "../core/events.js";
import { t } from "../core/i18n.js";
import { state } from "../core/state.js";
import { recall, rememberRecent } from "../core/storage.js";
import { sentences } from "../ui/names.js";

/** @typedef {Record<string, {finding?: {fingerprint: string}}>} Kept */

/** @param {number} game */
export const keptFingerprint = (game) =>
  recall("games", /** @type {Kept} */ ({}))[`${state.code} ${game}`]?.finding?.fingerprint ?? "";

export function mountFingerprints() {
  on("update", function keepFingerprint({ table }) {
    if (!table?.setup?.fingerprint) return;
    const { number, fingerprint, real_dice } = table.setup;
    // An undo can give a game with real dice another ending, so its last ending counts.
    if (real_dice || !keptFingerprint(number))
      rememberRecent("games", `${state.code} ${number}`, { finding: { fingerprint } });
  });

  return (/** @type {wire.TableView} */ { setup }) => {
    const kept = setup?.fingerprint && !setup.real_dice && keptFingerprint(setup.number);
    const changed = kept && kept !== setup.fingerprint;
    sentences(
      byId("unfair"),
      changed
        ? [t("The record of game {game} is not the game that this device saw.", { game: setup.number })]
        : [],
    );
  };
}
