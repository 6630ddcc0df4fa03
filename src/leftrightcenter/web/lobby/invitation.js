// The table's link, code and QR code.

import { byId, draw, drawOptions, el, field, ornament, setAttribute, setText, show } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { isHost, mine, render, state } from "../core/state.js";
import { remember } from "../core/storage.js";
import { spaced } from "../core/table_code.js";
import { announce } from "../ui/announcer.js";
import { bindLinkButtons } from "../ui/clipboard.js";
import { addresses, chosenAddress, followNetwork, qrCode } from "./addresses.js";
import { tunnelIsDown } from "./tunnel.js";

/** Why phones may not get in, or "". A server that was started without --lan or --share has a line of its own. */
function trouble() {
  const [address, { network, forwarded, tunnel }] = [chosenAddress(), state];
  if (tunnel?.state === "down") return tunnelIsDown();
  if (tunnel && !address) return "";
  if (address) return network?.doubts[address.doubt ?? ""] ?? "";
  if (forwarded) return t("To invite phones, open this page by this computer's address on the Wi-Fi.");
  return network?.roaming
    ? t("This computer is on no network, so phones cannot reach it; connect it to the Wi-Fi.")
    : "";
}

/** Whom the invitation reaches, where a tunnel makes that worth saying. @param {string} [scanned] is the QR code's origin */
function reach(scanned) {
  const { tunnel } = state;
  if (tunnel?.state === "opening") return t("The link for far-away guests will be here in a moment.");
  if (!tunnel?.link || new URL(tunnel.link).origin === scanned) return "";
  return t("At home, scan the QR code. To those far away, send the link.");
}

function drawInvitation() {
  const [address, doubt, choice, { code }] = [chosenAddress(), trouble(), field("address"), state];
  draw(byId("doubt"), [ornament("⚠"), el("span", {}, doubt)]);
  show(byId("doubt"), doubt);
  show(byId("unreachable"), !address && !doubt && !state.tunnel && !state.operator);
  setText(byId("reach"), reach(address?.url));
  show(byId("invitation"), address);
  show(byId("addresses"), addresses().length > 1);
  show(byId("television"), isHost() || !mine().length);
  setAttribute(byId("television"), "href", `/t/${code}/tv`);
  if (!address) return;
  const choices = addresses().map(({ url, adapter }) => [url, `${new URL(url).hostname} (${adapter})`]);
  drawOptions(choice, choices);
  if (choice.value !== address.url) choice.value = address.url;
  setAttribute(byId("qr"), "src", qrCode(address));
  // A code is scanned by those in the room, but a link may be sent anywhere.
  const origin = state.tunnel?.link ? new URL(state.tunnel.link).origin : address.url;
  setAttribute(byId("link"), "href", `${origin}/t/${code}`);
  draw(byId("link"), [origin, el("wbr"), `/t/${code}`]);
  show(byId("senders"), !state.tunnel || state.tunnel.link); // The Wi-Fi's link is no use to those far away.
  setText(byId("table-code"), spaced(code));
}

export function mountInvitation() {
  bindLinkButtons(byId("link"), byId("send-link"), byId("copy"));
  field("address").addEventListener("change", () => {
    remember("address", field("address").value);
    render();
    if (trouble()) announce(trouble());
  });
  followNetwork(() => announce(t("The network has changed.")));
  return drawInvitation;
}
