// What a result has to say, on a phone's card and on the television.

import { say, t } from "../core/i18n.js";
import { mine, state } from "../core/state.js";

const MOST_HIGHLIGHTS = 2;

/** A question about erasing the debts, after the names of those that are unpaid. @param {string} question */
export function withUnpaid(question) {
  const unpaid = (state.table?.debts ?? []).filter(({ paid }) => !paid);
  const debts = unpaid.map(({ payer, payee, amount }) =>
    t("{payer} pays {payee} {amount}.", { payer, payee, amount }),
  );
  return [...(debts.length ? [t("Not paid yet:"), ...debts] : []), question].join("\n");
}

/** One or two true things about the game. @param {wire.ResultView} result */
export const highlights = (result) =>
  [...result.highlights, ...(state.chart?.comeback ? [state.chart.comeback] : [])]
    .slice(0, MOST_HIGHLIGHTS)
    .map((phrase) => say([phrase], mine()));

/**
 * A row for everybody who has played or has a seat, the last game's best first.
 * The money of this game and that of the whole evening each have a column, under its own heading.
 * @param {wire.TableView} table
 */
export function scoreboard({ result, standings, seats }) {
  const gains = result?.gains ?? [];
  const inMatch = standings.some((row) => row.match_wins !== null);
  const used = [gains.length > 0, standings.some((row) => row.net), true];
  const isUsed = (/** @type {unknown} */ _, /** @type {number} */ column) => used[column];
  const names = standings.length ? new Set([...gains, ...standings, ...seats].map(({ name }) => name)) : [];
  const rows = [...names].map((name) => {
    const [gain, row] = [gains.find((one) => one.name === name), standings.find((one) => one.name === name)];
    const figures = [gain?.text ?? "", row?.net ?? "", String(row?.match_wins ?? row?.wins ?? 0)];
    return { name, sign: gain?.sign ?? 0, figures: figures.filter(isUsed) };
  });
  const heads = [t("This game"), t("Tonight"), inMatch ? t("In the match") : t("Wins tonight")];
  return { heads: heads.filter(isUsed), rows };
}
