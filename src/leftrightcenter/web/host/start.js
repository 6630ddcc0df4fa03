// Starts the next game. If somebody would be left out of it, the host is asked first.

import { dealtIn, sittingOut } from "../board/seat_status.js";
import { byId } from "../core/dom.js";
import { on } from "../core/events.js";
import { t, words } from "../core/i18n.js";
import { deliver } from "../core/socket.js";
import { finishedEvening, ownSeats } from "../core/state.js";
import { latest } from "../core/updates.js";
import { announce } from "../ui/announcer.js";
import { ask, closeDialog, isAsking } from "../ui/dialog.js";
import { guard, READ_MS } from "../ui/double_tap.js";

/** Names everybody who would miss the game. @param {wire.TableView} table */
function questionOf(table) {
  const names = sittingOut(table).join(words.comma);
  const resting = names && t("Sitting out: {names}.", { names });
  return `${table.left_out} ${resting}`.trim() || t("Everybody here? Off you go!");
}

/** Shows the stake to a host who has yet to agree to it. @param {wire.TableView} table @param {string[]} names */
function askHost({ ante_key: key, ante_terms }, names) {
  const question = t("{names}: are you in?", { names: names.join(words.comma) });
  const agree = () => {
    for (const name of names) deliver({ type: "ante", name, on: true, key });
  };
  const anew = finishedEvening()
    ? `${t("This begins a new evening, so everybody is asked again. To go on with this one, press Reopen.")}\n`
    : "";
  ask(`${anew}${question} ${ante_terms.join(" ")}`, t("I'm in"), agree);
  guard(byId("dialog-yes"), READ_MS);
}

/** Returns the function that starts the game after this `moment`. */
export function createStarter() {
  /** The question that was asked last. */
  let asked = { question: "", start: () => {} };

  /** @param {wire.TableView} table @param {() => void} start */
  function askFirst(table, start) {
    asked = { question: questionOf(table), start };
    const label = table.left_out ? t("Start without them") : t("Start");
    ask(asked.question, label, start, { cancel: t("Wait") });
  }

  on("update", function keepQuestionTrue({ table, game }) {
    if (!isAsking(asked.start)) return;
    if (game && game.actor !== null) closeDialog();
    else if (table && questionOf(table) !== asked.question) {
      askFirst(table, asked.start);
      guard(byId("dialog-yes"), READ_MS);
      announce(byId("dialog-text").textContent ?? "");
    }
  });

  return (/** @type {number} */ moment) => {
    const start = () => deliver({ type: "start", turn: moment });
    const { table } = latest;
    if (!table) return;
    const undecided = ownSeats("undecided", table);
    if (undecided.length) askHost(table, undecided);
    // With too few players there is nothing to choose, and the table's refusal names who is missing.
    else if (table.left_out && dealtIn(table).length >= table.fewest_players) askFirst(table, start);
    else start();
  };
}
