// Keeps the log and the chat at their newest line, unless the reader has scrolled back.

import { byId } from "../core/dom.js";
import { on } from "../core/events.js";

const NEAR_PX = 40;

/** @type {Set<Element>} */
const scrolledBack = new Set();
/** @type {Map<Element, string>} */
const sizes = new Map();

/** @param {Element} box */
const sizeOf = (box) => `${box.clientWidth} ${box.clientHeight}`;

/** Whether `node` is laid out, and not in a closed sheet. @param {Element} node */
const isSeen = (node) => node.getClientRects().length > 0 && getComputedStyle(node).visibility === "visible";

/** @param {Element} box */
function follow(box) {
  sizes.set(box, sizeOf(box));
  if (!isSeen(box)) scrolledBack.delete(box);
  if (!scrolledBack.has(box)) box.scrollTop = box.scrollHeight;
}

/** @param {Element} box @param {Element} line */
export function append(box, line) {
  box.append(line);
  // Following lays the page out, which a box that is out of sight can do without. It follows when its sheet opens.
  if (!box.closest("[hidden], .unseen")) follow(box);
}

export function mountScrolling() {
  for (const box of [byId("log"), byId("chat")]) {
    box.addEventListener("scroll", () => {
      if (sizes.get(box) !== sizeOf(box)) return; // A rotation moved it, not the reader.
      if (box.scrollHeight - box.scrollTop - box.clientHeight < NEAR_PX) scrolledBack.delete(box);
      else scrolledBack.add(box);
    });
    new ResizeObserver(() => follow(box)).observe(box);
    on("sheet", () => follow(box));
  }
}
