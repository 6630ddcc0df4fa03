// Who pays whom, with a box to tick for whoever may mark it as paid.

import { button, checkbox, draw, el, keyedList, setAttribute, setText, show } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { deliver } from "../core/socket.js";
import { mine, render, state } from "../core/state.js";
import { debtLine } from "../show/scoreboard.js";
import { named } from "../ui/names.js";

const MOST_MARKS = 100; // This keeps one message within the server's size limit.

/** @param {wire.DebtView} debt */
export const concernsMe = ({ payer, payee }) => mine().includes(payer) || mine().includes(payee);

/** @param {wire.DebtView} debt */
const mayMark = ({ markers }) => Boolean(markers?.includes(state.device));

/** @param {wire.DebtView} debt */
export function sentence(debt) {
  const [{ payer, payee, amount }, me] = [debt, mine().length === 1 ? mine()[0] : ""];
  if (debt.cover)
    return t("{name} offers to pay for {other}: {amount}.", { name: payee, other: payer, amount });
  if (payer === me) return t("You pay {name} {amount}.", { name: payee, amount });
  if (payee === me) return t("{name} pays you {amount}.", { name: payer, amount });
  return debtLine(debt);
}

/** An offer to pay for another is no payment, so it has a button in place of the box. @param {wire.DebtView} first */
function createCover(first) {
  const [text, cancel] = [
    el("span"),
    button([], () => deliver({ type: "mark", keys: [first.key], paid: false })),
  ];
  return {
    node: el("p", { class: "debt cover" }, text, mayMark(first) ? cancel : ""),
    draw(/** @type {wire.DebtView} */ debt) {
      draw(text, named(sentence(debt)));
      setText(cancel, t("Cancel"));
      setAttribute(cancel, "aria-label", `${t("Cancel")}: ${sentence(debt)}`);
    },
  };
}

/** @param {wire.DebtView} first */
function createRow(first) {
  const [text, caption] = [el("span"), el(mayMark(first) ? "span" : "small")];
  const marker = el("small", { class: "marker" });
  const box = checkbox((paid) => deliver({ type: "mark", keys: [first.key], paid }, render));
  const node = el(
    "p",
    { class: "debt" },
    text,
    " ",
    mayMark(first) ? el("label", {}, box, caption) : caption,
    marker,
  );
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
  const drawRows = keyedList({
    parentOf: (debt) => (debt.earlier ? earlier : current),
    keyOf: (debt) => `${debt.key} ${mayMark(debt)}`,
    create: (debt) => (debt.cover ? createCover : createRow)(debt),
  });
  node.append(current, tools, fold);

  return (/** @type {wire.DebtView[]} */ debts) => {
    const markable = debts.filter((debt) => mayMark(debt) && !debt.earlier && !debt.cover);
    const keys = markable.flatMap(({ key, paid }) => (paid ? [] : [key])).slice(0, MOST_MARKS);
    const markAll = button([t("Mark all as paid")], () => deliver({ type: "mark", keys }));
    draw(tools, markable.length > 2 && keys.length ? [markAll] : []);
    const rank = (/** @type {wire.DebtView} */ debt) => (debt.paid ? 2 : 0) + (concernsMe(debt) ? 0 : 1);
    drawRows([...debts].sort((a, b) => rank(a) - rank(b)));
    show(fold, earlier.firstChild);
    setText(title, fold.hidden ? "" : t("Paid earlier"));
  };
}
