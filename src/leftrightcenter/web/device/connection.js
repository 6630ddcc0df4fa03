// Tells the player of a lost connection, a blocked one, and the table's refusals.

import { byId, fill } from "../core/dom.js";
import { on } from "../core/events.js";
import { t } from "../core/i18n.js";
import { hasOpened } from "../core/socket.js";
import { isJoining, setState, state } from "../core/state.js";
import { announce, clearWarning, warn } from "../ui/announcer.js";
import { adviseInOutage } from "../ui/outage.js";

const BLIP_MS = 800; // A connection that is back this soon is not mentioned.
const PATIENCE_MS = 3000;

// The page sends these requests by itself, or shows their refusal in a place of its own.
const UNSPOKEN = ["length", "chart", "configure", "nudge"];

const outageNotice = () =>
  state.stopped
    ? t("The server has stopped. The tables are kept: start lrc again to play on.")
    : t("The connection is lost. Reconnecting.");

/** @param {wire.Error} error */
function wording({ code, request, text }) {
  if (code === "taken" && request === "join" && isJoining())
    return t("That name has a seat. If it is yours, ask for it back; otherwise choose another name.");
  return code === "malformed" ? t("The table could not read that. Reload the page, and try again.") : text;
}

export function mountConnectionStatus() {
  /** Whether a choice was lost in this outage. Its warning stays when the connection is back. */
  let unsent = false;

  on("unsent", () => {
    unsent = true;
    warn(t("The connection was lost, so that may not have been done."));
  });

  adviseInOutage(BLIP_MS, outageNotice);
  on("lost", () => setState({ online: false }));

  on("welcome", ({ code, device, invitation, operator }) => {
    if (byId("offline").firstChild) announce(t("Connected again."));
    endOutage();
    setState({ code, device, invitation, operator, online: true });
  });

  function endOutage() {
    fill(byId("offline"), []);
    if (!unsent) clearWarning();
    unsent = false;
  }

  on("error", (error) => {
    const { code, request, final } = error;
    if (final) endOutage();
    const repeated = code === "claimed" || (code === "stale" && request !== "propose");
    const replaced = state.quickStart && code === "no-table"; // Play now opens a new table then.
    const asked = code === "password"; // The text is the question of a dialog then.
    if (!repeated && !replaced && !asked && !UNSPOKEN.includes(request)) warn(wording(error));
  });
}

/** The server may be out of reach altogether, and then there is nothing to add. */
export const mountConnectionHelp = () => adviseInOutage(PATIENCE_MS, () => findAdvice().catch(() => ""));

/** A WebSocket does not say why it was refused, so plain requests find out what to advise. */
async function findAdvice() {
  const { status, headers } = await fetch("/manifest.json", { redirect: "manual", cache: "no-store" });
  // Only our own answers have this header. A redirect has the status 0.
  if (!headers.has("X-Robots-Tag") && [0, 401, 403].includes(status))
    return t("Your sign-in to this site has expired. Reload the page to sign in again.");
  if (hasOpened()) return "";
  // Asking the server what stands in the way also tells its operator.
  const { cause } = await (await fetch("/diagnosis", { method: "POST" })).json();
  return hasOpened() ? "" : adviceFor(cause);
}

/** @param {string} cause */
function adviceFor(cause) {
  if (cause === "origin")
    return t(
      "This server does not know its own address. Whoever runs it must start it with --public-url {url}",
      { url: location.origin },
    );
  if (cause === "proxy")
    return t(
      "A proxy in front of this server blocks the game’s connection. Whoever runs the server will find the remedy in its log.",
    );
  return t(
    "This browser reaches the server, but cannot connect to the game. Try another browser, or turn off any VPN or iCloud Private Relay.",
  );
}
