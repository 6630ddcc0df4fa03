// Players' names in sentences and in choices. Each is marked up so that a browser does not translate it, and so
// that a right-to-left name does not reorder the words around it.

import { byId, draw, el } from "../core/dom.js";
import { words } from "../core/i18n.js";
import { players, state } from "../core/state.js";

const WORD = "\\p{L}\\p{M}\\p{N}";

/** Every name met so far, since the log also tells of those who have left. @type {Set<string>} */
const known = new Set();
let pattern = /$^/g;

/** @param {string[]} names */
export function learn(names) {
  const before = known.size;
  for (const name of names) if (name) known.add(name);
  if (known.size === before) return;
  const longestFirst = [...known].sort((a, b) => b.length - a.length);
  const any = longestFirst.map((name) => name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join("|");
  // Safari cannot look behind before version 16.4.
  pattern = new RegExp(`(^|[^${WORD}])(${any})(?![${WORD}])`, "gu");
}

/** A name by itself. @param {string} name */
export const nameTag = (name) => el("bdi", { translate: "no" }, name);

/** Names with commas between them. @param {string[]} names */
export const nameList = (names) => names.flatMap((name) => [words.comma, nameTag(name)]).slice(1);

/** `text` with each name in it set apart. @param {string} text @returns {(Node | string)[]} */
export function named(text) {
  const { seats = [], standings = [], claims = {} } = state.table ?? {};
  learn([...[...seats, ...standings].map(({ name }) => name), ...players(), ...Object.values(claims)]);
  const parts = [];
  let from = 0;
  for (const { 1: before, 2: name, index = 0 } of text.matchAll(pattern)) {
    if (!name) continue;
    parts.push(text.slice(from, index + before.length), nameTag(name));
    from = index + before.length + name.length;
  }
  return [...parts, text.slice(from)].filter(Boolean);
}

/** @param {string} text may name players */
export const paragraph = (text) => el("p", {}, ...named(text));

/** @param {string} text may name players */
export const span = (text) => el("span", {}, ...named(text));

/** @param {string} id @param {string} text may name players */
export const write = (id, text) => draw(byId(id), text ? [span(text)] : []);

/** Show `lines`, which may name players, as paragraphs. @param {HTMLElement} node @param {string[]} lines */
export const sentences = (node, lines) => draw(node, lines.map(paragraph));

/** Offer `names`, and keep the choice if it is among them. Returns the choice. @param {HTMLInputElement | HTMLSelectElement} select @param {string[]} names */
export function drawNameChoice(select, names) {
  const chosen = select.value;
  const options = names.map((name) => el("option", { value: name, translate: "no", dir: "auto" }, name));
  draw(select, options);
  if (names.includes(chosen) && select.value !== chosen) select.value = chosen;
  return select.value;
}

/** The names in a list as people type it. @param {string} text */
export const splitNames = (text) => text.split(/[,;，、،]/).flatMap((name) => name.trim() || []);
