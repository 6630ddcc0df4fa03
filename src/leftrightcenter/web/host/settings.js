// The host's part: the settings, Start, and managing the table.

import { byId, draw, el, enable, field, onClick, setText, show } from "../core/dom.js";
import { bind, isSending, number, refusal, showValues } from "./bindings.js";
import { afterAnswers, deliver, send } from "../core/socket.js";
import { warn } from "../chat/log.js";
import { showRules } from "./rule_fields.js";
import { reveal, shutSheet } from "../ui/sheets.js";
import { isHost, isRunning, render, state, watch } from "../core/state.js";
import { t, words } from "../core/i18n.js";

/** @type {Record<string, import("./bindings.js").Binding>} */
const CONTROLS = {
  variation: [(table) => table.variation, (variation) => ({ variation })],
  first: [
    ({ plan }) => (plan.first === "named" ? `=${plan.starter}` : plan.first),
    (value) => (value[0] === "=" ? { first: "named", starter: value.slice(1) } : { first: value }),
  ],
  pace: [(table) => table.pace, (pace) => ({ pace })],
  stake: [(table) => table.stake, (stake) => ({ stake })],
  prize: [({ plan }) => plan.prize, (prize) => ({ prize })],
  timer: [(table) => table.timer || "", (text) => ({ timer: number(text, 0) })],
  match: [({ plan }) => plan.match, (text) => ({ match: number(text) })],
  rotate: [({ plan }) => plan.rotate, (rotate) => ({ rotate })],
  "real-dice": [({ plan }) => plan.real_dice, (real_dice) => ({ real_dice })],
  "show-odds": [(table) => table.show_odds, (show_odds) => ({ show_odds })],
  locked: [(table) => table.locked, (locked) => ({ locked })],
};

for (const [id, binding] of Object.entries(CONTROLS)) bind(field(id), binding);

// A stake that was just typed may yet be refused, and the game must not start without it.
onClick("start", () => {
  const { moment } = state;
  shutSheet();
  afterAnswers(() => {
    const [control, reason] = refusal() ?? [];
    if (!control || !reason) {
      deliver({ type: "start", turn: moment });
      return;
    }
    warn(reason);
    reveal(control);
  });
});

onClick("call-off", () => {
  if (confirm(t("Call off this game? Nobody wins it."))) send({ type: "call_off", turn: state.moment });
});
onClick("delete", () => {
  if (confirm(t("Delete this table, with its games and standings, for everybody?"))) send({ type: "delete" });
});

/** @param {string} id @param {string[][]} choices as value and text */
function offer(id, choices) {
  draw(byId(id), choices, () => choices.map(([value, text]) => el("option", { value }, text)));
}

/** @param {wire.TableView} table */
function showChoices(table) {
  const named = Object.entries(words.variations).map(([key, [title]]) => [key, title]);
  offer("variation", table.variation ? named : [...named, ["", t("Our own rules")]]);
  setText(byId("variation-line"), words.variations[table.variation]?.[1] ?? "");
  // Somebody joining must not close the list under the host's finger.
  if (document.activeElement === byId("first") && !isSending()) return;
  offer("first", [
    ["next", table.setup && table.plan.rotate ? t("The next in turn") : t("The first seat")],
    ["random", t("Somebody at random")],
    ["roll", t("The highest throw")],
    ["winner", t("The last winner")],
    ...table.seats.map(({ name }) => [`=${name}`, name]),
  ]);
}

byId("first").addEventListener("blur", render);

watch((table) => {
  show(byId("settings"), isHost());
  setText(byId("start"), table.setup ? t("Play again") : t("Start"));
  show(byId("start"), isHost() && !isRunning());
  for (const id of ["start", "add-bot", "call-off", "delete", "clear"]) enable(byId(id), state.online);
  if (!isHost()) return;
  showChoices(table);
  showRules(table);
  showValues(table);
  show(byId("call-off"), isRunning() && !state.game?.binding);
});
