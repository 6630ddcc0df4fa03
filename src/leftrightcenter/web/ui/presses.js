// A press that begins and ends on a control counts.
//
// A browser makes no click if the finger has slid, or while another one rests on the glass, as a child's often does.

import { CONTROLS } from "./double_tap.js";

const SLIDE_PX = 8; // A browser's own limit is higher, so no press falls between the two.

export function mountPresses() {
  /** Each finger that came down on a control. @type {Map<number, {control: Element, x: number, y: number, top: number, alone: boolean}>} */
  const presses = new Map();

  /** @param {TouchEvent} event */
  function begin({ changedTouches, touches }) {
    for (const press of presses.values()) press.alone = false;
    for (const { identifier, target, clientX: x, clientY: y } of Array.from(changedTouches)) {
      const control = target instanceof Element && target.closest(CONTROLS);
      if (!control) continue;
      const { top } = control.getBoundingClientRect();
      presses.set(identifier, { control, x, y, top, alone: touches.length === 1 });
    }
  }

  /** @param {TouchEvent} event */
  function end(event) {
    for (const { identifier, clientX, clientY } of Array.from(event.changedTouches)) {
      const press = presses.get(identifier);
      presses.delete(identifier);
      if (!press || event.type === "touchcancel") continue;
      const { control, x, y, top, alone } = press;
      const isPlain = alone && Math.hypot(clientX - x, clientY - y) < SLIDE_PX;
      const scrolled = Math.abs(control.getBoundingClientRect().top - top) > 3;
      if (isPlain || scrolled || !control.contains(document.elementFromPoint(clientX, clientY))) continue;
      if (event.cancelable) event.preventDefault(); // This keeps the browser from making a click too.
      control.dispatchEvent(
        new MouseEvent("click", { bubbles: true, cancelable: true, detail: 1, clientX, clientY }),
      );
    }
  }

  addEventListener("touchstart", begin, { passive: true });
  addEventListener("touchend", end);
  addEventListener("touchcancel", end);
}
