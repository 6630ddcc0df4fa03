// Starts the page, with or without a server. Each part below watches the state and draws itself.

import { byId, el, fill } from "./core/dom.js";
import { on } from "./core/socket.js";
import { announce, warn } from "./chat/log.js";
import { render, state } from "./core/state.js";
import { t, withWords } from "./core/i18n.js";
import "./ui/double_tap.js";
import "./board/view.js";
import "./board/playback.js";
import "./score/result.js";
import "./play/roll.js";
import "./play/turn_timer.js";
import "./play/keypad.js";
import "./play/questions.js";
import "./play/odds.js";
import "./lobby/seats.js";
import "./lobby/seat_order.js";
import "./host/settings.js";
import "./play/split.js";
import "./fairness/panel.js";
import "./lobby/avatars.js";
import "./device/wake_lock.js";
import { enter } from "./lobby/join.js";
import "./ui/screens.js";
import { showPreferences } from "./device/preferences.js";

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
