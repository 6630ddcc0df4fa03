// The television between games: the invitation, the result, and who plays next.

import { absenceOf, lineup } from "../board/seat_status.js";
import { avatar, faces } from "../board/sprites.js";
import { byId, draw, el, setAttribute, setText, show } from "../core/dom.js";
import { t, tn, words } from "../core/i18n.js";
import { seatOf, state } from "../core/state.js";
import { spaced } from "../core/table_code.js";
import { chosenAddress, followNetwork, qrCode } from "../lobby/addresses.js";
import { highlights, scoreboard } from "../show/scoreboard.js";
import { sentences } from "../ui/names.js";
import { write } from "./game.js";
import { circle, isCrowd } from "./layout.js";
import { nameBox, screenOf } from "./seats.js";

const MOST_FACES = 3;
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

/** @param {wire.TableView} table */
function drawStandings(table) {
  const { heads, rows: all } = scoreboard(table);
  // When the list is too long, the players who have left are dropped first.
  const left = all.filter(({ name }) => !seatOf(name)).slice(Math.max(MOST_ROWS - circle().length, 0));
  const rows = all.filter((row) => !left.includes(row));
  const columns = Math.min(Math.ceil(rows.length / ROWS_A_COLUMN), 3);
  const length = Math.ceil(rows.length / columns);
  const figures = (/** @type {string[]} */ texts) =>
    texts.map((text) => el("span", { class: "figure fit" }, text));
  const items = rows.flatMap(({ name, figures: texts }, index) => [
    ...(index % length
      ? []
      : [el("li", { class: "row-card heads" }, el("span", { class: "name" }), ...figures(heads))]),
    el(
      "li",
      { class: `row-card team-${seatOf(name)?.team ?? 0}` },
      avatar(name),
      nameBox(name),
      el("span", { class: "badge", "aria-hidden": "true" }, absenceOf(name)),
      ...figures(texts),
    ),
  ]);
  byId("standings").style.setProperty("--columns", String(columns));
  byId("standings").style.setProperty("--rows", String(length + 1));
  draw(byId("standings"), items);
}

/** @param {wire.ResultView} result */
function drawWinner(result) {
  const { headline, champions } = result;
  draw(byId("champions"), champions.length ? [el("span", {}, "🏆"), ...faces(champions, MOST_FACES)] : []);
  sentences(byId("tidings"), [headline.map(({ text }) => text).join(" "), highlights(result).join(" ")]);
}

export function mountTvBetweenGames() {
  followNetwork();

  return (/** @type {wire.TableView} */ table) => {
    const count = tn("{n} player", "{n} players", table.seats.length);
    const seats = t("The seats, in turn order: {names}.", { names: circle().join(words.comma) });
    // A crowd has room for less, and its cards have a sign for each player who is not in.
    const short = screenOf(table) === "lobby" ? lineup(table) : "";
    const full = lineup(table)
      ? `${lineup(table)} ${table.left_out}`
      : screenOf(table) === "result"
        ? seats
        : "";
    drawInvitation(table);
    setText(byId("company"), [count, ...(table.locked ? [t("The table is locked.")] : [])].join(" · "));
    write("next-seats", isCrowd() ? short : full);
    if (screenOf(table) !== "result" || !table.result) return;
    drawWinner(table.result);
    drawStandings(table);
  };
}
