// What a result and an evening have to say, on a phone's card and on the television.

import { faces } from "../board/sprites.js";
import { byId, draw, el, grid, ornament } from "../core/dom.js";
import { say, t, tn } from "../core/i18n.js";
import { mine, state } from "../core/state.js";
import { nameList, span, write } from "../ui/names.js";

const MOST_HIGHLIGHTS = 2;
const MOST_NAMED = 3;
const MOST_FACES = 5;

/** @typedef {{wins: number, net: string}} Score */

/** @type {Record<wire.Award["feat"], string>} */
const RIBBONS = {
  comeback: "🚀",
  given: "🎁",
  wait: "⏳",
  returns: "🎈",
  potted: "🍯",
  dots: "🎯",
  received: "🍀",
  streak: "🔥",
};

/** A debt as somebody who is neither side is told it. @param {wire.DebtView} debt */
export const debtLine = ({ payer, payee, amount }) =>
  t("{payer} pays {payee} {amount}.", { payer, payee, amount });

export const unpaidDebts = () => (state.table?.debts ?? []).filter(({ paid }) => !paid);

/** A question about erasing the debts, after the names of those that are unpaid. @param {string} question */
export function withUnpaid(question) {
  const debts = unpaidDebts().map(debtLine);
  return [...(debts.length ? [t("Not paid yet:"), ...debts] : []), question].join("\n");
}

/** One or two true things about the game. @param {wire.ResultView} result */
export const highlights = (result) =>
  [...result.highlights, ...(state.chart?.comeback ? [state.chart.comeback] : [])]
    .slice(0, MOST_HIGHLIGHTS)
    .map((phrase) => say([phrase], mine()));

/** What the winner collects, with the amount set apart from its sentence. @param {wire.Winnings} winnings */
export function takings({ phrase, amount }) {
  const text = say([phrase], mine());
  const at = text.lastIndexOf(amount);
  return [span(text.slice(0, at)), el("b", { class: "sum" }, amount), span(text.slice(at + amount.length))];
}

/** The heads of the columns of ranks or standings, and each row's figures. @param {Score[]} ranks */
export function columnsOf(ranks, inMatch = false) {
  const staked = ranks.some(({ net }) => net);
  return {
    heads: [inMatch ? t("In the match") : t("Wins"), ...(staked ? [t("Net")] : [])],
    figuresOf: (/** @type {Score} */ { wins, net }) => [String(wins), ...(staked ? [net] : [])],
  };
}

/** A few players by name, and more by their number. @param {string[]} names */
export const labelOf = (names) =>
  names.length > MOST_NAMED ? [tn("{n} player", "{n} players", names.length)] : nameList(names);

/** The pictures of up to `most` players, this device's first. @param {string[]} names @param {number} most */
function ownFirst(names, most) {
  const own = names.filter((name) => mine().includes(name));
  return faces([...new Set([...own, ...names])], most);
}

/** @param {wire.ResultView} result */
export const drawChampions = ({ champions }) =>
  draw(byId("champions"), champions.length ? [el("span", {}, "🏆"), ...ownFirst(champions, MOST_NAMED)] : []);

/** A crowd is seen as faces and a number, and a screen reader is told the names. @param {string[]} names */
function crowd(names) {
  const pictures = ownFirst(names, MOST_FACES).slice(0, MOST_FACES);
  const hidden = names.length > MOST_NAMED ? [el("span", { class: "unseen" }, ": ", ...nameList(names))] : [];
  const label = el(hidden.length ? "small" : "span", {}, ...labelOf(names));
  return [el("span", { class: "faces" }, ...pictures), " ", label, ...hidden];
}

/** Players with the same score share a row. @param {wire.Rank[]} ranks @param {{title?: string, inMatch?: boolean, byName?: boolean}} options `byName` spells every name out */
export function ranksTable(ranks, { title = t("Player"), inMatch = false, byName = false }) {
  const { heads, figuresOf } = columnsOf(ranks, inMatch);
  const rows = ranks.map((rank) => [
    el("span", {}, ...(byName ? nameList : crowd)(rank.names)),
    ...figuresOf(rank).map((text, column) => el("span", column ? { "data-sign": rank.sign } : {}, text)),
  ]);
  return grid([title, ...heads], rows);
}

/** @param {wire.Rank} rank */
export const winsOf = ({ wins }) => tn("{n} win", "{n} wins", wins);

/** @param {wire.PastEvening} evening */
export const titleOf = ({ title, games }) => `${title} · ${tn("{n} game", "{n} games", games)}`;

/** The first place comes first, and CSS puts it in the middle. @param {wire.Rank} rank @param {number} place */
function podiumStep(rank, place) {
  const pictures = el("div", { class: "faces" }, ...faces(rank.names, MOST_NAMED));
  const who = el("div", { class: "who fit" }, el("span", {}, ...labelOf(rank.names)));
  const medal = el("b", { class: "medal" }, String(place + 1));
  const won = el("div", { class: "won fit" }, el("span", {}, rank.net || winsOf(rank)));
  const wins = el("small", {}, rank.net && rank.wins ? winsOf(rank) : "");
  const block = el("div", { class: "block" }, medal, won, wins);
  return el("div", { class: `step place-${place + 1}` }, pictures, who, block);
}

/** An award has its winners' pictures, so that a child who cannot read sees theirs. @param {wire.Award} award */
function awardCard({ feat, names, text }) {
  const pictures = el("span", { class: "faces" }, ornament(RIBBONS[feat]), ...faces(names, MOST_NAMED));
  return el("li", {}, pictures, el("span", { class: "fit" }, span(text)));
}

/** @param {wire.EveningView} evening */
export function drawPodium(evening) {
  write("evening-title", titleOf(evening));
  draw(byId("podium"), evening.places.map(podiumStep));
  draw(byId("awards"), evening.awards.map(awardCard));
  write("mention", say(evening.mention, mine()));
}
