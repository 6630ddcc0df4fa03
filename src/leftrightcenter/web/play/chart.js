// The chart of how the chances moved during the last game.

import { pictureOf } from "../board/sprites.js";
import { byId, draw, el, show, svg } from "../core/dom.js";
import { formatted, tn } from "../core/i18n.js";
import { players, state } from "../core/state.js";
import { named, nameTag, sentences } from "../ui/names.js";

/** @param {wire.Reply} reply */
function picture({ win = [], rolls = [] }) {
  const [left, top, width, height] = [34, 12, 262, 130];
  const last = rolls[rolls.length - 1];
  const x = (/** @type {number} */ point) => left + (width * rolls[point]) / Math.max(last, 1);
  const y = (/** @type {number} */ chance) => top + height * (1 - chance);
  const axes = [0, 0.5, 1].flatMap((chance) => [
    svg("path", { class: "rule", d: `M${left} ${y(chance)}h${width}` }),
    svg(
      "text",
      { x: left - 4, y: y(chance) + 3, "text-anchor": "end" },
      formatted(chance, { style: "percent" }),
    ),
  ]);
  // Six kinds of line can be told apart without colour; they go to those who came closest.
  const best = (/** @type {number} */ seat) => Math.max(...win.map((point) => point[seat]));
  const sides = [...players().keys()].map((seat) => state.table?.setup?.teams?.[seat] || -1 - seat);
  // A team wins together, so it has one line.
  const seats = [...sides.keys()].filter((seat) => sides.indexOf(sides[seat]) === seat);
  seats.sort((a, b) => best(b) - best(a));
  const curves = seats.map((seat, rank) => {
    const points = win.map((point, index) => `${x(index)},${y(point[seat])}`).join(" ");
    return svg("polyline", { class: `curve curve-${rank}`, points });
  });
  const legend = seats.slice(0, 6).map((seat, rank) => {
    const line = svg("path", { class: `curve curve-${rank}`, d: "M0 4h24" });
    const sample = svg("svg", { viewBox: "0 0 24 8" }, line);
    const names = players().filter((_, other) => sides[other] === sides[seat]);
    const who = names.flatMap((name) => [` ${pictureOf(name)}\u00a0`, nameTag(name)]);
    return el("span", {}, sample, el("span", {}, ...who));
  });
  const corner = { x: left + width, y: top + height + 13, "text-anchor": "end" };
  const end = svg("text", corner, tn("{n} roll", "{n} rolls", last));
  return [svg("svg", { viewBox: "0 0 300 160" }, ...axes, ...curves.reverse(), end), ...legend];
}

function drawChart() {
  const { chart } = state;
  // There is a sentence for each player, after the comeback if there was one.
  const said = chart?.phrases.map((phrase) => phrase.text) ?? [];
  const [first = "", rest] = [said.slice(0, -players().length)[0], said.slice(-players().length)];
  show(byId("story"), chart);
  draw(byId("chart"), chart ? picture(chart) : []);
  draw(byId("comeback"), named(first));
  sentences(byId("chart-text"), rest);
}

export const mountChart = () => drawChart;
