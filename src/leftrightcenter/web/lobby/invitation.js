// The table's link, code and QR code.

import {
  byId,
  draw,
  drawOptions,
  el,
  field,
  onClick,
  ornament,
  setAttribute,
  setText,
  show,
} from "../core/dom.js";
import { t } from "../core/i18n.js";
import { isHost, mine, render, state } from "../core/state.js";
import { remember } from "../core/storage.js";
import { spaced } from "../core/table_code.js";
import { announce } from "../ui/announcer.js";
import { addresses, chosenAddress, followNetwork, qrCode } from "./addresses.js";

/** Over plain http there is no clipboard API, but the old command still copies a selection. */
async function copyLink() {
  getSelection()?.selectAllChildren(byId("link"));
  try {
    await navigator.clipboard.writeText(byId("link").textContent ?? "");
  } catch {
    if (!document.execCommand("copy")) return;
  }
  setText(byId("copy"), t("Copied"));
  announce(t("Copied"));
  setTimeout(() => setText(byId("copy"), t("Copy the link")), 2000);
}

/** Why phones may not get in, or "". A server that was started without --lan has a line of its own. */
function trouble() {
  const [address, { network, forwarded }] = [chosenAddress(), state];
  if (address) return network?.doubts[address.doubt ?? ""] ?? "";
  if (forwarded) return t("To invite phones, open this page by this computer's address on the Wi-Fi.");
  return network?.roaming
    ? t("This computer is on no network, so phones cannot reach it; connect it to the Wi-Fi.")
    : "";
}

function drawInvitation() {
  const [address, doubt, choice, { code }] = [chosenAddress(), trouble(), field("address"), state];
  draw(byId("doubt"), [ornament("⚠"), el("span", {}, doubt)]);
  show(byId("doubt"), doubt);
  show(byId("unreachable"), !address && !doubt);
  show(byId("invitation"), address);
  show(byId("addresses"), addresses().length > 1);
  show(byId("television"), isHost() || !mine().length);
  setAttribute(byId("television"), "href", `/t/${code}/tv`);
  if (!address) return;
  const choices = addresses().map(({ url, adapter }) => [url, `${new URL(url).hostname} (${adapter})`]);
  drawOptions(choice, choices);
  if (choice.value !== address.url) choice.value = address.url;
  setAttribute(byId("qr"), "src", qrCode(address));
  setAttribute(byId("link"), "href", `${address.url}/t/${code}`);
  draw(byId("link"), [address.url, el("wbr"), `/t/${code}`]);
  setText(byId("table-code"), spaced(code));
}

export function mountInvitation() {
  onClick("copy", copyLink);
  field("address").addEventListener("change", () => {
    remember("address", field("address").value);
    render();
    if (trouble()) announce(trouble());
  });
  followNetwork(() => announce(t("The network has changed.")));
  return drawInvitation;
}
