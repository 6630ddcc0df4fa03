// The addresses at which phones can reach this table, as they change with the server's network.

import { on } from "../core/socket.js";
import { recall } from "../core/storage.js";
import { query } from "../core/backend.js";
import { state } from "../core/state.js";
import { wishes } from "../core/i18n.js";

/** @typedef {{ url: string, adapter?: string, doubt?: string | null }} Place */

const LOOK_MS = 2000;
// Any other page was opened by an address that works, and invites to that.
const ON_LOOPBACK = /^(localhost|127\.[\d.]+|0\.0\.0\.0|\[::1?\])$/.test(location.hostname);

/** The server's addresses, once it has told them. @type {{ places: Place[], roaming: boolean, doubts: Record<string, string> } | null} */
export let network = null;
/** Whether this page only seems to be on the server's computer, as through a container's port. */
export let forwarded = false;
let lookTimer = 0;

/** @returns {Place[]} */
export const places = () =>
  network?.places ?? (state.invitation ? [{ url: new URL(state.invitation).origin }] : []);

/** The address last picked, for as long as the server has it. @returns {Place | undefined} */
export const chosen = () => places().find(({ url }) => url === recall("address", "")) ?? places()[0];

/** @param {Place} place */
export const qrCode = ({ url }) =>
  `/t/${state.code}/qr.svg${network ? `?at=${encodeURIComponent(url)}` : ""}`;

/** @param {(moved: boolean) => void} then */
async function look(then) {
  try {
    const response = await fetch(`/addresses${query(wishes())}`);
    const [known, before] = [network, chosen()?.url];
    forwarded = response.status === 403;
    network = response.ok ? await response.json() : null;
    then(Boolean(known) && chosen()?.url !== before);
  } catch {
    // A browser drops its requests when the network changes, which is just when to ask again.
  }
  clearTimeout(lookTimer);
  if (network ? network.roaming : !forwarded) lookTimer = setTimeout(look, LOOK_MS, then);
}

/** @param {(moved: boolean) => void} then is called after each look */
export const followNetwork = (then) => on("welcome", () => ON_LOOPBACK && look(then));
