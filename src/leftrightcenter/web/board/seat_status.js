// What there is to show about a seat, on a phone and on the television alike.

import { draw, el, setAttribute, setText } from "../core/dom.js";
import { t, words } from "../core/i18n.js";
import {
  actor,
  isMyMove,
  isRunning,
  isWindingDown,
  mine,
  namesWhere,
  players,
  position,
  seatOf,
  state,
} from "../core/state.js";
import { avatar, die } from "./sprites.js";

const MOST_NAMED = 6; // More players than this are counted.

/** The name of whoever came back into play with the last roll, or "". */
export const comingBack = () => (isRunning() && players()[state.returnedSeat]) || "";

/** The seats whose roll can bring `seat` back. With none, a seat without chips is out for good. @param {number} seat */
export const rescuersOf = (seat) =>
  state.game?.out?.includes(seat) ? [] : (state.table?.setup?.rescuers[seat] ?? []);

/** This device's first seat, while none of its seats has a chip. Otherwise it is -1. */
export function strandedSeat() {
  const [game, held] = [state.game, mine()];
  const own = players().flatMap((name, seat) => (held.includes(name) ? [seat] : []));
  const stranded = game && isRunning() && game.phase !== "rolloff" && own.every((seat) => !game.chips[seat]);
  return stranded ? (own[0] ?? -1) : -1;
}

/** Those who hold a chip that could bring this device's player back. */
export const ownRescuers = () => rescuersOf(strandedSeat()).filter((seat) => state.game?.chips[seat]);

/** The names that have a seat, but must wait for the next game. This device's come first. */
export function latecomers() {
  if (!state.game) return [];
  const late = namesWhere(({ name, next_game }) => next_game !== "out" && !players().includes(name));
  return [...new Set([...mine().filter((name) => late.includes(name)), ...late])];
}

/** A sign for a player who has left or is away, or between games for one who is not in the next. Otherwise "". @param {string} name */
function absenceOf(name) {
  const holder = seatOf(name);
  if (!holder) return "🚪";
  if (!isRunning() && holder.next_game === "out") return "☕";
  if (!holder.bot && !holder.present) return "💤";
  return !isRunning() && holder.next_game === "undecided" ? "❓" : "";
}

/** The names that a game would deal in if it started now. @param {wire.TableView} table */
export const dealtIn = (table) => namesWhere(({ next_game }) => next_game === "in", table);

/** @param {wire.TableView} table */
export const sittingOut = (table) => namesWhere(({ next_game }) => next_game === "out", table);

/** Who is in the next game, or "" if all are and nothing is at stake. @param {wire.TableView} table */
export function lineup(table) {
  const [names, all] = [dealtIn(table), table.seats.length];
  if (isRunning() || isWindingDown() || (!table.ante_key && names.length === all)) return "";
  const out = sittingOut(table);
  const playing =
    !names.length || names.length > MOST_NAMED
      ? t("In the next game: {n} of {all}.", { n: names.length, all })
      : t("In the next game: {names}.", { names: names.join(words.comma) });
  if (!out.length || out.length > MOST_NAMED) return playing;
  return `${playing} ${t("Sitting out: {names}.", { names: out.join(words.comma) })}`;
}

/** @param {wire.TableView} table @param {string} name @param {number} seat @param {boolean} inGame is false for a seat of the next game */
export function statusOf(table, name, seat, inGame) {
  const now = inGame ? position() : null;
  const game = now && state.game;
  const chips = now ? now.chips[seat] : table.plan.rules.chips;
  const team = (now ? table.setup?.teams[seat] : table.seats[seat].team) ?? 0;
  const pile = chips + (now?.takers.includes(seat) ? now.pot : 0);
  const winner = Boolean(now?.winners.includes(seat));
  const empty = pile === 0 && !winner;
  const playing = isRunning() && !now?.winners.length;
  const marks = {
    own: seatOf(name)?.device === state.device,
    turn: playing && name === actor(),
    empty,
    out: empty && !rescuersOf(seat).length,
    winner,
    target: !state.behind && isMyMove() && game?.targets?.includes(seat),
    [`team-${team}`]: team,
    back: name === comingBack(),
  };
  const throws = game?.phase === "over" ? state.lastThrows : game?.throws;
  const hopeful = empty && playing && game?.phase === "roll" && rescuersOf(seat).includes(game.actor ?? -1);
  return {
    name,
    seat,
    chips,
    pile,
    classes: Object.entries(marks).flatMap(([mark, on]) => (on ? [mark] : [])),
    team: ["", "▲", "■"][team],
    badge: winner ? "👑" : marks.target ? "👉" : absenceOf(name) || (hopeful ? "🤞" : ""),
    chance: table.show_odds && playing ? (state.chances[seat] ?? "") : "",
    pips: throws?.find((thrown) => thrown.seat === seat)?.pips ?? 0,
  };
}

/** @typedef {ReturnType<typeof statusOf>} SeatStatus */

/**
 * The parts that every seat has, for the caller to put into `node`, and the function that draws them.
 * During a roll only a status can change, and most do not. So a seat is then drawn only if its status has.
 * @param {HTMLElement} node @param {string} kind is its class @param {(status: SeatStatus) => void} drawRest
 */
export function seatParts(node, kind, drawRest) {
  const part = (/** @type {string} */ name) => el("span", { class: name, "aria-hidden": "true" });
  const [picture, badge, side, thrown] = ["picture", "badge", "side", "thrown"].map(part);
  let drawn = "";

  /** @param {SeatStatus} status */
  function drawSeat(status) {
    const key = JSON.stringify(status);
    if (state.scene && key === drawn) return;
    setAttribute(node, "class", [kind, ...status.classes].join(" "));
    setAttribute(node, "data-seat", String(status.seat));
    draw(picture, [avatar(status.name)]);
    setText(badge, status.badge);
    setText(side, status.team);
    draw(thrown, status.pips ? [die(String(status.pips))] : []);
    drawRest(status);
    drawn = key;
  }

  return { picture, badge, side, thrown, drawSeat };
}
