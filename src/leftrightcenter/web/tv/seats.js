// The television's seats: round the edge of the screen, clockwise, and after a game as the standings.

import { byId, draw, el, setText } from "../core/dom.js";
import { fit } from "./fit_text.js";
import { on } from "../core/socket.js";
import { nameTag } from "../ui/names.js";
import { animal, avatar } from "../board/sprites.js";
import { actor, isRunning, players, seatOf, state, watch } from "../core/state.js";
import { t } from "../core/i18n.js";

const MOST_STANDINGS = 42;
const CHEER_MS = 2500;
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/** Kept, so that only a newcomer pops in. @type {Map<string, HTMLElement>} */
const cards = new Map();

/** @param {string} name */
export const nameBox = (name) => el("span", { class: "name fit" }, nameTag(name));

/** How many of `count` seats go along the top, the right, the bottom and the left. @param {number} count */
function sides(count) {
  const along = count <= 8 ? Math.min(Math.ceil(count / 2), 3) : count <= 30 ? 5 : 6;
  const top = Math.min(along, count);
  const bottom = Math.min(along, count - top);
  const right = Math.ceil((count - top - bottom) / 2);
  return [top, right, bottom, count - top - bottom - right];
}

/** @param {string} name @param {number} seat */
function card(name, seat) {
  const node = cards.get(name) ?? el("li", { class: "seat" }, el("span"), nameBox(name), el("b"));
  const [game, holder] = [isRunning() ? state.game : null, seatOf(name)];
  cards.set(name, node);
  draw(/** @type {HTMLElement} */ (node.children[0]), animal(name), () => [avatar(name)]);
  setText(node.children[2], game ? String(game.chips[seat]) : "");
  node.classList.toggle("turn", name === actor());
  node.classList.toggle("empty", game?.chips[seat] === 0);
  node.classList.toggle("away", Boolean(holder && !holder.bot && !holder.present));
  node.dataset.team = String((game ? state.table?.setup?.teams[seat] : holder?.team) ?? 0);
  return node;
}

/** @param {readonly string[]} names */
function showCircle(names) {
  for (const [name, node] of cards) {
    if (names.includes(name)) continue;
    node.remove();
    cards.delete(name);
  }
  const [counts, fresh] = [sides(names.length), names.filter((name) => !cards.has(name))];
  const nodes = names.map(card);
  for (const name of fresh)
    cards
      .get(name)
      ?.animate?.({ transform: ["scale(0)", "scale(1.15)", "none"] }, stillness.matches ? 0 : 450);
  const { style } = document.body;
  style.setProperty("--across", `${100 / Math.max(counts[0], counts[1] ? 4 : 3)}vw`);
  style.setProperty("--down", `${Math.min(100 / (counts[1] + 2), 13)}vh`);
  style.setProperty("--flank", counts[1] ? "var(--across)" : "6vw");
  counts.forEach((count, side) => {
    const [list, wanted] = [byId("circle").children[side], nodes.splice(0, count)];
    wanted.forEach((node, index) => {
      if (list.children[index] !== node) list.insertBefore(node, list.children[index] ?? null);
    });
  });
}

/** @param {wire.Standing[]} standings */
function showStandings(standings) {
  // Of a long list, those who have left go first.
  const left = standings.filter(({ name }) => !seatOf(name)).slice(Math.max(MOST_STANDINGS - cards.size, 0));
  const rows = standings.filter((row) => !left.includes(row)).slice(0, MOST_STANDINGS);
  const columns = Math.min(Math.ceil(rows.length / 6), 3) || 1;
  byId("standings").style.setProperty("--columns", String(columns));
  byId("standings").style.setProperty("--rows", String(Math.max(Math.ceil(rows.length / columns), 6)));
  draw(byId("standings"), [rows, rows.map(({ name }) => animal(name))], () =>
    rows.map(({ name, wins, match_wins, net }) =>
      el(
        "li",
        { class: "seat" },
        avatar(name),
        nameBox(name),
        el("span", { class: "net fit" }, net),
        el("b", { title: t("Wins") }, (match_wins ?? wins) ? `🏆${match_wins ?? wins}` : ""),
      ),
    ),
  );
}

on("reaction", ({ name, emoji }) => {
  const box = cards.get(name)?.getBoundingClientRect();
  const node = el("span", { class: "cheer" }, emoji, avatar(name));
  // From its seat towards the middle; where no seat is shown, from anywhere along the bottom.
  const [x, y] = box?.width
    ? [(box.x + box.width / 2) / innerWidth, (box.y + box.height / 2) / innerHeight]
    : [Math.random(), 1];
  node.style.left = `${50 + (x - 0.5) * 70}%`;
  node.style.top = `${52 + (y - 0.5) * 70}%`;
  byId("cheers").append(node);
  setTimeout(() => node.remove(), CHEER_MS);
});

watch((table) => {
  // A first game that was called off leaves nothing to show but the seats.
  const screen = isRunning() ? "game" : table.result && table.standings.length ? "result" : "lobby";
  document.body.dataset.screen = screen;
  showCircle(screen === "game" ? players() : table.seats.map(({ name }) => name));
  showStandings(screen === "result" ? table.standings : []);
  requestAnimationFrame(() => fit(document.querySelectorAll(".fit")));
});
