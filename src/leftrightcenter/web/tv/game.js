// The television during a game: the show, whose turn it is, who is still in, and an offer's amounts.

import { latecomers, statusOf } from "../board/seat_status.js";
import { avatar, pictureOf } from "../board/sprites.js";
import { byId, draw, el, setAttribute, setText, show } from "../core/dom.js";
import { on } from "../core/events.js";
import { say, t, words } from "../core/i18n.js";
import { actor, isRunning, players, state } from "../core/state.js";
import { countDown } from "../ui/countdown.js";
import { write } from "../ui/names.js";
import { isCrowd } from "./layout.js";
import { nameBox } from "./seats.js";

const FINALISTS = 3;
const MOST_LATE = 3;
const OFFER_ROWS = 10;
const NUDGE_MS = 4000;

/** In a crowd, one row counts who is still in, and then names the last few. @param {wire.TableView} table @param {wire.GameView} game */
function survivors(table, game) {
  const holders = players().flatMap((_, seat) => (game.chips[seat] ? [seat] : []));
  if (!isCrowd() || game.phase === "rolloff") return [];
  if (holders.length > FINALISTS)
    return [t("Still in: {n} of {all}", { n: holders.length, all: players().length })];
  return holders.map((seat) => {
    const { name, chips, classes } = statusOf(table, players()[seat], seat, true);
    const count = el("b", { class: "count" }, String(chips));
    return el("div", { class: ["row-card", ...classes].join(" ") }, avatar(name), nameBox(name), count);
  });
}

/** @param {wire.GameView} game */
function drawOffer({ offer, amounts = [], waiting = [], margin }) {
  show(byId("offer"), offer);
  if (!offer) return;
  const columns = Math.max(Math.ceil(amounts.length / OFFER_ROWS), amounts.length > 4 ? 2 : 1);
  byId("shares").style.setProperty("--columns", String(columns));
  byId("shares").style.setProperty("--rows", String(Math.ceil(amounts.length / columns)));
  write("offer-title", [say(offer.slice(0, 1), []), margin ?? ""].join(" "));
  const shares = players().map((name, seat) => {
    const marks = waiting.includes(seat) ? "row-card" : "row-card agreed";
    const figure = el("span", { class: "figure fit" }, amounts[seat]);
    return el("li", { class: marks }, avatar(name), nameBox(name), figure);
  });
  draw(byId("shares"), shares);
}

function drawLatecomers() {
  const late = isRunning() ? latecomers() : [];
  const rest = late.length > MOST_LATE ? [`+${late.length - MOST_LATE}`] : [];
  write("bench", late.length ? `⏳ ${[...late.slice(0, MOST_LATE), ...rest].join(words.comma)}` : "");
}

export function mountTvGame() {
  let nudgeTimer = 0;

  countDown((n) => setText(byId("clock"), n === null ? "" : `⏱ ${n}`));

  on("nudged", () => {
    byId("prompt").classList.add("nudged");
    clearTimeout(nudgeTimer);
    nudgeTimer = setTimeout(() => byId("prompt").classList.remove("nudged"), NUDGE_MS);
  });

  return (/** @type {wire.TableView} */ table) => {
    const game = state.game;
    drawLatecomers();
    setAttribute(byId("felt"), "class", game?.tense ? "tense" : "");
    if (!game || !isRunning()) return;
    write("prompt", `${actor() && pictureOf(actor())} ${say(game.prompt, [])}`);
    draw(byId("finalists"), survivors(table, game));
    drawOffer(game);
  };
}
