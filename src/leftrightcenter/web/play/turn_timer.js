// Waiting for one's turn at a large table, and for a player who does not move.

import { byId, draw, onClick, setText, show } from "../core/dom.js";
import { on } from "../core/events.js";
import { say, t, tn } from "../core/i18n.js";
import { deliver, send } from "../core/socket.js";
import { actor, isHost, isMyMove, isRunning, mine, players, render, seatOf, state } from "../core/state.js";
import { announce, answer } from "../ui/announcer.js";
import { countDown } from "../ui/countdown.js";
import { named } from "../ui/names.js";
import { buzz, play } from "../ui/sound.js";

const LARGE = 8; // From this many seats on, the lines under the board keep their room, so that it stays still.
const NUDGE_MS = 6000; // After this much of a turn, the others may nudge.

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

export function mountTurnTimer() {
  /** The last game view, and the time at which its move fell due. @type {wire.GameView | null} */
  let timed = null;
  let dueAt = 0;
  let alarm = 0;
  let countedMoment = -1;
  let warned = false;

  const hasWaited = (/** @type {number} */ ms) => isWaiting() && Date.now() - dueAt >= ms;

  countDown((n) => {
    const away = state.game?.grace !== undefined;
    if (n === null) return draw(byId("grace"), []);
    const text = away
      ? t("{name} is away. Seconds until the table rolls for them: {n}", { name: actor(), n })
      : tn("{n} second is left for this turn.", "{n} seconds are left for this turn.", n);
    draw(byId("grace"), named(text));
    // The microtask puts this after the update's own lines.
    if (countedMoment !== state.moment && (away || isMyMove())) queueMicrotask(() => announce(text));
    countedMoment = state.moment;
  });

  on("change", function warnNextPlayer({ table }) {
    if (state.behind) return;
    const next = placeInLine() === 1;
    if (next && !warned) {
      announce(waitText(table));
      play("next", 0, 0.15);
      buzz([30, 60, 30]);
    }
    warned = next;
  });

  on("change", function redrawWhenOverdue({ table }) {
    if (timed !== state.game) [timed, dueAt] = [state.game, Date.now() - (state.game?.waited ?? 0) * 1000];
    const coming = [NUDGE_MS, table.grace * 1000].map((ms) => dueAt + ms - Date.now()).filter((ms) => ms > 0);
    clearTimeout(alarm);
    if (isWaiting() && coming.length) alarm = setTimeout(render, Math.min(...coming));
  });

  onClick("nudge", () => send({ type: "nudge", turn: state.moment }));
  onClick("roll-for", () => deliver({ type: "roll_for", turn: state.moment }));
  onClick("more-time", () => deliver({ type: "untimed", name: actor(), on: true }));

  on("nudged", ({ name, phrases }) => {
    const own = mine().includes(name);
    // Whoever could have nudged sees that somebody has.
    if (own || hasWaited(NUDGE_MS)) answer(say(phrases, mine()));
    if (!own) return;
    play("nudge");
    buzz([200, 100, 200, 100, 200]);
  });

  return (/** @type {wire.TableView} */ table) => {
    const offered = {
      nudge: hasWaited(NUDGE_MS),
      "roll-for": hasWaited(table.grace * 1000) && isHost() && !table.setup?.real_dice,
      "more-time": isMyMove() && typeof state.game?.timer === "number",
    };
    for (const [id, shown] of Object.entries(offered)) show(byId(id), shown);
    draw(byId("nudge"), named(t("Nudge {name}", { name: actor() })));
    draw(byId("roll-for"), named(t("Roll for {name}", { name: actor() })));
    setText(byId("in-line"), waitText(table));
    byId("play").classList.toggle("hurrying", Object.values(offered).some(Boolean));
    byId("play").classList.toggle("large", isRunning() && players().length >= LARGE);
  };
}
