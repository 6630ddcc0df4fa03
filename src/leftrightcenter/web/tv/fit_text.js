// Makes text as large as its box allows, so that no name is ever cut.

const SMALLEST_WHOLE = 0.02; // Below this part of the screen's height, words are broken.

/** @type {WeakMap<Element, string>} */
const fitted = new WeakMap();

/** @param {HTMLElement} box */
const overflows = (box) => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth;

/**
 * Shrink each from the size that the style sheet gives it. A word is broken only when it would else get very small.
 * All are measured together, since each measure after a change lays the whole page out again.
 * @param {Iterable<Element>} all
 */
export function fit(all) {
  const key = (/** @type {Element} */ box) =>
    `${innerWidth} ${innerHeight} ${box.parentElement?.clientHeight} ${box.clientWidth} ${box.textContent}`;
  const changed = /** @type {HTMLElement[]} */ ([...all]).filter(
    (box) => box.clientWidth && fitted.get(box) !== key(box),
  );
  let boxes = changed;
  for (const box of changed) box.style.removeProperty("--fit");
  const sizes = new Map(changed.map((box) => [box, Number.parseFloat(getComputedStyle(box).fontSize)]));
  for (let scale = 1; boxes.length && scale > 0.2; scale *= 0.94) {
    for (const box of boxes) {
      box.style.setProperty("--fit", String(scale));
      box.style.overflowWrap =
        (sizes.get(box) ?? 0) * scale < SMALLEST_WHOLE * innerHeight ? "anywhere" : "normal";
    }
    boxes = boxes.filter(overflows);
  }
  for (const box of changed) fitted.set(box, key(box));
}
