// Keeps the control that the table is waiting for in view, where large text makes the page scroll.

import { byId } from "../core/dom.js";
import { on } from "../core/events.js";
import { openSheet } from "./sheets.js";

// The most urgent comes first.
const AWAITED = [
  "#claims .row",
  "#offer-buttons button",
  "#ante .primary",
  "#join",
  "#targets button",
  "#candidates",
  "#start",
  "#roll:not(.aside)",
  "#keys",
];

export function mountAwaited() {
  /** @type {Element | undefined} */
  let last;
  let frame = 0;

  /** Somebody who has scrolled away is left alone until another control is due, or the page changes its size. @param {boolean} resized */
  function bringIntoView(resized) {
    const present = AWAITED.flatMap((selector) => document.querySelector(selector) ?? []);
    const due = present.find((node) => node.clientHeight);
    const isTyping = document.activeElement?.matches("input:not([type=checkbox])");
    if ((resized || due !== last) && !openSheet() && !isTyping && !document.body.matches(".warned"))
      due?.scrollIntoView({ block: "nearest" });
    last = due;
  }

  const observer = new ResizeObserver(() => bringIntoView(true));
  for (const node of [document.body, byId("offer")]) observer.observe(node);
  on("drawn", () => {
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(() => bringIntoView(false));
  });
}
