// Asks before something that cannot be undone, or for a line of text. Safari has <dialog> only from version 15.4.
// It is not `aria-modal`, which would silence the announcements of a game that goes on behind it.

import { byId, draw, field, focusHome, onClick, setText } from "../core/dom.js";
import { on } from "../core/events.js";
import { t } from "../core/i18n.js";
import { named } from "./names.js";
import { setOverlay } from "./sheets.js";

// A password has a box of its own, or a browser would go on offering it where a name is asked for.
const BOXES = ["dialog-input", "dialog-secret"];

/** The open question. @type {{act: (text: string) => void, opener: HTMLElement, box: HTMLInputElement | null} | null} */
let open = null;

/**
 * @param {string} question @param {string} label names the action, on the button that does it
 * @param {(text: string) => void} act
 * @param {{text?: string, secret?: boolean, cancel?: string, danger?: boolean}} options `text` is offered for editing,
 *   `secret` asks for a password, `cancel` names the other button, and `danger` marks an action that destroys something
 */
export function ask(question, label, act, { text, secret, cancel = t("Cancel"), danger = false } = {}) {
  const input = field(secret ? "dialog-secret" : "dialog-input");
  const box = secret || text !== undefined ? input : null;
  open = { act, box, opener: open?.opener ?? /** @type {HTMLElement} */ (document.activeElement) };
  draw(byId("dialog-text"), named(question));
  setText(byId("dialog-yes"), label);
  byId("dialog-yes").classList.toggle("primary", !danger);
  byId("dialog-yes").classList.toggle("danger", danger);
  setText(byId("dialog-no"), cancel);
  for (const other of BOXES.map(field)) [other.hidden, other.value] = [other !== box, text ?? ""];
  byId("dialog").hidden = false;
  setOverlay("dialog", closeDialog);
  (box ?? byId("dialog-no")).focus();
  box?.select();
}

/** @param {(text: string) => void} [act] narrows this to the question that leads to `act` */
export const isAsking = (act) => open !== null && (!act || open.act === act);

export function closeDialog() {
  if (!open) return;
  byId("dialog").hidden = true;
  open.opener.focus({ preventScroll: true });
  if (document.activeElement !== open.opener) focusHome();
  open = null;
  setOverlay("dialog", null);
}

function confirmDialog() {
  const { act, box } = open ?? {};
  closeDialog();
  act?.(box?.value.trim() ?? "");
}

/** The keys stay within the dialog, and are no shortcuts there. @param {KeyboardEvent} event */
function trapKeys(event) {
  if (!open) return;
  event.stopPropagation();
  if (event.key === "Escape") closeDialog();
  if (event.key === "Enter" && event.target === open.box && !event.isComposing) {
    event.preventDefault(); // Otherwise it would also press the button that gets the focus back.
    confirmDialog();
  }
  if (event.key !== "Tab") return;
  const stops = [...BOXES, "dialog-no", "dialog-yes"].map(byId).filter(({ hidden }) => !hidden);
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
