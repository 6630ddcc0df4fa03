// Says what to try when the server answers over HTTP, and yet no WebSocket to it has ever opened.

import { byId, el, fill } from "../core/dom.js";
import { hasOpened, on } from "../core/socket.js";
import { t } from "../core/i18n.js";

const PATIENCE_MS = 3000;

let looking = false;

on("lost", () => {
  if (looking || hasOpened()) return;
  looking = true;
  setTimeout(async () => {
    const response = await fetch("/", { method: "HEAD", cache: "no-store" }).catch(() => null);
    if (!response?.ok || hasOpened()) {
      looking = false;
      return;
    }
    const advice = t(
      "This browser reaches the server, but cannot connect to the game. Try another browser, or turn off any VPN or iCloud Private Relay.",
    );
    fill(byId("offline"), [el("p", {}, advice)]);
  }, PATIENCE_MS);
});
