// Waiting for one's turn at a large table, and for a player who does not move.

import { avatar } from "../board/sprites.js";
import { byId, draw, fill, keepIn, onClick, setAttribute, setText, show } from "../core/dom.js";
import { on } from "../core/events.js";
import { formatted, say, t, tn } from "../core/i18n.js";
import { deliver, send } from "../core/socket.js";
import { actor, isHost, isMyMove, isRunning, mine, players, render, seatOf, state } from "../core/state.js";
import { latest } from "../core/updates.js";
import { announce } from "../ui/announcer.js";
import { countDown } from "../ui/countdown.js";
import { named, paragraph } from "../ui/names.js";
import { buzz, play } from "../ui/sound.js";

const NUDGE_MS = 6000; // After this much of a turn, the others may nudge.
const WARNING_SECONDS = 20; // The warning comes this long before time is up, or halfway through a short turn.

/** @param {number} seconds */
function roughly(seconds) {
  const [unit, n] =
    seconds < 55 ? ["second", Math.ceil(seconds / 5) * 5] : ["minute", Math.round(seconds / 60)];
  return formatted(n, { style: "unit", unit, unitDisplay: "long" });
}

/** How many rolls come before this device's turn at a large table; 0 if it is not waiting for one. */
function placeInLine() {
  if (isMyMove() || state.game?.offer) return 0;
  return (state.game?.upcoming ?? []).findIndex((seat) => mine().includes(players()[seat])) + 1;
}

/** @param {wire.TableView} table */
function waitText(table) {
  const rolls = placeInLine();
  if (rolls < 2) return rolls ? t("You are next.") : "";
  return t("Your turn in about {time}.", { time: roughly(rolls * table.roll_seconds) });
}

/** Whether the game is waiting for another person, who is connected. */
const isWaiting = () => isRunning() && seatOf(actor())?.present && !isMyMove() && !state.behind;

/** The host may roll for anybody, and any player for the host. @param {wire.TableView} table */
const mayRollFor = (table) =>
  !table.setup?.real_dice && (isHost() || (mine().length > 0 && seatOf(actor())?.device === table.host));

const patienceMs = () => (seatOf(actor())?.patience ?? 0) * 1000;

/** Whether this device's own time is nearly up. @param {number} seconds */
const isRunningOut = (seconds) =>
  isMyMove() && !state.behind && seconds <= Math.min(WARNING_SECONDS, (state.table?.timer ?? 0) / 2);

/** An iPhone does not vibrate and may be muted, so whatever calls this must also show a banner. */
function rouse() {
  play("nudge");
  buzz([200, 100, 200, 100, 200]);
}

export function mountTurnTimer() {
  /** The last game view, and the time at which its move fell due. @type {wire.GameView | null} */
  let timed = null;
  let dueAt = 0;
  let alarm = 0;
  let countedMoment = -1;
  let warned = false;
  let ranOut = false;
  let nudgedMoment = -1;

  const hasWaited = (/** @type {number} */ ms) => isWaiting() && Date.now() - dueAt >= ms;

  countDown((n) => {
    const away = state.game?.grace !== undefined;
    const runningOut = n !== null && !away && isRunningOut(n);
    const warning = runningOut && !ranOut;
    ranOut = runningOut;
    show(byId("running-out"), runningOut);
    if (n === null) return draw(byId("grace"), []);
    const text = away
      ? t("{name} is away. Seconds until the table rolls for them: {n}", { name: actor(), n })
      : tn("{n} second is left for this turn.", "{n} seconds are left for this turn.", n);
    draw(byId("grace"), named(text));
    setText(byId("running-out"), text);
    if (warning) rouse();
    // The microtask puts this after the update's own lines.
    if (warning || (countedMoment !== state.moment && (away || isMyMove())))
      queueMicrotask(() => announce(text));
    countedMoment = state.moment;
  });

  on("change", function warnNextPlayer({ table }) {
    if (state.behind) return;
    const next = placeInLine() === 1;
    if (next && !warned) {
      announce(waitText(table));
      play("next", 0, { delay: 0.15 });
      buzz([30, 60, 30]);
    }
    warned = next;
  });

  on("change", function redrawWhenOverdue() {
    if (timed !== state.game) [timed, dueAt] = [state.game, Date.now() - (state.game?.waited ?? 0) * 1000];
    const coming = [NUDGE_MS, patienceMs()].map((ms) => dueAt + ms - Date.now()).filter((ms) => ms > 0);
    clearTimeout(alarm);
    if (isWaiting() && coming.length) alarm = setTimeout(render, Math.min(...coming));
  });

  onClick("nudge", () => send({ type: "nudge", turn: state.moment }));
  onClick("roll-for", () => deliver({ type: "roll_for", turn: state.moment }));
  onClick("more-time", () => deliver({ type: "untimed", name: actor(), on: true }));

  on("nudged", ({ name, phrases }) => {
    const text = say(phrases, mine());
    if (mine().includes(name)) {
      nudgedMoment = latest.moment;
      fill(byId("nudged"), [paragraph(text)]); // A new node throbs again.
      announce(text);
      rouse();
    } else if (hasWaited(NUDGE_MS)) {
      announce(text); // Whoever could have nudged is told that somebody has.
    }
  });

  // The banner covers the top of the page, so it goes at the first sign of life, or when the game moves on.
  const endNudge = () => fill(byId("nudged"), []);
  for (const gesture of ["click", "keydown"]) document.addEventListener(gesture, endNudge);
  on("change", () => state.moment > nudgedMoment && endNudge());

  return (/** @type {wire.TableView} */ table) => {
    const offered = {
      nudge: hasWaited(NUDGE_MS),
      "roll-for": hasWaited(patienceMs()) && mayRollFor(table),
      "more-time": isMyMove() && typeof state.game?.timer === "number",
    };
    for (const [id, shown] of Object.entries(offered)) show(byId(id), shown);
    draw(byId("nudge"), [avatar(actor()), " ", t("Nudge")]);
    setAttribute(byId("nudge"), "aria-label", t("Nudge {name}", { name: actor() }));
    draw(byId("roll-for"), named(t("Roll for {name}", { name: actor() })));
    setText(byId("in-line"), waitText(table));
    byId("play").classList.toggle("hurrying", Object.values(offered).some(Boolean));
    byId("play").classList.toggle("overdue", Boolean(offered["roll-for"]));
    keepIn("hurry", table.setup?.real_dice ? "keypad-tools" : "actions");
  };
}
