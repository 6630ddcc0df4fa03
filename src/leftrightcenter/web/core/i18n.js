// The page's own words in the player's language. Sentences about the game come ready-made from the server.

import { backend } from "./backend.js";
import { emit, on } from "./events.js";
import { state } from "./state.js";
import { pause } from "./updates.js";

export const words = {
  /** The build that this page came from. A later answer from another build does not change it. */ build: "",
  /** @type {wire.RuleField[]} */ rules: [],
  /** @type {wire.SettingField[]} */ settings: [],
  /** @type {Record<string, any>} */ messages: {},
  /** The plural form of each count up to 199. @type {number[]} */ forms: [],
  comma: ", ",
  /** @type {Record<string, string>} */ faces: {},
  /** @type {Record<string, [string, string]>} */ variations: {},
  /** @type {Record<string, string>} */ languages: {},
};

/** The preferred languages, best first. The one from the menu is marked, so that the region comes from the browser's. */
export function preferredLanguages() {
  const browser = navigator.languages?.length ? navigator.languages.slice(0, 10) : [navigator.language];
  const { language } = state.preferences;
  return language ? [`${language}-x-words`, ...browser] : browser;
}

const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;

/** Put a name in Unicode isolates, since a dialog or a label has no markup to stop it from reordering its sentence. @param {string} text */
const isolated = (text) =>
  RIGHT_TO_LEFT.test(text) || (document.dir === "rtl" && /\p{L}/u.test(text)) ? `\u2068${text}\u2069` : text;

/** @typedef {Record<string, string | number>} Values */

/** @param {string} text @param {Values} values */
const filled = (text, values) => text.replace(/\{(\w+)\}/g, (_, name) => isolated(String(values[name])));

/** @param {string} message @param {Values} [values] */
export const t = (message, values = {}) => filled(words.messages[message] ?? message, values);

/** Translate a message in the plural form that `n` takes. @param {string} one @param {string} many @param {number} n @param {Values} [values] */
export function tn(one, many, n, values = {}) {
  const form = words.messages[`${one}|`]?.[words.forms[n < 200 ? n : 100 + (n % 100)]];
  return filled(form ?? (n === 1 ? one : many), { ...values, n });
}

/** @param {number} n @param {Intl.NumberFormatOptions} options */
export const formatted = (n, options) => n.toLocaleString(document.documentElement.lang, options);

export async function loadWords() {
  const response = await backend.words(preferredLanguages());
  const loaded = await response.json();
  Object.assign(words, loaded, { build: words.build || loaded.build });
  document.documentElement.lang = loaded.tag;
  document.dir = loaded.direction ?? "ltr";
  emit({ type: "words" });
}

/** Try to load the words until they come. @returns {Promise<void>} */
export const awaitWords = () => loadWords().catch(() => pause(1000).then(awaitWords));

/** Translates every text and label that the markup came with, once the words have come. */
export function mountTranslations() {
  /** @type {[Node, string][]} */
  const texts = [];
  for (const node of document.body.querySelectorAll("*")) {
    if (node.closest("[translate=no]")) continue;
    const labels = ["aria-label", "alt"].map((name) => node.getAttributeNode(name));
    for (const text of [...labels, ...node.childNodes]) {
      if (text?.nodeValue?.trim()) texts.push([text, text.nodeValue]);
    }
  }
  on("words", () => {
    for (const [node, text] of texts) node.nodeValue = text.replace(text.trim(), () => t(text.trim()));
  });
  awaitWords().then(() => emit({ type: "ready" }));
}

/**
 * Join phrases into a text for this device. Its player is called "you" only if it holds exactly one seat.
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
