// The television only watches, and needs no input: whatever goes wrong, it tries again.

import { backend } from "../core/backend.js";
import { byId, setText } from "../core/dom.js";
import { on } from "../core/events.js";
import { t } from "../core/i18n.js";
import { connect } from "../core/socket.js";
import { setState } from "../core/state.js";
import { stayAwake } from "../ui/stay_awake.js";

const AGAIN_MS = 10000; // It tries again this long after a refusal, since the table may have been unlocked.

const watchTable = () => connect({ code: backend.code(), screen: true });

export function mountTvConnection() {
  on("welcome", ({ code, invitation }) => {
    // This page holds no seat, even if its browser does.
    setState({ code, invitation, device: "television", online: true });
    setText(byId("notice"), "");
  });

  on("lost", () => setText(byId("notice"), t("The connection is lost. Reconnecting.")));

  on("error", ({ code, text, final }) => {
    if (!final) return;
    setState({ table: null });
    delete document.body.dataset.screen;
    const locked = t("This table is locked. It will show here once the host unlocks it.");
    setText(byId("notice"), code === "locked" ? locked : text);
    if (!["no-table", "deleted"].includes(code)) setTimeout(watchTable, AGAIN_MS);
  });

  stayAwake(() => true);
  on("ready", watchTable);
}
