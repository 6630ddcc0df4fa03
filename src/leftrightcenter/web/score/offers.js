// Offering to pay for another player, or to be the one whom all settle with.

import { button, draw, drawOptions, el, setText, show } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { deliver, send } from "../core/socket.js";
import { isHost, mine, render, state } from "../core/state.js";
import { unpaidDebts } from "../show/scoreboard.js";
import { named } from "../ui/names.js";

/** @param {string} text @param {() => void} act */
const choice = (text, act) => button([el("span", {}, ...named(text))], act);

/** A button for each player who only has to pay. @param {string} name is who would pay */
function coverButtons(name) {
  const debts = unpaidDebts();
  const payers = [...new Set(debts.map(({ payer }) => payer))];
  return payers
    .sort((a, b) => a.localeCompare(b, document.documentElement.lang))
    .filter((payer) => payer !== name && !debts.some(({ payee }) => payee === payer))
    .map((other) => {
      const owed = debts.filter(({ payer }) => payer === other);
      const amount = state.table?.dues[other].pays ?? "";
      const keys = owed.map(({ key }) => key);
      return choice(t("Pay for {name} ({amount})", { name: other, amount }), () =>
        send({ type: "cover", name, keys }),
      );
    });
}

/** Says who the banker is, with a way to end that for them and for the host. @param {string} name */
function bankerLine(name) {
  const end = button([t("Cancel")], () => deliver({ type: "bank", name, on: false }));
  const text = t("Everybody settles with {name}.", { name });
  end.setAttribute("aria-label", `${t("Cancel")}: ${text}`);
  return el(
    "p",
    { class: "debt cover" },
    el("span", {}, ...named(text)),
    isHost() || mine().includes(name) ? end : "",
  );
}

/** Returns the function that draws the offers in `node`. @param {HTMLElement} node */
export function createOffers(node) {
  const [banker, title, buttons] = [el("div"), el("summary"), el("div", { class: "row" })];
  const who = /** @type {HTMLSelectElement} */ (el("select"));
  const [caption, label] = [el("span"), el("label", { class: "field" })];
  const fold = el("details", { class: "offers" }, title, label, buttons);
  label.append(caption, who);
  fold.addEventListener(
    "toggle",
    () => fold.hasAttribute("open") && title.scrollIntoView({ block: "start" }),
  );
  node.append(banker, fold);
  who.addEventListener("change", render);

  return (/** @type {wire.TableView} */ table) => {
    const played = [
      ...table.all_time.map(({ name }) => name),
      ...(table.evening?.ranks ?? []).flatMap(({ names }) => names),
    ];
    const own = mine().filter((name) => played.includes(name));
    const name = own.includes(who.value) ? who.value : own[0];
    drawOptions(
      who,
      own.map((one) => [one, one]),
    );
    if (name && who.value !== name) who.value = name;
    const offerBank = choice(t("Let everybody settle with {name}", { name }), () =>
      deliver({ type: "bank", name }),
    );
    const offers = name
      ? [...(table.banker || unpaidDebts().length < 2 ? [] : [offerBank]), ...coverButtons(name)]
      : [];
    setText(title, t("Pay for somebody, or settle through one person"));
    setText(caption, t("Who makes the offer"));
    show(label, own.length > 1);
    show(fold, offers.length);
    draw(buttons, offers);
    draw(banker, table.banker && unpaidDebts().length ? [bankerLine(table.banker)] : []);
  };
}
