// The sheets: one at a time, each behind its tab. They leave Roll within reach, so they trap no focus.
// Whatever lies over the game, be it a sheet, an answer or a dialog, is one entry in the browser's history.
// So Back closes it, as Escape does, and does not leave the game.

import { byId, focusHome } from "../core/dom.js";
import { emit } from "../core/events.js";

/** The media query under which a sheet stands beside the table, not over it. screens.css has the same. */
export const wideScreen = () =>
  matchMedia("(orientation: landscape) and (min-width: 56em) and (min-height: 30em)");

const sheetIds = () => [...document.querySelectorAll(".sheet")].map(({ id }) => id);
const tabOf = (/** @type {string} */ id) => byId(id.replace("sheet", "tab"));
const isRecorded = () => history.state?.sheet !== undefined;
const address = () => location.pathname + location.search;

/** The id of the open sheet, or "". */
let current = "";
/** The address of the table that is shown. */
let path = "";
let goingBack = false;
/** The address to move to once the page has gone back, or "". */
let nextAddress = "";
/** What is open besides a sheet, each with the function that closes it. @type {Map<string, () => void>} */
const overlays = new Map();

export const openSheet = () => current;

/** Whether a sheet hides the table. */
export const isCovered = () => current !== "" && !wideScreen().matches;

/** @param {string} next is the id of the sheet to open, or "" */
function change(next) {
  const left = isInSheet() ? tabOf(current) : null;
  current = next;
  for (const id of sheetIds()) {
    // The log can always be read back with a screen reader.
    if (id === "log-sheet") byId(id).classList.toggle("unseen", id !== current);
    else byId(id).hidden = id !== current;
    byId(id).classList.toggle("open", id === current);
    tabOf(id).setAttribute("aria-expanded", String(id === current));
  }
  byId("log").tabIndex = current === "log-sheet" ? 0 : -1;
  byId("log").scrollTop = byId("log").scrollHeight;
  document.body.toggleAttribute("data-sheet", current !== "");
  emit({ type: "sheet" });
  if (next) byId(next).querySelector("h2")?.focus();
  else left?.focus();
}

/** Bring the history into line with what is open. Going back is asynchronous, so popstate calls this again. */
function record() {
  const [recorded, wanted] = [isRecorded(), current !== "" || overlays.size > 0];
  if (goingBack) return;
  if (wanted) history[recorded ? "replaceState" : "pushState"]({ ...history.state, sheet: current }, "");
  goingBack = recorded && !wanted;
  if (goingBack) history.back();
}

/** Note that something has opened, or with null that it has closed. @param {string} name @param {(() => void) | null} close */
export function setOverlay(name, close) {
  if (overlays.has(name) === Boolean(close)) return;
  if (close) overlays.set(name, close);
  else overlays.delete(name);
  record();
}

function closeOverlays() {
  const closers = [...overlays.values()];
  overlays.clear();
  for (const close of closers) close();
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
  nextAddress = goingBack ? to : ""; // Going back would undo the move.
  if (goingBack) return;
  history[isRecorded() ? "replaceState" : "pushState"](null, "", to);
  closeOverlays();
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

  document.addEventListener("keydown", ({ key }) => {
    if (key !== "Escape") return;
    closeOverlays();
    turnTo("");
  });

  window.addEventListener("popstate", () => {
    const own = goingBack;
    goingBack = false;
    if (nextAddress) moveTo(nextAddress);
    else if (address() !== path) location.reload();
    else if (own) record();
    else {
      closeOverlays();
      change(history.state?.sheet ?? "");
    }
  });

  turnTo(""); // A reload leaves the history entry of a sheet that is no longer open.
}
