// One line on what is at stake just now. It is there to be read, and is never announced.

import { byId, draw, el } from "../core/dom.js";
import { named } from "../ui/names.js";
import { onShown } from "../core/events.js";
import { isRunning, players, render, state, watch } from "../core/state.js";
import { t, tn } from "../core/i18n.js";

const FEW = 5; // more players than this are no cause for suspense

/** Who came back into play with the last roll. */
let returned = "";

onShown((events) => {
  const before = returned;
  for (const event of events) {
    if (["rolled", "began", "undone"].includes(event.type)) returned = "";
    if (event.type === "returned") returned = players()[event.seat];
  }
  if (returned !== before) render();
});

export const comingBack = () => (isRunning() ? returned : "");

export function roundText() {
  const [n, limit] = [state.game?.round, state.table?.setup?.rules.round_limit];
  if (!n || !limit || !isRunning()) return "";
  return n > limit ? t("Extra round") : t("Round {n} of {limit}", { n, limit });
}

/** The most exciting thing that is true, and its kind. @returns {[string, string]} */
function headline() {
  const game = state.game;
  if (!game || !isRunning() || game.offer || game.phase === "rolloff") return ["", ""];
  const n = game.chips.filter(Boolean).length;
  if (game.can_end) return ["tense", t("This roll can end it!")];
  if (returned) return ["comeback", t("A comeback for {name}!", { name: returned })];
  if (n > 1 && n <= FEW && n < game.chips.length)
    return ["few", tn("{n} player left with chips", "{n} players left with chips", n)];
  return ["", ""];
}

watch(() => {
  const [kind, text] = headline();
  // The felt shows these two, but only to the eye.
  const worth = isRunning() && state.game?.worth ? t("In the pot: {worth}", { worth: state.game.worth }) : "";
  const unseen = [roundText(), worth].filter(Boolean);
  draw(byId("suspense"), [text, unseen], () => [
    ...(text ? [el("span", { class: `headline ${kind}` }, ...named(text))] : []),
    ...unseen.map((fact) => el("span", { class: "unseen" }, ` ${fact}.`)),
  ]);
});
