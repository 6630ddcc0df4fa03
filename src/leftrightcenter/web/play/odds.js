// What the odds add to the page: how long a game takes, chances at the seats, and the chart afterwards.

import { byId, draw, el, fill, ornament, setText, show, svg } from "../core/dom.js";
import { on, send } from "../core/socket.js";
import { named, nameTag, sentences } from "../ui/names.js";
import { animal } from "../board/sprites.js";
import { isRunning, players, render, state, watch } from "../core/state.js";
import { t, tn, words } from "../core/i18n.js";

const STALE_MS = 2500; // chances that play has left behind for so long are no longer shown
const SETTLE_MS = 250; // several quick changes make one question; a large table, where all ask, waits longer

/** What each answer was last asked for. @type {Record<string, string>} */
let asked = {};
/** @type {Record<string, number>} */
const timers = {};
/** @type {string[]} */
let length = [];
let chancesAt = 0;
let staleTimer = 0;

/** Ask once for each `source`; a null source asks nothing. True if it is new. @param {wire.Ask["question"]} question @param {unknown} source */
function askFor(question, source) {
  const key = JSON.stringify([document.documentElement.lang, source]);
  if (asked[question] === key) return false;
  asked[question] = key;
  clearTimeout(timers[question]);
  if (source !== null)
    timers[question] = setTimeout(
      () => send({ type: "ask", question }),
      SETTLE_MS * Math.ceil((state.table?.seats.length ?? 1) / 4),
    );
  return true;
}

on("welcome", () => {
  asked = {};
  chancesAt = 0;
});

on("reply", (reply) => {
  if (reply.question === "length") length = reply.phrases.map((phrase) => phrase.text);
  if (reply.question === "chances") [state.chances, chancesAt] = [reply.labels ?? [], reply.turn];
  if (reply.question === "chart" && reply.turn === state.moment && reply.win) drawChart(reply);
  render();
});

/** @param {wire.Reply} reply */
function drawChart({ win = [], rolls = [], phrases }) {
  const [left, top, width, height] = [34, 12, 262, 130];
  const last = rolls[rolls.length - 1];
  const x = (/** @type {number} */ point) => left + (width * rolls[point]) / Math.max(last, 1);
  const y = (/** @type {number} */ chance) => top + height * (1 - chance);
  const percent = new Intl.NumberFormat(document.documentElement.lang, { style: "percent" });
  const axes = [0, 0.5, 1].flatMap((chance) => [
    svg("path", { class: "rule", d: `M${left} ${y(chance)}h${width}` }),
    svg("text", { x: left - 4, y: y(chance) + 3, "text-anchor": "end" }, percent.format(chance)),
  ]);
  // Six kinds of line can be told apart without colour; they go to those who came closest.
  const best = (/** @type {number} */ seat) => Math.max(...win.map((point) => point[seat]));
  const sides = [...players().keys()].map((seat) => state.table?.setup?.teams?.[seat] || -1 - seat);
  // A team wins together, so it has one line.
  const seats = [...sides.keys()].filter((seat) => sides.indexOf(sides[seat]) === seat);
  seats.sort((a, b) => best(b) - best(a));
  const curves = seats.map((seat, rank) =>
    svg("polyline", {
      class: `curve curve-${rank}`,
      points: win.map((point, index) => `${x(index)},${y(point[seat])}`).join(" "),
    }),
  );
  const legend = seats.slice(0, 6).map((seat, rank) => {
    const line = svg("path", { class: `curve curve-${rank}`, d: "M0 4h24" });
    const sample = svg("svg", { viewBox: "0 0 24 8" }, line);
    const names = players().filter((_, other) => sides[other] === sides[seat]);
    const who = names.flatMap((name) => [` ${animal(name)}\u00a0`, nameTag(name)]);
    return el("span", {}, sample, el("span", {}, ...who));
  });
  const corner = { x: left + width, y: top + height + 13, "text-anchor": "end" };
  const end = svg("text", corner, tn("{n} roll", "{n} rolls", last));
  fill(byId("chart"), [svg("svg", { viewBox: "0 0 300 160" }, ...axes, ...curves.reverse(), end), ...legend]);
  const [first, ...rest] = phrases.map((phrase) => phrase.text);
  fill(byId("comeback"), named(first));
  sentences(byId("chart-text"), rest);
  show(byId("story"), true);
}

function expireChances() {
  if (state.moment <= chancesAt || !state.chances.length) {
    clearTimeout(staleTimer);
    staleTimer = 0;
  } else if (!staleTimer) {
    staleTimer = setTimeout(() => {
      state.chances = [];
      render();
    }, STALE_MS);
  }
}

watch((table) => {
  const between = !isRunning();
  const seats = table.seats.map((seat) => seat.bot);
  if (askFor("length", between && seats.length > 1 ? [table.plan.rules, table.pace, seats] : null))
    length = [];
  const finished = between && state.game?.faces.some(Boolean);
  askFor("chart", finished ? state.moment : null);
  if (!finished) {
    show(byId("story"), false);
    setText(byId("comeback"), "");
  }
  // Chances can come before their game is shown.
  if (between && state.moment > chancesAt) state.chances = [];
  expireChances();
  const variation = words.variations[table.variation]?.join(": ") ?? t("Our own rules");
  const briefing = between ? [variation, ...table.terms, ...table.warnings, ...length] : table.terms;
  draw(byId("terms"), briefing, () =>
    briefing.map((text) =>
      el("p", {}, ...(table.warnings.includes(text) ? [ornament("⚠")] : []), ...named(text)),
    ),
  );
});
