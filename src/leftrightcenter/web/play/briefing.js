// Shows the rules and the terms in full, and between games how long the next one will take.

import { byId, draw, el, ornament } from "../core/dom.js";
import { t, words } from "../core/i18n.js";
import { isJoining, isRunning, ownSeats, state } from "../core/state.js";
import { named } from "../ui/names.js";

export function mountBriefing() {
  return (/** @type {wire.TableView} */ table) => {
    const variation = words.variations[table.variation]?.join(": ") ?? t("Our own rules");
    // The way to a seat, and the question whether one is in, show the stake already.
    const apart = isJoining() || ownSeats("undecided").length ? table.ante_terms : [];
    const all = isRunning() ? table.terms : [...new Set([...table.ante_terms, ...table.terms])];
    const terms = all.filter((line) => !apart.includes(line));
    const briefing = isRunning() ? terms : [variation, ...terms, ...table.warnings, ...state.duration];
    draw(
      byId("terms"),
      briefing.map((text) =>
        el("p", {}, ...(table.warnings.includes(text) ? [ornament("⚠")] : []), ...named(text)),
      ),
    );
  };
}
