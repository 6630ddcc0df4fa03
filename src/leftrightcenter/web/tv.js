// The table on a television. It only watches, and needs no input: whatever goes wrong, it tries again.

import { byId, setText } from "./core/dom.js";
import { connect, on } from "./core/socket.js";
import { site } from "./core/backend.js";
import { render, state } from "./core/state.js";
import { followServer } from "./core/upgrade.js";
import { t, withWords } from "./core/i18n.js";
import "./tv/seats.js";
import "./tv/center.js";

const AGAIN_MS = 10000; // after a refusal; the table may be unlocked

const watchTable = () => connect({ code: site.code(), screen: true });

const stayAwake = () => document.hidden || navigator.wakeLock?.request("screen").catch(() => {});

on("welcome", ({ code, invitation }) => {
  // No seat is this page's, even where the browser has one.
  Object.assign(state, { code, invitation, device: "television", online: true });
  setText(byId("notice"), "");
});

on("welcome", followServer);

on("lost", () => setText(byId("notice"), t("The connection is lost. Reconnecting.")));

on("error", ({ code, text, final }) => {
  if (!final) return;
  state.table = null;
  delete document.body.dataset.screen;
  setText(
    byId("notice"),
    code === "locked" ? t("This table is locked. It will show here once the host unlocks it.") : text,
  );
  if (!["no-table", "deleted"].includes(code)) setTimeout(watchTable, AGAIN_MS);
});

addEventListener("resize", render);
document.addEventListener("visibilitychange", stayAwake);
stayAwake();
withWords(watchTable);
