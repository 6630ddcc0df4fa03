// Keeping tables safe: in step with other tabs, in storage that lasts, and in a file.

import { byId, el, onClick, show } from "../../web/core/dom.js";
import { go } from "../../web/lobby/join.js";
import { on } from "../../web/core/socket.js";
import { table } from "./backend.js";
import { warn } from "../../web/chat/log.js";
import { changes } from "./indexeddb.js";
import { download } from "../../web/score/standings.js";
import { state } from "../../web/core/state.js";
import { wishes } from "../../web/core/i18n.js";

const MOST_BYTES = 100e6; // a table that is full takes about half

changes?.addEventListener("message", ({ data }) => data === state.code && table.tell("look"));
document.addEventListener("visibilitychange", () => document.hidden || table.tell("look"));

on("welcome", async () => show(byId("fragile"), !(await navigator.storage?.persist?.().catch(() => false))));

onClick("save-file", () => download("table.json", `lrc-table-${state.code}.json`));

const chooser = /** @type {HTMLInputElement} */ (el("input", { type: "file", hidden: "" }));
byId("open-file").after(chooser);
onClick("open-file", () => chooser.click());

chooser.addEventListener("change", async () => {
  const file = chooser.files?.[0];
  if (!file) return;
  const text = file.size > MOST_BYTES ? "" : await file.text().catch(() => "");
  chooser.value = ""; // so that the same file can be chosen again
  const [ok, result] = await table.ask("open_file", text, wishes());
  if (ok) go(result);
  else warn(result);
});
