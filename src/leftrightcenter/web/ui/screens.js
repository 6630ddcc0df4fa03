// Chooses the screen: the lobby, the game or its result. screens.css lays each one out.

import { byId, draw, focusHome, keepIn, show } from "../core/dom.js";
import { on } from "../core/events.js";
import { t, words } from "../core/i18n.js";
import { isJoining, isRunning, mine, render, seatNames, state } from "../core/state.js";
import { isAsking } from "./dialog.js";
import { named } from "./names.js";
import { isInSheet, shutSheet, wideScreen } from "./sheets.js";

/** @param {wire.TableView} table */
function drawScreen(table) {
  const screen = isRunning() ? "game" : table.result ? "result" : "lobby";
  document.body.dataset.screen = screen;
  // A big screen keeps the code up for latecomers.
  const inviting = (screen === "lobby" && !state.together) || (wideScreen().matches && !mine().length);
  keepIn("invite", inviting ? "cards" : "players-sheet");
  // Nobody should sit down, or start, without having seen the stake.
  const briefing = screen === "lobby" ? "briefing" : "rules-in-force";
  keepIn("terms", isJoining() ? "door-terms" : briefing);
  keepIn("add-bot", screen === "lobby" ? "actions" : "seat-actions");
  show(byId("score-tab"), table.setup);
  show(byId("reactions"), screen !== "lobby");
  show(byId("company"), screen === "lobby");
  draw(byId("company"), named(`${t("Players")}: ${seatNames().join(words.comma)}`));
}

export function mountScreens() {
  let wasRunning = false;

  on("drawn", function makeWayForNewGame() {
    const starting = isRunning() && !wasRunning;
    wasRunning = isRunning();
    if (!starting || isInSheet()) return;
    // Somebody who joined by a link had the focus on a form that has gone.
    const isAdrift =
      !document.activeElement?.closest("#room") || document.activeElement === byId("play-title");
    if (isAdrift && !isAsking() && !isJoining()) focusHome();
    shutSheet();
    scrollTo(0, 0);
  });

  on("error", ({ final }) => {
    if (final) wasRunning = false;
  });

  // Roll is moved aside between games. It shows its focus there only to somebody who uses the keys.
  const { classList } = document.documentElement;
  addEventListener("keydown", () => classList.add("by-keys"), true);
  addEventListener("pointerdown", () => classList.remove("by-keys"), true);

  wideScreen().addEventListener("change", render);
  return drawScreen;
}
