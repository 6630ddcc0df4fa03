// Small helpers for the document. Text only ever goes in as text.

import { afterDrawing } from "./views.js";

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** An input or a select. @param {string} id */
export const field = (id) => /** @type {HTMLInputElement} */ (byId(id));

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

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

/** A picture made of text. It is hidden from a screen reader, which would spell it out. @param {string} text */
export const ornament = (text) => el("span", { "aria-hidden": "true" }, `${text} `);

/** @param {Child[]} label @param {(event: MouseEvent) => void} act @param {Record<string, string>} [attributes] */
export function button(label, act, attributes = {}) {
  const node = el("button", attributes, ...label);
  node.onclick = act;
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

/** The text also becomes the default value, so that any other text is known to have been typed. @param {HTMLInputElement} box @param {string} text */
export function setValue(box, text) {
  if (box.defaultValue !== text) box.defaultValue = text;
  if (box.value !== text) box.value = text;
}

/** A copy of what each node was last given, and the buttons in it. @type {WeakMap<Element, {copy: Node, buttons: HTMLElement[]}>} */
const lastDrawn = new WeakMap();

/**
 * Give `node` these children, unless they equal those that it was last given. So a view builds its whole content
 * every time and lists no dependencies, and yet what is unchanged keeps its focus, its animation and its place
 * in a screen reader. Buttons that are kept take the handlers of the new ones.
 * @param {Element} node @param {Child[]} children
 */
export function draw(node, children) {
  const content = el("div", {}, ...children);
  const [buttons, last] = [[...content.querySelectorAll("button")], lastDrawn.get(node)];
  if (last?.copy.isEqualNode(content)) {
    for (const [index, kept] of last.buttons.entries()) kept.onclick = buttons[index].onclick;
    return;
  }
  lastDrawn.set(node, { copy: content.cloneNode(true), buttons });
  const hadFocus = node.contains(document.activeElement) && node !== document.activeElement;
  fill(node, [...content.childNodes]);
  if (hadFocus) focusHome();
}

/** @param {Element} select @param {string[][]} choices as value and text */
export function drawOptions(select, choices) {
  const options = choices.map(([value, text]) => el("option", { value }, text));
  draw(select, options);
}

/**
 * A list whose rows stay the same elements while they change, move, come and go, so that none loses its focus
 * or its typed text. Returns the function that draws the items.
 * @template T
 * @param {(item: T) => Element} parentOf must hold nothing but rows
 * @param {(item: T) => {node: Element, draw: (item: T) => void}} create
 * @param {{keyOf?: (item: T, index: number) => unknown, onFocusLost?: () => void}} options `onFocusLost` is called
 *   when the row that had the focus has gone
 * @returns {(items: readonly T[]) => void}
 */
export function keyedList(parentOf, create, { keyOf = (item) => item, onFocusLost = focusHome } = {}) {
  /** @type {Map<unknown, ReturnType<typeof create>>} */
  const rows = new Map();
  return (items) => {
    const [focused, keys] = [/** @type {HTMLElement} */ (document.activeElement), items.map(keyOf)];
    const hadFocus = [...rows.values()].some(({ node }) => node.contains(focused));
    for (const [key, { node }] of rows) {
      if (keys.includes(key)) continue;
      node.remove();
      rows.delete(key);
    }
    /** @type {Map<Element, number>} */
    const filled = new Map();
    items.forEach((item, index) => {
      const [row, parent] = [rows.get(keys[index]) ?? create(item), parentOf(item)];
      const place = filled.get(parent) ?? 0;
      rows.set(keys[index], row);
      filled.set(parent, place + 1);
      if (parent.children[place] !== row.node) parent.insertBefore(row.node, parent.children[place] ?? null);
      row.draw(item);
    });
    const restoreFocus = () => (focused.isConnected ? focused.focus() : onFocusLost());
    if (hadFocus) afterDrawing(() => document.activeElement === document.body && restoreFocus());
  };
}

/** An unchanged attribute is left alone, or a screen reader might say it again. @param {Element} node @param {string} name @param {string} value */
export function setAttribute(node, name, value) {
  if (node.getAttribute(name) !== value) node.setAttribute(name, value);
}

/** Move an element into another, unless it is there already. @param {string} id @param {string} home */
export function keepIn(id, home) {
  if (byId(id).parentElement !== byId(home)) byId(home).append(byId(id));
}

/** A checkbox that tells `act` of each change. @param {(on: boolean) => void} act */
export function checkbox(act) {
  const box = /** @type {HTMLInputElement} */ (el("input", { type: "checkbox" }));
  box.addEventListener("change", () => act(box.checked));
  return box;
}

/** A table whose rows each begin with their heading. @param {string[]} heads @param {Child[][]} rows */
export function grid(heads, rows) {
  const head = el("tr", {}, ...heads.map((text) => el("th", { scope: "col" }, text)));
  const body = rows.map(([name, ...cells]) =>
    el("tr", {}, el("th", { scope: "row" }, name), ...cells.map((text) => el("td", {}, text))),
  );
  return el("table", {}, el("thead", {}, head), el("tbody", {}, ...body));
}

/**
 * Move the focus to Roll or, if that is hidden, to the game's heading. It never goes to the prompt, since a
 * screen reader would then read out each of the prompt's changes.
 */
export function focusHome() {
  afterDrawing(() => byId(byId("roll").hidden ? "play-title" : "roll").focus({ preventScroll: true }));
}

/** @param {HTMLElement} node @param {unknown} shown */
export function show(node, shown) {
  const hadFocus = !shown && !node.hidden && node.contains(document.activeElement);
  if (node.hidden !== !shown) node.hidden = !shown;
  if (hadFocus) focusHome();
}

/** @type {WeakSet<Element>} */
const disabled = new WeakSet();
/** @type {WeakSet<Element>} */
const held = new WeakSet();

/** Not `disabled`, which would throw focus away. @param {Element} node */
function markState(node) {
  setAttribute(node, "aria-disabled", String(disabled.has(node) || held.has(node)));
  node.classList.toggle("held", held.has(node) && !disabled.has(node));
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
  byId(id).addEventListener("click", () => disabled.has(byId(id)) || act());
}

/** @param {string} id @param {() => void} act */
export function onSubmit(id, act) {
  byId(id).addEventListener("submit", (event) => {
    event.preventDefault();
    act();
  });
}
