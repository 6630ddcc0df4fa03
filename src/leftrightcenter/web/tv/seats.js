// The television's seats: round the edge of the screen, clockwise, and after a game as the standings.

import { avatar } from "../board/sprites.js";
import { byId, draw, el, keyedList, setText, prefersStillness } from "../core/dom.js";
import { on } from "../core/events.js";
import { t } from "../core/i18n.js";
import { actor, isRunning, players, render, seatOf, state } from "../core/state.js";
import { nameTag } from "../ui/names.js";
import { fit } from "./fit_text.js";

const MOST_STANDINGS = 42;
const CHEER_MS = 2500;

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

/** A first game that was called off leaves nothing to show but the seats. @param {wire.TableView} table */
const screenOf = (table) =>
  isRunning() ? "game" : table.result && table.standings.length ? "result" : "lobby";

const circle = () => (isRunning() ? players() : (state.table?.seats ?? []).map(({ name }) => name));

/** The side of the screen that a seat is on. @param {unknown} _ @param {number} seat */
function sideList(_, seat) {
  const owners = sides(circle().length).flatMap((count, side) => Array(count).fill(side));
  return byId("circle").children[owners[seat]];
}

/** A newcomer's card pops in. @param {string} name */
function createCard(name) {
  const [picture, chips] = [el("span"), el("b")];
  const node = el("li", { class: "seat" }, picture, nameBox(name), chips);
  node.animate?.({ transform: ["scale(0)", "scale(1.15)", "none"] }, prefersStillness() ? 0 : 450);

  /** @param {string} _ @param {number} seat */
  function drawCard(_, seat) {
    const [game, holder] = [isRunning() ? state.game : null, seatOf(name)];
    draw(picture, [avatar(name)]);
    setText(chips, game ? String(game.chips[seat]) : "");
    node.classList.toggle("turn", name === actor());
    node.classList.toggle("empty", game?.chips[seat] === 0);
    node.classList.toggle("away", Boolean(holder && !holder.bot && !holder.present));
    node.dataset.team = String((game ? state.table?.setup?.teams[seat] : holder?.team) ?? 0);
  }

  return { node, draw: drawCard };
}

function sizeCards() {
  const [counts, { style }] = [sides(circle().length), document.body];
  style.setProperty("--across", `${100 / Math.max(counts[0], counts[1] ? 4 : 3)}vw`);
  style.setProperty("--down", `${Math.min(100 / (counts[1] + 2), 13)}vh`);
  style.setProperty("--flank", counts[1] ? "var(--across)" : "6vw");
}

/** @param {wire.Standing[]} standings */
function drawStandings(standings) {
  // When the list is too long, the players who have left are dropped first.
  const left = standings
    .filter(({ name }) => !seatOf(name))
    .slice(Math.max(MOST_STANDINGS - circle().length, 0));
  const rows = standings.filter((row) => !left.includes(row)).slice(0, MOST_STANDINGS);
  const columns = Math.min(Math.ceil(rows.length / 6), 3) || 1;
  byId("standings").style.setProperty("--columns", String(columns));
  byId("standings").style.setProperty("--rows", String(Math.max(Math.ceil(rows.length / columns), 6)));
  draw(
    byId("standings"),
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

/** @param {wire.Reaction} reaction */
function showReaction({ name, emoji }) {
  const box = byId("circle").querySelectorAll("li")[circle().indexOf(name)]?.getBoundingClientRect();
  const node = el("span", { class: "cheer" }, emoji, avatar(name));
  // It rises from its seat towards the middle or, where no seat is shown, from anywhere along the bottom.
  const [x, y] = box?.width
    ? [(box.x + box.width / 2) / innerWidth, (box.y + box.height / 2) / innerHeight]
    : [Math.random(), 1];
  node.style.left = `${50 + (x - 0.5) * 70}%`;
  node.style.top = `${52 + (y - 0.5) * 70}%`;
  byId("cheers").append(node);
  setTimeout(() => node.remove(), CHEER_MS);
}

export function mountTvSeats() {
  const drawCards = keyedList({ parentOf: sideList, create: createCard });

  on("reaction", showReaction);
  on("drawn", () => requestAnimationFrame(() => fit(document.querySelectorAll(".fit"))));
  addEventListener("resize", render);

  return (/** @type {wire.TableView} */ table) => {
    document.body.dataset.screen = screenOf(table);
    drawCards(circle());
    sizeCards();
    drawStandings(screenOf(table) === "result" ? table.standings : []);
  };
}
