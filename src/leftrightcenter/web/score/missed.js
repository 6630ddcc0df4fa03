// Tells a player who comes back what happened to their money meanwhile, and everybody that an offer fell through.

import { button, byId, el, fill, focusHome, onClick, show } from "../core/dom.js";
import { announce } from "../chat/log.js";
import { recall, remember } from "../core/storage.js";
import { named } from "../ui/names.js";
import { isPlaying, isRunning, mine, players, state } from "../core/state.js";
import { say, t } from "../core/i18n.js";

const REMEMBERED_TABLES = 20;

const card = byId("news");
let passing = false;
/** The lines on the card. @type {number[]} */
let onCard = [];

onClick("answered", () => {
  focusHome();
  fill(byId("answer"), []);
});

/** The last line that this device has had of each table. Keys begin with a letter, and so keep their order. @returns {Record<string, number>} */
const heard = () => recall("heard", {});

/** @param {string} title @param {wire.Line[]} lines */
function showCard(title, lines) {
  onCard = lines.map(({ id }) => id);
  const said = lines.map((line) => say(line.phrases, mine()));
  const close = button([t("Close")], () => show(card, false));
  const text = el("div", { tabindex: 0 }, ...said.map((line) => el("p", {}, ...named(line))));
  fill(card, [el("div", { class: "top" }, el("h2", {}, title), close), text]);
  show(card, true);
}

/** It stays until this device's player has moved on. @param {wire.Line[]} lines */
function tellRefusal(lines) {
  const refusal = lines.find(
    ({ event }) => event.type === "lapsed" || (event.type === "answered" && !event.agree),
  );
  const movedOn = lines.some(
    ({ event }) =>
      event.type === "proposed" ||
      (event.type === "rolled" && (!isPlaying() || mine().includes(players()[event.seat]))),
  );
  if (refusal) showCard(t("No split"), [refusal]);
  else if (passing && (movedOn || !isRunning())) show(card, false);
  passing = Boolean(refusal) || (passing && !card.hidden);
}

/** @param {wire.Update} update */
export function tellNews({ lines, history }) {
  const { [`t${state.code}`]: last, ...others } = heard();
  const missed = lines.filter((line) => line.news && line.id > (last ?? Infinity));
  if (!history && lines.some((line) => line.event.type === "won")) show(card, false);
  if (!history) tellRefusal(lines);
  // After a change of language, the same lines come again in the new one.
  const again = history && !card.hidden ? lines.filter(({ id }) => onCard.includes(id)) : [];
  if (again.length) showCard(passing ? t("No split") : t("While you were away"), again);
  if (missed.length) {
    const [title, said] = [t("While you were away"), missed.map((line) => say(line.phrases, mine()))];
    showCard(title, missed);
    passing = false;
    announce(`${title}: ${said.join(" ")}`);
  }
  const kept = Object.entries(others).slice(1 - REMEMBERED_TABLES);
  const newest = lines[lines.length - 1]?.id ?? last ?? 0;
  remember("heard", Object.fromEntries([...kept, [`t${state.code}`, newest]]));
}
