// Who pays whom, with a box to tick for whoever may mark it as paid.

import { button, checkbox, draw, el, keyedList, setAttribute, setText, show } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { deliver } from "../core/socket.js";
import { mine, render, soleName, state } from "../core/state.js";
import { debtLine } from "../show/scoreboard.js";
import { guard, READ_MS } from "../ui/double_tap.js";
import { named, span } from "../ui/names.js";

const STAY_MS = 4000;
const MOST_MARKS = 100; // This keeps one message within the server's size limit.

/** @param {wire.DebtView} debt */
export const concernsMe = ({ payer, payee }) => mine().includes(payer) || mine().includes(payee);

/** The sums of this device's player, if they have several debts, and a word on any from earlier evenings. @param {wire.TableView} table */
export function aboutDebts({ debts, dues, carried }) {
  const several = debts.filter((debt) => !debt.paid && concernsMe(debt)).length > 1;
  const { pays, gets } = several && soleName() ? dues[soleName()] : {};
  const paying = pays && t("In all, you pay {amount}.", { amount: pays });
  const getting = gets && t("In all, you get {amount}.", { amount: gets });
  return [paying, getting, carried].filter(Boolean).join(" ");
}

/** @param {wire.DebtView} debt */
const mayMark = ({ markers }) => Boolean(markers?.includes(state.device));

/** @param {wire.DebtView} debt */
export function sentence(debt) {
  const { payer, payee, amount } = debt;
  if (debt.cover) return t("{name} pays for {other}: {amount}.", { name: payee, other: payer, amount });
  if (payer === soleName()) return t("You pay {name} {amount}.", { name: payee, amount });
  if (payee === soleName()) return t("{name} pays you {amount}.", { name: payer, amount });
  return debtLine(debt);
}

/** An offer, with a button for whoever may take it back. @param {string} text @param {boolean} mayCancel @param {() => void} cancel */
export const offerLine = (text, mayCancel, cancel) => [
  span(text),
  mayCancel ? button([t("Cancel")], cancel, { "aria-label": `${t("Cancel")}: ${text}` }) : "",
];

/** An offer to pay for another is no payment, so it has a button in place of the box. @param {wire.DebtView} first */
function createCover(first) {
  const node = el("p", { class: "debt cover" });
  const cancel = () => deliver({ type: "mark", keys: [first.key], paid: false });
  return {
    node,
    draw: (/** @type {wire.DebtView} */ debt) => draw(node, offerLine(sentence(debt), mayMark(debt), cancel)),
  };
}

/** @param {wire.DebtView} first */
function createRow(first) {
  const [text, caption] = [el("span"), el(mayMark(first) ? "span" : "small")];
  const marker = el("small", { class: "marker" });
  const box = checkbox((paid) => deliver({ type: "mark", keys: [first.key], paid }, render));
  const tick = mayMark(first) ? el("label", {}, box, caption) : caption;
  const node = el("p", { class: "debt" }, text, " ", tick, marker);
  return {
    node,
    draw(/** @type {wire.DebtView} */ debt) {
      draw(text, named(sentence(debt)));
      setText(caption, t("Paid"));
      draw(marker, debt.paid && debt.by ? named(t("Marked by {name}", { name: debt.by })) : []);
      setAttribute(box, "aria-label", `${t("Paid")}: ${sentence(debt)}`);
      box.checked = Boolean(debt.paid);
      node.classList.toggle("paid", box.checked);
      node.classList.toggle("own", concernsMe(debt));
    },
  };
}

/** Returns the function that draws debts in `node`: the unpaid ones first, and among them this device's own. @param {HTMLElement} node */
export function createDebtList(node) {
  const [tools, current, title, earlier] = [el("div"), el("div"), el("summary"), el("div")];
  const fold = el("details", {}, title, earlier);
  const drawRows = keyedList(
    (/** @type {wire.DebtView} */ debt) => (debt.earlier ? earlier : current),
    (debt) => (debt.cover ? createCover : createRow)(debt),
    { keyOf: (debt) => `${debt.key} ${mayMark(debt)}` },
  );
  node.append(current, tools, fold);

  /** The keys in the order in which they were last drawn. @type {string[]} */
  let order = [];
  /** While this runs, a ticked row stays where it is, so that a slip can be taken back. */
  let staying = 0;

  current.addEventListener("change", () => {
    clearTimeout(staying);
    staying = setTimeout(() => {
      staying = 0;
      render();
    }, STAY_MS);
  });

  /** @param {wire.DebtView} debt */
  const rank = (debt) =>
    staying ? order.indexOf(debt.key) : (debt.paid ? 2 : 0) + (concernsMe(debt) ? 0 : 1);

  return (/** @type {wire.DebtView[]} */ debts) => {
    const markable = debts.filter((debt) => mayMark(debt) && !debt.earlier && !debt.cover);
    const keys = markable.flatMap(({ key, paid }) => (paid ? [] : [key])).slice(0, MOST_MARKS);
    const markAll = button([t("Mark all as paid")], () => deliver({ type: "mark", keys }));
    draw(tools, markable.length > 2 && keys.length ? [markAll] : []);
    const [sorted, before] = [[...debts].sort((a, b) => rank(a) - rank(b)), order];
    order = sorted.map(({ key }) => key);
    // A tap that comes as the rows move was meant for another row.
    if (before.length && String(before) !== String(order)) guard(current, READ_MS);
    drawRows(sorted);
    show(fold, earlier.firstChild);
    setText(title, fold.hidden ? "" : t("Paid earlier"));
  };
}
