// "Your tables": the way back to each table that this device has sat at.

import { backend } from "../core/backend.js";
import { byId, draw, el } from "../core/dom.js";
import { on } from "../core/events.js";
import { words } from "../core/i18n.js";
import { mine, state } from "../core/state.js";
import { recall, remember } from "../core/storage.js";
import { spaced } from "../core/table_code.js";
import { nameTag } from "../ui/names.js";

const MOST_TABLES = 100;

/** @typedef {import("../core/backend.js").Visit} Visit */

/** The tables that this device has sat at, the latest first. */
function visits() {
  const stored = recall("tables", /** @type {Visit[]} */ ([]));
  return Array.isArray(stored) ? stored.filter((visit) => visit?.code && Array.isArray(visit.names)) : [];
}

/** @param {string} code */
const others = (code) => visits().filter((visit) => visit.code !== code);

/** @param {string} code */
export const forgetTable = (code) => remember("tables", others(code));

/** @param {Visit} visit */
function wayBack({ code, names, touched }) {
  const when = /** @type {const} */ ({ month: "short", day: "numeric", hour: "numeric", minute: "numeric" });
  const mark = touched ? new Date(touched).toLocaleString(document.documentElement.lang, when) : spaced(code);
  const people = names.flatMap((name) => [words.comma, nameTag(name)]).slice(1);
  const link = el(
    "a",
    { href: backend.address(code) },
    el("span", {}, ...people),
    " ",
    el("small", { dir: "auto" }, mark),
  );
  return el("li", { translate: "no" }, link);
}

/** List them on the front page, and hide them at a table. */
export async function showRecentTables() {
  const found = state.table ? [] : await backend.tables(visits());
  const listed = state.table ? [] : found; // A table may have opened meanwhile.
  draw(byId("tables"), listed.map(wayBack));
  byId("yours").hidden = !listed.length;
}

export function mountRecentTables() {
  let noted = "";

  on("change", function rememberVisit({ table: { seats } }) {
    const visit = { code: state.code, names: seats.map(({ name }) => name) };
    if (!mine().length || noted === JSON.stringify(visit)) return;
    noted = JSON.stringify(visit);
    remember("tables", [visit, ...others(visit.code)].slice(0, MOST_TABLES));
  });
}
