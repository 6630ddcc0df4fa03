// The line under the table. During a roll it names each die as it lands, and then it tells the whole roll.

import { byId, draw, el } from "../core/dom.js";
import { on } from "../core/events.js";
import { say, words } from "../core/i18n.js";
import { hasThrown, mine, players, state } from "../core/state.js";
import { named, nameTag } from "../ui/names.js";
import { wayOf } from "./cues.js";

/** These notices say that the roll after them was made for its player. */
const PROXIES = ["away", "hurried", "timed_out"];

/** @param {wire.Line | undefined} line */
const isProxy = (line) => line?.event.type === "notice" && PROXIES.includes(line.event.kind);

/**
 * A roll that was made for somebody is told by its notice, since "You roll" would not be true. Of a past roll
 * that is not always known, so it is told by its player's name, as is a chip that was taken for somebody.
 * @param {wire.Line[]} lines @param {boolean} past
 */
function wording(lines, past) {
  const said = lines.map(({ event, phrases }, index) => {
    const forSomebody = isProxy(lines[index - 1]);
    const readers = (past && event.type === "rolled") || (forSomebody && event.type === "took") ? [] : mine();
    return say(phrases.slice(forSomebody && event.type !== "took" ? 1 : 0), readers, true);
  });
  return said.filter(Boolean).join(" ");
}

/** The dice that have landed so far, or null if no roll is under way. */
function rollSoFar() {
  const thrown = hasThrown() ? { roller: state.game?.actor ?? 0, dice: [{ face: "" }] } : null;
  const { roller = 0, dice = [] } = state.scene ?? thrown ?? {};
  const landed = dice.flatMap(({ face }) => (face ? [words.faces[face] ?? face] : []));
  const more = landed.length < dice.length ? "…" : "";
  return dice.length ? [nameTag(players()[roller]), `: ${landed.join(words.comma)}${more}`] : null;
}

export function mountCaption() {
  let text = "";

  function drawCaption() {
    const rolling = rollSoFar();
    draw(byId("last"), [el("span", {}, ...(rolling ?? named(text)))]);
    // One line says what is happening, so whose turn it is makes way for the roll.
    byId("prompt").parentElement?.classList.toggle("rolling", rolling !== null);
  }

  on("shown", function tellLastMove({ update: { lines, history } }) {
    const told = lines.filter((line) => isProxy(line) || wayOf(line.event) === "caption");
    const latest = history ? told.slice(isProxy(told[told.length - 2]) ? -2 : -1) : told;
    if (latest.length) text = wording(latest, Boolean(history));
    drawCaption();
  });

  on("scene", drawCaption);
  return drawCaption;
}
