// The table's link, code and QR code.

import { spaced } from "../core/table_code.js";
import { byId, draw, el, onClick, ornament, setText, show } from "../core/dom.js";
import { announce } from "../chat/log.js";
import { remember } from "../core/storage.js";
import { chosen, followNetwork, forwarded, network, places, qrCode } from "./addresses.js";
import { isHost, mine, state, watch } from "../core/state.js";
import { t } from "../core/i18n.js";

const doubt = el("span");
const warning = el("p", { class: "warning", hidden: "" }, ornament("⚠"), doubt);
const label = el("label", { for: "address" });
const choice = /** @type {HTMLSelectElement} */ (el("select", { id: "address", translate: "no" }));
const chooser = el("p", { class: "field", hidden: "" }, label, choice);
byId("invitation").before(warning);
byId("invitation").after(chooser);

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

onClick("copy", copyLink);

/** Why phones cannot come, where it is not for want of --lan. @param {import("./addresses.js").Place | undefined} place */
function trouble(place) {
  if (place) return network?.doubts[place.doubt ?? ""] ?? "";
  if (forwarded) return t("To invite phones, open this page by this computer's address on the Wi-Fi.");
  return network?.roaming
    ? t("This computer is on no network, so phones cannot reach it; connect it to the Wi-Fi.")
    : "";
}

function showInvitation() {
  const { code } = state;
  const place = chosen();
  setText(doubt, trouble(place));
  show(warning, doubt.textContent);
  show(byId("unreachable"), !place && warning.hidden);
  show(byId("invitation"), place);
  show(chooser, places().length > 1);
  show(byId("television"), isHost() || !mine().length);
  byId("television").setAttribute("href", `/t/${code}/tv`);
  if (!place) return;
  setText(label, t("Address"));
  draw(choice, places(), () =>
    places().map(({ url, adapter }) => el("option", { value: url }, `${new URL(url).hostname} (${adapter})`)),
  );
  if (choice.value !== place.url) choice.value = place.url;
  const link = `${place.url}/t/${code}`;
  const picture = qrCode(place);
  if (byId("qr").getAttribute("src") !== picture) byId("qr").setAttribute("src", picture);
  byId("link").setAttribute("href", link);
  draw(byId("link"), link, () => [place.url, el("wbr"), `/t/${code}`]);
  setText(byId("table-code"), spaced(code));
}

choice.addEventListener("change", () => {
  remember("address", choice.value);
  showInvitation();
  if (doubt.textContent) announce(doubt.textContent);
});

followNetwork((moved) => {
  if (moved) announce(t("The network has changed."));
  showInvitation();
});

watch(showInvitation);
