// Keeps the chances at the seats in step with the roll that is shown.

import { on } from "../core/events.js";
import { isRunning, setState, state } from "../core/state.js";

const STALE_MS = 2500; // Chances that play has left behind for this long are no longer shown.

export function mountChances() {
  /** Chances wait here until their roll has been shown, or they would give it away. @type {wire.Reply[]} */
  let coming = [];
  let chancesAt = 0;
  let staleTimer = 0;

  function forget() {
    staleTimer = 0;
    setState({ chances: [] });
  }

  function update() {
    const due = coming.filter(({ turn }) => turn <= state.moment).pop();
    coming = coming.filter(({ turn }) => turn > state.moment);
    if (due) {
      chancesAt = due.turn;
      setState({ chances: due.labels ?? [] });
    }
    const outdated = state.moment > chancesAt && state.chances.length > 0;
    if (outdated && isRunning()) {
      staleTimer = staleTimer || setTimeout(forget, STALE_MS);
      return;
    }
    clearTimeout(staleTimer);
    staleTimer = 0;
    if (outdated) forget();
  }

  on("welcome", () => {
    [coming, chancesAt] = [[], 0];
  });
  on("reply", (reply) => {
    if (reply.question !== "chances") return;
    coming.push(reply);
    update();
  });
  on("shown", update);
}
