// Small helpers for the document. Text only ever goes in as text.

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** An input or a select. @param {string} id */
export const field = (id) => /** @type {HTMLInputElement} */ (byId(id));

/** @typedef {Node | string} Child */

/**
 * @template {Element} E
 * @param {E} node
 * @param {Record<string, string | number>} attributes
 * @param {Child[]} children
 */
function build(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  node.append(...children);
  return node;
}

/** @param {string} tag @param {Record<string, string | number>} [attributes] @param {Child[]} children */
export const el = (tag, attributes = {}, ...children) =>
  build(document.createElement(tag), attributes, children);

/** @param {string} tag @param {Record<string, string | number>} [attributes] @param {Child[]} children */
export const svg = (tag, attributes = {}, ...children) =>
  build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** A picture made of text, which a screen reader would spell out. @param {string} text */
export const ornament = (text) => el("span", { "aria-hidden": "true" }, `${text} `);

/** @param {Child[]} label @param {(event: MouseEvent) => void} act @param {Record<string, string>} [attributes] */
export function button(label, act, attributes = {}) {
  const node = el("button", attributes, ...label);
  node.addEventListener("click", act);
  return node;
}

/** @param {Element} node @param {Child[]} children */
export function fill(node, children) {
  node.textContent = "";
  node.append(...children);
}

/** Unchanged text is left alone, or a screen reader would lose its place. @param {Element} node @param {string} text */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/** What the page puts in a box is also its default, so any other text was typed. @param {HTMLInputElement} box @param {string} text */
export function setValue(box, text) {
  if (box.defaultValue !== text) box.defaultValue = text;
  if (box.value !== text) box.value = text;
}

/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();

/**
 * Rebuild `node` only if `source`, all that it depends on, or the language has changed.
 * @param {HTMLElement} node @param {unknown} source @param {() => Child[]} make
 */
export function draw(node, source, make) {
  const key = JSON.stringify([document.documentElement.lang, source]);
  if (drawnFrom.get(node) === key) return;
  drawnFrom.set(node, key);
  const hadFocus = node.contains(document.activeElement) && node !== document.activeElement;
  fill(node, make());
  if (hadFocus) focusHome();
}

/** @param {HTMLElement} node @param {string[]} lines */
export const paragraphs = (node, lines) => draw(node, lines, () => lines.map((line) => el("p", {}, line)));

/** A table whose rows each begin with their heading. @param {string[]} heads @param {Child[][]} rows */
export function grid(heads, rows) {
  const head = el("tr", {}, ...heads.map((text) => el("th", { scope: "col" }, text)));
  const body = rows.map(([name, ...cells]) =>
    el("tr", {}, el("th", { scope: "row" }, name), ...cells.map((text) => el("td", {}, text))),
  );
  return el("table", {}, el("thead", {}, head), el("tbody", {}, ...body));
}

/** Where focus goes when what had it is gone. Never to the prompt, whose every change would then be read out. */
export function focusHome() {
  const home = byId("roll").hidden ? byId("play-title") : byId("roll");
  home.focus({ preventScroll: true });
}

/** @param {HTMLElement} node @param {unknown} shown */
export function show(node, shown) {
  const hadFocus = !shown && !node.hidden && node.contains(document.activeElement);
  node.hidden = !shown;
  if (hadFocus) focusHome();
}

/** @type {WeakSet<Element>} */
const disabled = new WeakSet();
/** @type {WeakSet<Element>} */
const held = new WeakSet();

/** @param {Element} node */
export const isEnabled = (node) => !disabled.has(node);

/** Not `disabled`, which would throw focus away. @param {Element} node */
function markState(node) {
  const value = String(disabled.has(node) || held.has(node));
  if (node.getAttribute("aria-disabled") !== value) node.setAttribute("aria-disabled", value);
  node.classList.toggle("held", held.has(node) && isEnabled(node));
}

/** @param {Element} node @param {unknown} enabled */
export function enable(node, enabled) {
  disabled[enabled ? "delete" : "add"](node);
  markState(node);
}

/** Say that `node` takes no tap just now. Keys still work it. @param {Element} node @param {boolean} holding */
export function hold(node, holding) {
  held[holding ? "add" : "delete"](node);
  markState(node);
}

/** @param {string} id @param {() => void} act */
export function onClick(id, act) {
  byId(id).addEventListener("click", () => isEnabled(byId(id)) && act());
}

/** @param {string} id @param {() => void} act */
export function onSubmit(id, act) {
  byId(id).addEventListener("submit", (event) => {
    event.preventDefault();
    act();
  });
}
