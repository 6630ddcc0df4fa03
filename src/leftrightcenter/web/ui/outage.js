// The notice of a lost connection. Advice that takes longer to come replaces the earlier one.

import { byId, el, fill } from "../core/dom.js";
import { on } from "../core/events.js";

/**
 * Give advice once an outage has lasted for `ms`. If there is none, the next failure to connect looks again.
 * @param {number} ms @param {() => string | Promise<string>} findAdvice
 */
export function adviseInOutage(ms, findAdvice) {
  let timer = 0;

  function stop() {
    clearTimeout(timer);
    timer = 0;
  }

  async function advise() {
    const advice = await findAdvice();
    if (advice && timer) fill(byId("offline"), [el("p", {}, advice)]);
    else stop();
  }

  on("lost", () => {
    timer = timer || setTimeout(advise, ms);
  });
  on("welcome", stop);
  on("error", ({ final }) => final && stop());
}
