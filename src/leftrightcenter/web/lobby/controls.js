// On the server's own computer, the buttons that let others in and that stop the server.

import { query } from "../core/backend.js";
import { byId, onClick, setAttribute, setText, show } from "../core/dom.js";
import { on, once } from "../core/events.js";
import { preferredLanguages, t } from "../core/i18n.js";
import { render, setState, state } from "../core/state.js";
import { recall } from "../core/storage.js";
import { warn } from "../ui/announcer.js";
import { ask } from "../ui/dialog.js";

export function mountControls() {
  /** How the switches stand. `lan` is null if the server's --host has settled it. @type {{lan: boolean | null, share: boolean} | null} */
  let switches = null;

  /** @param {{lan?: boolean, share?: boolean, stop?: boolean}} wish */
  async function wishFor(wish) {
    const request = {
      method: "POST",
      headers: { "LRC-Operator": recall("operator", "") },
      body: JSON.stringify(wish),
    };
    const response = await fetch(`/controls${query(preferredLanguages())}`, request).catch(() => null);
    if (response?.ok) switches = await response.json();
    else if (Object.keys(wish).length)
      warn((await response?.text()) ?? t("The connection was lost, so that may not have been done."));
    if (wish.stop && !response?.ok) setState({ stopped: false });
    else if (wish.stop && !state.table) warn(t("The server has stopped. The tables are kept."));
    show(byId("stop"), switches);
    render();
  }

  function stop() {
    setState({ stopped: true });
    wishFor({ stop: true });
  }

  on("welcome", ({ operator }) => {
    setState({ stopped: false });
    if (operator) wishFor({});
  });
  once("words", () => recall("operator", "") && wishFor({})); // The front page can stop the server too.
  onClick("lan", () => wishFor({ lan: !switches?.lan }));
  onClick("far", () => wishFor({ share: !switches?.share }));
  onClick("stop", () =>
    ask(
      t("Stop the server? Nobody can play until it is started again. The tables are kept."),
      t("Stop"),
      stop,
    ),
  );

  return () => {
    show(byId("switches"), state.operator && switches);
    show(byId("lan"), switches?.lan !== null);
    show(byId("no-phone"), state.operator && switches?.lan);
    setAttribute(byId("lan"), "aria-pressed", String(Boolean(switches?.lan)));
    setAttribute(byId("far"), "aria-pressed", String(Boolean(switches?.share)));
    byId("lan").classList.toggle("primary", !switches?.lan && !switches?.share);
    setText(
      byId("firewall"),
      t("Let this program, or port {port}, through this computer’s firewall, and turn off any VPN.", {
        port: location.port,
      }),
    );
  };
}
