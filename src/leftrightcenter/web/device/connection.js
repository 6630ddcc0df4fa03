// Tells the player of a lost connection, a blocked one, and the table's refusals.

import { byId, el, fill } from "../core/dom.js";
import { on } from "../core/events.js";
import { t } from "../core/i18n.js";
import { hasOpened } from "../core/socket.js";
import { isJoining, setState, state } from "../core/state.js";
import { announce, clearWarning, warn } from "../ui/announcer.js";

const BLIP_MS = 800; // A connection that is back this soon is not mentioned.
const PATIENCE_MS = 3000;

// The page sends these requests by itself, or shows their refusal in a place of its own.
const UNSPOKEN = ["length", "chart", "configure", "nudge"];

const claimAdvice = () =>
  t("That name has a seat. If it is yours, ask for it back; otherwise choose another name.");

export function mountConnectionStatus() {
  let offlineTimer = 0;
  /** Whether a choice was lost in this outage. Its warning stays when the connection is back. */
  let unsent = false;

  on("unsent", () => {
    unsent = true;
    warn(t("The connection was lost, so that may not have been done."));
  });

  on("lost", () => {
    const text = state.stopped
      ? t("The server has stopped. The tables are kept: start lrc again to play on.")
      : t("The connection is lost. Reconnecting.");
    const tell = () => fill(byId("offline"), [el("p", {}, text)]);
    offlineTimer = offlineTimer || setTimeout(tell, BLIP_MS);
    setState({ online: false });
  });

  on("welcome", ({ code, device, invitation, operator }) => {
    if (byId("offline").firstChild) announce(t("Connected again."));
    endOutage();
    setState({ code, device, invitation, operator, online: true });
  });

  function endOutage() {
    clearTimeout(offlineTimer);
    offlineTimer = 0;
    fill(byId("offline"), []);
    if (!unsent) clearWarning();
    unsent = false;
  }

  on("error", ({ code, request, text, final }) => {
    if (final) endOutage();
    const repeated = code === "claimed" || (code === "stale" && request !== "propose");
    const replaced = state.quickStart && code === "no-table"; // Play now opens a new table then.
    const claimable = code === "taken" && request === "join" && isJoining();
    const asked = code === "password"; // The text is the question of a dialog then.
    if (!repeated && !replaced && !asked && !UNSPOKEN.includes(request))
      warn(
        claimable
          ? claimAdvice()
          : code === "malformed"
            ? t("The table could not read that. Reload the page, and try again.")
            : text,
      );
  });
}

/** A WebSocket does not say why it was refused, so plain requests find out what to advise. */
export function mountConnectionHelp() {
  let looking = false;

  on("lost", () => {
    if (looking) return;
    looking = true;
    setTimeout(async () => {
      const advice = await findAdvice().catch(() => ""); // The server may be out of reach altogether.
      if (advice && !state.online) fill(byId("offline"), [el("p", {}, advice)]);
      else looking = false;
    }, PATIENCE_MS);
  });
  on("welcome", () => {
    looking = false;
  });
}

async function findAdvice() {
  if (state.online) return "";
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
