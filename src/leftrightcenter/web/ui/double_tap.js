// The one rule against double taps: for a moment after a tap, whatever lies under the finger takes no other.
//
// That is the control that was tapped, and any that comes there. Spared are the neighbours that were there
// already, and the keys of a `data-repeats` group, all of which counts as under the finger. Keys are never held up,
// and nor is somebody who has scrolled a sheet since.

import { hold } from "../core/dom.js";

const HOLD_MS = 650;
const FINGER = 20; // pixels by which a second tap may stray
const CONTROLS = "button, a[href], summary, input[type=checkbox], input[type=radio]";

/** @typedef {{left: number, right: number, top: number, bottom: number}} Box */

/** The last tap that counted. @type {{area: Box, until: number, spared: Map<Element, Box>, scrolled: () => boolean} | null} */
let last = null;
/** @type {Element[]} */
let held = [];
/** When the finger came down, until its click. A click without one is a key's, or passed on by a label. @type {number | null} */
let pressed = null;
let frame = 0;

/** @param {Box} a @param {Box} b */
const near = (a, b) =>
  Math.max(a.left - b.right, b.left - a.right, a.top - b.bottom, b.top - a.bottom) < FINGER;

/** @param {Box} area @returns {[Element, Box][]} */
const controlsAt = (area) =>
  [...document.querySelectorAll(CONTROLS)].flatMap((control) => {
    const box = control.getBoundingClientRect();
    return box.width > 1 && near(box, area) ? [[control, box]] : [];
  });

/** @param {Element} control @param {Box} box */
function isSpared(control, box) {
  const before = last?.spared.get(control);
  return before !== undefined && Math.hypot(box.left - before.left, box.top - before.top) < FINGER;
}

/** Tells whether a sheet has been scrolled from where it is now, other than by getting shorter. @param {Element | null} sheet */
function watchScrolling(sheet) {
  if (!sheet) return () => false;
  const { scrollTop, scrollHeight } = sheet;
  return () => sheet.scrollHeight >= scrollHeight && Math.abs(sheet.scrollTop - scrollTop) >= FINGER;
}

const underFinger = () =>
  last && !last.scrolled()
    ? controlsAt(last.area).flatMap(([control, box]) => (isSpared(control, box) ? [] : [control]))
    : [];

/** Held controls say so, for whatever works the page without eyes. */
function markHeld() {
  cancelAnimationFrame(frame);
  const holding = last !== null && performance.now() < last.until;
  const now = holding ? underFinger() : [];
  for (const control of new Set([...held, ...now])) hold(control, now.includes(control));
  held = now;
  if (holding) frame = requestAnimationFrame(markHeld);
}

/** @param {MouseEvent} event */
function judge(event) {
  const at = pressed;
  pressed = null;
  if (at === null || !event.detail || !(event.target instanceof Element)) return;
  const { target, clientX: x, clientY: y } = event;
  const point = { left: x, right: x, top: y, bottom: y };
  const control = target.closest(CONTROLS) ?? target.closest("label")?.control;
  if (last && at < last.until && (control ? underFinger().includes(control) : near(point, last.area))) {
    event.preventDefault();
    event.stopImmediatePropagation();
    return;
  }
  const group = target.closest("[data-repeats]");
  const area = group?.getBoundingClientRect() ?? point;
  const spared = new Map(controlsAt(area).filter(([other]) => group || other !== control));
  last = {
    area,
    until: event.timeStamp + HOLD_MS,
    spared,
    scrolled: watchScrolling(target.closest(".sheet")),
  };
  markHeld();
}

window.addEventListener(
  "pointerdown",
  (event) => {
    pressed = event.timeStamp;
  },
  true,
);
window.addEventListener("click", judge, true);
