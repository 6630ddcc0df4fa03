// The past evenings in Score. They are asked for only while it is open, so that arriving stays cheap.

import { byId, draw, el, keyedList, onClick, show } from "../core/dom.js";
import { on } from "../core/events.js";
import { send } from "../core/socket.js";
import { render, state } from "../core/state.js";
import { labelOf, titleOf } from "../show/scoreboard.js";
import { openSheet } from "../ui/sheets.js";
import { ranksTable } from "./ranks.js";

/** @typedef {{evening: wire.PastEvening, index: number}} Item */

/** The latest evening stands open, unless tonight's score is above it. @param {Item} first */
function createEvening({ index }) {
  const [title, ranks] = [el("summary"), el("div", { class: "ranks" })];
  return {
    node: el("details", index || state.table?.standings.length ? {} : { open: "" }, title, ranks),
    draw(/** @type {Item} */ { evening }) {
      const [best] = evening.ranks;
      const winners =
        best && (best.wins || best.sign > 0) ? [" ", el("small", {}, "🏆 ", ...labelOf(best.names))] : [];
      draw(title, [titleOf(evening), ...winners]);
      draw(ranks, [ranksTable(evening.ranks, { byName: true })]);
    },
  };
}

export function mountPastEvenings() {
  /** @type {wire.PastEvening[]} */
  let evenings = [];
  let more = false;
  /** What the list was last asked for. It changes whenever the list may have. */
  let asked = "";
  const drawList = keyedList({
    parentOf: () => byId("evenings"),
    keyOf: (/** @type {Item} */ { evening, index }) => `${index} ${evening.date}`,
    create: createEvening,
  });

  const hasAny = () => Boolean(state.table?.all_time.length || state.table?.evening?.finished);

  function askIfChanged() {
    const { evening, all_time = [] } = state.table ?? {};
    const names = [
      ...all_time.map(({ name }) => name),
      ...(evening?.ranks ?? []).flatMap((rank) => rank.names),
    ];
    const source = [
      document.documentElement.lang,
      evening?.date,
      evening?.finished,
      [...new Set(names)].sort(),
    ];
    const key = openSheet() === "score-sheet" && state.online && hasAny() ? JSON.stringify(source) : "";
    if (key && key !== asked) send({ type: "recall" });
    asked = key;
  }

  on("sheet", askIfChanged);
  on("shown", askIfChanged);
  on("welcome", () => {
    [evenings, asked] = [[], ""];
  });
  on("evenings", (reply) => {
    [evenings, more] = [[...evenings.slice(0, reply.skip), ...reply.evenings], reply.more];
    render();
  });
  onClick("earlier", () => send({ type: "recall", skip: evenings.length }));

  return () => {
    show(byId("past"), hasAny() && evenings.length);
    show(byId("earlier"), more);
    drawList(evenings.map((evening, index) => ({ evening, index })));
  };
}
