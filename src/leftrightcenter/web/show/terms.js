// Keeps the stake or prize, the variation and the match in view. A change stands out until the next game's first roll.

import { byId, draw, el } from "../core/dom.js";
import { on } from "../core/events.js";
import { t } from "../core/i18n.js";
import { isRunning, state } from "../core/state.js";

export function mountTerms() {
  /** The labels that had changed when the game began. The table no longer marks them then. @type {string[]} */
  let fresh = [];

  on("change", function keepChangesUntilFirstRoll({ table }) {
    if (!isRunning()) fresh = table.term_labels.flatMap(({ text, changed }) => (changed ? [text] : []));
    else if (state.game?.faces.some(Boolean)) fresh = [];
  });

  return (/** @type {wire.TableView} */ table) =>
    draw(byId("in-force"), [
      ...(table.result && !isRunning() && table.term_labels.length ? [el("small", {}, t("Next game:"))] : []),
      ...table.term_labels.map(({ text, changed }) =>
        el(changed || fresh.includes(text) ? "mark" : "span", { class: "term" }, text),
      ),
    ]);
}
