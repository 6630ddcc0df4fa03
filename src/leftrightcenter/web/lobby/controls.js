// On the server's own computer, the operator's key, and the buttons that let others in and that stop the server.

import { query } from "../core/backend.js";
import { byId, el, fill, onClick, setAttribute, setText, show } from "../core/dom.js";
import { on } from "../core/events.js";
import { preferredLanguages, t } from "../core/i18n.js";
import { connect } from "../core/socket.js";
import { hasCompany, render, setState, state } from "../core/state.js";
import { recall, remember } from "../core/storage.js";
import { announce, warn } from "../ui/announcer.js";
import { ask } from "../ui/dialog.js";

const NO_PHONE_MS = 60000; // If nobody has come this long after phones were let in, the help unfolds.

/** One of the server's sentences, which may say where to download a program. @param {string} text */
const linked = (text) =>
  text.split(/(https:[\w./-]+)/).map((href, n) => (n % 2 ? el("a", { href, target: "_blank" }, href) : href));

export function mountControls() {
  /** How the switches stand. `lan` is null if the server's --host has settled it. @type {{lan: boolean | null, share: boolean, key: string} | null} */
  let switches = null;
  let helpTimer = 0;

  /** Resolves to the reason why the wish failed, or to "". @param {{lan?: boolean, share?: boolean, stop?: boolean}} wish */
  async function wishFor(wish, key = recall("operator", "")) {
    const request = { method: "POST", headers: { "LRC-Operator": key }, body: JSON.stringify(wish) };
    const response = await fetch(`/controls${query(preferredLanguages())}`, request).catch(() => null);
    if (!response?.ok)
      return response?.text() ?? t("The connection was lost, so that may not have been done.");
    switches = await response.json();
    remember("operator", switches?.key);
    show(byId("stop"), !wish.stop);
    render();
    return "";
  }

  /** @param {"lan" | "share"} name */
  async function toggle(name) {
    const refusal = await wishFor({ [name]: !switches?.[name] });
    fill(byId("unswitched"), linked(refusal));
    if (refusal) announce(refusal);
    clearTimeout(helpTimer);
    helpTimer = setTimeout(() => {
      if (switches?.lan && !hasCompany()) setAttribute(byId("no-phone"), "open", "");
    }, NO_PHONE_MS);
  }

  async function stop() {
    setState({ stopped: true });
    const failure = await wishFor({ stop: true });
    setState({ stopped: !failure });
    if (failure || !state.table)
      warn(failure || t("The server has stopped. The tables are kept: start lrc again to play on."));
  }

  /** The address may have the key, which the socket sends too, or a ticket that the server exchanges for it. */
  async function takeKey() {
    const given = new URLSearchParams(location.hash.slice(1));
    // An address gets copied and sent to guests.
    if (location.hash) history.replaceState(history.state, "", location.pathname + location.search);
    if (given.has("operator")) remember("operator", given.get("operator"));
    if (given.has("ticket")) await wishFor({}, given.get("ticket") ?? "");
    if (!switches && recall("operator", "")) wishFor({}); // The front page can stop the server too.
  }

  on("welcome", ({ operator }) => {
    setState({ stopped: false });
    if (operator) wishFor({});
  });
  takeKey();
  addEventListener("hashchange", takeKey);
  // After a restart, a new tab gets the new key, and this one must show it to the server too.
  addEventListener("storage", ({ key }) => {
    if (key?.endsWith(".operator") && state.online) connect({ code: state.code });
  });
  on("words", () => fill(byId("unswitched"), []));
  onClick("lan", () => toggle("lan"));
  onClick("far", () => toggle("share"));
  onClick("stop", () => {
    const question = t("Stop the server? Nobody can play until it is started again. The tables are kept.");
    ask(question, t("Stop"), stop);
  });

  return () => {
    show(byId("switches"), state.operator && switches && !state.stopped);
    byId("controls").inert = state.stopped;
    show(byId("lan"), switches?.lan !== null);
    show(byId("no-phone"), state.operator && switches?.lan);
    setAttribute(byId("lan"), "aria-pressed", String(Boolean(switches?.lan)));
    setAttribute(byId("far"), "aria-pressed", String(Boolean(switches?.share)));
    byId("lan").classList.toggle("primary", !switches?.lan && !switches?.share);
    const advice = t(
      "Let this program, or port {port}, through this computer’s firewall, and turn off any VPN.",
      { port: location.port },
    );
    setText(byId("firewall"), advice);
  };
}
