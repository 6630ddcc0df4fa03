// An evening's ranks as a table. Players with the same score share a row.

import { faces } from "../board/sprites.js";
import { el, grid } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { mine } from "../core/state.js";
import { columnsOf, labelOf, MOST_NAMED } from "../show/scoreboard.js";
import { nameList } from "../ui/names.js";

const MOST_FACES = 5;

/** A crowd is seen as faces and a number, and a screen reader is told the names. @param {string[]} names */
function crowd(names) {
  const own = names.filter((name) => mine().includes(name));
  const pictures = faces([...new Set([...own, ...names])], MOST_FACES).slice(0, MOST_FACES);
  const hidden = names.length > MOST_NAMED ? [el("span", { class: "unseen" }, ": ", ...nameList(names))] : [];
  return [
    el("span", { class: "faces" }, ...pictures),
    " ",
    el(hidden.length ? "small" : "span", {}, ...labelOf(names)),
    ...hidden,
  ];
}

/** @param {wire.Rank[]} ranks @param {{title?: string, inMatch?: boolean, byName?: boolean}} options `byName` spells every name out */
export function ranksTable(ranks, { title = t("Player"), inMatch = false, byName = false }) {
  const { heads, figuresOf } = columnsOf(ranks, inMatch);
  const rows = ranks.map((rank) => [
    el("span", {}, ...(byName ? nameList : crowd)(rank.names)),
    ...figuresOf(rank).map((text, column) => el("span", column ? { "data-sign": rank.sign } : {}, text)),
  ]);
  return grid([title, ...heads], rows);
}
