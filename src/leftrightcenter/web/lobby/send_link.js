// The buttons that send a link on: Share, where the browser has it, and Copy.

import { setText } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { announce } from "../ui/announcer.js";

/**
 * @param {HTMLElement} link holds the link as its text
 * @param {HTMLElement} share @param {HTMLElement} copy
 * @param {() => void} [onSent] is called once the link has been shared or copied
 */
export function bindLinkButtons(link, share, copy, onSent = () => {}) {
  share.hidden = !("share" in navigator);

  // Closing the browser's share sheet without choosing is a rejection, and nothing to tell of.
  share.addEventListener("click", () =>
    navigator
      .share({ text: t("Come and play Left Right Center with us!"), url: link.textContent ?? "" })
      .then(onSent, () => {}),
  );

  // Over plain http there is no clipboard API, but the old command still copies a selection.
  copy.addEventListener("click", async () => {
    getSelection()?.selectAllChildren(link);
    try {
      await navigator.clipboard.writeText(link.textContent ?? "");
    } catch {
      if (!document.execCommand("copy")) return;
    }
    setText(copy, t("Copied"));
    announce(t("Copied"));
    setTimeout(() => {
      setText(copy, t("Copy the link"));
      onSent();
    }, 2000);
  });
}
