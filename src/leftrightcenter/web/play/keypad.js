// Keeping score for real dice: one tap a die, and the last one sends the roll.

import { die } from "../board/sprites.js";
import { button, byId, draw, enable, field, onClick, show } from "../core/dom.js";
import { on } from "../core/events.js";
import { words } from "../core/i18n.js";
import { deliver } from "../core/socket.js";
import { isHost, isMyMove, isRunning, mine, render, setState, state } from "../core/state.js";
import { recall, remember } from "../core/storage.js";

const takesDice = () => isMyMove() && state.game?.phase !== "wild";

/** @param {string[]} faces */
const showDice = (faces) =>
  setState({ dice: faces.map((face) => ({ face })), roller: state.game?.actor ?? 0 });

export function mountKeypad() {
  /** Taps not yet sent. Quick fingers may be a roll ahead of the server. @type {string[]} */
  let taps = [];
  let sentMoment = -1;
  let seenMoment = -1;

  function sendIfWhole() {
    const { game, table, moment } = state;
    if (!game || !table?.setup || !taps.length || sentMoment === moment) return;
    const due = game.dice || 1;
    if (taps.length < due) {
      showDice([...taps, ...Array(due - taps.length).fill("")]);
      return;
    }
    const thrown = taps.splice(0, due);
    const faces = thrown.map((tap) => table.setup?.rules.die[Number(tap) - 1] ?? tap).join("");
    sentMoment = moment;
    deliver({ type: "roll", turn: moment, ...(game.dice ? { faces } : { pips: Number(thrown[0]) || 0 }) });
  }

  /** @param {string} face */
  function tap(face) {
    if (!takesDice()) return;
    taps.push(face);
    sendIfWhole();
    render();
  }

  onClick("undo", () => {
    if (!taps.pop()) return deliver({ type: "undo", turn: state.moment });
    showDice(taps);
    sendIfWhole();
  });

  field("by-pips").checked = recall("pips", false);
  field("by-pips").addEventListener("change", () => {
    remember("pips", field("by-pips").checked);
    render();
  });

  on("error", ({ request }) => {
    if (request === "roll") [taps, sentMoment] = [[], -1];
  });

  on("shown", function sendWaitingTaps() {
    // Taps belong to the next roll only if this device made the last.
    const outdated = state.moment !== seenMoment && (seenMoment !== sentMoment || !takesDice());
    seenMoment = state.moment;
    if (!taps.length) return;
    if (outdated) taps = [];
    sendIfWhole();
    render();
  });

  return (/** @type {wire.TableView} */ { setup }) => {
    const game = state.game;
    const mayUndo = game?.undoers?.includes(state.device);
    const scoring = setup?.real_dice && isRunning() && (isHost() || mine().length);
    // The roll that won the last game can still be taken back, whatever dice the next one has.
    show(byId("keypad"), !game?.offer && (scoring || mayUndo));
    for (const id of ["keys", "pips"]) show(byId(id), scoring && !(isMyMove() && game?.phase === "wild"));
    enable(byId("undo"), mayUndo || (setup?.real_dice && taps.length));
    if (!game || !setup?.real_dice) return;
    const byPips = field("by-pips").checked || game.phase === "start" || game.phase === "rolloff";
    const faces = byPips ? [..."123456"] : [..."LCRW."].filter((face) => setup.rules.die.includes(face));
    draw(
      byId("keys"),
      faces.map((face) => button([die(face)], () => tap(face), { "aria-label": words.faces[face] ?? face })),
    );
    for (const key of byId("keys").querySelectorAll("button")) enable(key, takesDice());
  };
}
