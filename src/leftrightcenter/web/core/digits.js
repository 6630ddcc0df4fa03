// Reads digits, in whatever script they were typed.

const DIGIT = /\p{Nd}/u;

/** Unicode keeps each script's digits in a run of ten, from zero up. @param {string} digit */
function asciiDigit(digit) {
  const point = digit.codePointAt(0) ?? 0;
  let below = 0;
  while (DIGIT.test(String.fromCodePoint(point - below - 1))) below++;
  return String(below % 10);
}

/** `text` with the digits of any script as 0 to 9. @param {string} text */
export const plainDigits = (text) => text.normalize("NFKC").replace(/\p{Nd}/gu, asciiDigit);

/** The number of up to nine digits in `text`, or null. Marks of direction are ignored. @param {string} text */
export function wholeNumber(text) {
  const digits = text.replace(/\p{Cf}/gu, "").trim();
  return /^\p{Nd}{1,9}$/u.test(digits) ? Number(plainDigits(digits)) : null;
}
