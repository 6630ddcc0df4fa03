// Which screen the moment calls for: the lobby, the game or its result. screens.css lays each one out.

import { byId, draw, fill, show } from "../core/dom.js";
import { named } from "./names.js";
import { isInSheet, shutSheet, wide } from "./sheets.js";
import { isRunning, mine, render, state, watch } from "../core/state.js";
import { say, t, words } from "../core/i18n.js";

/** These are not the last event: they have a place of their own, or only follow from it. */
const ASIDES = ["notice", "skipped", "returned", "proposed", "answered", "lapsed"];

/** @param {string} id @param {string} home */
function keepIn(id, home) {
  if (byId(id).parentElement !== byId(home)) byId(home).append(byId(id));
}

wide.addEventListener("change", render);

watch((table) => {
  const screen = isRunning() ? "game" : table.result ? "result" : "lobby";
  const before = document.body.dataset.screen;
  document.body.dataset.screen = screen;
  if (screen === "game" && before !== "game") {
    if (!isInSheet()) shutSheet();
    if (!isInSheet()) scrollTo(0, 0);
  }
  // A big screen keeps the code up for latecomers.
  const inviting = screen === "lobby" || (wide.matches && !mine().length);
  keepIn("invite", inviting ? "cards" : "players-sheet");
  // Nobody should sit down, or start, without having seen the stake.
  const briefing = screen === "lobby" ? "briefing" : "rules-in-force";
  keepIn("terms", byId("entrance").hidden ? briefing : "door-terms");
  for (const id of ["score-tab", "ask-tab"]) show(byId(id), table.setup);
  show(byId("reactions"), screen !== "lobby");
  show(byId("company"), screen === "lobby");
  const company = `${t("Players")}: ${table.seats.map(({ name }) => name).join(words.comma)}`;
  draw(byId("company"), company, () => named(company));
});

document.addEventListener("shown", (event) => {
  const { lines } = /** @type {CustomEvent<{update: wire.Update}>} */ (event).detail.update;
  const line = lines.filter(({ event, phrases }) => phrases.length && !ASIDES.includes(event.type)).pop();
  if (line && state.game)
    fill(byId("last"), named(say(line.phrases, mine(), true) || say(line.phrases, mine())));
});
