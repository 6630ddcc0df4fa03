// Shows the rules and the terms in full, and between games how long the next one will take and any warnings.

import { byId, draw, el, ornament } from "../core/dom.js";
import { words } from "../core/i18n.js";
import { isHost, isJoining, isRunning, ownSeats, state } from "../core/state.js";
import { named, paragraph } from "../ui/names.js";

export function mountBriefing() {
  return (/** @type {wire.TableView} */ table) => {
    const variation = words.variations[table.variation]?.join(": ");
    // The way to a seat, and the question whether one is in, show the stake already.
    const apart = isJoining() || ownSeats("undecided").length ? table.ante_terms : [];
    const all = isRunning() ? table.terms : [...new Set([...table.ante_terms, ...table.terms])];
    const terms = all.filter((line) => !apart.includes(line));
    // A long game is warned of. Otherwise its length is one more note.
    const cut = state.longGame ? 1 : 0;
    const warnings = isRunning() ? [] : [...table.warnings, ...state.duration.slice(0, cut)];
    const intro = isHost() || !variation ? [] : [variation];
    const notes = isRunning() ? terms : [...intro, ...terms, ...state.duration.slice(cut)];
    const signs = warnings.map((text) => el("p", {}, ornament("⚠"), ...named(text)));
    // Warnings stand beside Start, or for somebody who is about to join, beside the terms.
    draw(byId("terms"), [...notes.map(paragraph), ...(isJoining() ? signs : [])]);
    draw(byId("warnings"), isJoining() ? [] : signs);
  };
}
