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

/** The file, or the reason why there is none. @param {string} code @param {string} path @param {string} name */
async function fetchFile(code, path, name) {
  const response = await backend.file(code, path, preferredLanguages());
  const status = `HTTP ${response.status}`;
  if (response.headers.get("Content-Type")?.includes("html"))
    return t("A proxy in front of the server refused the download ({status}).", { status });
  if (!response.ok) return response.text();
  const body = await response.blob();
  return new File([body], name, { type: body.type });
}

/** Call this straight from a tap. @param {string} path @param {string} name */
export async function download(path, name, code = state.code) {
  if (WEB_VIEW.test(navigator.userAgent))
    return warn(t("The browser inside this app cannot save files. Open the table in your usual browser."));
  const source = [code, path, state.table, state.game];
  const ready = unshared?.source.every((part, index) => part === source[index]) && unshared.file;
  unshared = null;
  const lost = () => t("The connection is lost. Reconnecting.");
  const file = ready || (await fetchFile(code, path, name).catch(lost));
  if (typeof file === "string") return warn(file);
  if (!mustShare(file)) return saveByLink(file);
  if (await share(file)) return;
  if (ready) return saveByLink(file); // Even a tap did not let it be shared.
  unshared = { file, source };
  warn(t("The file is ready. Press the button again to save it."));
}
