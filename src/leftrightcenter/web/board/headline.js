// One line on what is at stake just now. It is there to be read, and is never announced.

import { byId, draw, el } from "../core/dom.js";
import { t, tn } from "../core/i18n.js";
import { isRunning, players, state } from "../core/state.js";
import { named } from "../ui/names.js";

const FEW = 5; // The line counts the players with chips only when they are this few.

/** The name of whoever came back into play with the last roll, or "". */
export const comingBack = () => (isRunning() && players()[state.returnedSeat]) || "";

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
  if (comingBack()) return ["comeback", t("A comeback for {name}!", { name: comingBack() })];
  if (n > 1 && n <= FEW && n < game.chips.length)
    return ["few", tn("{n} player left with chips", "{n} players left with chips", n)];
  return ["", ""];
}

function drawHeadline() {
  const [kind, text] = headline();
  // The board shows the round and the pot's worth, but a screen reader cannot read it.
  const worth = isRunning() && state.game?.worth ? t("In the pot: {worth}", { worth: state.game.worth }) : "";
  const unseen = [roundText(), worth].filter(Boolean);
  draw(byId("suspense"), [
    ...(text ? [el("span", { class: `headline ${kind}` }, ...named(text))] : []),
    ...unseen.map((fact) => el("span", { class: "unseen" }, ` ${fact}.`)),
  ]);
}

export const mountHeadline = () => drawHeadline;
