// The page's own words in the player's language. Sentences about the game come ready-made from the server.

import { preferences } from "./storage.js";
import { site } from "./backend.js";

export const words = {
  /** The build that this page came from, whichever has answered since. */ build: "",
  /** @type {wire.RuleField[]} */ rules: [],
  /** @type {Record<string, any>} */ messages: {},
  /** The plural form of each count up to 199. @type {number[]} */ forms: [],
  comma: ", ",
  /** @type {Record<string, string>} */ faces: {},
  /** @type {Record<string, [string, string]>} */ variations: {},
  /** @type {Record<string, string>} */ languages: {},
};

/** The languages wished for, best first. The menu's is marked, since only the browser's tell the region. */
export function wishes() {
  const browser = navigator.languages?.length ? navigator.languages.slice(0, 10) : [navigator.language];
  return preferences.language ? [`${preferences.language}-x-words`, ...browser] : browser;
}

const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;

/** A dialog or a label has no markup to keep a name from reordering its sentence. @param {string} text */
const isolated = (text) =>
  RIGHT_TO_LEFT.test(text) || (document.dir === "rtl" && /\p{L}/u.test(text)) ? `\u2068${text}\u2069` : text;

/** @typedef {Record<string, string | number>} Values */

/** @param {string} text @param {Values} values */
const filled = (text, values) => text.replace(/\{(\w+)\}/g, (_, name) => isolated(String(values[name])));

/** @param {string} message @param {Values} [values] */
export const t = (message, values = {}) => filled(words.messages[message] ?? message, values);

/** In the form that `n` takes. @param {string} one @param {string} many @param {number} n @param {Values} [values] */
export function tn(one, many, n, values = {}) {
  const form = words.messages[`${one}|`]?.[words.forms[n < 200 ? n : 100 + (n % 100)]];
  return filled(form ?? (n === 1 ? one : many), { ...values, n });
}

/** Every text and label that index.html came with. @type {[Node, string][]} */
const fixedTexts = [];
for (const node of document.body.querySelectorAll("*")) {
  if (node.closest("[translate=no]")) continue;
  const labels = ["aria-label", "alt"].map((name) => node.getAttributeNode(name));
  for (const text of [...labels, ...node.childNodes]) {
    if (text?.nodeValue?.trim()) fixedTexts.push([text, text.nodeValue]);
  }
}

export async function loadWords() {
  const response = await site.words(wishes());
  const loaded = await response.json();
  Object.assign(words, loaded, { build: words.build || loaded.build });
  document.documentElement.lang = loaded.tag;
  document.dir = loaded.direction ?? "ltr";
  for (const [node, text] of fixedTexts) node.nodeValue = text.replace(text.trim(), () => t(text.trim()));
  document.dispatchEvent(new CustomEvent("words"));
}

/** Try for the first words until they come. @param {() => void} then */
export function withWords(then) {
  loadWords().then(then, () => setTimeout(withWords, 1000, then));
}

/**
 * The words for this listener, who is "you" only when holding exactly one seat.
 * @param {wire.Phrase[]} phrases @param {string[]} mine
 */
export function say(phrases, mine, brief = false) {
  const said = [];
  for (const phrase of phrases) {
    const toMe = Object.entries(phrase.you ?? {}).find(([name]) => mine.includes(name));
    if (toMe || !(brief && phrase.detail)) said.push(toMe && mine.length === 1 ? toMe[1] : phrase.text);
  }
  return said.join(" ");
}
