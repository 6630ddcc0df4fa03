// Remembers which games were left under way. The app returns to the last one, and takes no new build during any.

import { backend } from "../../web/core/backend.js";
import { on } from "../../web/core/events.js";
import { isRunning, state } from "../../web/core/state.js";
import { recall, remember } from "../../web/core/storage.js";
import { BUILD } from "./offline/assets.js";

const ABANDONED_MS = 12 * 3600 * 1000;

/** The codes of those games' tables, with the time at which each was last shown. @returns {[string, number][]} */
const live = () => Object.entries(recall("live", {})).filter(([, at]) => Date.now() - at < ABANDONED_MS);

export const isAnyGameLive = () => live().length > 0;

/** @param {string} code @param {boolean} running */
function note(code, running) {
  const others = live().filter(([other]) => other !== code);
  remember("live", Object.fromEntries(running ? [...others, [code, Date.now()]] : others));
  remember("under-way", running ? code : "");
}

export function mountResume() {
  on("change", () => note(state.code, isRunning()));
  on(
    "error",
    ({ code, final }) => final && code !== "storage" && backend.code() && note(backend.code(), false),
  );

  // The app's own link to its front page still leads there.
  if (!backend.code() && recall("under-way", "") && !document.referrer.startsWith(BUILD.home))
    history.replaceState(null, "", backend.address(recall("under-way", "")));
}
