// Lists every text on the page that is cut, covered or too small, and says if `awaited` is out of view.
(awaited) => {
  const LEAST_PX = 10;
  // What lies on top by design, and what it may cover.
  const LAYERS = [
    [".sheet.open", "#board"],
    ["#cards > *", "#board"],
    ["#notes", "#board"],
    ["#moment", "#board"],
    ["#flights", "body"],
    ["#dialog", "body"],
  ];
  const faults = new Set();
  const ancestors = (node) => (node ? [node, ...ancestors(node.parentElement)] : []);
  const styleOf = (node) => getComputedStyle(node);
  const boxOf = (node) => node.getBoundingClientRect();
  const nameOf = (node) => `#${node.closest("[id]")?.id}`;
  const isShown = (node) =>
    node.checkVisibility({ visibilityProperty: true }) &&
    ancestors(node).every((box) => styleOf(box).clipPath === "none");
  const scrolls = (node) => /auto|scroll/.test(styleOf(node).overflowY);
  const shortens = (node) =>
    styleOf(node).textOverflow === "ellipsis" || styleOf(node).webkitLineClamp !== "none";
  const hasText = (node) => [...node.childNodes].some((child) => child.data?.trim());
  const paints = (node) =>
    styleOf(node).backgroundColor !== "rgba(0, 0, 0, 0)" || node.matches("svg.die, img");
  const holds = (box, { left, right, top, bottom }) =>
    left >= box.left - 1.5 && right <= box.right + 1.5 && top >= box.top - 1 && bottom <= box.bottom + 1;
  const screen = () => ({ left: 0, top: 0, right: innerWidth, bottom: innerHeight });

  // A line's box has room above and below its letters, which a tight line height may cut without harm.
  function linesOf(node) {
    return [...node.childNodes].flatMap((text) => {
      if (!text.data?.trim()) return [];
      const range = new Range();
      range.setStart(text, text.data.search(/\S/));
      range.setEnd(text, text.data.trimEnd().length);
      return [...range.getClientRects()]
        .filter(({ width }) => width > 1)
        .map(({ left, right, top, bottom, height }) => {
          return { left, right, top: top + height / 4, bottom: bottom - height / 4 };
        });
    });
  }

  /** Why the line cannot be read: a fault's name, "away" if it can be scrolled to or says that it is shortened, or "". */
  function clipping(node, line) {
    for (const outer of ancestors(node)) {
      const box = boxOf(outer);
      if (outer === document.body || holds(box, line)) continue;
      if (shortens(outer)) return "away";
      // The caption of the last roll goes out of sight whole, if it has no room.
      if (outer.id === "spare" && (line.left >= box.right || line.right <= box.left)) return "away";
      if (scrolls(outer)) return line.left < box.left - 1 || line.right > box.right + 1 ? "cut" : "away";
      if (outer.matches("button, .card") || styleOf(outer).overflowX !== "visible") return "cut";
    }
    if (line.left < -1 || line.right > innerWidth + 1 || line.top < -scrollY - 1) return "cut";
    return holds(screen(), line) ? "" : "away";
  }

  function coverOf(node, { left, right, top, bottom }) {
    for (const x of [left + 2, (left + right) / 2, right - 2])
      for (const y of [top + 1, bottom - 1])
        for (const other of document.elementsFromPoint(x, y)) {
          if (other.contains(node)) break;
          if (node.contains(other)) continue;
          if (LAYERS.some(([over, under]) => other.closest(over) && node.closest(under))) break;
          const point = { left: x, right: x, top: y, bottom: y };
          if (paints(other) || (hasText(other) && linesOf(other).some((line) => holds(line, point))))
            return other;
        }
  }

  function checkTexts() {
    for (const node of document.querySelectorAll("body *:not(svg *, .avatar, option, noscript)")) {
      if (!hasText(node) || !isShown(node)) continue;
      const what = `${nameOf(node)} "${node.textContent.slice(0, 24)}"`;
      const isPicture = !/[\p{L}\p{N}]/u.test(node.textContent);
      if (!isPicture && Number.parseFloat(styleOf(node).fontSize) < LEAST_PX) faults.add(`${what} is too small`);
      for (const line of isPicture ? [] : linesOf(node)) {
        const fault = clipping(node, line);
        const cover = !fault && coverOf(node, line);
        if (fault === "cut") faults.add(`${what} is cut`);
        if (cover) faults.add(`${what} is under ${nameOf(cover)}`);
      }
    }
  }

  function checkAwaited(selector) {
    const node = [...document.querySelectorAll(selector)].find(isShown);
    const box = node && boxOf(node);
    const isOnTop = box && node.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2));
    if (!isOnTop || !holds(screen(), box)) faults.add(`${selector} is out of view`);
  }

  for (const selector of awaited) checkAwaited(selector);

  const touchable = new CSSStyleSheet();
  touchable.replaceSync("* { pointer-events: auto !important }");
  document.adoptedStyleSheets.push(touchable);
  const start = scrollY;
  for (let top = 0; top < document.documentElement.scrollHeight - 1; top += innerHeight) {
    scrollTo(0, top);
    checkTexts();
  }
  scrollTo(0, start);
  document.adoptedStyleSheets.pop();

  const hidden = document.activeElement;
  if (!isShown(hidden) && styleOf(hidden).outlineStyle !== "none") faults.add(`${nameOf(hidden)} shows its focus`);
  if (document.documentElement.scrollWidth > innerWidth) faults.add("the page scrolls sideways");
  return [...faults];
};
