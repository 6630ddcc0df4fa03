// The buttons for cheers and groans. show/reactions.js shows them.

import { button, byId, draw } from "../core/dom.js";
import { send } from "../core/socket.js";
import { soleName, state } from "../core/state.js";

/** @type {wire.React["emoji"][]} */
const EMOJI = ["👏", "😂", "😮", "😭", "🔥", "🤞"];
const REST_MS = 600; // This device sends no more than one in this time.

export function mountReactions() {
  let sentAt = Number.NEGATIVE_INFINITY;

  /** @param {wire.React["emoji"]} emoji */
  function react(emoji) {
    if (performance.now() - sentAt < REST_MS) return;
    sentAt = performance.now();
    send({ type: "react", name: soleName(), emoji });
  }

  return () => {
    // People who share a phone can see each other.
    const offered = soleName() && !state.together && !state.preferences.muteReactions ? EMOJI : [];
    const buttons = offered.map((emoji) => button([emoji], () => react(emoji), { class: "cheer" }));
    draw(byId("reactions"), buttons);
  };
}
