// The program opens the page on its own computer with a key in the address, or a ticket that lobby/controls.js exchanges
// for the key. With it, a device may name a table's owner, and use the server's buttons.

import { remember } from "../core/storage.js";

function takeKey() {
  const key = new URLSearchParams(location.hash.slice(1)).get("operator");
  if (key === null) return;
  remember("operator", key);
  // An address gets copied and sent to guests.
  history.replaceState(history.state, "", location.pathname + location.search);
}

export function mountOperator() {
  takeKey();
  addEventListener("hashchange", takeKey);
}
