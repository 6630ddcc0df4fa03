// The television between games: the invitation, the result, the podium, and who plays next.

import { lineup } from "../board/seat_status.js";
import { avatar } from "../board/sprites.js";
import { byId, draw, el, setAttribute, setText, show } from "../core/dom.js";
import { say, t, tn, words } from "../core/i18n.js";
import { isInMatch, state } from "../core/state.js";
import { spaced } from "../core/table_code.js";
import { chosenAddress, followNetwork, qrCode } from "../lobby/addresses.js";
import { columnsOf, drawChampions, drawPodium, highlights, labelOf, takings } from "../show/scoreboard.js";
import { sentences, write } from "../ui/names.js";
import { circle, isCrowd } from "./layout.js";
import { screenOf } from "./seats.js";

const MOST_IN_A_ROW = [8, 3, 2]; // These many faces fit with one column, with two and with three.
const MOST_ROWS = 42;
const ROWS_A_COLUMN = 8; // More rows than this make a second column, and twice as many a third.

/** @param {wire.TableView} table */
function drawInvitation(table) {
  const address = chosenAddress();
  show(byId("invitation"), address && !table.locked);
  if (!address) return;
  setAttribute(byId("qr"), "src", qrCode(address));
  setText(byId("table-code"), spaced(state.code));
  setText(byId("address"), new URL(address.url).host);
}

/** Players with the same score share a card. @param {wire.TableView} table @param {wire.EveningView} evening */
function drawStandings(table, evening) {
  const { heads, figuresOf } = columnsOf(evening.ranks, isInMatch(table));
  const rows = evening.ranks.slice(0, MOST_ROWS);
  const columns = Math.min(Math.ceil(rows.length / ROWS_A_COLUMN), 3);
  const length = Math.ceil(rows.length / columns);
  const figures = (/** @type {string[]} */ texts) =>
    texts.map((text) => el("span", { class: "figure fit" }, text));
  const label = (/** @type {(Node | string)[]} */ parts) =>
    el("span", { class: "name fit" }, el("span", {}, ...parts));
  const items = rows.flatMap((rank, index) => {
    const pictures = rank.names.slice(0, MOST_IN_A_ROW[columns - 1]).map(avatar);
    const who = [el("span", { class: "faces" }, ...pictures), label(labelOf(rank.names))];
    const row = el("li", { class: "row-card" }, ...who, ...figures(figuresOf(rank)));
    const head = el("li", { class: "row-card heads" }, label(index ? [] : [t("Tonight")]), ...figures(heads));
    return index % length ? [row] : [head, row];
  });
  byId("standings").style.setProperty("--columns", String(columns));
  byId("standings").style.setProperty("--rows", String(length + 1));
  draw(byId("standings"), items);
}

/** @param {wire.ResultView} result */
function drawWinner(result) {
  const { winnings } = result;
  drawChampions(result);
  sentences(byId("tidings"), [say((winnings ?? result).headline, []), highlights(result).join(" ")]);
  draw(byId("takings"), winnings ? [el("span", {}, ...takings(winnings))] : []);
}

export function mountTvBetweenGames() {
  followNetwork();

  return (/** @type {wire.TableView} */ table) => {
    const count = tn("{n} player", "{n} players", table.seats.length);
    const seats = t("The seats, in turn order: {names}.", { names: circle().join(words.comma) });
    const [screen, { evening, result }] = [screenOf(table), table];
    // A crowd's lobby has room for less, and its cards have a sign for each player who is not in.
    const names = lineup(table);
    const who = names && (screen === "lobby" && isCrowd() ? names : `${names} ${table.left_out}`);
    drawInvitation(table);
    setText(byId("company"), [count, ...(table.locked ? [t("The table is locked.")] : [])].join(" · "));
    write("greeting", screen === "lobby" ? say(evening?.greeting ?? [], []) : "");
    write("next-seats", who || (screen === "result" && !isCrowd() ? seats : ""));
    if (screen === "evening" && evening) drawPodium(evening);
    if (screen !== "result" || !result || !evening) return;
    drawWinner(result);
    drawStandings(table, evening);
  };
}
