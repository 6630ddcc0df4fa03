// Which games have been left under way: the app returns to the last, and takes no new build during any.

import { BUILD } from "./offline/assets.js";
import { on } from "../../web/core/socket.js";
import { recall, remember } from "../../web/core/storage.js";
import { site } from "../../web/core/backend.js";
import { isRunning, state, watch } from "../../web/core/state.js";

const ABANDONED_MS = 12 * 3600 * 1000;

/** When each of them was last shown. @returns {[string, number][]} */
const live = () => Object.entries(recall("live", {})).filter(([, at]) => Date.now() - at < ABANDONED_MS);

export const isAnyGameLive = () => live().length > 0;

/** @param {string} code @param {boolean} running */
function note(code, running) {
  const others = live().filter(([other]) => other !== code);
  remember("live", Object.fromEntries(running ? [...others, [code, Date.now()]] : others));
  remember("under-way", running ? code : "");
}

watch(() => note(state.code, isRunning()));
on("error", ({ code, final }) => final && code !== "storage" && site.code() && note(site.code(), false));

// The app's own link to its front page leads there all the same.
if (!site.code() && recall("under-way", "") && !document.referrer.startsWith(BUILD.home))
  history.replaceState(null, "", site.address(recall("under-way", "")));
