// How the last game ended: who has the trophy, what each gained, and how the evening stands.

import { absenceOf } from "../board/seat_status.js";
import { avatar, faces } from "../board/sprites.js";
import { byId, draw, el, grid, onClick, ornament, show } from "../core/dom.js";
import { on } from "../core/events.js";
import { say, t } from "../core/i18n.js";
import { isRunning, mine, render } from "../core/state.js";
import { highlights, scoreboard } from "../show/scoreboard.js";
import { guard } from "../ui/double_tap.js";
import { named, nameTag, sentences } from "../ui/names.js";
import { setOverlay, wideScreen } from "../ui/sheets.js";
import { concernsMe, createDebtList } from "./debts.js";

const FEW_DEBTS = 4; // With more debts than this, the card shows only this device's own.
const MOST_FACES = 3;
const FIRST_LOOK_MS = 1200; // A tap this soon after the result has appeared was meant for Roll.

/** @param {wire.TableView} table */
function scores(table) {
  const { heads, rows } = scoreboard(table);
  const cells = rows.map(({ name, sign, figures }) => [
    el(
      "span",
      {},
      avatar(name),
      " ",
      nameTag(name),
      ...(absenceOf(name) ? [" ", ornament(absenceOf(name))] : []),
    ),
    ...figures.map((text, column) => el("span", column ? {} : { "data-sign": sign }, text)),
  ]);
  return rows.length ? [grid([t("Player"), ...heads], cells)] : [];
}

export function mountResult() {
  const drawDebts = createDebtList(byId("own-debts"));
  let wasRunning = false;
  /** Whether the player has put the card aside, to look at the final table. */
  let aside = false;

  /** @param {boolean} wish */
  function setAside(wish) {
    aside = wish;
    setOverlay("table", wish ? () => setAside(false) : null);
    render();
    byId(wish ? "see-result" : "see-table").focus({ preventScroll: true });
  }

  onClick("see-table", () => setAside(true));
  onClick("see-result", () => setAside(false));

  on("change", function guardNewResult() {
    aside = aside && !isRunning();
    if (!aside) setOverlay("table", null);
    if (wasRunning && !isRunning()) for (const id of ["start", "result"]) guard(byId(id), FIRST_LOOK_MS);
    wasRunning = isRunning();
  });

  return (/** @type {wire.TableView} */ table) => {
    const { result, debts } = table;
    show(byId("result"), result && !isRunning() && (!aside || wideScreen().matches));
    show(byId("see-result"), result && !isRunning() && aside);
    if (!result || isRunning()) return;
    const { champions } = result;
    const [first, ...rest] = result.headline.map((phrase) => say([phrase], mine()));
    const own = champions.filter((name) => mine().includes(name));
    const pictures = faces([...new Set([...own, ...champions])], MOST_FACES);
    byId("result").classList.toggle("won", own.length > 0);
    byId("result").classList.toggle("team", champions.length > MOST_FACES);
    draw(byId("champions"), champions.length ? [el("span", {}, "🏆"), ...pictures] : []);
    draw(byId("headline"), named(first ?? t("The game is over.")));
    draw(byId("outcome"), named(rest.join(" ")));
    sentences(byId("highlights"), highlights(result));
    const current = debts.filter(({ earlier }) => !earlier);
    const [mineToSettle, others] = [current.filter(concernsMe), current.filter((debt) => !concernsMe(debt))];
    const listed = current.length > FEW_DEBTS ? mineToSettle : [...mineToSettle, ...others];
    show(byId("debts-title"), listed.length);
    drawDebts(listed);
    draw(byId("scores"), scores(table));
  };
}
