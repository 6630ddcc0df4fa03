// Starts the page, with or without a server. Each part below watches the state and draws itself.

import { byId, el, fill } from "./dom.js";
import { on } from "./link.js";
import { announce, warn } from "./log.js";
import { render, state } from "./state.js";
import { t, withWords } from "./words.js";
import "./taps.js";
import "./board.js";
import "./stage.js";
import "./result.js";
import "./controls.js";
import "./waiting.js";
import "./keypad.js";
import "./questions.js";
import "./odds.js";
import "./seats.js";
import "./arranging.js";
import "./settings.js";
import "./split.js";
import "./trust.js";
import "./looks.js";
import "./awake.js";
import { enter } from "./entrance.js";
import "./screens.js";
import { showPreferences } from "./preferences.js";

const BLIP_MS = 800; // a connection that is back this soon is not worth a word

// The page asks these by itself, or tells of their refusal in a place of its own.
const UNSPOKEN = ["length", "chart", "contribute", "configure", "nudge"];

let offlineTimer = 0;

on("lost", () => {
  const tell = () => fill(byId("offline"), [el("p", {}, t("The connection is lost. Reconnecting."))]);
  offlineTimer = offlineTimer || setTimeout(tell, BLIP_MS);
  state.online = false;
  render();
});

on("welcome", ({ code, device, invitation }) => {
  Object.assign(state, { code, device, invitation, online: true });
  if (byId("offline").firstChild) announce(t("Connected again."));
  endOutage();
});

function endOutage() {
  clearTimeout(offlineTimer);
  offlineTimer = 0;
  for (const id of ["offline", "alert"]) fill(byId(id), []);
}

on("error", ({ code, request, text, final }) => {
  if (final) endOutage();
  const repeated = code === "claimed" || (code === "stale" && request !== "propose");
  if (!repeated && !UNSPOKEN.includes(request)) warn(text);
});

export const begin = () =>
  withWords(() => {
    showPreferences();
    enter();
  });
