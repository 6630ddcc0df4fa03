// Tells the host when far-away guests lose their way in, or need a new link, and tells those guests what to do.

import { byId, onClick, setText, show } from "../core/dom.js";
import { on } from "../core/events.js";
import { t } from "../core/i18n.js";
import { isHost, render, state } from "../core/state.js";
import { recall, rememberRecent } from "../core/storage.js";
import { announce, clearWarning, warn } from "../ui/announcer.js";
import { bindLinkButtons } from "../ui/clipboard.js";
import { adviseInOutage } from "../ui/outage.js";

const LONG_OUTAGE_MS = 15000;

export const tunnelIsDown = () =>
  t("Far-away guests cannot reach the table just now. The server is trying again.");

/** The tunnel's origin as this table's guests know it. It is stored, since it may change while the page is closed. */
const sentOrigin = () => recall("tunnels", /** @type {Record<string, string>} */ ({}))[`t${state.code}`];

export function mountTunnelNews() {
  /** The last origin at which the tunnel was open, and whether it still is. */
  let [origin, wasOpen] = ["", false];
  /** Whether somebody has been away since the address changed. */
  let wasMissed = false;

  /** @param {string} now is the tunnel's origin, or "" */
  function tellHost(now) {
    if (!now) {
      // In the lobby, the invitation says so itself.
      if (wasOpen) (byId("invite").closest(".sheet") ? warn : announce)(tunnelIsDown());
    } else if (!origin) {
      if (state.tunnel) announce(t("Far-away guests can join now."));
    } else if (now !== origin) {
      clearWarning();
      announce(t("The invitation has a new address. Send it again to those far away."));
    } else if (!wasOpen) {
      clearWarning();
      announce(t("Far-away guests can reach the table again."));
    }
  }

  on("tunnel", ({ link, state: phase }) => {
    if (phase === "opening") wasOpen = false; // The host has turned it off and on.
    const now = link ? new URL(link).origin : "";
    if (isHost()) tellHost(now);
    [origin, wasOpen] = [now || origin, Boolean(now)];
    if (now && !sentOrigin()) noteSent();
  });

  function noteSent() {
    rememberRecent("tunnels", `t${state.code}`, origin);
    wasMissed = false;
  }

  function dismiss() {
    noteSent();
    render();
  }

  const mustResend = () => isHost() && Boolean(state.tunnel?.link) && sentOrigin() !== origin;

  on("change", function dismissWhenAllAreBack({ table }) {
    if (!mustResend()) return;
    if (table.seats.some(({ bot, present }) => !bot && !present)) wasMissed = true;
    else if (wasMissed) noteSent();
  });

  onClick("moved-close", dismiss);
  bindLinkButtons(byId("moved-link"), byId("moved-share"), byId("moved-copy"), dismiss);

  // A page that came through the tunnel cannot learn of its new address.
  adviseInOutage(LONG_OUTAGE_MS, () => {
    if (origin !== location.origin) return "";
    return isHost()
      ? t("The connection is still lost. If the address has changed, the server’s computer has the new link.")
      : t("The connection is still lost. The address may have changed: ask the host for a new link.");
  });

  return () => {
    setText(byId("moved-link"), state.tunnel?.link ?? "");
    show(byId("moved"), mustResend());
  };
}
