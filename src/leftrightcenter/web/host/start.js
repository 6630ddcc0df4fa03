// Starts the next game. If somebody would be left out of it, the host is asked first.

import { dealtIn } from "../board/seat_status.js";
import { byId } from "../core/dom.js";
import { on } from "../core/events.js";
import { t } from "../core/i18n.js";
import { deliver } from "../core/socket.js";
import { announce } from "../ui/announcer.js";
import { ask, closeDialog, isAsking } from "../ui/dialog.js";
import { guard } from "../ui/double_tap.js";

const READ_MS = 1000; // A tap this soon after the question has changed was meant for the old one.

/** Returns the function that starts the game after this `moment`. */
export function createStarter() {
  /** The table as the server last sent it, which may not be shown yet. @type {wire.TableView | undefined} */
  let latest;
  /** The question that was asked last. */
  let asked = { leftOut: "", start: () => {} };

  /** @param {string} leftOut @param {() => void} start */
  function askFirst(leftOut, start) {
    asked = { leftOut, start };
    const label = leftOut ? t("Start without them") : t("Start");
    ask(leftOut || t("Everybody here? Off you go!"), label, start, { cancel: t("Wait") });
  }

  on("update", function keepQuestionTrue({ table, game }) {
    latest = table ?? latest;
    if (!isAsking(asked.start)) return;
    if (game && game.actor !== null) closeDialog();
    else if (table && table.left_out !== asked.leftOut) {
      askFirst(table.left_out, asked.start);
      guard(byId("dialog-yes"), READ_MS);
      announce(byId("dialog-text").textContent ?? "");
    }
  });

  return (/** @type {number} */ moment) => {
    const start = () => deliver({ type: "start", turn: moment });
    // With too few players there is nothing to choose, and the table's refusal names who is missing.
    if (latest?.left_out && dealtIn(latest).length >= latest.fewest_players) askFirst(latest.left_out, start);
    else start();
  };
}
