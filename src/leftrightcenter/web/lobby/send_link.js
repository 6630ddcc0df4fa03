// The buttons that send a link on: Share, where the browser has it, and Copy.

import { t } from "../core/i18n.js";
import { copy } from "../ui/clipboard.js";

/**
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
