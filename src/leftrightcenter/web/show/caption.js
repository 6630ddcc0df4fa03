// The line under the table. During a roll it names each die as it lands, and then it tells the whole roll.

import { byId, draw, el } from "../core/dom.js";
import { on } from "../core/events.js";
import { say, words } from "../core/i18n.js";
import { hasThrown, mine, players, state } from "../core/state.js";
import { named, nameTag } from "../ui/names.js";
import { wayOf } from "./cues.js";

/** @param {wire.Line} line */
const isNotice = (line) => line?.event.type === "notice";

/** A roll that was made for somebody is told by its notice, since "You roll" would not be true. @param {wire.Line[]} lines */
function wording(lines) {
  const said = lines.map(({ phrases }, index) =>
    isNotice(lines[index - 1]) ? say(phrases.slice(1), mine(), true) : say(phrases, mine(), true),
  );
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

  const drawCaption = () => draw(byId("last"), [el("span", {}, ...(rollSoFar() ?? named(text)))]);

  on("shown", function tellLastMove({ update: { lines, history } }) {
    const told = lines.filter(({ event }) => wayOf(event) === "caption");
    const latest = history ? told.slice(isNotice(told[told.length - 2]) ? -2 : -1) : told;
    if (latest.length) text = wording(latest);
    drawCaption();
  });

  on("scene", drawCaption);
  return drawCaption;
}
