// Remembers which games were left under way. The app returns to the last one, and takes no new build during any.

import { backend } from "../../web/core/backend.js";
import { on } from "../../web/core/events.js";
import { isRunning, state } from "../../web/core/state.js";
import { recall, remember } from "../../web/core/storage.js";
import { BUILD } from "./offline/assets.js";

const ABANDONED_MS = 12 * 3600 * 1000;

/**
 * For each table with an unfinished game, its latest moment and when that was first shown.
 * An abandoned game stays in the list, so that opening it again is not taken for a move.
 * @returns {Record<string, {moment: number, at: number}>}
 */
const unfinished = () => recall("unfinished", {});

export const isAnyGameLive = () =>
  Object.values(unfinished()).some(({ at }) => Math.abs(Date.now() - at) < ABANDONED_MS);

/** @param {string} code @param {boolean} running */
function note(code, running) {
  const { [code]: last, ...others } = unfinished();
  const latest = last && last.moment >= state.moment ? last : { moment: state.moment, at: Date.now() };
  remember("unfinished", running ? { ...others, [code]: latest } : others);
  remember("under-way", running ? code : "");
}

export function mountResume() {
  /** Whether the table has gone. The page still draws it while it hears of that. */
  let gone = false;

  on("welcome", () => {
    gone = false;
  });
  on("change", () => gone || note(state.code, isRunning()));
  on("error", ({ code, final }) => {
    gone = gone || (final && code !== "storage");
    if (gone && backend.code()) note(backend.code(), false);
  });

  // The app's own link to its front page still leads there.
  if (!backend.code() && recall("under-way", "") && !document.referrer.startsWith(BUILD.home))
    history.replaceState(null, "", backend.address(recall("under-way", "")));
}
