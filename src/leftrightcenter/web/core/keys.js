// Tells which shortcut a key stands for, under any keyboard layout.

const QUESTION_MARKS = ["؟", "？"];

/** @param {string} key */
const isOfOtherScript = (key) => /^[\p{L}\p{M}]+$/u.test(key) && !/\p{Script=Latin}/u.test(key);

/**
 * The character in lower case. A Latin layout, such as Dvorak, goes by what the key types. Keyboards for other
 * scripts also carry the Latin letters, as on QWERTY, so there it goes by the key's place.
 * @param {Pick<KeyboardEvent, "key" | "code" | "shiftKey">} event
 */
export function shortcutOf({ key = "", code, shiftKey }) {
  if (QUESTION_MARKS.includes(key)) return "?";
  if (!isOfOtherScript(key)) return key.toLowerCase();
  if (code === "Slash" && shiftKey) return "?";
  return /^Key[A-Z]$/.test(code) ? code[3].toLowerCase() : key;
}
