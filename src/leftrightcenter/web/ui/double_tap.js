// The one rule against double taps: for a moment after a tap, whatever lies under the finger takes no other.
//
// That holds the control that was tapped, and any control that appears or moves there. Neighbours that were
// there already are spared. A `data-repeats` group, such as the keypad, counts as being under the finger as a
// whole, but its own buttons are spared. The keyboard is never held up, and scrolling a sheet ends the hold.
//
// Where one more tap would do harm for longer, wherever the last one was, a feature calls `guard`.

import { hold } from "../core/dom.js";
import { on } from "../core/events.js";

const HOLD_MS = 650;
/** An answer that comes sooner than this after a question has changed was meant for the old one. */
export const READ_MS = 1000;
/** On a shared phone, a tap within this time is not the next person's. */
export const HAND_OVER_MS = 1300;
const FINGER = 20; // A second tap may stray by this many pixels.
export const CONTROLS = "button, a[href], summary, input[type=checkbox], input[type=radio]";

/** @typedef {{left: number, right: number, top: number, bottom: number}} Box */

/** The time until which each guarded part of the page takes no tap. @type {Map<Element, number>} */
const guards = new Map();
let onGuard = () => {};

/** Let no control in `part` take a tap for a while. @param {Element} part @param {number} ms */
export function guard(part, ms) {
  guards.set(part, performance.now() + ms);
  onGuard();
}

const guardedParts = (at = performance.now()) =>
  [...guards].flatMap(([part, until]) => (at < until ? [part] : []));

/** @param {Element} control */
export const isGuarded = (control, at = performance.now()) =>
  guardedParts(at).some((part) => part.contains(control));

/** @param {Box} a @param {Box} b */
const near = (a, b) =>
  Math.max(a.left - b.right, b.left - a.right, a.top - b.bottom, b.top - a.bottom) < FINGER;

/** @param {Box} area @returns {[Element, Box][]} */
const controlsAt = (area) =>
  [...document.querySelectorAll(CONTROLS)].flatMap((control) => {
    if (control.closest("[hidden]")) return [];
    const box = control.getBoundingClientRect();
    return box.width > 1 && near(box, area) ? [[control, box]] : [];
  });

/** Tells whether a sheet has been scrolled from where it is now, other than by getting shorter. @param {Element | null} sheet */
function watchScrolling(sheet) {
  if (!sheet) return () => false;
  const { scrollTop, scrollHeight } = sheet;
  return () => sheet.scrollHeight >= scrollHeight && Math.abs(sheet.scrollTop - scrollTop) >= FINGER;
}

export function mountDoubleTapGuard() {
  /** The last tap that counted. @type {{area: Box, until: number, spared: Map<Element, Box>, scrolled: () => boolean} | null} */
  let last = null;
  /** @type {Element[]} */
  let held = [];
  /** The time of the last pointerdown, until its click. A click without one comes from a key or a label. @type {number | null} */
  let pressed = null;
  let frame = 0;
  let expiry = 0;

  /** @param {Element} control @param {Box} box */
  function isSpared(control, box) {
    const before = last?.spared.get(control);
    return before !== undefined && Math.hypot(box.left - before.left, box.top - before.top) < FINGER;
  }

  const underFinger = () =>
    last && !last.scrolled()
      ? controlsAt(last.area).flatMap(([control, box]) => (isSpared(control, box) ? [] : [control]))
      : [];

  /** Mark the held controls as disabled, so that assistive technology knows too. */
  function markHeld() {
    const holding = last !== null && performance.now() < last.until;
    const guarded = guardedParts().flatMap((part) =>
      part.matches(CONTROLS) ? [part] : [...part.querySelectorAll(CONTROLS)],
    );
    const now = [...(holding ? underFinger() : []), ...guarded];
    for (const control of new Set([...held, ...now])) hold(control, now.includes(control));
    held = now;
    const ends = [last?.until ?? 0, ...guards.values()].filter((end) => end > performance.now());
    clearTimeout(expiry);
    if (ends.length || now.length)
      expiry = setTimeout(markHeld, Math.min(...ends, performance.now() + HOLD_MS) - performance.now());
  }

  /** Measuring the controls lays the page out, so it waits for the frame, and is only done when they may have moved. */
  function markHeldSoon() {
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(markHeld);
  }

  /** @param {PointerEvent} event */
  function notePress(event) {
    pressed = event.timeStamp;
  }

  /** @param {MouseEvent} event */
  function judge(event) {
    const at = pressed;
    pressed = null;
    if (at === null || !event.detail || !(event.target instanceof Element)) return;
    const { target, clientX: x, clientY: y } = event;
    const point = { left: x, right: x, top: y, bottom: y };
    const control = target.closest(CONTROLS) ?? target.closest("label")?.control;
    const repeated =
      last && at < last.until && (control ? underFinger().includes(control) : near(point, last.area));
    if (repeated || (control && isGuarded(control, at))) {
      event.preventDefault();
      event.stopImmediatePropagation();
      return;
    }
    const group = target.closest("[data-repeats]");
    const area = group?.getBoundingClientRect() ?? point;
    const spared = new Map(controlsAt(area).filter(([other]) => group || other !== control));
    const scrolled = watchScrolling(target.closest(".sheet"));
    last = { area, until: event.timeStamp + HOLD_MS, spared, scrolled };
    if (control && !group) {
      held.push(control);
      hold(control, true);
    }
    markHeldSoon();
  }

  onGuard = markHeld;
  on("drawn", markHeldSoon);
  window.addEventListener("scroll", markHeldSoon, true);
  window.addEventListener("pointerdown", notePress, true);
  window.addEventListener("click", judge, true);
}
