// One line on what is at stake just now. It is there to be read, and is never announced.

import { comingBack, ownRescuers, rescuersOf, strandedSeat } from "../board/seat_status.js";
import { byId, draw, el, setText } from "../core/dom.js";
import { on } from "../core/events.js";
import { t, tn, words } from "../core/i18n.js";
import { isRunning, players, soleName, state } from "../core/state.js";
import { named } from "../ui/names.js";

const FEW = 5; // The line counts the players with chips only when they are this few.

function roundText() {
  const [n, limit] = [state.game?.round, state.table?.setup?.rules.round_limit];
  if (!n || !limit || !isRunning()) return "";
  return n > limit ? t("Extra round") : t("Round {n} of {limit}", { n, limit });
}

/** What a player without chips can hope for. */
function hope() {
  if (!rescuersOf(strandedSeat()).length) return t("You are out of the game.");
  const names = ownRescuers().map((seat) => players()[seat]);
  if (!names.length) return t("Still in! A neighbor must get a chip first.");
  if (names.length === 1) return t("Still in! {name} can bring you back.", { name: names[0] });
  return t("Still in! {name} or {other} can bring you back.", { name: names[0], other: names[1] });
}

/** @param {string[]} names */
function verdict(names) {
  if (names.length > 1) return t("The team of {names} wins!", { names: names.join(words.comma) });
  return soleName() === names[0] ? t("You win the game!") : t("{name} wins the game!", { name: names[0] });
}

/** The most exciting thing that is true, and its kind. @returns {[string, string]} */
function headline() {
  const game = state.game;
  if (!game || !isRunning() || game.offer) return ["", ""];
  if (state.scene?.winners.length)
    return ["verdict", verdict(state.scene.winners.map((seat) => players()[seat]))];
  const [best] = [...(game.throws ?? [])].sort((a, b) => b.pips - a.pips);
  if (best)
    return ["few", t("The throw to beat: {pips}, by {name}", { ...best, name: players()[best.seat] })];
  if (game.phase === "rolloff") return ["", ""];
  const n = game.chips.filter(Boolean).length;
  if (game.tense) return ["tense", t("This roll can end it!")];
  if (soleName() && strandedSeat() >= 0) return ["hope", hope()];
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
  document.body.classList.toggle("winning", kind === "verdict");
  setText(byId("round"), roundText());
}

export function mountHeadline() {
  on("scene", () => state.scene?.winners.length && drawHeadline());
  return drawHeadline;
}
