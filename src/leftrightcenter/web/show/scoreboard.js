// What a result and an evening have to say, on a phone's card and on the television.

import { faces } from "../board/sprites.js";
import { el, ornament } from "../core/dom.js";
import { say, t, tn, words } from "../core/i18n.js";
import { mine, state } from "../core/state.js";
import { named, nameTag } from "../ui/names.js";

const MOST_HIGHLIGHTS = 2;
export const MOST_NAMED = 3;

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
  const part = (/** @type {string} */ some) => el("span", {}, ...named(some));
  return [part(text.slice(0, at)), el("b", { class: "sum" }, amount), part(text.slice(at + amount.length))];
}

/** The heads of the columns of an evening's ranks, and each rank's figures. @param {wire.Rank[]} ranks */
export function columnsOf(ranks, inMatch = false) {
  const staked = ranks.some(({ net }) => net);
  return {
    heads: [inMatch ? t("In the match") : t("Wins"), ...(staked ? [t("Net")] : [])],
    figuresOf: (/** @type {wire.Rank} */ { wins, net }) => [String(wins), ...(staked ? [net] : [])],
  };
}

/** @param {wire.TableView} table */
export const isInMatch = ({ standings }) => standings.some((row) => row.match_wins !== null);

/** A few players by name, and more by their number. @param {string[]} names */
export const labelOf = (names) =>
  names.length > MOST_NAMED
    ? [tn("{n} player", "{n} players", names.length)]
    : names.flatMap((name) => [words.comma, nameTag(name)]).slice(1);

/** @param {wire.Rank} rank */
export const winsOf = ({ wins }) => tn("{n} win", "{n} wins", wins);

/** @param {wire.PastEvening} evening */
export const titleOf = ({ title, games }) => `${title} · ${tn("{n} game", "{n} games", games)}`;

/** The steps of the podium, the first place first. CSS puts that in the middle. @param {wire.EveningView} evening */
export const podiumSteps = ({ places }) =>
  places.map((rank, place) =>
    el(
      "div",
      { class: `step place-${place + 1}` },
      el("div", { class: "faces" }, ...faces(rank.names, MOST_NAMED)),
      el("div", { class: "who fit" }, el("span", {}, ...labelOf(rank.names))),
      el(
        "div",
        { class: "block" },
        el("b", { class: "medal" }, String(place + 1)),
        el("div", { class: "won fit" }, el("span", {}, rank.net || winsOf(rank))),
        el("small", {}, rank.net && rank.wins ? winsOf(rank) : ""),
      ),
    ),
  );

/** Each award with its winners' pictures, so that a child who cannot read sees theirs. @param {wire.EveningView} evening */
export const awardCards = ({ awards }) =>
  awards.map(({ feat, names, text }) =>
    el(
      "li",
      {},
      el("span", { class: "faces" }, ornament(RIBBONS[feat]), ...faces(names, MOST_NAMED)),
      el("span", { class: "fit" }, el("span", {}, ...named(text))),
    ),
  );
