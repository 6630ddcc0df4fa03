// The past evenings in Score. They are asked for only while it is open, so that arriving stays cheap.

import { byId, draw, el, keyedList, onClick, show } from "../core/dom.js";
import { on } from "../core/events.js";
import { send } from "../core/socket.js";
import { render, state } from "../core/state.js";
import { labelOf, ranksTable, titleOf } from "../show/scoreboard.js";
import { openSheet } from "../ui/sheets.js";

function createEvening() {
  const [title, ranks] = [el("summary"), el("div", { class: "ranks" })];
  return {
    node: el("details", {}, title, ranks),
    draw(/** @type {wire.PastEvening} */ evening) {
      const winners = evening.places
        .slice(0, 1)
        .flatMap(({ names }) => [" ", el("small", {}, "🏆 ", ...labelOf(names))]);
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
  const drawList = keyedList(() => byId("evenings"), createEvening, {
    keyOf: ({ date }, n) => `${n} ${date}`,
  });

  const hasAny = () => Boolean(state.table?.all_time.length);

  function askIfChanged() {
    const { evening, all_time = [] } = state.table ?? {};
    const names = all_time.map(({ name }) => name).sort();
    const source = [document.documentElement.lang, evening?.date, evening?.games === 1, names];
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
    drawList(evenings);
  };
}
