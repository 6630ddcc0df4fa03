// The addresses at which phones can reach this table, as they change with the server's network and its tunnel.

import { query } from "../core/backend.js";
import { on } from "../core/events.js";
import { preferredLanguages } from "../core/i18n.js";
import { setState, state } from "../core/state.js";
import { recall } from "../core/storage.js";

const POLL_MS = 2000;
// A page on any other host was opened by an address that works, and invites to that.
const LOOPBACK = /^(localhost|127\.[\d.]+|0\.0\.0\.0|\[::1?\])$/;

/** @typedef {import("../core/state.js").Address} Address */

/** @returns {Address[]} */
export const addresses = () =>
  state.network?.places ?? (state.invitation ? [{ url: new URL(state.invitation).origin }] : []);

/** The address last picked, for as long as the server has it. @returns {Address | undefined} */
export const chosenAddress = () =>
  addresses().find(({ url }) => url === recall("address", "")) ?? addresses()[0];

/** @param {Address} address */
export const qrCode = ({ url }) =>
  `/t/${state.code}/qr.svg${state.network || state.tunnel ? `?at=${encodeURIComponent(url)}` : ""}`;

/** Keep the server's addresses in the state. @param {() => void} onMove is called when the chosen one changes */
export function followNetwork(onMove = () => {}) {
  let timer = 0;
  let drawnFor = "";

  async function poll(quietly = false) {
    try {
      const response = await fetch(`/addresses${query(preferredLanguages())}`);
      const [network, forwarded] = [response.ok ? await response.json() : null, response.status === 403];
      const [known, before] = [state.network, chosenAddress()?.url];
      // Drawing on every poll would never leave the page quiet enough for an upgrade. The host may have picked
      // another address in another tab, which a television must follow.
      const now = JSON.stringify([network, forwarded, recall("address", "")]);
      if (now !== drawnFor) setState({ network, forwarded });
      drawnFor = now;
      if (known && !quietly && chosenAddress()?.url !== before) onMove();
    } catch {
      // A browser drops its requests when the network changes, which is just when to ask again.
    }
    clearTimeout(timer);
    if (state.network ? state.network.roaming : !state.forwarded) timer = setTimeout(poll, POLL_MS);
  }

  on("welcome", () => {
    setState({ tunnel: null });
    if (LOOPBACK.test(location.hostname)) poll();
  });

  on("tunnel", (tunnel) => {
    setState({ tunnel, invitation: tunnel.invitation });
    if (LOOPBACK.test(location.hostname)) poll(true);
  });
}
