// Waiting for one's turn at a large table, and for a player who does not move.

import { countDown } from "../ui/countdown.js";
import { byId, draw, fill, onClick, setText, show } from "../core/dom.js";
import { deliver, on, send } from "../core/socket.js";
import { announce, answer } from "../chat/log.js";
import { named } from "../ui/names.js";
import { buzz, play } from "../board/sound.js";
import { actor, isMyMove, isRunning, mine, players, render, seatOf, state, watch } from "../core/state.js";
import { say, t, tn } from "../core/i18n.js";

const LARGE = 8; // seats, from which on the lines under the board keep their room, so that it stays still
const NUDGE_MS = 6000; // of a turn, before others are offered a nudge

/** The game as last shown, and when its move fell due. @type {wire.GameView | null} */
let shown = null;
let dueAt = 0;
let alarm = 0;
let countedMoment = -1;
let warned = false;

/** @param {number} seconds */
function roughly(seconds) {
  const [unit, n] =
    seconds < 55 ? ["second", Math.ceil(seconds / 5) * 5] : ["minute", Math.round(seconds / 60)];
  return new Intl.NumberFormat(document.documentElement.lang, {
    style: "unit",
    unit,
    unitDisplay: "long",
  }).format(n);
}

/** @param {wire.TableView} table */
function showPlaceInLine(table) {
  const game = state.game;
  const large = Boolean(game?.upcoming) && mine().some((name) => players().includes(name));
  const before = (game?.upcoming ?? []).findIndex((seat) => mine().includes(players()[seat])) + 1;
  const waiting = large && !isMyMove() && !game?.offer;
  const time = () => roughly(before * table.roll_seconds);
  const text = !before
    ? ""
    : before === 1
      ? t("You are next.")
      : t("Your turn in about {time}.", { time: time() });
  setText(byId("in-line"), waiting ? text : "");
  byId("play").classList.toggle("large", isRunning() && players().length >= LARGE);
  const next = waiting && before === 1;
  if (next && !warned && !state.behind) {
    announce(text);
    play("next", "pot", 0.15);
    buzz([30, 60, 30]);
  }
  if (!state.behind) warned = next;
}

/** @param {wire.GameView | null} game */
function showSecondsLeft(game) {
  const [name, away] = [actor(), game?.grace !== undefined];
  /** @param {number} n */
  const text = (n) =>
    away
      ? t("{name} is away. Seconds until the table rolls for them: {n}", { name, n })
      : tn("{n} second is left for this turn.", "{n} seconds are left for this turn.", n);
  countDown(game, (n) => {
    fill(byId("grace"), n === null ? [] : named(text(n)));
    if (n === null || countedMoment === state.moment) return;
    countedMoment = state.moment;
    if (away || isMyMove()) queueMicrotask(() => announce(text(n)));
  });
}

/** @param {wire.TableView} table */
function showHurry(table) {
  const waited = Date.now() - dueAt;
  const idle = isRunning() && seatOf(actor())?.present && !isMyMove() && !state.behind;
  const mayRoll = table.host === state.device && !table.setup?.real_dice;
  const due = [NUDGE_MS, table.grace * 1000];
  show(byId("nudge"), idle && waited >= due[0]);
  show(byId("roll-for"), idle && mayRoll && waited >= due[1]);
  show(byId("more-time"), isMyMove() && typeof state.game?.timer === "number");
  for (const [id, text] of [
    ["nudge", t("Nudge {name}", { name: actor() })],
    ["roll-for", t("Roll for {name}", { name: actor() })],
  ])
    draw(byId(id), text, () => named(text));
  byId("play").classList.toggle("hurrying", Boolean(byId("hurry").querySelector("button:not([hidden])")));
  clearTimeout(alarm);
  const coming = due.filter((ms) => ms > waited);
  if (idle && coming.length) alarm = setTimeout(render, Math.min(...coming) - waited);
}

onClick("nudge", () => send({ type: "nudge", turn: state.moment }));
onClick("roll-for", () => deliver({ type: "roll_for", turn: state.moment }));
onClick("more-time", () => deliver({ type: "untimed", name: actor(), on: true }));

on("nudged", ({ name, phrases }) => {
  const own = mine().includes(name);
  // Whoever could have nudged sees that somebody has.
  if (own || !byId("nudge").hidden) answer(say(phrases, mine()));
  if (!own) return;
  play("nudge", "pot");
  buzz([200, 100, 200, 100, 200]);
});

watch((table) => {
  if (state.game !== shown) {
    shown = state.game;
    dueAt = Date.now() - (shown?.waited ?? 0) * 1000;
    showSecondsLeft(shown);
  }
  showPlaceInLine(table);
  showHurry(table);
});
