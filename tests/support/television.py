"""The sizes of televisions, and a check of what their page shows."""

HD, FULL_HD = {"width": 1280, "height": 720}, {"width": 1920, "height": 1080}

# Whatever is shown lies clear of the outer 5% of the screen, in its own box, and on no other.
MISFITS = """async () => {
  await new Promise((done) => setTimeout(done, 600));
  const parts = ".seat, .row-card, #qr, #dice, #prompt, #suspense, #heading, #footing > *, "
    + "#tidings, #takings, .step, #awards li, #mention";
  const all = [...document.querySelectorAll(parts)].filter((node) => node.checkVisibility());
  // What overflows at the start of a box cannot be scrolled to, so the scroll width does not show it.
  const sticksOut = (node) => {
    const [range, { left, right }] = [new Range(), node.getBoundingClientRect()];
    range.selectNodeContents(node);
    return [...range.getClientRects()].some((line) => line.left < left - 1 || line.right > right + 1);
  };
  const cut = [...document.querySelectorAll(".fit")].filter((node) => node.scrollHeight > node.clientHeight + 1
    || node.scrollWidth > node.clientWidth + 1 || (!node.querySelector(".unseen") && sticksOut(node)));
  const box = (node) => node.getBoundingClientRect();
  const meet = (a, b) => a.left + 1 < b.right && b.left + 1 < a.right && a.top + 1 < b.bottom && b.top + 1 < a.bottom;
  const edge = ({ left, right, top, bottom }) =>
    Math.min(left / innerWidth, 1 - right / innerWidth, top / innerHeight, 1 - bottom / innerHeight);
  const off = [...document.querySelectorAll("main :not(.unseen, #flights *)")].filter(
    (node) => box(node).width && box(node).height && edge(box(node)) < 0.0499);
  const covered = all.filter((node) => all.some((other) => other !== node && meet(box(node), box(other))));
  return [...cut, ...off, ...covered].map((node) => node.id || node.textContent);
}"""

# Where on the screen each chip's trail ends.
TRAIL_ENDS = """(lines) => lines.map((line) => {
  const { x, y } = new DOMPoint(line.x2.baseVal.value, line.y2.baseVal.value).matrixTransform(line.getScreenCTM());
  return [x, y];
})"""
