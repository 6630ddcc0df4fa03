// Saves one of a table's files on this device.

import { backend } from "../core/backend.js";
import { el } from "../core/dom.js";
import { t, preferredLanguages } from "../core/i18n.js";
import { state } from "../core/state.js";
import { warn } from "./announcer.js";

/** @param {string} path @param {string} name */
export async function download(path, name, code = state.code) {
  try {
    const response = await backend.file(code, path, preferredLanguages());
    if (!response.ok) {
      warn(await response.text());
      return;
    }
    const href = URL.createObjectURL(await response.blob());
    el("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60000);
  } catch {
    warn(t("The connection is lost. Reconnecting."));
  }
}
