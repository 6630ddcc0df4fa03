// "Your tables": the way back to each table that this device has sat at.

import { backend } from "../core/backend.js";
import { byId, draw, el } from "../core/dom.js";
import { isGone, lastCode } from "../core/door.js";
import { on } from "../core/events.js";
import { t } from "../core/i18n.js";
import { isHost, isRunning, mine, setState, state } from "../core/state.js";
import { recall, remember } from "../core/storage.js";
import { spaced } from "../core/table_code.js";
import { nameList } from "../ui/names.js";

const MOST_TABLES = 100;
const MINUTE_MS = 60000;

/** @typedef {import("../core/backend.js").Visit} Visit */

/** The tables that this device has sat at, the latest first. */
function visits() {
  const stored = recall("tables", /** @type {Visit[]} */ ([]));
  return Array.isArray(stored) ? stored.filter((visit) => visit?.code && Array.isArray(visit.names)) : [];
}

/** @param {string} code */
const others = (code) => visits().filter((visit) => visit.code !== code);

/** @param {string} code */
const visitTo = (code) => visits().find((visit) => visit.code === code);

/** @param {Visit["kind"]} kind */
const applyKind = (kind) => setState({ together: backend.local || kind === "together" });

/** Note what the table that is shown was opened for. @param {Visit["kind"]} kind */
export function noteKind(kind) {
  remember("tables", [{ ...visitTo(state.code), kind }, ...others(state.code)]);
  applyKind(kind);
}

/** The code of the table where `name` last played against bots on this device, or "". @param {string} name */
export function botTableOf(name) {
  const isOwn = (/** @type {Visit} */ { kind, player, names }) =>
    kind === "bots" &&
    name.localeCompare(player ?? names[0] ?? "", undefined, { sensitivity: "accent" }) === 0;
  return visits().find(isOwn)?.code ?? "";
}

/** @param {Visit} visit */
function wayBack({ code, names, touched, game, stake, played }) {
  const { lang } = document.documentElement;
  const day = /** @type {const} */ ({ year: "numeric", month: "short", day: "numeric" });
  const time = /** @type {const} */ ({ hour: "numeric", minute: "numeric" });
  const visited = touched ? new Date(touched).toLocaleString(lang, { ...day, ...time }) : spaced(code);
  const date = played && !game && new Date(`${played}T12:00`).toLocaleDateString(lang, day);
  const mark = [...(stake ? [stake] : []), date ? t("Last played on {date}", { date }) : visited].join(" · ");
  const underWay = game ? [" · ", el("b", {}, t("Game {n} is under way", { n: game }))] : [];
  const about = el("small", { dir: "auto" }, mark, ...underWay);
  const link = el("a", { href: backend.address(code) }, el("span", {}, ...nameList(names)), " ", about);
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

  on("welcome", ({ code }) => applyKind(visitTo(code)?.kind));
  on("error", ({ code, final }) => final && isGone(code) && remember("tables", others(lastCode())));

  on("change", function rememberVisit({ table: { seats, setup, plan, term_labels, evening } }) {
    const { code } = state;
    const before = visitTo(code)?.kind;
    // A table stops being one's own bot table once another person sits there.
    const alone = isHost() && seats.filter(({ bot }) => !bot).length === 1;
    const kind = before === "bots" && !alone ? undefined : before;
    const touched = Date.now() - (Date.now() % MINUTE_MS);
    const visit = {
      code,
      names: seats.map(({ name }) => name),
      touched,
      game: isRunning() ? setup?.number : 0,
      kind,
      player: mine()[0],
      stake: plan.stake || plan.prize ? term_labels[0]?.text : undefined,
      played: evening?.date ?? visitTo(code)?.played,
    };
    if (!mine().length || noted === JSON.stringify(visit)) return;
    noted = JSON.stringify(visit);
    remember("tables", [visit, ...others(code)].slice(0, MOST_TABLES));
  });
}
