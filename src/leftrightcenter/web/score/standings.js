// The standings, who pays whom, and downloads.

import { concernsMe, showDebts } from "./debts.js";
import { byId, draw, el, grid, onClick, show } from "../core/dom.js";
import { send } from "../core/socket.js";
import { warn } from "../chat/log.js";
import { nameTag } from "../ui/names.js";
import { site } from "../core/backend.js";
import { isHost, isRunning, state, watch } from "../core/state.js";
import { t, wishes } from "../core/i18n.js";

/** @param {string} path @param {string} name */
export async function download(path, name) {
  try {
    const response = await site.file(state.code, path, wishes());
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

onClick("download-evening", () => download("evening.csv", "lrc-evening.csv"));
onClick("clear", () => {
  if (
    confirm(
      t(
        "Clear the standings, with any match’s score and all that is owed? Past games can still be downloaded.",
      ),
    )
  )
    send({ type: "clear", turn: state.moment });
});

watch(({ standings, payments, debts, setup }) => {
  // Games that have been cleared can still be downloaded.
  show(byId("standings"), setup && (setup.number > 1 || !isRunning()));
  show(byId("standings-table"), standings.length);
  show(byId("clear"), isHost() && !isRunning() && standings.length);
  showDebts("payments", [...debts.filter(concernsMe), ...debts.filter((debt) => !concernsMe(debt))]);
  show(byId("no-debts"), payments.length && debts.every(({ paid }) => paid));
  draw(byId("standings-table"), standings, () => {
    const inMatch = standings.some((row) => row.match_wins !== null);
    const used = [true, true, true, inMatch, standings.some((row) => row.net)];
    const isUsed = (/** @type {unknown} */ _, /** @type {number} */ column) => used[column];
    const rows = standings.map(({ name, played, wins, match_wins, net }) =>
      [nameTag(name), ...[played, wins, match_wins, net].map(String)].filter(isUsed),
    );
    return [grid([t("Player"), t("Games"), t("Wins"), t("In the match"), t("Net")].filter(isUsed), rows)];
  });
});
