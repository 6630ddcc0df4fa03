// Moves the page to a new build in a quiet moment. Whoever offers the build decides whether a game holds it up.

import { emit, on } from "./events.js";
import { words } from "./i18n.js";
import { afterAnswers } from "./socket.js";
import { isRunning, state } from "./state.js";
import { mayReloadFor } from "./storage.js";

const QUIET_MS = 5000; // This is enough to take in who won.

const isHalfTyped = (/** @type {HTMLInputElement} */ box) =>
  box.type === "text" && box.value !== box.defaultValue && !box.closest("[hidden]:not(.sheet)");

const isBusy = () => [...document.querySelectorAll("input")].some(isHalfTyped);

export function mountUpgrade() {
  /** @type {(() => unknown) | null} */
  let install = null;
  let timer = 0;

  /** After the quiet, a ping proves that the table has all that was sent, and that the page has missed nothing. */
  function awaitQuiet() {
    clearTimeout(timer);
    timer = 0;
    if (!install) return;
    const ifStillQuiet = () => own === timer && !isBusy() && install?.();
    const own = setTimeout(() => (state.table ? afterAnswers(ifStillQuiet) : ifStillQuiet()), QUIET_MS);
    timer = own;
  }

  on("upgrade", (event) => {
    install = event.install;
    awaitQuiet();
  });
  on("drawn", awaitQuiet);
  on("update", awaitQuiet);
  for (const event of ["click", "keydown", "input", "scroll"])
    document.addEventListener(event, awaitQuiet, true);
}

/** Offers a reload when the server has been upgraded. The offline app finds its new builds by itself. */
export function mountServerUpgrade() {
  on("welcome", ({ build }) => {
    const reload = () => !isRunning() && mayReloadFor(build) && location.reload();
    emit({ type: "upgrade", install: build === words.build ? null : reload });
  });
}
