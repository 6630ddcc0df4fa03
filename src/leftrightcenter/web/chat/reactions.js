// Cheers and groans in one tap. They rise from a seat, and are neither logged nor spoken.

import { button, byId, draw, el, setText } from "../core/dom.js";
import { on, send } from "../core/socket.js";
import { recall, remember } from "../core/storage.js";
import { avatar } from "../board/sprites.js";
import { placeOf, put, seated } from "../board/geometry.js";
import { actor, mine, render, watch } from "../core/state.js";
import { t } from "../core/i18n.js";

/** @type {wire.React["emoji"][]} */
const EMOJI = ["👏", "😂", "😮", "😭", "🔥", "🤞"];
const REST_MS = 600; // between two from this device
const SHOWN_MS = 2000; // as long as board.css lets one rise
const WINGS = { x: 7, y: 93 }; // for somebody who is waiting for the next game

let sentAt = Number.NEGATIVE_INFINITY;

const mute = /** @type {HTMLInputElement} */ (el("input", { id: "pref-muteReactions", type: "checkbox" }));
const muteText = el("span");
mute.checked = recall("muteReactions", false);
mute.addEventListener("change", () => {
  remember("muteReactions", mute.checked);
  render();
});
byId("pref-muteChat")
  .closest("label")
  ?.after(el("label", {}, mute, muteText));

/** On a shared phone it comes from whoever's turn it is. @param {wire.React["emoji"]} emoji */
function react(emoji) {
  if (performance.now() - sentAt < REST_MS) return;
  sentAt = performance.now();
  send({ type: "react", name: mine().includes(actor()) ? actor() : mine()[0], emoji });
}

on("reaction", ({ name, emoji }) => {
  if (mute.checked || document.hidden) return;
  const seat = seated().indexOf(name);
  const { x, y } = seat < 0 ? WINGS : placeOf(seat);
  // It starts low enough to stay on the board, and has a face because the result may cover the seats.
  const node = put(el("span", { class: "reaction" }, emoji, avatar(name)), { x, y: Math.max(y, 18) });
  byId("flights").append(node);
  setTimeout(() => node.remove(), SHOWN_MS);
});

watch(() => {
  setText(muteText, t("Mute reactions"));
  const offered = mine().length && !mute.checked ? EMOJI : [];
  draw(byId("reactions"), offered, () =>
    offered.map((emoji) => button([emoji], () => react(emoji), { class: "cheer" })),
  );
});
