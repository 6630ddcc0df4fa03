// Asks before something that cannot be undone, or for a line of text. Safari has <dialog> only from version 15.4.
// It is not `aria-modal`, which would silence the announcements of a game that goes on behind it.

import { byId, draw, field, focusHome, onClick, setText } from "../core/dom.js";
import { on } from "../core/events.js";
import { named } from "./names.js";
import { setOverlay } from "./sheets.js";

/** The open question. @type {{act: (text: string) => void, opener: HTMLElement} | null} */
let open = null;

/**
 * @param {string} question @param {string} label names the action, on the button that does it
 * @param {(text: string) => void} act @param {string} [text] is offered for editing, if it is given
 */
export function ask(question, label, act, text) {
  const box = field("dialog-input");
  open = { act, opener: /** @type {HTMLElement} */ (document.activeElement) };
  draw(byId("dialog-text"), named(question));
  setText(byId("dialog-yes"), label);
  box.hidden = text === undefined;
  box.value = text ?? "";
  byId("dialog").hidden = false;
  setOverlay("dialog", closeDialog);
  (box.hidden ? byId("dialog-no") : box).focus();
  if (!box.hidden) box.select();
}

export const isAsking = () => open !== null;

function closeDialog() {
  if (!open) return;
  byId("dialog").hidden = true;
  open.opener.focus({ preventScroll: true });
  if (document.activeElement !== open.opener) focusHome();
  open = null;
  setOverlay("dialog", null);
}

function confirmDialog() {
  const act = open?.act;
  closeDialog();
  act?.(field("dialog-input").value.trim());
}

/** The keys stay within the dialog, and are no shortcuts there. @param {KeyboardEvent} event */
function trapKeys(event) {
  if (!open) return;
  event.stopPropagation();
  if (event.key === "Escape") closeDialog();
  if (event.key === "Enter" && event.target === byId("dialog-input") && !event.isComposing) {
    event.preventDefault(); // Otherwise it would also press the button that gets the focus back.
    confirmDialog();
  }
  if (event.key !== "Tab") return;
  const stops = ["dialog-input", "dialog-no", "dialog-yes"].map(byId).filter(({ hidden }) => !hidden);
  const at = stops.indexOf(/** @type {HTMLElement} */ (document.activeElement));
  event.preventDefault();
  stops[(at + (event.shiftKey ? stops.length - 1 : 1)) % stops.length].focus();
}

export function mountDialog() {
  onClick("dialog-no", closeDialog);
  onClick("dialog-yes", confirmDialog);
  on("error", ({ final }) => final && closeDialog());
  window.addEventListener("keydown", trapKeys, true);
}
