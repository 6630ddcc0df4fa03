// The sheets: one at a time, each behind its tab. They leave Roll within reach, so they trap no focus.
// An open sheet is one entry in the browser's history, which Back, Escape and Close all take away.

import { byId, focusHome } from "../core/dom.js";
import { emit } from "../core/events.js";

/** The media query under which a sheet stands beside the table, not over it. screens.css has the same. */
export const wideScreen = () => matchMedia("(min-width: 62em) and (min-height: 30em)");

const sheetIds = () => [...document.querySelectorAll(".sheet")].map(({ id }) => id);
const tabOf = (/** @type {string} */ id) => byId(id.replace("sheet", "tab"));
const address = () => location.pathname + location.search;

/** The id of the open sheet, or "". */
let current = "";
/** The address of the table that is shown. */
let path = "";
let goingBack = false;

function drawSheets() {
  const seen = current || (wideScreen().matches ? "log-sheet" : "");
  for (const id of sheetIds()) {
    // The log can always be read back with a screen reader.
    if (id === "log-sheet") byId(id).classList.toggle("unseen", id !== seen);
    else byId(id).hidden = id !== seen;
    byId(id).classList.toggle("open", id === current);
    tabOf(id).setAttribute("aria-expanded", String(id === seen));
  }
  byId("log").tabIndex = seen === "log-sheet" ? 0 : -1;
  byId("log").scrollTop = byId("log").scrollHeight;
  document.body.toggleAttribute("data-sheet", current !== "");
  emit({ type: "sheet" });
}

/** @param {string} id */
function change(id) {
  const left = current && byId(current).contains(document.activeElement) ? tabOf(current) : null;
  current = id;
  drawSheets();
  if (id) byId(id).querySelector("h2")?.focus();
  else left?.focus();
}

/** Bring the history into line with what is open. Going back is asynchronous, so popstate calls this again. */
function record() {
  const recorded = history.state?.sheet;
  if (goingBack) return;
  if (current) history[recorded ? "replaceState" : "pushState"]({ ...history.state, sheet: current }, "");
  goingBack = Boolean(recorded) && !current;
  if (goingBack) history.back();
}

/** @param {string} id */
function turnTo(id) {
  change(id);
  record();
}

/** Close the open sheet, and give its focus to the game. @param {string} [id] closes only this sheet */
export function shutSheet(id = current) {
  if (!current || id !== current) return;
  if (isInSheet()) focusHome();
  turnTo("");
}

export const isInSheet = () => current !== "" && byId(current).contains(document.activeElement);

/** Open whatever hides `control`, and go there. @param {HTMLElement} control */
export function reveal(control) {
  turnTo(control.closest(".sheet")?.id ?? "");
  control.closest("details")?.setAttribute("open", "");
  control.focus();
}

/** Give the page a new address. @param {string} to */
export function moveTo(to) {
  history[current ? "replaceState" : "pushState"](null, "", to);
  path = address();
  change("");
}

export function mountSheets() {
  path = address();
  for (const id of sheetIds()) {
    tabOf(id).addEventListener("click", () => turnTo(id === current ? "" : id));
    byId(id)
      .querySelector(".shut")
      ?.addEventListener("click", () => turnTo(""));
  }

  document.addEventListener("keydown", ({ key }) => key === "Escape" && current && turnTo(""));

  window.addEventListener("popstate", () => {
    const own = goingBack;
    goingBack = false;
    if (address() !== path) location.reload();
    else if (own) record();
    else change(history.state?.sheet ?? "");
  });

  wideScreen().addEventListener("change", drawSheets);
  drawSheets();
  record(); // A reload leaves the history entry of a sheet that is no longer open.
}
