// Finds a table's code in whatever was typed, pasted or followed.

import { plainDigits } from "./digits.js";

/** A path has its spaces and Arabic digits percent-encoded. @param {string} escapes */
function decoded(escapes) {
  try {
    return decodeURIComponent(escapes);
  } catch {
    return " ";
  }
}

/** The code, or "" if there is none. @param {string} text */
export function codeIn(text) {
  const plain = plainDigits(text.replace(/(%[\da-f]{2})+/gi, decoded)).replace(/\p{Cf}/gu, "");
  // The digits of an address's host and query are no part of a code.
  const prose = plain.replace(/\S*\/\S*|\d+(\.\d+){3}(:\d+)?/g, "/");
  const found =
    plain.match(/\/t\/\s*(\d{4}[\s\p{Pd}]*\d{4})(?!\d)/iu) ??
    prose.match(/(?:^|\D)(\d{4}[\s\p{Pd}]*\d{4})(?!\d)/u) ??
    prose.match(/^(\D*(?:\d\D*){8})$/);
  return found?.[1].replace(/\D/g, "") ?? "";
}

/** A code as it is read out. @param {string} code */
export const spaced = (code) => `${code.slice(0, 4)} ${code.slice(4)}`;
