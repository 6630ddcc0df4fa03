// Finishing the evening: the podium, the awards, settling up, and a summary for the family's chat.

import { byId, enable, onClick, setText, show } from "../core/dom.js";
import { emit, on } from "../core/events.js";
import { say, t, words } from "../core/i18n.js";
import { deliver } from "../core/socket.js";
import { finishedEvening, isHost, isOwner, mine, state } from "../core/state.js";
import { debtLine, drawPodium, titleOf, unpaidDebts, winsOf } from "../show/scoreboard.js";
import { announce } from "../ui/announcer.js";
import { copy } from "../ui/clipboard.js";
import { sentences } from "../ui/names.js";
import { aboutDebts, concernsMe, createDebtList, sentence } from "./debts.js";
import { createOffers } from "./offers.js";

const MEDALS = ["🥇", "🥈", "🥉"];
const MOST_TOLD = 4; // More of this device's debts than this are left to be read.

/** @param {wire.TableView} table @param {wire.EveningView} evening */
function summary(table, evening) {
  const ranks = evening.ranks.map((rank) => {
    const wins = rank.wins || !rank.net ? winsOf(rank) : "";
    const score = [wins, rank.net].filter(Boolean).join(words.comma);
    const place = evening.places.findIndex(({ names }) => names.includes(rank.names[0]));
    const medal = place < 0 ? "" : `${MEDALS[place]} `;
    return `${medal}${rank.names.join(words.comma)}: ${rank.names.length > 1 ? t("{score} each", { score }) : score}`;
  });
  const covers = table.debts.filter(({ cover, earlier }) => cover && !earlier).map(sentence);
  const debts = unpaidDebts().map(debtLine);
  const parts = [
    [`🎲 Left Right Center · ${titleOf(evening)}`, ...ranks],
    evening.awards.map(({ text }) => text),
    debts.length ? [t("Not paid yet:"), ...debts, ...covers, table.carried].filter(Boolean) : [],
  ];
  return parts.flatMap((lines) => (lines.length ? [lines.join("\n")] : [])).join("\n\n");
}

/** @param {wire.EveningView} evening */
function announcePodium({ podium, awards, mention }) {
  const debts = unpaidDebts().filter(concernsMe);
  const settling = debts.length > MOST_TOLD ? [] : debts.map(sentence);
  announce([...podium, ...awards.map(({ text }) => text), say(mention, mine()), ...settling].join(" "));
}

/** Returns the view of what there is to settle. The host sees all of it, and everybody else their own. */
function createSettling() {
  const [drawDebts, drawOffers] = [createDebtList(byId("own-debts")), createOffers(byId("own-offers"))];

  return (/** @type {wire.TableView} */ table) => {
    const debts = table.debts.filter(({ earlier }) => !earlier);
    const listed = isHost() || isOwner() ? debts : debts.filter(concernsMe);
    const [n, all] = [unpaidDebts().length, debts.filter(({ cover }) => !cover).length];
    const clear = mine().length > 0 && !listed.length;
    show(byId("settling"), debts.length);
    const count = listed.length > MOST_TOLD ? t("Payments still to make: {n} of {all}.", { n, all }) : "";
    const status = clear ? t("You have nothing to settle.") : `${count} ${aboutDebts(table)}`.trim();
    setText(byId("unsettled"), n ? status : t("Nobody owes anything."));
    drawDebts(listed);
    drawOffers(table);
    byId("settling").classList.toggle("long", listed.length > MOST_TOLD);
  };
}

export function mountEvening() {
  const drawSettling = createSettling();
  /** The table and the moment of the last podium that was announced. */
  let told = "";
  /** Whether this page's player has asked to finish. */
  let finishing = false;

  onClick("finish", () => {
    finishing = !finishedEvening();
    deliver({ type: "finish", turn: state.moment, on: finishing });
  });

  onClick("copy-summary", () => {
    const evening = finishedEvening();
    if (evening && state.table) copy(summary(state.table, evening), byId("copy-summary"));
  });

  on("shown", function tellPodium() {
    const [evening, key] = [finishedEvening(), `${state.code} ${state.moment}`];
    if (!evening || key === told) return;
    told = key;
    announcePodium(evening);
    if (finishing) emit({ type: "finished" });
    finishing = false;
  });

  return (/** @type {wire.TableView} */ table) => {
    const evening = finishedEvening();
    show(byId("finish"), isHost() && table.result && table.evening);
    enable(byId("finish"), state.online);
    setText(byId("finish"), evening ? t("Reopen") : t("Finish the evening"));
    byId("start").classList.toggle("primary", !evening);
    document.body.classList.toggle("finished", evening !== null);
    for (const id of ["evening", "copy-summary"]) show(byId(id), evening);
    if (!evening) return;
    drawPodium(evening);
    sentences(byId("podium-text"), evening.podium);
    drawSettling(table);
  };
}
