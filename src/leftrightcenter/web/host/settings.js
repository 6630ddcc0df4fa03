// The host's part: the settings, Start, and managing the table.

import { byId, drawOptions, enable, field, onClick, setText, show } from "../core/dom.js";
import { emit, on } from "../core/events.js";
import { t, words } from "../core/i18n.js";
import { afterDelivery, send } from "../core/socket.js";
import { isHost, isOwner, isRunning, mine, render, state } from "../core/state.js";
import { withUnpaid } from "../show/scoreboard.js";
import { hasWarning, warn } from "../ui/announcer.js";
import { ask, isAsking } from "../ui/dialog.js";
import { guard, HAND_OVER_MS } from "../ui/double_tap.js";
import { reveal, shutSheet } from "../ui/sheets.js";
import { createForm } from "./bindings.js";
import { createFields } from "./fields.js";
import { createStarter } from "./start.js";

function drawVariations() {
  const named = Object.entries(words.variations).map(([key, [title]]) => [key, title]);
  drawOptions(byId("variation"), [...named, ["", t("Custom")]]);
}

/** @param {wire.TableView} table */
function drawStarters(table) {
  drawOptions(byId("first"), [
    ["next", table.setup && table.plan.rotate ? t("The next in turn") : t("The first seat")],
    ["random", t("Somebody at random")],
    ["roll", t("The highest throw")],
    ["winner", t("The last winner")],
    ...table.seats.map(({ name }) => [`=${name}`, name]),
  ]);
}

/** Tells a stand-in why there is no Delete. The owner may have no seat. @param {wire.TableView} table */
const ownerOnly = ({ owner_seat: name }) =>
  name
    ? t("Only the owner, {name}, can delete the table or clear its standings.", { name })
    : t("Only the owner can delete the table or clear its standings.");

export function mountSettings() {
  const form = createForm();
  const drawFields = createFields(form);
  const start = createStarter();
  /** Whether the host has chosen Custom. It then stays, even while the rules happen to have a name. */
  let custom = false;
  const variationOf = (/** @type {wire.TableView} */ table) => (custom ? "" : table.variation);

  // These two have choices that depend on the table. Every other field follows from its declaration.
  form.bind(field("variation"), {
    read: variationOf,
    change(variation) {
      custom = !variation;
      return variation ? { variation } : {};
    },
  });
  form.bind(field("first"), {
    read: ({ plan }) => (plan.first === "named" ? `=${plan.starter}` : plan.first),
    change: (value) => (value[0] === "=" ? { first: "named", starter: value.slice(1) } : { first: value }),
  });
  byId("rules").addEventListener("change", () => {
    custom = true;
  });
  byId("first").addEventListener("blur", render);
  on("sheet", () => state.table && isHost() && drawFields(state.table));

  // A stake that was just typed may yet be refused or questioned, and the game must not start without it.
  onClick("start", () => {
    const { moment } = state;
    emit({ type: "starting" });
    shutSheet();
    if (mine().length > 1) guard(byId("roll"), HAND_OVER_MS);
    afterDelivery(() => {
      if (isAsking()) return;
      const [control, reason] = form.refusal() ?? [];
      if (control && reason) {
        warn(reason);
        reveal(control);
      } else if (!hasWarning()) start(moment); // A name that was typed last may have been refused.
    });
  });

  onClick("call-off", () => {
    const callOff = () => send({ type: "call_off", turn: state.moment });
    ask(t("Call off this game? Nobody wins it."), t("Call it off"), callOff, { danger: true });
  });
  onClick("clear", () => {
    const question = t(
      "Clear the standings, with any match’s score and all that is owed? Past games can still be downloaded.",
    );
    const clear = () => send({ type: "clear", turn: state.moment });
    ask(withUnpaid(question), t("Clear"), clear, { danger: true });
  });
  onClick("delete", () => {
    const question = withUnpaid(t("Delete this table, with its games and standings, for everybody?"));
    const loss = isRunning() ? `\n${t("The game under way is lost too.")}` : "";
    ask(question + loss, t("Delete"), () => send({ type: "delete" }), { danger: true });
  });

  return (/** @type {wire.TableView} */ table) => {
    for (const id of ["settings", "lobby-settings"]) show(byId(id), isHost());
    setText(byId("start"), table.result ? t("Play again") : t("Start"));
    show(byId("start"), isHost() && !isRunning() && table.seats.length >= table.fewest_players);
    for (const id of ["start", "add-bot", "call-off", "delete", "clear"]) enable(byId(id), state.online);
    if (!isHost()) return;
    drawVariations();
    setText(byId("variation-line"), words.variations[variationOf(table)]?.[1] ?? "");
    show(byId("rules"), !variationOf(table));
    // Somebody joining must not close the list under the host's finger.
    if (document.activeElement !== byId("first") || form.isSending()) drawStarters(table);
    drawFields(table);
    form.drawValues(table);
    show(byId("delete"), isOwner());
    show(byId("clear"), isOwner() && !isRunning() && (table.evening || table.all_time.length));
    show(byId("owner-only"), !isOwner());
    setText(byId("owner-only"), ownerOnly(table));
    show(byId("call-off"), isRunning() && !state.game?.binding);
  };
}
