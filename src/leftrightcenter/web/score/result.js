// How the last game ended: who has the trophy, what each gained, and how the evening stands.

import { avatar } from "../board/sprites.js";
import { byId, draw, el, grid, show } from "../core/dom.js";
import { say, t } from "../core/i18n.js";
import { isRunning, mine } from "../core/state.js";
import { named, nameTag } from "../ui/names.js";
import { concernsMe, createDebtList } from "./debts.js";

const FEW_DEBTS = 4; // With more debts than this, the card shows only this device's own.

/** @param {wire.Gain[]} gains @param {wire.Standing[]} standings */
function scores(gains, standings) {
  const inMatch = standings.some((row) => row.match_wins !== null);
  const names = new Set([...gains, ...standings].map(({ name }) => name));
  const rows = [...names].map((name) => {
    const [gain, row] = [gains.find((one) => one.name === name), standings.find((one) => one.name === name)];
    return [
      el("span", {}, avatar(name), " ", nameTag(name)),
      ...(gains.length ? [el("span", { "data-sign": gain?.sign ?? 0 }, gain?.text ?? "")] : []),
      String(row?.match_wins ?? row?.wins ?? 0),
    ];
  });
  const heads = [
    t("Player"),
    ...(gains.length ? [t("This game")] : []),
    inMatch ? t("In the match") : t("Wins"),
  ];
  return rows.length ? [grid(heads, rows)] : [];
}

export function mountResult() {
  const drawDebts = createDebtList(byId("own-debts"));

  return (/** @type {wire.TableView} */ { result, standings, debts }) => {
    show(byId("result"), result && !isRunning());
    if (!result) return;
    const { champions, gains } = result;
    const [first, ...rest] = result.headline.map((phrase) => say([phrase], mine()));
    draw(byId("champions"), champions.length ? [el("span", {}, "🏆"), ...champions.map(avatar)] : []);
    draw(byId("headline"), named(first ?? t("The game is over.")));
    draw(byId("outcome"), named(rest.join(" ")));
    const current = debts.filter(({ earlier }) => !earlier);
    const [own, others] = [current.filter(concernsMe), current.filter((debt) => !concernsMe(debt))];
    drawDebts(current.length > FEW_DEBTS ? own : [...own, ...others]);
    draw(byId("scores"), scores(gains, standings));
  };
}
