// Who pays whom, with a box to tick for whoever is owed and for the host.

import { button, byId, draw, el } from "../core/dom.js";
import { deliver } from "../core/socket.js";
import { named } from "../ui/names.js";
import { isHost, mine, render, state } from "../core/state.js";
import { t } from "../core/i18n.js";

/** @param {wire.DebtView} debt */
export const concernsMe = ({ payer, payee }) => mine().includes(payer) || mine().includes(payee);

/** @param {wire.DebtView} debt */
const mayMark = ({ payee }) => isHost() || mine().includes(payee);

/** @param {wire.DebtView} debt */
function sentence({ payer, payee, amount }) {
  const me = mine().length === 1 ? mine()[0] : "";
  if (payer === me) return t("You pay {name} {amount}.", { name: payee, amount });
  if (payee === me) return t("{name} pays you {amount}.", { name: payer, amount });
  return t("{payer} pays {payee} {amount}.", { payer, payee, amount });
}

/** @param {wire.DebtView} debt */
function row(debt) {
  const text = el("span", {}, ...named(sentence(debt)));
  const node = el("p", { class: concernsMe(debt) ? "debt own" : "debt", "data-key": debt.key }, text, " ");
  if (!mayMark(debt)) {
    node.append(el("small", {}, t("Paid")));
    return node;
  }
  const box = /** @type {HTMLInputElement} */ (el("input", { type: "checkbox" }));
  box.setAttribute("aria-label", `${t("Paid")}: ${sentence(debt)}`);
  box.addEventListener("change", () =>
    deliver({ type: "mark", keys: [debt.key], paid: box.checked }, render),
  );
  node.append(el("label", {}, box, t("Paid")));
  return node;
}

/** The ticks change in place, so that the focus stays on its box. @param {string} id @param {wire.DebtView[]} debts */
export function showDebts(id, debts) {
  const node = byId(id);
  const open = () => (state.table?.debts ?? []).filter((debt) => !debt.paid && mayMark(debt) && shows(debt));
  const shows = (/** @type {wire.DebtView} */ { key }) => debts.some((debt) => debt.key === key);
  const markAll = () =>
    deliver({
      type: "mark",
      keys: open()
        .map(({ key }) => key)
        .slice(0, 100),
    });
  const source = debts.map(({ key, amount, earlier }) => [key, amount, earlier]);
  draw(node, [source, mine(), isHost()], () => {
    const [now, earlier] = [debts.filter((debt) => !debt.earlier), debts.filter((debt) => debt.earlier)];
    return [
      ...(now.filter(mayMark).length > 2 ? [button([t("Mark all as paid")], markAll)] : []),
      ...now.map(row),
      ...(earlier.length
        ? [el("details", {}, el("summary", {}, t("Paid earlier")), ...earlier.map(row))]
        : []),
    ];
  });
  for (const { key, paid = false } of debts) {
    const line = node.querySelector(`[data-key="${key}"]`);
    line?.classList.toggle("paid", paid);
    const box = line?.querySelector("input");
    if (box) box.checked = paid;
  }
}
