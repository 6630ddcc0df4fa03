// The middle of a table: the dice, whose they are, and the pot.

import { avatar, cube, die, landedDie, mound } from "../board/sprites.js";
import { byId, draw, el, keyedList, setAttribute, setText, svg } from "../core/dom.js";
import { on } from "../core/events.js";
import { t } from "../core/i18n.js";
import { hasThrown, isMyRoll, isRunning, players, position, state } from "../core/state.js";
import { nameTag } from "../ui/names.js";

/** @typedef {import("../board/geometry.js").Layout} Layout */
/** @typedef {import("../core/state.js").Die & {pose: "waiting" | "tumbling" | "landing" | "lying"}} Posed */

/** Whether the dice are those of this device's coming roll, and not of the last one. */
const areOwnDice = () => !state.scene && isMyRoll();

/** @returns {Posed[]} */
function diceShown() {
  const { scene, game } = state;
  if (!game) return [..."LCR"].map((face) => ({ face, pose: "lying" }));
  if (scene && scene.dice !== state.dice)
    return scene.dice.map((one) => ({ ...one, pose: one.face ? "landing" : "tumbling" }));
  if (areOwnDice())
    return Array(game.dice || 1).fill({ face: "", pose: hasThrown() ? "tumbling" : "waiting" });
  return state.dice.map((one) => ({ ...one, pose: "lying" }));
}

/** The way that a die's chip went to a neighbour. It stays until the next roll. @param {Layout} layout @param {import("../core/state.js").Die} die */
function trail(layout, { face, flight }) {
  if (typeof flight?.[0] !== "number" || typeof flight[1] !== "number") return [];
  const [from, to] = [layout.chips(flight[0]), layout.chips(flight[1])];
  const ends = { x1: `${from.x}%`, y1: `${from.y}%`, x2: `${to.x}%`, y2: `${to.y}%` };
  return [svg("line", { class: face === "L" ? "left" : "right", ...ends })];
}

/** The place of one die, in the air or at rest. */
function createSlot() {
  const [inAir, atRest] = [el("span"), el("span")];
  const node = el("span", {}, inAir, atRest);
  let drawn = "";

  /** @param {Posed} die */
  function drawSlot({ face, pose }) {
    const landed = pose === "landing" || pose === "lying";
    setAttribute(node, "class", `slot ${pose}`);
    draw(atRest, landed ? [landedDie(face)] : []);
    // Six faces take too long to build at each throw, so the cube is kept, and hidden while the die lies.
    const sides = (state.game?.dice && state.table?.setup?.rules.die) || "123456";
    const key = `${document.documentElement.lang} ${sides}`;
    if (landed || key === drawn) return;
    draw(inAir, [cube(sides)]);
    drawn = key;
  }

  return { node, draw: drawSlot };
}

/** Returns the view. @param {Layout} layout */
export function createMiddle(layout) {
  const drawSlots = keyedList(() => byId("dice"), createSlot, { keyOf: (_, index) => index });
  const [heap, count] = [el("div", { class: "heap" }), el("b")];
  const caption = el("span", { class: "caption", dir: "auto" });
  byId("pot").append(heap, count, caption);

  function drawDice() {
    const dice = diceShown();
    drawSlots(dice);
    byId("middle").style.setProperty("--dice", String(dice.length));
    const owner = dice.length && state.game && !areOwnDice() ? players()[(state.scene ?? state).roller] : "";
    draw(byId("roller"), owner ? [avatar(owner), nameTag(owner)] : []);
    // The last roll makes way for the waiting dice, but stays in view.
    const before = areOwnDice() && !hasThrown() ? state.dice : [];
    const small = before.map((one) => die(one.face));
    const trails = isRunning() ? (before.length ? before : dice).flatMap((one) => trail(layout, one)) : [];
    draw(byId("trails"), trails);
    draw(byId("dice-before"), before.length ? [avatar(players()[state.roller]), ...small] : []);
  }

  /** The pot is a bowl of gold. A reserve is a rack of silver, with its name on it. @param {wire.TableView} table */
  function drawPot(table) {
    const now = position();
    const reserve = (state.game && table.setup ? table.setup : table.plan).rules.reserve !== null;
    const chips = now ? now.pot + now.reserve : 0;
    // The worth is that of the pot before or after a roll, so it is left out while the two differ.
    const worth = chips && now?.pot === state.game?.pot ? (state.game?.worth ?? "") : "";
    byId("pot").classList.toggle("reserve", reserve);
    draw(heap, mound(now?.takers.length && !reserve ? 0 : chips));
    setText(count, now ? String(chips) : "");
    setText(caption, reserve ? t("Reserve") : worth);
  }

  /** @param {wire.TableView} table */
  function drawMiddle(table) {
    drawDice();
    drawPot(table);
  }

  on("scene", ({ table }) => drawMiddle(table));
  return drawMiddle;
}
