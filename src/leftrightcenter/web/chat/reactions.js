// Cheers and groans in one tap. They rise from a seat, and are neither logged nor spoken.

import { placeOf, put, seated } from "../board/geometry.js";
import { avatar } from "../board/sprites.js";
import { button, byId, draw, el } from "../core/dom.js";
import { on } from "../core/events.js";
import { send } from "../core/socket.js";
import { actor, mine, state } from "../core/state.js";

/** @type {wire.React["emoji"][]} */
const EMOJI = ["👏", "😂", "😮", "😭", "🔥", "🤞"];
const REST_MS = 600; // This device sends no more than one in this time.
const SHOWN_MS = 2000; // board.css lets one rise for as long.
const WINGS = { x: 7, y: 93 }; // A reaction rises from here if its sender is waiting for the next game.

export function mountReactions() {
  let sentAt = Number.NEGATIVE_INFINITY;

  /** On a shared phone, a reaction comes from whoever's turn it is. @param {wire.React["emoji"]} emoji */
  function react(emoji) {
    if (performance.now() - sentAt < REST_MS) return;
    sentAt = performance.now();
    send({ type: "react", name: mine().includes(actor()) ? actor() : mine()[0], emoji });
  }

  on("reaction", ({ name, emoji }) => {
    if (state.preferences.muteReactions || document.hidden) return;
    const seat = seated().indexOf(name);
    const { x, y } = seat < 0 ? WINGS : placeOf(seat);
    // It starts low enough to stay on the board, and has a face because the result may cover the seats.
    const node = put(el("span", { class: "reaction" }, emoji, avatar(name)), { x, y: Math.max(y, 18) });
    byId("flights").append(node);
    setTimeout(() => node.remove(), SHOWN_MS);
  });

  return () => {
    const offered = mine().length && !state.preferences.muteReactions ? EMOJI : [];
    draw(
      byId("reactions"),
      offered.map((emoji) => button([emoji], () => react(emoji), { class: "cheer" })),
    );
  };
}
