// Offering to pay for another player, or to be the one whom all settle with.

import { button, draw, el, setText, show } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { deliver, send } from "../core/socket.js";
import { isHost, mine, render, state } from "../core/state.js";
import { unpaidDebts } from "../show/scoreboard.js";
import { drawNameChoice, span } from "../ui/names.js";
import { offerLine } from "./debts.js";

/** A button for each player who only has to pay. @param {string} name is who would pay */
function coverButtons(name) {
  const debts = unpaidDebts();
  const payers = [...new Set(debts.map(({ payer }) => payer))];
  return payers
    .sort((a, b) => a.localeCompare(b, document.documentElement.lang))
    .filter((payer) => payer !== name && !debts.some(({ payee }) => payee === payer))
    .map((other) => {
      const keys = debts.filter(({ payer }) => payer === other).map(({ key }) => key);
      const amount = state.table?.dues[other].pays ?? "";
      const text = t("Pay for {name} ({amount})", { name: other, amount });
      return button([span(text)], () => send({ type: "cover", name, keys }));
    });
}

/** Says who the banker is, with a way to end that for them and for the host. @param {string} name */
function bankerLine(name) {
  const end = () => deliver({ type: "bank", name, on: false });
  const mayEnd = isHost() || mine().includes(name);
  const line = offerLine(t("Everybody settles with {name}.", { name }), mayEnd, end);
  return el("p", { class: "debt cover" }, ...line);
}

/** @param {string} name is who would be the banker */
function bankButtons(name) {
  if (state.table?.banker || unpaidDebts().length < 2) return [];
  const text = t("Let everybody settle with {name}", { name });
  return [button([span(text)], () => deliver({ type: "bank", name }))];
}

/** Returns the function that draws the offers in `node`. @param {HTMLElement} node */
export function createOffers(node) {
  const [banker, title, buttons] = [el("div"), el("summary"), el("div", { class: "row" })];
  const who = /** @type {HTMLSelectElement} */ (el("select"));
  const caption = el("span");
  const label = el("label", { class: "field" }, caption, who);
  const fold = /** @type {HTMLDetailsElement} */ (el("details", { class: "offers" }, title, label, buttons));
  fold.addEventListener("toggle", () => fold.open && title.scrollIntoView({ block: "start" }));
  node.append(banker, fold);
  who.addEventListener("change", render);

  return (/** @type {wire.TableView} */ table) => {
    const played = [
      ...table.all_time.map(({ name }) => name),
      ...(table.evening?.ranks ?? []).flatMap(({ names }) => names),
    ];
    const own = mine().filter((name) => played.includes(name));
    const name = drawNameChoice(who, own);
    const offers = name ? [...bankButtons(name), ...coverButtons(name)] : [];
    setText(title, t("Pay for somebody, or settle through one person"));
    setText(caption, t("Who makes the offer"));
    show(label, own.length > 1);
    show(fold, offers.length);
    draw(buttons, offers);
    draw(banker, table.banker && unpaidDebts().length ? [bankerLine(table.banker)] : []);
  };
}
