// Keeping tables safe: in step with other tabs, in storage that lasts, and in a file.

import { byId, field, onClick, show } from "../../web/core/dom.js";
import { go } from "../../web/core/door.js";
import { on } from "../../web/core/events.js";
import { preferredLanguages, t } from "../../web/core/i18n.js";
import { state } from "../../web/core/state.js";
import { warn } from "../../web/ui/announcer.js";
import { download } from "../../web/ui/download.js";
import { table } from "./backend.js";
import { changes } from "./indexeddb.js";
import { isSafariTab } from "./safari.js";

const MOST_BYTES = 100e6; // A table that is full takes about half of this.

const saveToFile = () => download("table.json", `lrc-table-${state.code}.json`);

/** Ask the browser to keep the tables, and warn if it will not. */
function warnOfLoss() {
  const warning = byId("fragile");
  const persist = async () => Boolean(await navigator.storage?.persist?.().catch(() => false));
  if (!isSafariTab()) {
    on("welcome", async () => show(warning, !(await persist())));
    return;
  }
  // In a tab of Safari the loss is not a risk but a rule, so the warning stands in the open. app.css hides it during a game.
  byId("readiness").before(warning);
  on("words", () => {
    warning.textContent = t(
      "This browser deletes its tables after seven days without a visit. Play from the home screen, or save them to files.",
    );
    show(warning, true);
  });
}

export function mountBackup() {
  changes?.addEventListener("message", ({ data }) => data === state.code && table.tell("look"));
  document.addEventListener("visibilitychange", () => document.hidden || table.tell("look"));

  warnOfLoss();

  onClick("save-file", saveToFile);
  // The next evening may be a year away, so a table that the browser may clear by then is saved now.
  on("finished", () => byId("fragile").hidden || saveToFile());

  const chooser = field("file");
  onClick("open-file", () => chooser.click());

  chooser.addEventListener("change", async () => {
    const file = chooser.files?.[0];
    if (!file) return;
    const text = file.size > MOST_BYTES ? "" : await file.text().catch(() => "");
    chooser.value = ""; // This lets the same file be chosen again.
    const [ok, result] = await table.ask("open_file", text, preferredLanguages());
    if (ok) go(result, field("name").value);
    else warn(result);
  });
}
