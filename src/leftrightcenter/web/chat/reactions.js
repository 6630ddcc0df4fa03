// The buttons for cheers and groans. show/reactions.js shows them.

import { button, byId, draw } from "../core/dom.js";
import { send } from "../core/socket.js";
import { actor, mine, state } from "../core/state.js";

/** @type {wire.React["emoji"][]} */
const EMOJI = ["👏", "😂", "😮", "😭", "🔥", "🤞"];
const REST_MS = 600; // This device sends no more than one in this time.

export function mountReactions() {
  let sentAt = Number.NEGATIVE_INFINITY;

  /** On a shared phone, a reaction comes from whoever's turn it is. @param {wire.React["emoji"]} emoji */
  function react(emoji) {
    if (performance.now() - sentAt < REST_MS) return;
    sentAt = performance.now();
    send({ type: "react", name: mine().includes(actor()) ? actor() : mine()[0], emoji });
  }

  return () => {
    const offered = mine().length && !state.preferences.muteReactions ? EMOJI : [];
    draw(
      byId("reactions"),
      offered.map((emoji) => button([emoji], () => react(emoji), { class: "cheer" })),
    );
  };
}
