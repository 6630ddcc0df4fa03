// Keeps speech from falling behind the game. What others roll while a voice is busy is gathered, and told in short.

import { on } from "../core/events.js";
import { say, t, tn, words } from "../core/i18n.js";
import { mine, nameIn, seatOf, state } from "../core/state.js";
import { announce, speechLeft } from "../ui/announcer.js";

const MOST_LISTED = 3; // More rolls than this are counted.
const GATHERED = ["rolled", "skipped", "returned", "took"];

/** The sentences of a line that are addressed to this device's players. @param {wire.Line} line */
const ownPart = ({ phrases }) => phrases.filter(({ you = {} }) => mine().some((name) => name in you));

/** @param {wire.Line} line */
const shortRoll = (line) =>
  t("{name}: {faces}.", {
    name: nameIn(line),
    faces: (line.dice ?? []).map(({ face }) => words.faces[face]).join(words.comma),
  });

/** @param {wire.Line[]} lines */
function digest(lines) {
  const rolls = lines.filter(({ dice }) => dice).length;
  const isListed = rolls <= MOST_LISTED;
  const told = isListed ? [] : [tn("The others roll {n} time.", "The others roll {n} times.", rolls)];
  for (const line of lines) {
    const { type } = line.event;
    if (isListed && line.dice) told.push(shortRoll(line));
    // A comeback and a chip that was taken are news whoever they concern.
    const text = ["returned", "took"].includes(type)
      ? say(line.phrases, mine(), true)
      : say(ownPart(line), mine());
    // Being skipped again is no news, but every chip is.
    if (text && !(type === "skipped" && told.includes(text))) told.push(text);
  }
  return told.join(" ");
}

/** Returns the function that announces a line, which has `text` as its full wording. */
export function createTeller() {
  /** @type {wire.Line[]} */
  let held = [];
  let timer = 0;

  function flush() {
    const text = digest(held);
    held = [];
    clearTimeout(timer);
    if (text) announce(text);
  }

  on("announcing", () => held.length && flush());

  return (/** @type {wire.Line} */ line, /** @type {string} */ text) => {
    const { type } = line.event;
    const isOwnMove = mine().includes(nameIn(line)) && (type === "rolled" || type === "took");
    // A person takes their time, so their roll can be told in full unless the voice is still busy.
    const isLeisurely = !held.length && !speechLeft() && !seatOf(nameIn(line))?.bot;
    if (state.preferences.everyRoll || !GATHERED.includes(type) || isOwnMove || isLeisurely)
      return announce(text);
    held.push(line);
    clearTimeout(timer);
    timer = setTimeout(flush, speechLeft());
  };
}
