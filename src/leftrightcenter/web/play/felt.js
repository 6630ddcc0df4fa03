// Taps on the table itself: a tap or a flick throws the waiting dice, and a tap on a player answers a Wild.

import { byId } from "../core/dom.js";
import { isMyRoll } from "../core/state.js";
import { isGuarded } from "../ui/double_tap.js";
import { tryToRoll } from "./roll.js";

const FLICK_PX = 24;

export function mountFelt() {
  const board = byId("board");
  /** Where the finger came down. @type {{x: number, y: number} | null} */
  let start = null;

  const throwDice = () => isGuarded(byId("roll")) || tryToRoll(true);

  board.addEventListener("click", (event) => {
    const place = /** @type {Element} */ (event.target).closest(".place");
    if (place?.matches(".target")) byId(`take-${place.getAttribute("data-seat")}`)?.click();
    else if (!place?.matches(".own")) throwDice();
  });

  byId("middle").addEventListener("pointerdown", ({ clientX: x, clientY: y }) => {
    start = isMyRoll() ? { x, y } : null;
  });

  board.addEventListener("pointerup", ({ clientX: x, clientY: y }) => {
    if (start && Math.hypot(x - start.x, y - start.y) > FLICK_PX) throwDice();
    start = null;
  });

  return () => board.classList.toggle("throwable", isMyRoll());
}
