// Copies text to the clipboard.

import { el, fill } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { announce } from "./announcer.js";
import { ask } from "./dialog.js";

const SHOWN_MS = 2000;

/** What each control came with. These are the nodes that follow a change of language. @type {WeakMap<Element, Node[]>} */
const labels = new WeakMap();

/** Over plain http there is no clipboard API, but the old command still copies a selection. @param {string} text */
async function write(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    const source = el("pre", { class: "unseen copied" }, text);
    document.body.append(source);
    getSelection()?.selectAllChildren(source);
    const done = document.execCommand("copy");
    source.remove();
    return done;
  }
}

/**
 * Call this straight from a tap. If the browser refuses, the text is shown, to be copied by hand.
 * @param {string} text @param {HTMLElement} control says "Copied" for a moment @param {() => void} [then]
 */
export async function copy(text, control, then) {
  if (!(await write(text))) return ask(text, t("Close"), () => {});
  const label = labels.get(control) ?? [...control.childNodes];
  labels.set(control, label);
  fill(control, [t("Copied")]);
  announce(t("Copied"));
  setTimeout(() => {
    fill(control, label);
    then?.();
  }, SHOWN_MS);
}
