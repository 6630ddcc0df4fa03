// Chooses the screen: the lobby, the game or its result. screens.css lays each one out.

import { byId, draw, show } from "../core/dom.js";
import { on } from "../core/events.js";
import { say, t, words } from "../core/i18n.js";
import { isRunning, mine, render, state } from "../core/state.js";
import { named } from "./names.js";
import { isInSheet, shutSheet, wideScreen } from "./sheets.js";

/** These never show as the last event: they have a place of their own, or only follow from another. */
const ASIDES = ["notice", "skipped", "returned", "proposed", "answered", "lapsed"];

/** @param {string} id @param {string} home */
function keepIn(id, home) {
  if (byId(id).parentElement !== byId(home)) byId(home).append(byId(id));
}

/** @param {wire.TableView} table */
function drawScreen(table) {
  const screen = isRunning() ? "game" : table.result ? "result" : "lobby";
  document.body.dataset.screen = screen;
  // A big screen keeps the code up for latecomers.
  const inviting = screen === "lobby" || (wideScreen().matches && !mine().length);
  keepIn("invite", inviting ? "cards" : "players-sheet");
  // Nobody should sit down, or start, without having seen the stake.
  const briefing = screen === "lobby" ? "briefing" : "rules-in-force";
  keepIn("terms", state.joining ? "door-terms" : briefing);
  for (const id of ["score-tab", "ask-tab"]) show(byId(id), table.setup);
  show(byId("reactions"), screen !== "lobby");
  show(byId("company"), screen === "lobby");
  draw(byId("company"), named(`${t("Players")}: ${table.seats.map(({ name }) => name).join(words.comma)}`));
}

export function mountScreens() {
  let wasRunning = false;

  on("drawn", function makeWayForNewGame() {
    const starting = isRunning() && !wasRunning;
    wasRunning = isRunning();
    if (!starting || isInSheet()) return;
    shutSheet();
    scrollTo(0, 0);
  });

  on("error", ({ final }) => {
    if (final) wasRunning = false;
  });

  on("shown", function showLastEvent({ update: { lines } }) {
    const line = lines.filter(({ event, phrases }) => phrases.length && !ASIDES.includes(event.type)).pop();
    if (line && state.game)
      draw(byId("last"), named(say(line.phrases, mine(), true) || say(line.phrases, mine())));
  });

  wideScreen().addEventListener("change", render);
  return drawScreen;
}
