// Keeps the host's controls and the table in step. The server judges every value.

import { wholeNumber } from "../core/digits.js";
import { setValue } from "../core/dom.js";
import { on } from "../core/events.js";
import { t } from "../core/i18n.js";
import { deliver } from "../core/socket.js";
import { render } from "../core/state.js";
import { warn } from "../ui/announcer.js";
import { ask } from "../ui/dialog.js";

/** @typedef {Omit<wire.Configure, "type">} Change */
/**
 * What a control shows of the table, and the change that a new value asks for.
 * @typedef {{read: (table: wire.TableView) => unknown, change: (value: any) => Change}} Binding
 */

/** Read a typed number. Anything but digits is sent as it is, so that the server refuses it. @param {string} text @param {unknown} empty @returns {any} */
export const number = (text, empty = null) => (text.trim() ? (wholeNumber(text) ?? text) : empty);

export function createForm() {
  /** @type {Map<HTMLInputElement, Binding["read"]>} */
  const readers = new Map();
  /** Controls whose change is on its way or waits for the connection, oldest first. @type {[HTMLInputElement, Change][]} */
  let sending = [];
  /** Text boxes that are being typed in, or whose text was refused, with the reason. @type {Map<HTMLInputElement, string>} */
  const unsettled = new Map();
  /** The controls that have set a rule. @type {Set<HTMLInputElement>} */
  const ofRules = new Set();

  /** @param {HTMLInputElement} control @param {Binding} binding */
  function bind(control, { read, change }) {
    readers.set(control, read);
    control.addEventListener("input", () => control.type === "text" && unsettled.set(control, ""));
    control.addEventListener("blur", () => unsettled.get(control) === "" && submit());
    control.addEventListener("change", submit);

    function submit() {
      unsettled.delete(control);
      const value = control.type === "checkbox" ? control.checked : control.value;
      configure(control, { ...change(value), ask_first: true });
    }
  }

  /** @param {HTMLInputElement} control @param {Change} change */
  function configure(control, change) {
    sending.push([control, change]);
    if (change.rules) ofRules.add(control);
    deliver({ type: "configure", ...change }, () => {
      sending.shift();
      // A variation replaces every rule, so earlier refusals of a rule no longer matter.
      if (change.variation) for (const other of ofRules) unsettled.delete(other);
      render();
    });
  }

  /** @param {wire.TableView} table */
  function drawValues(table) {
    for (const [control, read] of readers) {
      // Nobody could correct a box that is hidden.
      if (control.closest(".field[hidden]")) unsettled.delete(control);
      control.setAttribute("aria-invalid", String(Boolean(unsettled.get(control))));
      if (unsettled.has(control) || sending.some(([other]) => other === control)) continue;
      if (control.type === "checkbox") control.checked = Boolean(read(table));
      else setValue(control, String(read(table) ?? ""));
    }
  }

  on("error", ({ code, request, text, final }) => {
    if (final) sending = [];
    if (request !== "configure") return;
    const [control, change] = sending[0] ?? [];
    if (code === "sure") {
      if (control) ask(text, t("Change it"), () => configure(control, { ...change, ask_first: false }));
      return;
    }
    const reason = code === "malformed" ? t("Type a whole number there.") : text;
    if (control?.type === "text") unsettled.set(control, reason);
    warn(reason);
  });

  return {
    bind,
    drawValues,
    isSending: () => sending.length > 0,
    /** The first box whose text was refused, with the reason. */
    refusal: () => [...unsettled].find(([, reason]) => reason),
  };
}
