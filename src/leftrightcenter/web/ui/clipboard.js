// Hands text to other apps, by the clipboard or the browser's share sheet.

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

/**
 * The buttons that send a link on: Share, where the browser has it, and Copy.
 * @param {HTMLElement} link holds the link as its text
 * @param {HTMLElement} share @param {HTMLElement} copyButton
 * @param {() => void} [onSent] is called once the link has been shared or copied
 */
export function bindLinkButtons(link, share, copyButton, onSent = () => {}) {
  share.hidden = !("share" in navigator);

  // Closing the browser's share sheet without choosing is a rejection, and nothing to tell of.
  share.addEventListener("click", () =>
    navigator
      .share({ text: t("Come and play Left Right Center with us!"), url: link.textContent ?? "" })
      .then(onSent, () => {}),
  );

  copyButton.addEventListener("click", () => copy(link.textContent ?? "", copyButton, onSent));
}
