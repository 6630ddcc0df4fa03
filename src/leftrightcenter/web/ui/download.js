// Saves one of a table's files on this device.

import { backend } from "../core/backend.js";
import { el } from "../core/dom.js";
import { t, preferredLanguages } from "../core/i18n.js";
import { state } from "../core/state.js";
import { warn } from "./announcer.js";

// These browsers ignore a link to a file that the page has made, and give no sign of it.
const WEB_VIEW = /; wv\)|\bInstagram\b|\bFBA[NV]\//;

/** A file that came too long after its tap to be shared, with what it was made from. @type {{file: File, source: unknown[]} | null} */
let unshared = null;

/**
 * On the home screen of an iPhone or iPad, a link saves nothing, or opens a preview with no way back.
 * A Mac's Dock also sets `standalone`, but links work there.
 * @param {File} file
 */
const mustShare = (file) =>
  Reflect.get(navigator, "standalone") &&
  navigator.maxTouchPoints > 0 &&
  navigator.canShare?.({ files: [file] });

/** @param {File} file */
function saveByLink(file) {
  const href = URL.createObjectURL(file);
  el("a", { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

/** Returns false if the browser refused, as it does unless a tap came just before. @param {File} file */
async function share(file) {
  try {
    await navigator.share({ files: [file] });
  } catch (error) {
    const { name } = /** @type {Error} */ (error);
    if (name === "NotAllowedError") return false;
    // With these two, the player has closed the share sheet, or it is open already.
    if (name !== "AbortError" && name !== "InvalidStateError") saveByLink(file);
  }
  return true;
}

/** Call this straight from a tap. @param {string} path @param {string} name */
export async function download(path, name, code = state.code) {
  if (WEB_VIEW.test(navigator.userAgent)) {
    warn(t("The browser inside this app cannot save files. Open the table in your usual browser."));
    return;
  }
  const source = [code, path, state.table, state.game];
  const ready = unshared?.source.every((part, index) => part === source[index]) && unshared.file;
  unshared = null;
  if (ready) {
    if (!(await share(ready))) saveByLink(ready);
    return;
  }
  try {
    const response = await backend.file(code, path, preferredLanguages());
    if (response.headers.get("Content-Type")?.includes("html")) {
      warn(
        t("A proxy in front of the server refused the download ({status}).", {
          status: `HTTP ${response.status}`,
        }),
      );
      return;
    }
    if (!response.ok) {
      warn(await response.text());
      return;
    }
    const body = await response.blob();
    const file = new File([body], name, { type: body.type });
    if (!mustShare(file)) saveByLink(file);
    else if (!(await share(file))) {
      unshared = { file, source };
      warn(t("The file is ready. Press the button again to save it."));
    }
  } catch {
    warn(t("The connection is lost. Reconnecting."));
  }
}
