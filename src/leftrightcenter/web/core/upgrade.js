// The page moves on to a new build in a quiet moment between games.

import { afterAnswers, on } from "./socket.js";
import { mayReloadFor } from "./storage.js";
import { isRunning, state, watch } from "./state.js";
import { words } from "./i18n.js";

const QUIET_MS = 5000; // enough to take in who won

/** @type {(() => unknown) | null} */
let upgrade = null;
let timer = 0;

const isHalfTyped = (/** @type {HTMLInputElement} */ box) =>
  box.type === "text" && box.value !== box.defaultValue && !box.closest("[hidden]:not(.sheet)");

function upgradeIfFree() {
  const busy = isRunning() || [...document.querySelectorAll("input")].some(isHalfTyped);
  if (!busy) upgrade?.();
}

/** The table's last answer shows that it has all that was sent, and that the page has missed nothing. */
function awaitQuiet() {
  clearTimeout(timer);
  timer = 0;
  if (!upgrade) return;
  const still = () => own === timer && upgradeIfFree();
  const own = setTimeout(() => (state.table ? afterAnswers(still) : still()), QUIET_MS);
  timer = own;
}

/** @param {typeof upgrade} act null if there is no new build after all */
export function upgradeWhenQuiet(act) {
  upgrade = act;
  awaitQuiet();
}

/** Reload for a server that has been upgraded. @param {wire.Welcome} welcome */
export const followServer = ({ build }) =>
  upgradeWhenQuiet(build === words.build ? null : () => mayReloadFor(build) && location.reload());

watch(awaitQuiet);
on("update", awaitQuiet);
for (const event of ["click", "keydown", "input", "scroll"])
  document.addEventListener(event, awaitQuiet, true);
